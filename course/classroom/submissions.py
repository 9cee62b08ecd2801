"""What a student handed in for a module, and which file stands for which notebook."""

import datetime
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from course.classroom import dates
from course.classroom.roster import key
from course.errors import CourseError
from course.files import write_or_remove
from course.grading import digests, identify, notebook, side_files
from course.grading.answers import Work, match_cells, read_work
from course.grading.master import Master
from course.grading.notebook import Cell

MOST_ENTRIES, MOST_BYTES = 2000, 200 * 2**20
TIMESTAMP = "timestamp.txt"
# nbgrader's exchange needs these beside the feedback to hand it back.
RECEIPTS = (TIMESTAMP, "submission_secret.txt")
_MOST_RECEIPT_BYTES = 1000
# Canvas says that work is late, and not by how much.
MARKED_LATE = ".marked-late"
# A browser that does not know the type adds an ending of its own.
_NOTEBOOK = re.compile(r"(\.ipynb(\.(json|txt))?)$", re.IGNORECASE)
_SAVED_AGAIN = re.compile(r"( ?\(\d+\)|-\d+)\.ipynb", re.IGNORECASE)


@dataclass
class Entry:
    """A notebook's file, read. Where it cannot be used, `problem` says why."""

    path: Path
    work: Work | None = None
    problem: str = ""
    # Of the cells' text: the same for two saves, whatever their outputs and whatever the master.
    typed: str = ""
    cells: list[Cell] = field(default_factory=list)

    def lacks(self, master: Master, answer_cells: list[str]) -> list[str]:
        """Those of the master's `answer_cells` that the file neither has nor answers elsewhere."""
        if not answer_cells or self.work is None:
            return []
        present = {part.id for part in match_cells(master, self.cells) if part}
        present |= {cell for cell, sources in self.work.answers.items() if sources}
        return [cell for cell in answer_cells if cell in master.by_id and cell not in present]

    @cached_property
    def digest(self) -> str:
        """The same for two files that hold the same answers."""
        if self.work is None:
            return digests.of([self.problem])
        answers = sorted(item for item in self.work.answers.items() if item[1])
        added = [(a.is_code, a.source, a.after and a.after.id) for a in self.work.added]
        return digests.of([repr((answers, added))])


@dataclass
class Choice:
    """The file to grade for one notebook. With none, it is held if there is a `problem`."""

    entry: Entry | None = None
    problem: str = ""
    notes: list[str] = field(default_factory=list)


def homes(submitted: Path, enrolled: set[str]) -> dict[str, Path]:
    """Everyone's folder, by id. One that is spelt like nobody on the roster is a student too."""
    names = {path.name for path in submitted.glob("[!.]*") if path.is_dir()} - {"__MACOSX"}
    if odd := [name for name in names if not name.isprintable()]:
        raise CourseError(f"Rename the folder {odd[0]!a} in submitted/: it cannot be an id.")
    found = {student: submitted / student for student in enrolled}
    without_folder = {key(student): student for student in enrolled - names}
    for name in sorted(names - enrolled):
        found[without_folder.pop(key(name), name)] = submitted / name
    return found


def parse_timestamp(receipt: bytes) -> datetime.datetime | None:
    """When a submission was made, in UTC, as nbgrader stores it."""
    text = receipt.decode("utf-8-sig", errors="replace").strip()
    try:
        return dates.to_utc(dates.parse(text, "UTC")) if text else None
    except CourseError as error:
        raise CourseError(f"{TIMESTAMP} cannot be read: {error}") from None


