"""Writing final marks into the gradebook file that an LMS gave."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course.classroom import tables
from course.classroom.export import as_number
from course.classroom.roster import Roster, people_in
from course.classroom.standing import Total
from course.classroom.tables import Table, as_text, squashed
from course.errors import CourseError
from course.files import keep_copy, write_whole

_NOT_POINTS = re.compile(
    r"\((percentage|letter|feedback)\)|(current|final) (score|points|grade)", re.I
)
_EXCUSED = ("ex", "excused", "exempt")


@dataclass
class Filling:
    """Writes scores into a downloaded gradebook, and says what it did and did not write."""

    table: Table
    roster: Roster
    column: str | None = None

    def __post_init__(self) -> None:
        self._changes: dict[tuple[int, int], str] = {}
        self._rows = {person.row: self.roster.find(person) for person in people_in(self.table)}
        rows, header = enumerate(self.table.rows), enumerate(self.table.header)
        self._maximum_rows = [
            i for i, row in rows if i not in self._rows and "pointspossible" in map(squashed, row)
        ]
        self._maximum_columns = [i for i, name in header if squashed(name) == "maximumgrade"]
        cells = (cell for row in self.table.rows for cell in row)
        self._decimal = "," if any(re.fullmatch(r"\d+,\d\d?", cell) for cell in cells) else "."

    def fill(self, totals: list[Total]) -> list[str]:
        modules = sorted({total.module for total in totals})
        if self.column and len(modules) > 1:
            raise CourseError("--column fills one module. Name that module.")
        places = {module: self._place(module, len(modules) == 1) for module in modules}
        if all(place is None for place in places.values()):
            raise CourseError(
                f"No column of {self.table.path.name} is named after {' or '.join(modules)}. Name "
                "the module, and its column with --column."
            )
        said: list[str] = []
        for module, place in places.items():
            mine = {total.student: total for total in totals if total.module == module}
            said += (
                [f"{module} has no column."] if place is None else self._fill(module, place, mine)
            )
        strangers = [str(row + 1) for row, student in self._rows.items() if student is None]
        if strangers:
            said.append(f"Not on the roster, and left as they were: rows {', '.join(strangers)}.")
        return [*said, f"The file as downloaded is kept as {self._save().name}."]

    def _fill(self, module: str, place: int, totals: dict[str, Total]) -> Iterator[str]:
        written, left, scales, unscaled = 0, [], set(), False
        for row, student in self._rows.items():
            if (total := totals.get(student or "")) is None:
                continue
            if self.table.cell(row, place).casefold() in _EXCUSED:
                left.append(f"{student} (excused)")
            elif total.score is None:
                left.append(f"{student} ({total.state})")
            else:
                stated = self._out_of(row, place)
                unscaled |= not stated
                scales.add(out_of := stated or total.most)
                scaled = total.score * out_of / total.most if total.most else total.score
                self._changes[row, place] = as_number(scaled).replace(".", self._decimal)
                written += 1
        out_of_text = f", out of {max(scales):g}" if scales else ""
        yield f"{module}: {written} scores written under {self.table.header[place]!r}{out_of_text}."
        if unscaled:
            yield "  The file states no maximum, so these are our points. Set the LMS's to match."
        if left:
            yield f"  Left as they were: {', '.join(left)}"
        listed = set(self._rows.values())
        if absent := [
            s for s, total in totals.items() if s not in listed and total.state != "missing"
        ]:
            yield f"  With work but no row in the file: {', '.join(absent)}"

    def _place(self, module: str, alone: bool) -> int | None:
        header = self.table.header
        wanted = re.compile(rf"(?<!\d){re.escape(squashed(self.column or module))}")
        fits = [i for i, name in enumerate(header) if name.strip() == self.column] or [
            i
            for i, name in enumerate(header)
            if wanted.search(squashed(name)) and not _NOT_POINTS.search(name)
        ]
        if not fits and alone and not self.column and "participant" in self.table.columns:
            fits = [i for i, name in enumerate(header) if squashed(name) == "grade"]
        fits = [place for place in fits if place not in self.table.columns.values()]
        if len(fits) > 1:
            both = " and ".join(repr(header[place]) for place in fits)
            raise CourseError(f"{both} all fit {module}. Choose one with --column.")
        return fits[0] if fits else None

    def _out_of(self, row: int, place: int) -> float | None:
        """The LMS's own maximum, in the header, in a row of its own or in a column of its own."""
        table = self.table
        stated = re.findall(r"Total Pts: (?:up to )?([\d.,]+)", table.header[place])
        stated += filter(None, (table.cell(index, place) for index in self._maximum_rows))
        stated += [table.cell(row, column) for column in self._maximum_columns]
        if not stated:
            return None
        digits = re.sub(r"[.,](?=\d{3}(\D|$))", "", stated[0]).replace(",", ".")
        # In 100.000 the mark could be the decimal one, or stand between thousands.
        doubtful = re.fullmatch(rf"\d+[.{self._decimal}]\d{{3}}", stated[0])
        if doubtful or not re.fullmatch(r"\d+(\.\d+)?", digits):
            raise CourseError(
                f"{table.path.name} gives {stated[0]!r} as the maximum of {table.header[place]!r} "
                f"for row {row + 1}. Write it as in 100 or 12.5."
            )
        return float(digits)

    def _save(self) -> Path:
        table = self.table
        ids = {table.columns.get(name) for name in tables.IDENTIFYING}
        for row in self._rows:
            for place, cell in enumerate(table.rows[row]):
                if place not in ids and as_text(cell) != cell:
                    self._changes.setdefault((row, place), as_text(cell))
        content = table.rewritten(self._changes)
        kept = keep_copy(table.path, table.path.with_stem(f"{table.path.stem}.before"))
        write_whole(table.path, content)
        return kept
