"""Release, lateness, feedback, export and report."""

import io
import re
import shlex
import zipfile

import openpyxl
import pytest
from bs4 import BeautifulSoup
from support import (
    DESIGN,
    FAN_OUT,
    FULL,
    MODULE,
    TASK,
    WRITTEN,
    Paper,
    course,
    exported,
    grade,
    linux_only,
    mark_by_hand,
    master_of,
    one_slip,
)

from course import catalog
from course.errors import CourseError
from course.grading import notebook
from course.grading.master import HIDDEN_TESTS, MARK_SCHEME, SOLUTION, Master

pytestmark = linux_only
SCRIPT = "<script>alert(1)</script>"
MOST = sum(part.points for name in (FAN_OUT, DESIGN) for part in master_of(name).parts)


def enrol(root, text):
    (root / "roster.csv").write_text(text)
    course(root, "class", "roster", "roster.csv")


def secret_lines(master):
    """Lines of solutions, hidden tests and mark schemes that the release does not also have."""
    public = "\n".join(part.released for part in master.parts)
    return {
        line
        for part in master.parts
        for region in (SOLUTION, HIDDEN_TESTS, MARK_SCHEME)
        for found in region.finditer(part.source)
        for line in map(str.strip, found[2].splitlines())
        if len(line) > 40 and line not in public
    }


def test_the_download_and_its_kit_hold_no_secret(root):
    course(root, "class", "release", MODULE, "--download", "handout.zip")
    handout = zipfile.ZipFile(root / "handout.zip")
    (wheel,) = [name for name in handout.namelist() if name.endswith(".whl")]
    kit = zipfile.ZipFile(io.BytesIO(handout.read(wheel)))
    assert f"course/notebooks/release/{MODULE}/{DESIGN}.ipynb" in kit.namelist()
    texts = []
    for archive in (handout, kit):
        for name in archive.namelist():
            if name.endswith(".ipynb"):
                cells = notebook.parse(archive.read(name), name)["cells"]
                assert not any({"debrief", "card"} & set(notebook.tags(cell)) for cell in cells)
                texts += [cell["source"] for cell in cells]
            elif name.endswith((".py", ".txt", "METADATA")):
                texts.append(archive.read(name).decode())
    everything = {line.strip() for text in texts for line in text.splitlines()}
    secrets = set().union(*(secret_lines(Master(p)) for p in catalog.notebooks(root / "source")))
    assert len(secrets) > 10 and not secrets & everything
    assert not [name for name in kit.namelist() if re.search("source/|answers/", name)]


def test_a_side_file_with_a_solution_is_not_released(root):
    (root / "source" / MODULE / "notes.py").write_text("### BEGIN SOLUTION\n")
    with pytest.raises(CourseError, match="notes.py would reach students"):
        course(root, "class", "release", MODULE)
    assert not (root / "exchange").exists()


def test_other_accounts_can_reach_only_the_exchange(tmp_path, shipped):
    course(tmp_path, "class", "init", "new")
    open_to_others = {p.name for p in (tmp_path / "new").iterdir() if p.stat().st_mode & 0o044}
    assert open_to_others <= {"exchange", "nbgrader_config.py"}
    with pytest.raises(CourseError, match="already holds files"):
        course(tmp_path, "class", "init", "new")


def test_an_instructors_own_notebook_is_released_and_graded(root):
    course(root, "author", "new", "99-ours/01-doubling")
    course(root, "class", "release", "99-ours", "--download", "ours.zip")
    copy = zipfile.ZipFile(root / "ours.zip").read("99-ours/01-doubling.ipynb")
    path = root / "submitted" / "a" / "99-ours" / "01-doubling.ipynb"
    path.parent.mkdir(parents=True)
    path.write_bytes(copy.replace(b"raise NotImplementedError()", b"return x + x"))
    assert '"score": 1.0' in course(root, "class", "grade", "99-ours", "--json").stdout


