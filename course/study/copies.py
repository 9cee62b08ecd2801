"""Handing notebooks out, correcting them and resetting them, with a backup of anything replaced."""

import contextlib
import datetime
from dataclasses import dataclass, field
from pathlib import Path

from course import catalog
from course.errors import CourseError
from course.files import keep_copy, write_whole
from course.grading import digests, notebook
from course.grading.master import WITHHELD_TAGS, Master
from course.grading.notebook import Notebook
from course.study import revise, store, workspace
from course.study.carry import carried

# Each copy as it was handed out: only that can tell the learner's edits from ours.
_HANDED_OUT = workspace.STATE / "handed-out"
OUT_OF_DATE = (
    "The course has corrected this notebook, and your copy is the old one. Save and close it, then "
    "run `course start --no-lab`, which keeps your work."
)


@dataclass
class Started:
    added: int = 0
    kept: int = 0
    corrected: int = 0
    # Of the corrected notebooks: those that had been saved, and of the checked ones those that
    # have a new exercise, and those whose points may differ at the next check.
    backed_up: int = 0
    to_redo: list[str] = field(default_factory=list)
    to_check: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


def start(root: Path) -> Started:
    """Add the notebooks that `root` lacks, and carry its work into any that were corrected."""
    done = Started()
    with workspace.claimed(root):
        for released in catalog.notebooks(catalog.RELEASE):
            name = catalog.name_of(released)
            path, base, fresh = *_paths(root, name), fresh_copy(name)
            if not path.exists() and not path.is_symlink():
                _hand_out(root, name, fresh, fresh)
                done.added += 1
                continue
            try:
                if (old := _superseded(base, fresh)) is None:
                    done.kept += 1
                    continue
                theirs = notebook.read(path)
            except notebook.Unreadable as error:
                done.unreadable.append(f"{name} was not updated: {error}")
                continue
            new = Master(path, fresh)
            if theirs != old.notebook:
                _back_up(root, name)
                done.backed_up += 1
            to_redo, to_check = revise.score(root, name, old, new)
            done.to_redo += [name] if to_redo else []
            done.to_check += [name] if to_check else []
            _hand_out(root, name, carried(theirs, old, new), fresh)
            done.corrected += 1
    return done


def notes_on(path: Path, name: str) -> list[str]:
    """What a check should add, if `path` is a workspace's copy that awaits a correction."""
    root = workspace.owning(path, name)
    # `course start` reports a damaged record, which need not stop a check.
    with contextlib.suppress(notebook.Unreadable):
        if root and _superseded(_paths(root, name)[1], fresh_copy(name)):
            return [OUT_OF_DATE]
    return []


def reset(root: Path, name: str) -> Path | None:
    """Replace a notebook with a fresh copy. Return where the old one is kept, if there was one."""
    with workspace.claimed(root):
        kept = _back_up(root, name) if _paths(root, name)[0].exists() else None
        _hand_out(root, name, fresh_copy(name), fresh_copy(name))
        with store.opened(root) as saved:
            saved.forget_score(name)
    return kept


def fresh_copy(name: str) -> Notebook:
    """The release, with the debrief and cards that someone studying alone also gets."""
    released = notebook.read(catalog.RELEASE / f"{name}.ipynb")
    if (source := catalog.SOURCE / f"{name}.ipynb").exists():
        by_id = {cell["id"]: cell for cell in released["cells"]}
        released["cells"] = [
            by_id.get(cell["id"], cell)
            for cell in notebook.read(source)["cells"]
            if cell["id"] in by_id or WITHHELD_TAGS.intersection(notebook.tags(cell))
        ]
    return released


def _superseded(base: Path, fresh: Notebook) -> Master | None:
    """The copy that was handed out, if the course has changed it since."""
    # A file that we never handed out is the learner's own, and stays as it is.
    if not base.exists():
        return None
    old = Master(base)
    return old if digests.of_master(old.notebook) != digests.of_master(fresh) else None


def _paths(root: Path, name: str) -> tuple[Path, Path]:
    return root / f"{name}.ipynb", root / _HANDED_OUT / f"{name}.ipynb"


def _hand_out(root: Path, name: str, content: Notebook, fresh: Notebook) -> None:
    path, base = _paths(root, name)
    # If a kill falls between these, the next start carries the same work over once more.
    write_whole(path.resolve(), notebook.serialise(content))
    write_whole(base, notebook.serialise(fresh))


def _back_up(root: Path, name: str) -> Path:
    path = _paths(root, name)[0]
    if not path.is_file():
        raise CourseError(f"{path} is not a file. Move it aside.")
    return keep_copy(path, root / workspace.BACKUPS / f"{name}-{datetime.date.today()}.ipynb")
