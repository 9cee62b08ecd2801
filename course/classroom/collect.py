"""Putting each student's newest attempt into submitted/, and keeping every other one."""

import io
import re
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from course.classroom import downloads, submissions
from course.classroom.downloads import Attempt, Delivery, Upload
from course.classroom.folder import ClassFolder
from course.classroom.submissions import MARKED_LATE, RECEIPTS, TIMESTAMP, Submission
from course.errors import CourseError
from course.files import write_whole
from course.grading import digests
from course.grading.master import Master

# Names the folder under attempts/ that a submission was made from.
_ORIGIN = ".attempt"
_COPY_NUMBER = re.compile(r"(?: ?\(\d+\)|-\d+)+(?=\.ipynb$)", re.IGNORECASE)
_MOST_NAME_BYTES = 200


@dataclass
class Collected:
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)


class Collector:
    def __init__(self, folder: ClassFolder, module: str, masters: list[Master]) -> None:
        self._folder, self._module, self._masters = folder, module, masters
        self._provided = {path.name for path in (folder.source / module).iterdir()}
        self._staging = folder.private("attempts") / ".staging"
        self.done = Collected()

    def take_in(self, delivery: Delivery) -> Collected:
        for upload, reason in delivery.strays:
            self._set_aside(upload, reason)
        for attempt in sorted(delivery.attempts, key=lambda a: (a.student, str(a.time))):
            try:
                self._collect(attempt)
            except (CourseError, OSError) as error:
                self.done.counts["refused"] += 1
                self.done.remarks.append(f"{attempt.student} was not collected: {error}")
        shutil.rmtree(self._staging, ignore_errors=True)
        return self.done

    def _set_aside(self, upload: Upload, reason: str) -> None:
        self.done.counts["unmatched"] += 1
        kept = self._folder.private("unmatched") / self._module / _storable(upload.name)
        try:
            write_whole(kept, _contents([upload])[0])
            place = f"A copy is in unmatched/{self._module}/."
        except (CourseError, OSError) as error:
            place = str(error)
        self.done.remarks.append(f"{upload.name} has no student: {reason}. {place}")

    def _collect(self, attempt: Attempt) -> None:
        files = self._files_of(attempt)
        name = digests.of_files(files)[:12]
        name = f"{attempt.time:%Y%m%dT%H%M%S}-{name}" if attempt.time else name
        history = self._folder.private("attempts") / attempt.student / self._module
        self.done.counts[self._settle(attempt, files, history / name)] += 1
        if not (history / name).exists():
            _move(self._staged(files), history / name)

    def _settle(self, attempt: Attempt, files: dict[str, bytes], kept: Path) -> str:
        """Make this the attempt to grade, unless it or a later one is. Return which it was."""
        home = self._folder.submitted / attempt.student
        origin = home / self._module / _ORIGIN
        if origin.is_file() and origin.read_text() == kept.name:
            return "unchanged"
        current = Submission(home, self._module)
        if attempt.time and current.timestamp and attempt.time < current.timestamp:
            return "earlier"
        if current.exists and not attempt.time and kept.exists():
            self.done.remarks.append(
                f"{attempt.student}: these files were collected before and since replaced, so the "
                "later ones stay."
            )
            return "earlier"
        self._install(attempt, files | {_ORIGIN: kept.name.encode()}, current, kept.parent)
        return "collected"

    def _install(
        self, attempt: Attempt, files: dict[str, bytes], current: Submission, history: Path
    ) -> None:
        staged = self._staged(files)
        expected = {*self._provided, *RECEIPTS, MARKED_LATE, _ORIGIN, "receipt.txt"}
        # Reading the notebooks is most of the cost, and a plain first attempt raises no question.
        choices = {}
        if current.exists or files.keys() - expected:
            choices = Submission(staged.parent, self._module).choices(self._masters)
        used = {c.entry.path.relative_to(staged).as_posix() for c in choices.values() if c.entry}
        if others := sorted(files.keys() - expected - used):
            listed = ", ".join(others[:10]) + f" and {len(others) - 10} more" * (len(others) > 10)
            self.done.remarks.append(
                f"{attempt.student}: kept, but not a notebook to grade: {listed}"
            )
        # Someone who hands in one mended notebook has not withdrawn the rest.
        for name, earlier in current.choices(self._masters).items() if current.exists else []:
            if earlier.entry and not (choices[name].entry or choices[name].problem):
                shutil.copyfile(earlier.entry.path, staged / f"{name}.ipynb")
                self.done.remarks.append(f"{attempt.student}: {name} is from an earlier attempt.")
        if current.folder.exists():
            # It may have been mended by hand, or collected by nbgrader, so it is kept as it is.
            number = len(list(history.glob("replaced-*"))) + 1
            _move(current.folder, history / f"replaced-{number}")
        _move(staged, current.home / self._module)

    def _files_of(self, attempt: Attempt) -> dict[str, bytes]:
        named = list(
            zip((u.name for u in attempt.uploads), _contents(attempt.uploads), strict=True)
        )
        room = submissions.MOST_BYTES
        for name, content in [pair for pair in named if pair[0].lower().endswith(".zip")]:
            try:
                with downloads.opened(io.BytesIO(content), name, room) as inner:
                    unpacked = list(zip((u.name for u in inner), _contents(inner), strict=True))
            except CourseError as error:
                self.done.remarks.append(f"{attempt.student}: {error}")
                continue
            room -= sum(upload.size for upload in inner)
            named.remove((name, content))
            named += unpacked
        plain = Counter(_COPY_NUMBER.sub("", name) for name, _ in named)
        files: dict[str, bytes] = {}
        for number, (name, content) in enumerate(named, 1):
            if plain[short := _COPY_NUMBER.sub("", name)] == 1 and short in self._provided:
                name = short
            path = PurePosixPath(_storable(name))
            # An uploaded timestamp.txt would let a student choose their own time.
            if str(path) in files or (name.lower() in RECEIPTS and not attempt.has_receipts):
                path = path.with_stem(f"{path.stem} ({number})")
            files[str(path)] = content
        if attempt.time and not (attempt.has_receipts and _agrees(files.get(TIMESTAMP), attempt)):
            files[TIMESTAMP] = f"{attempt.time:%Y-%m-%d %H:%M:%S.%f} UTC".encode()
        return files | ({MARKED_LATE: b""} if attempt.marked_late else {})

    def _staged(self, files: dict[str, bytes]) -> Path:
        shutil.rmtree(self._staging, ignore_errors=True)
        for name, content in files.items():
            path = self._staging / self._module / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return self._staging / self._module


def _agrees(receipt: bytes | None, attempt: Attempt) -> bool:
    """nbgrader finds feedback by the receipt's exact text, so a true one is left as it is."""
    try:
        return submissions.parse_timestamp(receipt or b"") == attempt.time
    except CourseError:
        return False


def _contents(uploads: list[Upload]) -> list[bytes]:
    too_many = len(uploads) > submissions.MOST_ENTRIES
    if too_many or sum(upload.size for upload in uploads) > submissions.MOST_BYTES:
        raise CourseError(
            f"The files are over the limit of {submissions.MOST_BYTES >> 20} MB or "
            f"{submissions.MOST_ENTRIES} files for one student."
        )
    return [upload.read() for upload in uploads]


def _storable(name: str) -> str:
    """The name with each part short enough for a file system, and none hidden or special."""
    parts = (part.encode(errors="replace")[-_MOST_NAME_BYTES:] for part in name.split("/"))
    return "/".join(part.decode(errors="ignore").lstrip(".") or "_" for part in parts)


def _move(folder: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(folder, to)
