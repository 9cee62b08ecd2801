"""An instructor's commands at two class sizes, and at the larger beside stock nbgrader's."""

import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.classes import FIRST
from benchmarks.timing import timed
from course.authoring.made_up import write_canvas_downloads
from course.files import write_whole

# Neither has a written answer, so every score is final. Other parts time whole modules and charts.
_NOTEBOOKS = ("01-fan-out-tail", "02-hedged-call")
_HANDED_IN = "2027-03-01 10:00:00.000000 UTC"
# Only what stock nbgrader needs to find the exchange, and to read Canvas's file names.
_STOCK_CONFIG = r"""
c.CourseDirectory.course_id = "llm-systems"
c.Exchange.root = {exchange!r}
c.FileNameCollectorPlugin.named_regexp = r".*/(?P<student_id>student\d+)_.*_(?P<file_id>.+)"
"""


def commands(scratch: Path) -> Iterator[str]:
    yield f"Each student hands in {' and '.join(_NOTEBOOKS)}."
    for students in (30, 300):
        (where := scratch / str(students)).mkdir()
        for name, ours, stock in _term(where, students, with_stock=students == 300):
            beside = f"; stock {stock:.1f} s" if stock else ""
            yield f"{students} students, {name}: {ours:.1f} s{beside}"
        shutil.rmtree(where)


def _term(
    scratch: Path, students: int, with_stock: bool
) -> Iterator[tuple[str, float, float | None]]:
    root, plain = scratch / "class", scratch / "stock"

    def ours(*arguments: object, where: Path = root) -> float:
        return timed(where, "course", "class", *arguments).seconds

    def stock(*arguments: object) -> float:
        return timed(plain, "nbgrader", *arguments).seconds if with_stock else 0.0

    yield "init", ours("init", root, where=scratch), None
    for path in list((root / "source" / FIRST).iterdir()):
        if path.stem not in _NOTEBOOKS:
            path.unlink()
    write_canvas_downloads(root, FIRST, students)
    gradebook, download = root / "lms" / "gradebook.csv", root / "lms" / "submissions.zip"
    ids = "".join(f"student{number:03}\n" for number in range(1, students + 1))
    write_whole(plain / "roster.csv", f"id\n{ids}".encode())
    config = _STOCK_CONFIG.format(exchange=str(root / "exchange"))
    write_whole(plain / "nbgrader_config.py", config.encode())
    shutil.copytree(root / "source" / FIRST, plain / "source" / FIRST)

    yield "roster", ours("roster", gradebook), stock("db", "student", "import", "roster.csv")
    released = stock("generate_assignment", FIRST) + stock("release_assignment", FIRST)
    terms = "--due", "2027-03-01", "--zone", "UTC", "--late-percent", 10
    yield "release", ours("release", FIRST, *terms), released
    yield "extend", ours("extend", FIRST, "student002", "2027-03-04"), None

    _hand_in(download, root / "exchange" / "llm-systems" / "inbound")
    yield "collect from the exchange", ours("collect", FIRST), stock("collect", FIRST)
    yield "collect with nothing new", ours("collect", FIRST), stock("collect", FIRST, "--update")
    for collected in (root / "submitted", root / "attempts", plain / "submitted"):
        shutil.rmtree(collected, ignore_errors=True)
    write_whole(plain / "downloaded" / FIRST / "archive" / download.name, download.read_bytes())
    yield "collect a download", ours("collect", FIRST, download), stock("zip_collect", FIRST)
    for side in (root, plain) if with_stock else (root,):
        if len(list(side.glob("submitted/*/*/*.ipynb"))) != len(_NOTEBOOKS) * (students - 1):
            raise RuntimeError(f"{side.name} did not collect every notebook")

    yield "grade", ours("grade", FIRST), None
    yield "grade with nothing new", ours("grade", FIRST), None
    yield "feedback --no-charts", ours("feedback", FIRST, "--no-charts"), None
    shutil.copy(root / "gradebook.db", plain)
    yield "export", ours("export", FIRST), stock("export", f"--assignment=['{FIRST}']")
    yield "export --into", ours("export", FIRST, "--into", gradebook), None
    yield "report", ours("report", FIRST), None
    yield "update", ours("update"), None


def _hand_in(download: Path, inbound: Path) -> None:
    """The work in a Canvas download, as `nbgrader submit` would have left it."""
    with zipfile.ZipFile(download) as archive:
        for entry in archive.namelist():
            student, *_, name = entry.split("_")
            folder = inbound / f"{student}+{FIRST}+{_HANDED_IN}+0"
            write_whole(folder / name, archive.read(entry))
            write_whole(folder / "timestamp.txt", _HANDED_IN.encode())
