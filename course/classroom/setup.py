"""Making a class folder, and keeping it up to date with the installed course."""

import secrets
import shutil
from pathlib import Path

from sqlalchemy.orm import Session

from course import catalog
from course.classroom import exchange, outline
from course.classroom.folder import CONFIG, ClassFolder
from course.classroom.gradebook import open_gradebook
from course.classroom.standing import modules_in_use
from course.classroom.update import Updated, bring_in
from course.errors import CourseError
from course.grading.master import Master

# Students reach the exchange through the class folder, so everything beside it is closed to them.
_PRIVATE = (
    "source",
    "release",
    "tests",
    "drafts",
    "submitted",
    "autograded",
    "feedback",
    ".course",
)


def create(root: Path) -> int:
    """Make a class folder at `root`, whole or not at all. Return how many modules it has."""
    root = root.resolve()
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise CourseError(f"{root} already holds files, which were left alone. Name a new folder.")
    partial = root.with_name(f".{root.name}.{secrets.token_hex(4)}.partial")
    try:
        (partial / "exchange").mkdir(parents=True)
        for name in _PRIVATE:
            (partial / name).mkdir(0o700)
        bring_in(partial)
        shutil.copyfile(catalog.SHIPPED / CONFIG, partial / CONFIG)
        folder = ClassFolder(partial)
        with open_gradebook(folder) as book, book.transaction() as session:
            modules = _enter_modules(session, folder)
        # An empty folder may be the shell's own, so it is filled rather than replaced.
        root.mkdir(exist_ok=True)
        for entry in partial.iterdir():
            entry.rename(root / entry.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return modules


def update(folder: ClassFolder, replace: list[str]) -> Updated:
    """`replace` names notebooks to take even if they were edited, or students have another."""
    wanted = [catalog.one_matching(catalog.SOURCE, typed) for typed in replace]
    with folder.to_itself(), open_gradebook(folder) as book, book.transaction() as session:
        _refuse_to_lose_marks(session, folder, wanted)
        published = (exchange.course_folder(folder) / "outbound").glob("*")
        given = {*modules_in_use(session, folder), *(path.name for path in published)}

        def is_set(name: str) -> bool:
            module, _, notebook = name.partition("/")
            return module in given and outline.is_assigned(session, module, notebook)

        done = bring_in(folder.root, is_set, set(map(catalog.name_of, wanted)))
        _enter_modules(session, folder)
    return done


def _refuse_to_lose_marks(session: Session, folder: ClassFolder, wanted: list[Path]) -> None:
    """Try the new versions in the gradebook while the old files are still in place."""
    shipped = {catalog.name_of(path): Master(path) for path in wanted}
    for module in {path.parent.name for path in wanted}:
        masters = outline.assigned(session, folder, module)
        masters = [shipped.get(catalog.name_of(master.path), master) for master in masters]
        outline.sync(session, folder, module, masters)


def _enter_modules(session: Session, folder: ClassFolder) -> int:
    modules = folder.modules()
    for module in modules:
        outline.sync(session, folder, module, outline.assigned(session, folder, module))
    return len(modules)
