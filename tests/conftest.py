import functools
import os
import shutil
import sys
import types

import pytest
from support import DESIGN, FAN_OUT, MODULE, copy_lessons, course

from course import catalog
from course.grading.master import Master, Role
from course.study import syllabus

# In JupyterLab's terminal, this would lead the tests' commands to the real workspace.
os.environ.pop("JUPYTER_SERVER_ROOT", None)


@pytest.fixture(scope="session")
def solution():
    """`solution("<module>/<notebook>")` has the provided and solved code as attributes."""

    @functools.cache
    def load(name):
        module = sys.modules[name] = types.ModuleType(name)
        for part in Master(catalog.SOURCE / f"{name}.ipynb").having(Role.GIVEN, Role.ANSWER):
            exec(compile(part.source, f"<{part.id}>", "exec"), vars(module))
        return module

    return load


@pytest.fixture(scope="session")
def new_class(tmp_path_factory):
    """Makes class folders that hold two notebooks, one of them with a written question."""
    template = tmp_path_factory.mktemp("template")
    copy_lessons(template, f"{MODULE}/{FAN_OUT}", f"{MODULE}/{DESIGN}")
    course(template, "class", "grade", MODULE)
    return lambda: shutil.copytree(template, tmp_path_factory.mktemp("class"), dirs_exist_ok=True)


@pytest.fixture
def root(new_class):
    return new_class()


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Stands in for the installed course with a small copy, which a test may then correct."""
    folder = tmp_path / "installed"
    copy_lessons(folder, f"{MODULE}/{FAN_OUT}", f"{MODULE}/{DESIGN}")
    for name, path in (("SHIPPED", ""), ("SOURCE", "source"), ("RELEASE", "release")):
        monkeypatch.setattr(catalog, name, folder / path)
    syllabus.lessons.cache_clear()
    yield folder
    syllabus.lessons.cache_clear()
