"""Class lists and gradebook downloads, as LMSs and spreadsheets save them."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

lazy import openpyxl
lazy from bs4.dammit import EncodingDetector, UnicodeDammit

from course.errors import CourseError

MOST_BYTES, MOST_UNPACKED_BYTES, MOST_CELLS = 20 * 2**20, 200 * 2**20, 5_000_000
_MOST_TITLE_ROWS = 30
_HEADERS = {
    "login": "sisloginid username login loginid userid user netid",
    "id": "id",
    "number": "sisuserid studentid idnumber studentnumber studentno",
    "email": "email emailaddress mail",
    "participant": "identifier",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "name": "student name fullname studentname",
}
_FIELDS = {header: name for name, headers in _HEADERS.items() for header in headers.split()}
IDENTIFYING = ("login", "id", "number", "email", "participant")


def squashed(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).casefold()


@dataclass
class Table:
    """Every row of the file, as text. `columns` has the places of those that describe a student."""

    path: Path
    rows: list[list[str]]
    header_row: int
    columns: dict[str, int]
    # The file's bytes with some cells changed, in the form that it came in.
    rewritten: Callable[[dict[tuple[int, int], str]], bytes]

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_row]

    @property
    def from_canvas(self) -> bool:
        names = set(map(squashed, self.header))
        has_sis = bool(names & {"sisloginid", "sisuserid"})
        return "id" in names and (has_sis or {"student", "section"} <= names)

    def body(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each filled row under the header: its index, and what it says of a student."""
        for index, row in enumerate(self.rows[self.header_row + 1 :], self.header_row + 1):
            if any(cell.strip() for cell in row) and row != self.header:
                yield index, {name: self.cell(index, place) for name, place in self.columns.items()}

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        text = " ".join(cells[column].split()) if column < len(cells) else ""
        # A column of ids with gaps in it comes back from pandas as 7001.0.
        return re.sub(r"^(\d+)\.0$", r"\1", text)


def read(path: Path) -> Table:
    if not path.is_file():
        raise CourseError(f"{path} is not a file. Check its name.")
    if path.stat().st_size > MOST_BYTES:
        raise CourseError(f"{path.name} is over the limit of {MOST_BYTES >> 20} MB.")
    content = path.read_bytes()
    readings = _sheets if zipfile.is_zipfile(io.BytesIO(content)) else _separated
    tables = [
        Table(path, rows, index, columns, rewritten)
        for rows, rewritten in readings(path, content)
        for index, columns in _headers(rows)
    ]
    if not tables:
        raise CourseError(
            f"{path.name} has no column called id, username, student id or email. Give one of "
            "them a header, and save it as CSV or .xlsx."
        )
    table = max(tables, key=lambda table: len(table.columns))
    width = len(table.header)
    for index, _ in table.body():
        if readings is _separated and any(map(str.strip, table.rows[index][width:])):
            raise CourseError(
                f"Row {index + 1} of {path.name} has more cells than the header. Put quotes "
                "around any value that holds the separator."
            )
    return table


def as_text(value: str) -> str:
    """`value` such that a spreadsheet shows it and does not run it."""
    is_number = re.fullmatch(r"[-+]?[\d.,]*", value)
    return (
        f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) and not is_number else value
    )


def _headers(rows: list[list[str]]) -> Iterator[tuple[int, dict[str, int]]]:
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        named = [(_FIELDS.get(squashed(cell)), place) for place, cell in enumerate(row)]
        columns = {name: place for name, place in reversed(named) if name}
        if any(name in columns for name in IDENTIFYING):
            yield index, columns


def _separated(path: Path, content: bytes) -> Iterator[tuple[list[list[str]], Any]]:
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    mark = content[: len(content) - len(EncodingDetector.strip_byte_order_mark(content)[0])]
    style: dict[str, Any] = {"lineterminator": "\r\n" if "\r\n" in text else "\n"}
    style["quoting"] = csv.QUOTE_ALL if text.startswith('"') else csv.QUOTE_MINIMAL
    for separator in ",;\t|":
        lines = io.StringIO(text, newline="")
        try:
            rows = list(csv.reader(lines, delimiter=separator, strict=True))
        except csv.Error as error:
            first = text.partition("\n")[0].split(separator)
            if len(first) > 1 and any(_headers([first])):
                raise CourseError(f"{path.name} has a stray quotation mark: {error}.") from None
            continue

        def rewritten(changes: Any, rows: Any = rows, separator: str = separator) -> bytes:
            changed = [list(row) for row in rows]
            for (row, column), value in changes.items():
                changed[row] += [""] * (column + 1 - len(changed[row]))
                changed[row][column] = value
            csv.writer(out := io.StringIO(), delimiter=separator, **style).writerows(changed)
            return mark + out.getvalue().encode(decoded.original_encoding or "utf-8")

        yield rows, rewritten


def _sheets(path: Path, content: bytes) -> Iterator[tuple[list[list[str]], Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise CourseError(f"{path.name} unpacks past {MOST_UNPACKED_BYTES >> 20} MB.")
        shown = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except zipfile.BadZipFile, KeyError, ValueError, OSError, SyntaxError:
        raise CourseError(f"{path.name} is no .xlsx workbook. Save it as .xlsx or CSV.") from None
    for sheet in shown.worksheets:
        if sheet.max_row * sheet.max_column > MOST_CELLS:
            raise CourseError(f"{path.name} has a sheet past the limit of {MOST_CELLS:,} cells.")

        def rewritten(changes: Any, title: str = sheet.title) -> bytes:
            workbook = openpyxl.load_workbook(io.BytesIO(content))
            for (row, column), value in changes.items():
                # A workbook already keeps text apart from formulas, so only scores are written.
                if not value.startswith("'"):
                    workbook[title].cell(row + 1, column + 1, float(value.replace(",", ".")))
            workbook.save(out := io.BytesIO())
            return out.getvalue()

        yield [list(map(_as_shown, row)) for row in sheet.iter_rows()], rewritten


def _as_shown(cell: Any) -> str:
    if type(cell.value) in (int, float) and cell.value == int(cell.value):
        # An id with leading zeros is often a number under the format 000000.
        return str(int(cell.value)).zfill(
            len(cell.number_format) * (set(cell.number_format) == {"0"})
        )
    return "" if cell.value is None else str(cell.value)
