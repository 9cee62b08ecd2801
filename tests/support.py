"""Building submissions and running commands, for the tests."""

import contextlib
import copy
import csv
import io
import json
import os
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from nbgrader.api import Gradebook
from typer.testing import CliRunner

from course import catalog
from course.cli import app
from course.grading import notebook
from course.grading.master import Master, Role, role_of

MODULE, FAN_OUT, DESIGN = "01-latency", "01-fan-out-tail", "08-latency-budget"
BIN = Path(sys.executable).parent
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


def master_of(name=FAN_OUT):
    return Master(catalog.SOURCE / MODULE / f"{name}.ipynb")


FULL = master_of().max_score
TASK, WRITTEN = (master_of(DESIGN).having(role)[0] for role in (Role.TASK, Role.WRITTEN))


class Paper:
    """One student's copy of a released notebook."""

    def __init__(self, name=FAN_OUT, solved=True, path=None):
        self.name, self.master = name, master_of(name)
        self.notebook = notebook.read(path or catalog.RELEASE / MODULE / f"{name}.ipynb")
        self.cells = self.notebook["cells"]
        for part in self.master.having(Role.ANSWER) if solved else []:
            self[part.id]["source"] = part.solved

    def __getitem__(self, cell_id):
        return next(cell for cell in self.cells if cell["id"] == cell_id)

    def having(self, role):
        return [cell for cell in self.cells if role_of(cell) is role]

    def set(self, cell_id, source):
        self[cell_id]["source"] = source
        return self

    def append(self, cell_id, source):
        return self.set(cell_id, f"{self[cell_id]['source']}\n{source}")

    def add(self, source, after="straggler-share", kind="code"):
        cell = notebook.new_cell(kind, uuid.uuid4().hex[:8], source)
        self.cells.insert(self.cells.index(self[after]) + 1, cell)
        return self

    def duplicate(self, cell_id, **changes):
        twin = copy.deepcopy(self[cell_id]) | {"id": uuid.uuid4().hex[:8]} | changes
        self.cells.insert(self.cells.index(self[cell_id]) + 1, twin)
        return self

    def remove(self, cell_id):
        self.cells.remove(self[cell_id])
        return self

    def strip(self):
        for cell in self.cells:
            cell.update(metadata={}, id=uuid.uuid4().hex[:8])
        return self

    def __bytes__(self):
        return notebook.serialise(self.notebook)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(self))
        return path

    def submit(self, root, student, file=None):
        return self.save(root / "submitted" / student / MODULE / (file or f"{self.name}.ipynb"))


def one_slip():
    """Loses the two points of the first exercise, to the mistake `one-shard`."""
    return Paper().set("straggler-share", "def straggler_share(p, n):\n    return 1 - p")


def course(where, *arguments, typed=None):
    """Run a command in this process. A CourseError comes out as itself."""
    with contextlib.chdir(where):
        words = list(map(str, arguments))
        return CliRunner().invoke(app, words, input=typed, catch_exceptions=False)


def run(where, program, *arguments, check=True, **options):
    """Run an installed program as a user would, with its environment not activated."""
    command = [str(BIN / program), *map(str, arguments)]
    options.setdefault("env", outside_pytest())
    done = subprocess.run(command, cwd=where, capture_output=True, text=True, **options)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def outside_pytest(**extra):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST_", "VIRTUAL_ENV"))}
    path = os.pathsep.join(folder for folder in os.get_exec_path() if folder != str(BIN))
    return kept | {"PATH": path} | {name: str(value) for name, value in extra.items()}


def grade(root, *options):
    """The rows of `course class grade --json`, by student and notebook."""
    rows = json.loads(course(root, "class", "grade", MODULE, "--json", *options).stdout)
    return {(row["student"], row["notebook"]): row for row in rows}


def exported(root, *options):
    """The rows of `course class export`, by student."""
    text = course(root, "class", "export", MODULE, *options).stdout
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}


def configure(root, line):
    with (root / "nbgrader_config.py").open("a") as config:
        config.write(f"{line}\n")


def gradebook(root):
    return Gradebook(f"sqlite:///{root / 'gradebook.db'}", "llm-systems")


def mark_by_hand(root, student, score, comment=None, cell=TASK.id, name=DESIGN):
    """What Formgrader does when a marker types."""
    with gradebook(root) as book:
        found = book.find_grade(cell, name, MODULE, student)
        found.manual_score, found.needs_manual_grade = score, False
        if comment:
            book.find_comment(cell, name, MODULE, student).manual_comment = comment
        book.db.commit()


@contextlib.contextmanager
def editing(path):
    """Change a notebook's cells, given by id."""
    content = notebook.read(path)
    yield {cell["id"]: cell for cell in content["cells"]} | {"": content["cells"]}
    path.write_bytes(notebook.serialise(content))


def copy_lessons(root, *names):
    for name in names:
        for relative in (
            f"source/{name}.ipynb",
            f"release/{name}.ipynb",
            f"tests/answers/{name}.py",
        ):
            (root / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(catalog.SHIPPED / relative, root / relative)
    shutil.copy(catalog.SHIPPED / "nbgrader_config.py", root)


def needs(found, what):
    """Skip without a tool, except in CI, where nothing may be skipped for want of one."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found
