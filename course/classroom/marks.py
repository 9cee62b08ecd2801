"""One student's marks for a module: reading them from the gradebook, and saving a new run."""

import dataclasses
import datetime
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from course.classroom.gradebook import COMMENTS, GRADES, NOTEBOOKS, RESULTS, STUDENTS, SUBMISSIONS
from course.classroom.outline import Outline, Sheet, cell_rows, fill_rows
from course.grading.answers import Work
from course.grading.master import Master, Role
from course.grading.score import Result, Verdict

_SET_GRADE = GRADES.update().where(GRADES.c.id == sql.bindparam("row"))
_SET_COMMENT = COMMENTS.update().where(COMMENTS.c.id == sql.bindparam("row"))


@dataclass
class Marks:
    """One notebook in the gradebook. `grades` and `comments` are nbgrader's rows, by cell."""

    id: str
    result: Result | None = None
    digests: dict[str, str] = field(default_factory=dict)
    grades: dict[str, Any] = field(default_factory=dict)
    comments: dict[str, Any] = field(default_factory=dict)
    penalty: float = 0.0
    flagged: bool = False

    @property
    def total(self) -> float:
        """Automatic and manual points, before any late penalty."""
        return sum(map(points_of, self.grades.values()), 0.0)

    @property
    def unmarked(self) -> list[str]:
        return [
            n for n, g in self.grades.items() if g.auto_score is None and g.manual_score is None
        ]

    @property
    def to_review(self) -> list[str]:
        """Cells whose manual mark was given to other work, or beside another automatic score."""
        return [n for n, g in self.grades.items() if g.needs_manual_grade and _by_hand(g)]


@dataclass
class Update:
    """A new result for one notebook. With no `result`, only the digests have changed."""

    digests: dict[str, str]
    result: Result | None = None
    work: Work | None = None
    # Answer cells that this student's version of the notebook did not have.
    unseen: list[str] = field(default_factory=list)


def points_of(grade: Any) -> float:
    given = grade.auto_score if grade.manual_score is None else grade.manual_score
    return 0.0 if given is None else float(given + (grade.extra_credit or 0))


def submission_of(session: Session, outline: Outline, student: str) -> Any:
    query = SUBMISSIONS.select().filter_by(assignment_id=outline.id, student_id=student)
    return session.execute(query).first()


def load(session: Session, outline: Outline, submission: str | None) -> dict[str, Marks]:
    """By notebook name. Empty if nothing of this student's was ever graded."""
    if submission is None:
        return {}
    sheets = {sheet.id: sheet for sheet in outline.sheets}
    joined = NOTEBOOKS.outerjoin(RESULTS, RESULTS.c.submitted_notebook_id == NOTEBOOKS.c.id)
    found: dict[str, tuple[Sheet, Marks]] = {}
    for row in session.execute(joined.select().where(NOTEBOOKS.c.assignment_id == submission)):
        sheet = sheets[row.notebook_id]
        marks = Marks(row.id, penalty=row.late_submission_penalty or 0.0, flagged=bool(row.flagged))
        if row.status:
            master, verdicts = sheet.master, [Verdict(*fields) for fields in row.verdicts]
            marks.digests = row.digests
            marks.result = Result(
                master.module, master.name, master.max_score, row.status, verdicts, row.notes
            )
        found[row.id] = sheet, marks
    names = {
        i: name for s in outline.sheets for name, i in (*s.graded.items(), *s.commented.items())
    }
    for table, kind in ((GRADES, "grades"), (COMMENTS, "comments")):
        for row in cell_rows(session, table, list(found)):
            getattr(found[row.notebook_id][1], kind)[names[row.cell_id]] = row
    return {sheet.master.name: marks for sheet, marks in found.values()}


