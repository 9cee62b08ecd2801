"""Final marks as CSV. None is a silent zero."""

import csv
import io

from course.classroom.roster import Roster
from course.classroom.standing import Total
from course.classroom.tables import as_text

_COLUMNS = "student last_name first_name email module status score max_score late_penalty notes"


def as_csv(totals: list[Total], roster: Roster, by_notebook: bool) -> str:
    out = io.StringIO()
    columns = _COLUMNS.split()
    if by_notebook:
        columns.insert(columns.index("module") + 1, "notebook")
    writer = csv.DictWriter(out, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for total in totals:
        person = roster.students.get(total.student)
        for part in total.by_notebook() if by_notebook else [total]:
            text = {name: getattr(person, name, None) or "" for name in columns[1:4]}
            text |= {"student": part.student, "module": part.module, "status": part.state}
            text |= {"notebook": part.standings[0].master.name, "notes": " ".join(part.notes)}
            numbers = {"score": part.score, "max_score": part.most, "late_penalty": part.penalty}
            writer.writerow(
                {name: as_text(value) for name, value in text.items()}
                | {name: as_number(value) for name, value in numbers.items()}
            )
    return out.getvalue()


def as_number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):.10g}"
