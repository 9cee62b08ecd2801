"""Bringing the installed course's notebooks into a class folder, around edits and releases."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

from course import catalog
from course.errors import CourseError
from course.files import keep_copy, write_whole
from course.grading import digests, notebook
from course.grading.master import Master, Role

# What each file was when we last wrote it: only that can tell the instructor's edits from ours.
BASELINE = Path(".course", "shipped.json")
OFFERS = Path(".course", "updates")
REPLACED = Path(".course", "replaced")


@dataclass
class Updated:
    added: list[str] = field(default_factory=list)
    corrected: list[str] = field(default_factory=list)
    # Those of the corrected that students already have.
    to_grade_again: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    # New or rewritten in a module that students already have.
    held_back: list[str] = field(default_factory=list)


def bring_in(
    root: Path, is_set: Callable[[str], bool] = lambda name: False, replace: Collection[str] = ()
) -> Updated:
    """`is_set` says whether a notebook counts, or would count, in work that students were given."""
    if not catalog.notebooks(catalog.SOURCE):
        raise CourseError("This is a student kit. A class needs the whole course installed.")
    if root == catalog.SHIPPED:
        raise CourseError("This is the course's own checkout. Update it with git.")
    try:
        baseline = json.loads((root / BASELINE).read_bytes()) if (root / BASELINE).exists() else {}
    except ValueError:
        raise CourseError(
            f"{BASELINE} is damaged. Delete it, and nothing is overwritten."
        ) from None
    done = Updated()
    for shipped in catalog.notebooks(catalog.SOURCE):
        name, new = catalog.name_of(shipped), _digest(shipped)
        local = _digest(path := root / "source" / f"{name}.ipynb")
        base = local if name in replace else baseline.get(name)
        deleted = base and not local
        if new not in (local, base) and not deleted:
            if local != base or (
                is_set(name) and name not in replace and _asked(path) != _asked(shipped)
            ):
                (done.edited if local != base else done.held_back).append(name)
                write_whole(root / OFFERS / f"{name}.ipynb", shipped.read_bytes())
                continue
            (done.corrected if local else done.added).append(name)
            if is_set(name):
                done.to_grade_again.append(name)
            _copy(name, root)
        baseline[name] = new
        (root / OFFERS / f"{name}.ipynb").unlink(missing_ok=True)
    write_whole(root / BASELINE, json.dumps(baseline, indent=1).encode())
    return done


def _asked(path: Path) -> list[tuple[str, float, str]]:
    """What an answer was written against. A correction leaves all of it as it was."""
    read_by_students = (Role.GIVEN, Role.ANSWER, Role.TASK, Role.WRITTEN)
    return [
        (part.id, part.points, "" if part.role is Role.TEST else part.released)
        for part in (Master(path).having(Role.TEST, *read_by_students) if path.exists() else [])
    ]


def _copy(name: str, root: Path) -> None:
    # The source goes last, so that an interrupted update still sees this notebook as due.
    for relative in (f"tests/answers/{name}.py", f"release/{name}.ipynb", f"source/{name}.ipynb"):
        if (catalog.SHIPPED / relative).exists():
            if (root / relative).exists():
                keep_copy(root / relative, root / REPLACED / relative)
            write_whole(root / relative, (catalog.SHIPPED / relative).read_bytes())


def _digest(path: Path) -> str | None:
    """Of what a lesson says and tests, so that running and saving it is no edit."""
    try:
        return digests.of_master(notebook.read(path)) if path.exists() else None
    except notebook.Unreadable:
        return "unreadable"
