"""Deadlines, extensions and late penalties, worked out afresh from today's marks."""

import datetime
import math
from dataclasses import dataclass
from typing import Any

from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy.orm import Session

from course.classroom.folder import ClassFolder
from course.classroom.gradebook import NOTEBOOKS, SUBMISSIONS, setting
from course.classroom.marks import Marks
from course.classroom.outline import Outline
from course.classroom.submissions import Submission
from course.classroom.terms import deadline_of

DAY = datetime.timedelta(days=1)


@dataclass(frozen=True)
class Lateness:
    # None is late by an unknown time.
    by: datetime.timedelta | None = datetime.timedelta(0)

    def __bool__(self) -> bool:
        return self.by is None or self.by > datetime.timedelta(0)

    def __str__(self) -> str:
        if self.by is None:
            return "late, by the LMS's account"
        minutes = math.ceil(self.by.total_seconds() / 60)
        spans = {"d": minutes // 1440, "h": minutes // 60 % 24, "min": minutes % 60}
        return (
            " ".join([*(f"{n} {unit}" for unit, n in spans.items() if n), "late"]) if self else ""
        )


class Policy:
    def __init__(self, session: Session, folder: ClassFolder, outline: Outline) -> None:
        self.due = deadline_of(session, outline.module)
        self._own_deadlines = setting(session, f"extensions:{outline.module}", {})
        self._terms = setting(session, f"late:{outline.module}", {})
        stock = AssignLatePenalties(config=folder.config)
        stock.init_plugin()
        self._plugin = stock.plugin_inst

    def apply(
        self, session: Session, submission: Any, handed_in: Submission, marks: dict[str, Marks]
    ) -> Lateness:
        """Bring the stored extension and penalties, and those in `marks`, up to date."""
        student, extension = submission.student_id, submission.extension
        if student in self._own_deadlines and self.due:
            own = self._own_deadlines[student]
            extension = own and max(datetime.datetime.fromisoformat(own), self.due) - self.due
            if extension != submission.extension:
                change = SUBMISSIONS.update().filter_by(id=submission.id)
                session.execute(change, {"extension": extension})
        late = Lateness()
        if submission.timestamp and self.due:
            late = Lateness(submission.timestamp - self.due - (extension or datetime.timedelta(0)))
        elif handed_in.marked_late and not self._own_deadlines.get(student):
            late = Lateness(None)
        for notebook in marks.values():
            penalty = self._penalty(student, notebook.total, late) if late else 0.0
            if penalty != notebook.penalty:
                change = NOTEBOOKS.update().filter_by(id=notebook.id)
                session.execute(change, {"late_submission_penalty": penalty or None})
                notebook.penalty = penalty
        return late

    def _penalty(self, student: str, score: float, late: Lateness) -> float:
        grace = datetime.timedelta(minutes=self._terms.get("grace_minutes", 0))
        by = DAY if late.by is None else late.by
        if late.by is not None and by <= grace:
            return 0.0
        if "percent_a_day" in self._terms:
            penalty = score * self._terms["percent_a_day"] / 100 * math.ceil(by / DAY)
        else:
            penalty = self._plugin.late_submission_penalty(student, score, by.total_seconds()) or 0
        return round(float(min(max(penalty, 0), max(score, 0))), 6)
