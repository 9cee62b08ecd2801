"""A module's notebooks and cells in the gradebook, kept in line with its sources."""

import json
from dataclasses import dataclass
from typing import Any

import nbformat
import sqlalchemy as sql
from nbgrader import api, utils
from sqlalchemy.orm import Session

from course.classroom.folder import ClassFolder
from course.classroom.gradebook import COMMENTS, GRADES, NOTEBOOKS, RESULTS, set_setting, setting
from course.errors import CourseError
from course.grading import notebook
from course.grading.master import Master, Part

_MARKED_BY_HAND = GRADES.c.manual_score.is_not(None) | GRADES.c.extra_credit.is_not(None)
_KINDS = {"grade": api.GradeCell, "solution": api.SolutionCell, "task": api.TaskCell}


@dataclass
class Sheet:
    """One notebook: its master, and the ids of the cells that take a grade or a comment."""

    master: Master
    id: str
    graded: dict[str, str]
    commented: dict[str, str]
    # Answer cells that an earlier version lacked, so that a student may never have seen them.
    added_later: list[str]


@dataclass
class Outline:
    module: str
    id: str
    sheets: list[Sheet]

    @property
    def masters(self) -> list[Master]:
        return [sheet.master for sheet in self.sheets]


def assigned(session: Session, folder: ClassFolder, module: str) -> list[Master]:
    """The module's notebooks, or those of them that were chosen for release."""
    return [m for m in folder.masters(module) if is_assigned(session, module, m.name)]


def is_assigned(session: Session, module: str, name: str) -> bool:
    chosen = setting(session, f"notebooks:{module}")
    return not chosen or name in chosen


def sync(session: Session, folder: ClassFolder, module: str, masters: list[Master]) -> Outline:
    """Add, correct and remove rows. Nothing that a person has marked is ever removed."""
    course_id = folder.layout.course_id or "default_course"
    session.merge(api.Course(id=course_id))
    assignment = session.scalar(sql.select(api.Assignment).filter_by(name=module))
    if assignment is None:
        session.add(assignment := api.Assignment(module, course_id=course_id))
    known = {row.name: row for row in assignment.notebooks}
    grown = False
    rows = []
    for master in masters:
        if (row := known.pop(master.name, None)) is None:
            kernel = json.dumps(master.notebook["metadata"].get("kernelspec", {}))
            session.add(
                row := api.Notebook(name=master.name, assignment=assignment, kernelspec=kernel)
            )
            grown = True
        else:
            _record_new_answer_cells(session, row, master)
        with session.no_autoflush:
            grown |= _sync_cells(session, row, master)
        rows.append(row)
    for row in known.values():
        _remove_notebook(session, row)
    session.flush()
    sheets = [_sheet(session, master, row) for master, row in zip(masters, rows, strict=True)]
    outline = Outline(module, assignment.id, sheets)
    if grown:
        submissions = sql.select(api.SubmittedAssignment.id).filter_by(assignment_id=assignment.id)
        for submission in session.scalars(submissions).all():
            fill_rows(session, outline, submission)
    return outline


def fill_rows(session: Session, outline: Outline, submission: str) -> None:
    """Give a submission every row that Formgrader expects."""
    mine = NOTEBOOKS.c.assignment_id == submission
    query = sql.select(NOTEBOOKS.c.notebook_id, NOTEBOOKS.c.id).where(mine)
    ids: dict[str, str] = {row.notebook_id: row.id for row in session.execute(query)}
    new = {sheet.id: api.new_uuid() for sheet in outline.sheets if sheet.id not in ids}
    if new:
        rows = [{"id": new[key], "notebook_id": key, "assignment_id": submission} for key in new]
        session.execute(NOTEBOOKS.insert(), rows)
    for table, kind in ((GRADES, "graded"), (COMMENTS, "commented")):
        wanted = [
            (cell, (ids | new)[sheet.id])
            for sheet in outline.sheets
            for cell in getattr(sheet, kind).values()
        ]
        present = {row.cell_id for row in cell_rows(session, table, list(ids.values()))}
        if absent := [{"cell_id": c, "notebook_id": n} for c, n in wanted if c not in present]:
            session.execute(table.insert(), absent)