def test_penalties_follow_the_deadline_extensions_and_manual_marks(root):
    def release(due):
        terms = ["--zone", "America/New_York", "--late-percent", 10, "--grace-minutes", 5]
        course(root, "class", "release", MODULE, "--due", due, *terms)

    release("2027-03-01 11:59 PM")
    path = Paper(DESIGN).set(WRITTEN.id, "Because.").submit(root, "a")
    path.with_name("timestamp.txt").write_text("2027-03-03 05:00:00 UTC")
    automatic = grade(root)["a", DESIGN]["score"]
    mark_by_hand(root, "a", 4)

    def share_kept():
        return pytest.approx(float(exported(root)["a"]["score"]) / (automatic + 4), abs=0.001)

    assert share_kept() == 0.8
    release("2027-03-02 12:00")
    assert share_kept() == 0.9
    course(root, "class", "extend", MODULE, "a", "2027-03-02 23:58")
    assert share_kept() == 1 and "2 min late" in exported(root)["a"]["notes"]
    course(root, "class", "extend", MODULE, "a", "none")
    assert share_kept() == 0.9


@pytest.fixture
def mixed(root):
    """A class with one student in each state."""
    names = ["full", "zero", "held", "absent", "unmarked", "changed"]
    enrol(root, "id,name\n" + "".join(f"{name},=1+1 {SCRIPT}\n" for name in names))
    Paper().submit(root, "full")
    Paper(solved=False).submit(root, "zero")
    Paper().submit(root, "held").write_bytes(b"{")
    Paper(DESIGN).set(WRITTEN.id, f"{SCRIPT} because").submit(root, "unmarked")
    slipped = one_slip().set("shard-quantile", "def shard_quantile_needed(*_): return 0.9")
    slipped.add(f"print('{SCRIPT}')").add(SCRIPT, kind="markdown").submit(root, "unmarked")
    Paper().submit(root, "changed")
    grade(root)
    one_slip().submit(root, "changed")
    return root


def test_the_export_has_no_silent_zero_and_no_formula(mixed):
    rows = exported(mixed)
    assert {student: (row["status"], row["score"]) for student, row in rows.items()} == {
        "full": ("graded", f"{FULL:g}"),
        "zero": ("graded", "0"),
        "held": ("held", ""),
        "absent": ("missing", ""),
        "unmarked": ("unmarked", ""),
        "changed": ("ungraded", ""),
    }
    assert rows["full"]["first_name"] == "'=1+1" and DESIGN in rows["full"]["notes"]
    assert exported(mixed, "--missing-as-zero")["absent"]["score"] == "0"


SCALED = f"{round(50 * FULL / MOST, 2):g}"
LMS_FILES = {
    "canvas": (
        "Student,ID,SIS Login ID,Section,01-latency (9),Other (8)\r\n"
        "    Points Possible,,,,50.00,1\r\n"
        '"A, B",01,full,,{},1\r\n"C, D",02,held,,7,\r\n"E, F",03,zero,,EX,\r\n',
        "utf-8-sig",
        SCALED,
    ),
    "moodle": (
        "First name;ID number;Assignment: 01 Latency (Real);Assignment: 01 Latency (Feedback)\n"
        "Zoë;full;{};-\nB;absent;-;-\n",
        "cp1252",
        f"{FULL:g}",
    ),
    "blackboard": (
        '"Username"\t"01-latency [Total Pts: 50 Score] |77"\n"full"\t"{}"\n"stranger"\t""\n',
        "utf-16",
        SCALED,
    ),
    "worksheet": (
        "Identifier,Username,Grade,Maximum Grade\nParticipant 5,full,{},50.00\n",
        "utf-8",
        SCALED,
    ),
}


def test_an_lms_file_changes_only_in_its_scores(mixed):
    for name, (text, encoding, score) in LMS_FILES.items():
        (path := mixed / f"{name}.csv").write_bytes(text.format("").encode(encoding))
        said = course(mixed, "class", "export", "--into", path).stdout
        assert ("states no maximum" in said) == (name == "moodle")
        assert path.read_bytes() == text.format(score).encode(encoding)
        assert path.with_stem(f"{name}.before").read_bytes() == text.format("").encode(encoding)
    book = openpyxl.Workbook()
    book.active.append(["Username", "Lab one"])
    book.active.append(["full"])
    book.save(path := mixed / "marks.xlsx")
    with pytest.raises(CourseError, match="--column"):
        course(mixed, "class", "export", "--into", path)
    course(mixed, "class", "export", MODULE, "--into", path, "--column", "Lab one")
    assert openpyxl.load_workbook(path).active["B2"].value == FULL