class Submission:
    def __init__(self, home: Path, module: str) -> None:
        self.home = home
        self.timestamp: datetime.datetime | None = None
        self.folder = self.home / module
        self.problem = ""
        self.files: dict[Path, bytes | CourseError] = {}
        self.side_files: dict[Path, tuple[dict[str, bytes], list[str]]] = {}
        try:
            self._read()
            self.timestamp = parse_timestamp(self._receipt(TIMESTAMP) or b"")
        except OSError as error:
            self.problem = f"{error.filename} cannot be read: {error.strerror}."
        except CourseError as error:
            self.problem = str(error)

    @property
    def exists(self) -> bool:
        return self.folder.is_dir() or bool(self.problem)

    @property
    def marked_late(self) -> bool:
        return (self.folder / MARKED_LATE).exists()

    def copy_receipts(self, into: Path) -> None:
        for name in RECEIPTS:
            write_or_remove(into / name, self._receipt(name))

    def _receipt(self, name: str) -> bytes | None:
        path = self.folder / name
        if path.is_symlink() or not os.access(path, os.R_OK) or not path.is_file():
            return None
        with path.open("rb") as file:
            return file.read(_MOST_RECEIPT_BYTES)

    @cached_property
    def digest(self) -> str:
        pieces: list[bytes | str] = [self.problem]
        for path, content in self.files.items():
            pieces += [self._shown(path), content if isinstance(content, bytes) else str(content)]
        return digests.of([*pieces, *(digests.of_files(f) for f, _ in self.side_files.values())])

    def choices(self, masters: list[Master]) -> dict[str, Choice]:
        if self.problem:
            return {master.name: Choice(problem=self.problem) for master in masters}
        entries: dict[Master | None, list[Entry]] = defaultdict(list)
        for path, content in self.files.items():
            master, entry = _recognise(path, content, masters)
            entries[master].append(entry)
        strangers = entries.pop(None, [])
        choices = {master.name: self._choose(master, entries[master]) for master in masters}
        absent = [choice for choice in choices.values() if not choice.entry and not choice.problem]
        for choice in absent:
            # A file that cannot be read may be this very notebook.
            if damaged := [entry for entry in strangers if entry.problem]:
                choice.problem = damaged[0].problem
            elif strangers:
                choice.notes.append(f"{self._listed(strangers)} matched no notebook.")
        return choices

    def _choose(self, master: Master, entries: list[Entry]) -> Choice:
        if not entries:
            return Choice()
        expected = self.folder / f"{master.name}.ipynb"
        entries.sort(key=lambda entry: entry.path != expected)
        worked = [entry for entry in entries if not (entry.work and entry.work.untouched)]
        first = (worked or entries)[0]
        rivals = [entry for entry in worked if entry.digest != first.digest]
        if first.problem and not any(entry.work for entry in rivals):
            return Choice(problem=first.problem)
        # A copy made in Jupyter is a backup. One renamed by a browser may be the newer work.
        if rivals and (
            first.path != expected
            or first.problem
            or any(_SAVED_AGAIN.fullmatch(e.path.name.removeprefix(master.name)) for e in rivals)
        ):
            listed = self._listed([first, *rivals])
            return Choice(problem=f"{listed} differ. Move aside all but the one to grade.")
        notes = [f"{self._listed(rivals)} differs, and was not graded."] if rivals else []
        if first.path != expected:
            notes.append(f"It was handed in as {self._shown(first.path)}.")
        return Choice(first, notes=notes + self.side_files[first.path.parent][1])

    def _read(self) -> None:
        if self.folder.is_symlink():
            raise CourseError(f"{self.folder} is a link, which is never followed.")
        if not self.folder.exists() and self.home.is_dir():
            spellings = (path for path in self.home.iterdir() if not path.is_symlink())
            wanted = self.folder.name.casefold()
            self.folder = next((p for p in spellings if p.name.casefold() == wanted), self.folder)
        room = MOST_BYTES
        for path in sorted(self._notebooks()) if self.folder.is_dir() else []:
            try:
                if path.is_symlink():
                    raise notebook.Unreadable(f"{path.name} is a link, which is never followed.")
                self.files[path] = content = notebook.read_bytes(path)
                room -= len(content)
            except notebook.Unreadable as error:
                self.files[path] = error
            if path.parent not in self.side_files:
                self.side_files[path.parent] = files, _ = side_files.read(path.parent)
                room -= sum(map(len, files.values()))
            if room < 0:
                raise CourseError(f"The files are over the limit of {MOST_BYTES >> 20} MB.")

        if not self.files and (others := sorted(side_files.read(self.folder)[0])):
            raise CourseError(f"No notebook was handed in, only {', '.join(others[:3])}.")

    def _notebooks(self) -> Iterator[Path]:
        pending, seen = [str(self.folder)], 0
        while pending:
            with os.scandir(pending.pop()) as found:
                for entry in found:
                    if (seen := seen + 1) > MOST_ENTRIES:
                        raise CourseError(f"The folder is over the limit of {MOST_ENTRIES} files.")
                    if entry.name.startswith((".", "__MACOSX")):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    elif _NOTEBOOK.search(entry.name):
                        yield Path(entry.path)

    def _shown(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix().encode(errors="replace").decode()

    def _listed(self, entries: list[Entry]) -> str:
        return " and ".join(self._shown(entry.path) for entry in entries[:5])


def _recognise(
    path: Path, content: bytes | CourseError, masters: list[Master]
) -> tuple[Master | None, Entry]:
    named = identify.by_name(path, masters)
    try:
        if isinstance(content, CourseError):
            raise content
        submitted = notebook.parse(content, path.name)
        if master := identify.by_content(submitted, masters):
            cells = submitted["cells"]
            typed = digests.of(f"{cell.get('cell_type')} {cell['source']}" for cell in cells)
            return master, Entry(path, read_work(master, submitted), typed=typed, cells=cells)
    except CourseError as error:
        return named, Entry(path, problem=str(error))
    except RecursionError, MemoryError:
        return named, Entry(path, problem=f"The code in {path.name} is nested too deeply to read.")
    problem = f"{path.name} holds none of this notebook's cells or exercises." if named else ""
    return named, Entry(path, problem=problem)
