"""nbgrader's exchange folder: putting releases and feedback in, and reading what came back."""

import contextlib
import logging
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeError, default

from course.classroom import dates
from course.classroom.downloads import Attempt, Delivery, files_under
from course.classroom.folder import ClassFolder
from course.classroom.roster import Roster, can_be_id
from course.classroom.submissions import RECEIPTS
from course.errors import CourseError


class CollectWithoutLinks(default.ExchangeCollect):
    """`nbgrader collect` would follow a student's link to the solutions, with our rights."""

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        for upload in files_under(Path(src)):
            Path(dest, upload.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(Path(src, upload.name), Path(dest, upload.name), follow_symlinks=False)


def course_folder(folder: ClassFolder) -> Path:
    return Path(folder.root, default.Exchange(config=folder.config).root, folder.layout.course_id)


def publish(folder: ClassFolder, module: str, left_out: list[str]) -> None:
    with _action(default.ExchangeReleaseAssignment, folder, module) as action:
        action.coursedir.ignore = [*action.coursedir.ignore, *left_out]
        action.force = True


def send_feedback(folder: ClassFolder, module: str, students: list[str]) -> int:
    """Return the pages of those students whose work came by the exchange, and count them."""
    sent = [
        s for s in students if all((folder.feedback / s / module / r).exists() for r in RECEIPTS)
    ]
    for student in sent:
        with _action(default.ExchangeReleaseFeedback, folder, module) as action:
            action.coursedir.student_id = student
    return len(sent)


def handed_in(folder: ClassFolder, module: str, roster: Roster) -> Delivery:
    inbound = course_folder(folder) / "inbound"
    if not inbound.is_dir():
        raise CourseError(
            f"Nothing was released to {inbound.parent}. Name an LMS's zip to collect."
        )
    delivery = Delivery()
    for path in sorted(inbound.iterdir()):
        user, found, rest = path.name.partition(f"+{module}+")
        if not found or path.is_symlink() or not path.is_dir():
            continue
        try:
            student = roster.by_handle(user) or (user if not roster.imported else "")
            if not can_be_id(student):
                raise CourseError("its user name is not on the roster")
            if path.stat().st_uid != os.getuid() and _owner(path) != user:
                raise CourseError(f"it was made by another account, {_owner(path)}")
            time = dates.to_utc(dates.parse(rest.partition("+")[0], "UTC"))
            delivery.attempts.append(Attempt(student, time, False, True, list(files_under(path))))
        except CourseError as error:
            for upload in files_under(path):
                upload.name = f"{path.name}/{upload.name}"
                delivery.strays.append((upload, str(error)))
    return delivery


def _owner(path: Path) -> str:
    try:
        return path.owner()
    except KeyError:
        return str(path.stat().st_uid)


@contextlib.contextmanager
def _action(kind: Any, folder: ClassFolder, module: str) -> Iterator[Any]:
    """One of nbgrader's exchange commands, to be adjusted in the block and run after it."""
    layout = CourseDirectory(config=folder.config, assignment_id=module)
    quiet = logging.Logger("exchange", logging.CRITICAL + 1)
    action = kind(
        coursedir=layout,
        authenticator=Authenticator(config=folder.config),
        config=folder.config,
        log=quiet,
    )
    yield action
    try:
        action.start()
    except ExchangeError as error:
        raise CourseError(f"The exchange refused: {error}") from None