def save(
    session: Session,
    outline: Outline,
    student: str,
    timestamp: datetime.datetime | None,
    updates: dict[str, Update],
) -> None:
    """Store new automatic scores, leaving every manual one."""
    if session.scalar(sql.select(STUDENTS.c.id).filter_by(id=student)) is None:
        session.execute(STUDENTS.insert(), {"id": student})
    if row := submission_of(session, outline, student):
        submission = str(row.id)
        if row.timestamp != timestamp:
            session.execute(SUBMISSIONS.update().filter_by(id=submission), {"timestamp": timestamp})
    else:
        submission = api.new_uuid()
        owner = {"assignment_id": outline.id, "student_id": student}
        session.execute(SUBMISSIONS.insert(), {"id": submission, "timestamp": timestamp} | owner)
    if not updates:
        return
    fill_rows(session, outline, submission)
    before = load(session, outline, submission)
    results, grades, comments = [], [], []
    for master in outline.masters:
        if update := updates.get(master.name):
            old = before[master.name]
            results.append(_result_row(old, update))
            if update.result:
                grades += _grade_rows(master, old, update, update.result)
                comments += _comment_rows(master, old, update.work)
    replaced = [row["submitted_notebook_id"] for row in results]
    session.execute(RESULTS.delete().where(RESULTS.c.submitted_notebook_id.in_(replaced)))
    for statement, rows in (
        (RESULTS.insert(), results),
        (_SET_GRADE, grades),
        (_SET_COMMENT, comments),
    ):
        if rows:
            session.execute(statement, rows)


def _result_row(old: Marks, update: Update) -> dict[str, Any]:
    result = update.result or old.result
    assert result is not None
    fields = [field.name for field in dataclasses.fields(Verdict)]
    return {
        "submitted_notebook_id": old.id,
        "status": result.status,
        "notes": result.notes,
        "verdicts": [[getattr(verdict, name) for name in fields] for verdict in result.verdicts],
        "digests": update.digests,
    }


def _grade_rows(master: Master, old: Marks, update: Update, result: Result) -> list[dict[str, Any]]:
    scores = _automatic_scores(master, result, update.work)
    for name in _scored_on(master, update.unseen):
        scores.pop(name, None)
    other_work = old.digests.get("work") != update.digests["work"]
    rows = []
    for name, grade in old.grades.items():
        score = scores.get(name)
        if _by_hand(grade):
            changed = other_work or score != grade.auto_score
            needs_a_person = changed or grade.needs_manual_grade
        else:
            needs_a_person = score is None
        rows.append({"row": grade.id, "auto_score": score, "needs_manual_grade": needs_a_person})
    return rows


def _automatic_scores(master: Master, result: Result, work: Work | None) -> dict[str, float]:
    """By cell. A cell that is left out waits for a person."""
    if result.status == "missing":
        return {part.id: 0.0 for part in master.parts}
    scores = {verdict.test: verdict.points * verdict.passed for verdict in result.verdicts}
    for part, following in zip(master.parts, [*master.parts[1:], None], strict=True):
        if part.role is Role.TEST:
            continue
        answer = following if following and part.role is Role.TASK else part
        # A cell of the student's own might hold the answer, so only a blank is sure to earn 0.
        blank = work and answer.takes_answer and not (work.answers.get(answer.id) or work.added)
        if not part.points or (work and work.untouched) or (blank and result.status == "graded"):
            scores[part.id] = 0.0
    return scores


def _scored_on(master: Master, answers: list[str]) -> Iterator[str]:
    """The cells whose points are for these answers: the tests below, or the question above."""
    for answer in answers:
        yield from master.tests_by_exercise.get(answer, [])
        if master.by_id[answer].points:
            yield answer
    for before, part in itertools.pairwise(master.parts):
        if before.role is Role.TASK and part.id in answers:
            yield before.id


def _comment_rows(master: Master, old: Marks, work: Work | None) -> list[dict[str, Any]]:
    rows = []
    for name, comment in old.comments.items():
        blank = work and master.by_id[name].takes_answer and not work.answers.get(name)
        if (text := "No response." if blank else None) != comment.auto_comment:
            rows.append({"row": comment.id, "auto_comment": text})
    return rows


def _by_hand(grade: Any) -> bool:
    return grade.manual_score is not None or grade.extra_credit is not None