@pytest.mark.parametrize("maximum", ["100.000", "n/a", "1.25E+01"])
def test_a_doubtful_maximum_scales_nothing(root, maximum):
    Paper().submit(root, "full")
    grade(root)
    text = LMS_FILES["worksheet"][0].format("").replace("50.00", maximum)
    (path := root / "marks.csv").write_text(text)
    with pytest.raises(CourseError, match=re.escape(f"{maximum!r} as the maximum")):
        course(root, "class", "export", "--into", path)
    assert path.read_text() == text


def inert_page(path):
    page = BeautifulSoup(path.read_text(), "html.parser")
    assert not page.find_all(["script", "link", "iframe"])
    assert all(image["src"].startswith("data:") for image in page.find_all("img"))
    return page


def test_feedback_teaches_and_gives_nothing_away(mixed):
    mark_by_hand(mixed, "unmarked", 3, f"Say **why**. {SCRIPT}")
    assert "Grade first" in course(mixed, "class", "feedback", MODULE).stdout
    assert not list(mixed.glob("feedback/changed/*/*.html"))
    folder = mixed / "feedback" / "unmarked" / MODULE
    code, design = (inert_page(folder / f"{name}.html") for name in (FAN_OUT, DESIGN))
    assert f"{FULL - 4:g} of {FULL:g} points" in code.text
    assert "the query waits for all 32" in code.text and "Hidden case (other targets" in code.text
    assert "return 1 - p" in code.text and code.text.count(SCRIPT) == 3
    assert code.find_all("img") and "Debrief" in code.text
    assert f"Say why. {SCRIPT}" in design.text and f"3 of {TASK.points:g}" in design.text
    assert "Check everything" not in design.text and not design.select("a[href*=ipynb]")
    blank = inert_page(mixed / "feedback" / "zero" / MODULE / f"{FAN_OUT}.html").text
    assert not [line for line in secret_lines(master_of()) if line in blank]
    scheme = MARK_SCHEME.search(TASK.source)[2]
    assert not [run for run in re.findall(r"[a-z ]{50}", scheme) if run in design.text]


def test_feedback_draws_again_only_what_changed(root):
    for student in "ab":
        Paper().submit(root, student)
    grade(root)

    def written(*options):
        course(root, "class", "feedback", MODULE, *options)
        paths = {s: root / "feedback" / s / MODULE / f"{FAN_OUT}.html" for s in "ab"}
        return {s: (path.stat().st_ino, inert_page(path)) for s, path in paths.items()}

    assert not written("--no-charts")["a"][1].img
    first = written()
    mark_by_hand(root, "b", 1, cell="straggler-share-test", name=FAN_OUT)
    second = written()
    assert first["a"] == second["a"] and second["a"][1].img
    assert f"{FULL - 1:g} of {FULL:g} points" in second["b"][1].text and second["b"][1].img


def test_the_report_names_mistakes_and_who_needs_a_look(mixed):
    course(mixed, "class", "report", MODULE)
    page = inert_page(mixed / "reports" / f"{MODULE}.html")
    rows = [[cell.text for cell in row.find_all("td")] for row in page.find_all("tr")]
    assert ["straggler-share", "1 of 3 (33%)", ""] in rows
    assert any(row[:2] == [f"one-shard{FAN_OUT}", "1"] for row in rows)
    sections = {h.text: h.find_next_sibling().text for h in page.find_all("h2")}
    assert "cut short" in sections["Held"] and "changed" in sections["Not graded yet"]


def test_the_commands_of_the_instructors_page_run(tmp_path):
    page = (catalog.SHIPPED / "docs" / "instructors.md").read_text()
    lines = (
        "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("\\\n", "").splitlines()
    )
    where = tmp_path
    for words in map(shlex.split, lines):
        if words[0] == "cd":
            where /= words[1]
        elif words[:3] != ["course", "class", "mark"]:  # the browser tests run that one
            assert course(where, *words[1:]).exit_code == 0, words
    assert {"graded", "missing", "held"} <= {row["status"] for row in grade(where).values()}
    assert list(where.glob("feedback/*/*/*.html")) and list(where.glob("reports/*.html"))
