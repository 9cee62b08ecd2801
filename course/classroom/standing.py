"""Where each student stands on a module: results, manual marks and lateness together."""

import contextlib
import dataclasses
import fnmatch
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sql
from sqlalchemy.orm import Session

from course.classroom import marks, outline, submissions
from course.classroom.folder import ClassFolder
from course.classroom.gradebook import (
    ASSIGNMENTS,
    STUDENTS,
    SUBMISSIONS,
    Gradebook,
    open_gradebook,
    setting,
)
from course.classroom.lateness import Lateness, Policy
from course.classroom.marks import Marks
from course.classroom.submissions import Submission
from course.errors import CourseError
from course.grading import digests, score
from course.grading.master import Master
from course.grading.score import Result

State = Literal["ungraded", "held", "unmarked", "graded", "missing"]
# A module takes the first of these that any of its notebooks has.
_STATES: tuple[State, ...] = ("ungraded", "held", "unmarked", "graded", "missing")


@dataclass
class Standing:
    student: str
    master: Master
    # The automatic result, whose notes include anything that a person should review.
    result: Result
    marks: Marks | None = None
    late: Lateness = Lateness()
    # The work or the tests have changed since this result.
    stale: bool = False
    # Graded in this run, rather than carried over.
    fresh: bool = False
    # What the same work scored before this run.
    earlier_score: float | None = None

    @property
    def row(self) -> dict[str, Any]:
        return self.result.row(self.student)

    @property
    def state(self) -> State:
        if self.stale:
            return "ungraded"
        if self.marks and (self.marks.unmarked or self.marks.to_review):
            return "held" if self.result.status == "held" else "unmarked"
        by_hand = self.marks and self.marks.total
        return "missing" if self.result.status == "missing" and not by_hand else "graded"


@dataclass
class Total:
    """One student's notebooks added up. There is a `score` only once it is final."""

    standings: list[Standing]
    missing_as_zero: bool = False

    @property
    def student(self) -> str:
        return self.standings[0].student

    @property
    def module(self) -> str:
        return self.standings[0].master.module

    @property
    def state(self) -> State:
        return min((standing.state for standing in self.standings), key=_STATES.index)

    @property
    def most(self) -> float:
        return sum(part.points for standing in self.standings for part in standing.master.parts)

    @property
    def penalty(self) -> float:
        return sum(standing.marks.penalty for standing in self.standings if standing.marks)

    @property
    def points_so_far(self) -> float:
        return sum(s.marks.total for s in self.standings if s.marks) - self.penalty

    @property
    def score(self) -> float | None:
        final = self.state == "graded" or (self.state == "missing" and self.missing_as_zero)
        return self.points_so_far if final else None

    @property
    def notes(self) -> list[str]:
        late = self.standings[0].late
        notes = [f"Handed in {late}."] if late else []
        for state in _STATES if len(self.standings) > 1 and self.state != "missing" else ():
            names = [s.master.name for s in self.standings if s.state == state != "graded"]
            notes += [f"{state.capitalize()}: {', '.join(names)}."] if names else []
        return notes

    def by_notebook(self) -> list[Total]:
        return [Total([standing], self.missing_as_zero) for standing in self.standings]


class ModuleBook:
    """A module in the gradebook, brought in line with its sources, and who takes it."""

    def __init__(self, book: Gradebook, module: str) -> None:
        self.book, self.module = book, module
        with book.transaction() as session:
            self.masters = outline.assigned(session, book.folder, module)
            self.outline = outline.sync(session, book.folder, module, self.masters)
            self._policy = Policy(session, book.folder, self.outline)
            self.enrolled = set(session.scalars(sql.select(STUDENTS.c.id)))
        self.homes = submissions.homes(book.folder.submitted, self.enrolled)
        self.digests = {master.name: digests.of_master(master.notebook) for master in self.masters}

    def students(self, pattern: str = "*") -> list[str]:
        found = self.homes.keys() & {pattern} or fnmatch.filter(self.homes, pattern)
        if not found and pattern != "*":
            raise CourseError(f"There is no student {pattern!r} in submitted/ or on the roster.")
        return sorted(found)

    def submission(self, student: str) -> Submission:
        return Submission(self.homes[student], self.module)

    def everyone(self, students: list[str] | None = None) -> Iterator[tuple[Submission, Total]]:
        for student in sorted(self.homes) if students is None else students:
            submission = self.submission(student)
            with self.book.transaction() as session:
                total = Total(self.standings(session, student, submission))
            yield submission, total

    def standings(self, session: Session, student: str, submission: Submission) -> list[Standing]:
        row = marks.submission_of(session, self.outline, student)
        stored = marks.load(session, self.outline, row and row.id)
        late = self._policy.apply(session, row, submission, stored) if row else Lateness()
        found = []
        for master in self.masters:
            mine = stored.get(master.name)
            result = mine and mine.result or score.ungraded(master, "missing", [])
            notes = list(result.notes)
            if mine and mine.to_review:
                cells = ", ".join(mine.to_review)
                notes.append(
                    f"Review the manual mark on {cells}: the work, its test or its points changed."
                )
            if not submission.exists and result.status != "missing":
                notes.append("The submitted files are gone; this is their last result.")
            now = {"files": submission.digest, "master": self.digests[master.name]}
            current = (
                mine
                and now.items() <= mine.digests.items()
                and row.timestamp == submission.timestamp
            )
            stale = submission.exists and not current
            noted = dataclasses.replace(result, notes=notes)
            found.append(Standing(student, master, noted, mine, late, stale))
        return found


@contextlib.contextmanager
def open_module(folder: ClassFolder, module: str) -> Iterator[ModuleBook]:
    with folder.to_itself(), open_gradebook(folder) as book:
        yield ModuleBook(book, module)


def modules_in_use(session: Session, folder: ClassFolder) -> list[str]:
    """Those that were released, handed in or graded."""
    graded = sql.select(ASSIGNMENTS.c.name).join_from(ASSIGNMENTS, SUBMISSIONS).distinct()
    used = {*setting(session, "released", {}), *session.scalars(graded)}
    used |= {path.name for path in folder.submitted.glob("*/*")}
    return [module for module in folder.modules() if module in used]
