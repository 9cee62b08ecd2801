"""The folder that holds a learner's notebooks."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

lazy import filelock

from course.errors import CourseError
from course.files import write_whole

FORMAT = 1
DEFAULT = Path("workspace")
INDEX = "index.md"
STATE = Path(".course")
BACKUPS = Path("backups")
INTERVIEWS = Path("interviews")
_MARKER = STATE / "workspace.json"


def containing(path: Path) -> Path | None:
    """The workspace that `path` lies in, if any."""
    path = path.resolve()
    return next((folder for folder in (path, *path.parents) if (folder / _MARKER).exists()), None)


def owning(path: Path, name: str) -> Path | None:
    """The workspace whose own copy of the notebook `name` is `path`, if there is one."""
    root = containing(path)
    return root if root and path.resolve() == (root / f"{name}.ipynb").resolve() else None


def current() -> Path | None:
    """The workspace that holds this folder, or that the JupyterLab around this terminal shows."""
    return containing(Path.cwd()) or containing(Path(os.environ.get("JUPYTER_SERVER_ROOT", ".")))


def nearest() -> Path:
    """The workspace that a command run here means."""
    if found := current() or containing(DEFAULT):
        return found
    raise CourseError("There is no workspace here. Run `course start`, or go into your workspace.")


@contextlib.contextmanager
def claimed(root: Path) -> Iterator[None]:
    """Make `root` a workspace if it is none, and keep other commands from rewriting its files."""
    marker = root / _MARKER
    if root.exists() and not root.is_dir():
        raise CourseError(f"{root} is a file. Name a folder for the workspace.")
    if (root / "nbgrader_config.py").exists() and (root / "source").is_dir():
        raise CourseError(f"{root} holds the course's sources. Name another folder to study in.")
    if not marker.exists():
        write_whole(marker, json.dumps({"format": FORMAT}).encode())
    try:
        newer = json.loads(marker.read_bytes())["format"] > FORMAT
    except ValueError, KeyError, TypeError:
        raise CourseError(f"{marker} is damaged. Delete that one file and start again.") from None
    if newer:
        raise CourseError(f"{root} was made by a newer version of the course. Upgrade this one.")
    with filelock.FileLock(root / STATE / "lock"):
        yield