def cell_rows(session: Session, table: sql.Table, notebooks: list[str]) -> Any:
    """The grades or comments of some submitted notebooks."""
    if not notebooks:
        return []
    return session.execute(table.select().where(table.c.notebook_id.in_(notebooks))).all()


def _sheet(session: Session, master: Master, row: Any) -> Sheet:
    graded = {cell.name: cell.id for cell in (*row.grade_cells, *row.task_cells)}
    commented = {cell.name: cell.id for cell in (*row.solution_cells, *row.task_cells)}
    return Sheet(master, row.id, graded, commented, setting(session, f"added:{row.id}", []))


def _record_new_answer_cells(session: Session, row: Any, master: Master) -> None:
    known = {cell.name for cell in row.source_cells}
    if new := {part.id for part in master.parts if part.takes_answer} - known:
        name = f"added:{row.id}"
        set_setting(session, name, sorted(new.union(setting(session, name, []))))


def _sync_cells(session: Session, row: Any, master: Master) -> bool:
    cells = {(type(cell), cell.name): cell for cell in (*row._base_cells, *row.source_cells)}
    grown = False
    for part in master.parts:
        for kind, values in _rows_for(part):
            if (cell := cells.pop((kind, part.id), None)) is None:
                session.add(cell := kind(name=part.id, notebook=row))
                grown = True
            elif "max_score" in values and cell.max_score != part.points:
                # Three points out of four are not three out of ten.
                marked = GRADES.update().where(GRADES.c.cell_id == cell.id, _MARKED_BY_HAND)
                session.execute(marked, {"needs_manual_grade": True})
            for name, value in values.items():
                setattr(cell, name, value)
    for cell in cells.values():
        _remove_cell(session, row, cell)
    return grown


def _rows_for(part: Part) -> list[tuple[Any, dict[str, Any]]]:
    fields = notebook.grading_fields(part.cell)
    if not any(fields.get(flag) for flag in (*_KINDS, "locked")):
        return []
    cell = nbformat.from_dict(part.cell | {"outputs": []})
    cell.metadata.nbgrader.update(grade_id=part.id, points=part.points)
    source = {"source": part.released if part.takes_answer else part.source}
    cell.update(source)
    source |= {"locked": utils.is_locked(cell), "checksum": utils.compute_checksum(cell)}
    scored = {"max_score": part.points, "cell_type": cell.cell_type}
    rows = [(k, {} if f == "solution" else scored) for f, k in _KINDS.items() if fields.get(f)]
    return [*rows, (api.SourceCell, source | {"cell_type": cell.cell_type})]


def _remove_cell(session: Session, row: Any, cell: Any) -> None:
    by_hand = {GRADES: _MARKED_BY_HAND, COMMENTS: COMMENTS.c.manual_comment != ""}
    for table, marked in by_hand.items():
        if session.scalar(sql.select(table.c.id).where(table.c.cell_id == cell.id, marked)):
            raise CourseError(
                f"{row.name} would lose its cell {cell.name}, which has manual marks or comments. "
                "Keep that cell, or clear them in Formgrader first."
            )
        session.execute(table.delete().where(table.c.cell_id == cell.id))
    (row.source_cells if isinstance(cell, api.SourceCell) else row._base_cells).remove(cell)
    session.delete(cell)


def _remove_notebook(session: Session, row: Any) -> None:
    with session.no_autoflush:
        for cell in (*row._base_cells, *row.source_cells):
            _remove_cell(session, row, cell)
        submitted = sql.select(NOTEBOOKS.c.id).where(NOTEBOOKS.c.notebook_id == row.id)
        session.execute(RESULTS.delete().where(RESULTS.c.submitted_notebook_id.in_(submitted)))
        session.execute(NOTEBOOKS.delete().where(NOTEBOOKS.c.notebook_id == row.id))
        session.delete(row)
