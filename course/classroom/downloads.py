"""Reading a download from Canvas, Moodle or Blackboard: whose each file is, and when."""

import contextlib
import datetime
import itertools
import os
import re
import stat
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from course.classroom import dates
from course.classroom.roster import Roster
from course.errors import CourseError

MOST_UNPACKED_BYTES, MOST_ENTRIES = 4 * 2**30, 100_000
_BLACKBOARD = re.compile(r"(.+)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)", re.S)
_MOODLE = re.compile(r"(?:.*/)?([^/]+)_(\d+)_assignsubmission_[a-z]+(?:_?/|_)(.+)", re.S)
_CANVAS = re.compile(r"_(LATE_|late_)?(\d+)_(?=(\d+)_(.+)|((?:text|link)\.html))", re.S)


@dataclass
class Upload:
    name: str
    size: int
    read: Callable[[], bytes]


@dataclass
class Attempt:
    """The files that one student handed in at one time."""

    student: str
    time: datetime.datetime | None = None
    marked_late: bool = False
    # From an exchange, whose receipts are nbgrader's own and not a student's upload.
    has_receipts: bool = False
    uploads: list[Upload] = field(default_factory=list)


@dataclass
class Delivery:
    attempts: list[Attempt] = field(default_factory=list)
    # Each with the reason that it belongs to nobody.
    strays: list[tuple[Upload, str]] = field(default_factory=list)


@contextlib.contextmanager
def opened(file: Path | IO[bytes], name: str, most_bytes: int) -> Iterator[list[Upload]]:
    """The files in a zip, which is refused whole if any could escape or all are too large."""
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile, NotImplementedError, UnicodeError:
        raise CourseError(
            f"{name} is not a zip file, or is cut short. Download it again."
        ) from None
    with archive:
        entries = archive.infolist()
        if len(entries) > MOST_ENTRIES or sum(entry.file_size for entry in entries) > most_bytes:
            raise CourseError(
                f"{name} unpacks past the limit of {most_bytes >> 20:,} MB "
                f"or {MOST_ENTRIES:,} files."
            )
        uploads = []
        for entry in entries:
            path = PurePosixPath(entry.filename.replace("\\", "/"))
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            if path.is_absolute() or ".." in path.parts or re.match(r"\w:", str(path)) or is_link:
                raise CourseError(
                    f"{name} was refused: {entry.filename!r} leads outside its folder."
                )
            litter = any(part.startswith((".", "__MACOSX")) for part in path.parts)
            if path.parts and not entry.is_dir() and not litter:
                uploads.append(Upload(str(path), entry.file_size, partial(_read, archive, entry)))
        yield uploads


def files_under(top: Path) -> Iterator[Upload]:
    """The files in a folder, without hidden ones. A link could lead to the solutions."""
    for parent, folders, names in os.walk(top) if not top.is_symlink() else []:
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if not path.is_symlink() and path.is_file():
                yield Upload(path.relative_to(top).as_posix(), path.stat().st_size, path.read_bytes)


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except Exception as error:  # each kind of compression has errors of its own
        raise CourseError(f"{entry.filename} cannot be unpacked: {error}") from None


def sort_out(
    uploads: list[Upload], roster: Roster, zone: str | None, participants: dict[str, str]
) -> Delivery:
    """`participants` maps Moodle's numbers, which differ for each assignment, to students."""
    delivery = Delivery()
    attempts: dict[tuple[str, datetime.datetime | None], Attempt] = {}
    namesakes: dict[str, set[str]] = defaultdict(set)
    for upload in uploads:
        if found := _MOODLE.fullmatch(upload.name):
            namesakes[found[1]].add(found[2])
    bases = (upload.name.rpartition("/")[2] for upload in uploads)
    shared = _shared_start([base for base in bases if "_attempt_" in base])
    for upload in uploads:
        base, time, late = upload.name.rpartition("/")[2], None, False
        if found := _MOODLE.fullmatch(upload.name):
            by_name = roster.by_name(found[1]) if len(namesakes[found[1]]) == 1 else None
            student, name = participants.get(found[2]) if participants else by_name, found[3]
            reason = "its name fits no one student; add --worksheet with Moodle's grading worksheet"
        elif found := _BLACKBOARD.fullmatch(base):
            student, name = _blackboard_user(found[1], shared, roster), found[4] or "receipt.txt"
            time = dates.to_utc(dates.parse(f"{found[2]} {found[3]}", zone))
            reason = "its user name is not on the roster"
        elif readings := list(_CANVAS.finditer(base)):
            # The uploaded name may hold numbers too, so only the first pair is Canvas's.
            student, late = roster.by_canvas_id(readings[0][2]), bool(readings[0][1])
            name = readings[0][4] or readings[0][5]
            reason = "its Canvas id is not on the roster; import Canvas's gradebook download"
        else:
            student, name, reason = None, base, "it is not named as an LMS names submissions"
        if student is None:
            delivery.strays.append((upload, reason))
            continue
        attempt = attempts.setdefault((student, time), Attempt(student, time))
        attempt.marked_late |= late
        attempt.uploads.append(Upload(name, upload.size, upload.read))
    delivery.attempts = list(attempts.values())
    return delivery


def _shared_start(names: list[str]) -> str:
    columns = itertools.takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
    return "".join(column[0] for column in columns)


def _blackboard_user(title_and_user: str, shared: str, roster: Roster) -> str | None:
    """Both the title and the user name may hold underscores, and only the title is `shared`."""
    cuts = [found.start() for found in re.finditer("_", title_and_user)]
    for cut in cuts:
        # Otherwise a_lee, who is not on the roster, would be taken for lee.
        ends_title = cut == cuts[0] or cut < len(shared)
        if ends_title and (student := roster.by_handle(title_and_user[cut + 1 :])):
            return student
    return None
