import io
import zipfile

import pytest
from support import (
    DESIGN,
    FAN_OUT,
    FULL,
    MODULE,
    Paper,
    course,
    exported,
    grade,
    linux_only,
    one_slip,
)

from course.classroom import downloads
from course.errors import CourseError

pytestmark = linux_only
RIGHT, SLIP, FILE = bytes(Paper()), bytes(one_slip()), f"{FAN_OUT}.ipynb"
ROSTER = """Student,ID,SIS Login ID,Section,Email
"One, Student",101,one,A,1@example.org
"Two, Student",102,s_two,A,2@example.org
"Twin, Student",103,twin1,A,3@example.org
"Twin, Student",104,twin2,A,4@example.org
"Five, Student",105,two,A,5@example.org
"""


@pytest.fixture
def root(root):
    (root / "roster.csv").write_text(ROSTER)
    course(root, "class", "roster", "roster.csv")
    return root


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def collect(root, files, *options):
    (root / "download.zip").write_bytes(zipped(files))
    return course(root, "class", "collect", MODULE, "download.zip", *options).stdout


def scores(root, name=FAN_OUT):
    rows = grade(root).items()
    return {s: row["score"] for (s, n), row in rows if n == name and row["status"] != "missing"}


def test_canvas_names(root):
    said = collect(
        root,
        {
            f"onestudent_101_9001_{FILE}": RIGHT,
            f"two_stu_dent_LATE_102_9002_{FAN_OUT}-1.ipynb": RIGHT,
            f"twinstudent_103_9003_{FAN_OUT} (2).ipynb": RIGHT,
            "twinstudent_104_9004_my_105_2027_work.ipynb": RIGHT,
            "twinstudent_104_9005_notes.pdf": b"%PDF",
            "fivestudent_LATE_105_9006_work.zip": zipped({f"{MODULE}/{FILE}": RIGHT}),
            f"stranger_999_9007_{FILE}": RIGHT,
            "__MACOSX/._x": b"",
        },
    )
    assert scores(root) == dict.fromkeys(["one", "s_two", "twin1", "twin2", "two"], FULL)
    assert {s for s, row in exported(root).items() if "Handed in late" in row["notes"]} == {
        "s_two",
        "two",
    }
    assert "stranger_999" in said and "notes.pdf" in said
    assert (root / "unmatched" / MODULE / f"stranger_999_9007_{FILE}").read_bytes() == RIGHT


def test_a_download_that_the_browser_unpacked_is_the_same_attempt(root):
    name = f"Student One_7_assignsubmission_file/{FILE}"
    Paper().save(root / "unpacked" / name)
    assert "collected: 1" in course(root, "class", "collect", MODULE, "unpacked").stdout
    assert "Already in: 1" in collect(root, {name: RIGHT})
    assert scores(root) == {"one": FULL}


def test_two_copies_hold_only_that_student(root):
    files = {f"a_101_1_{FILE}": SLIP, f"a_101_2_{FAN_OUT}-1.ipynb": RIGHT, f"b_102_3_{FILE}": RIGHT}
    collect(root, files)
    assert scores(root) == {"one": None, "s_two": FULL}


def test_moodle_names_and_its_worksheet(root):
    files = {
        f"Student One_71_assignsubmission_file/{FILE}": RIGHT,
        f"Student Two_72_assignsubmission_file_/sub/{FILE}": RIGHT,
        f"Student Five_75_assignsubmission_file_{FILE}": RIGHT,
        f"Student Twin_73_assignsubmission_file/{FILE}": SLIP,
    }
    assert "--worksheet" in collect(root, files)
    assert scores(root) == {"one": FULL, "s_two": FULL, "two": FULL}
    (root / "sheet.csv").write_text(
        "Identifier,Full name,Email address\nParticipant 73,x,4@example.org"
    )
    collect(root, files, "--worksheet", "sheet.csv")
    assert scores(root)["twin2"] == FULL - 2


def test_blackboard_times_user_names_and_attempts(root):
    files = {
        f"Lab_1_s_two_attempt_2027-03-01-15-30-10_{FILE}": RIGHT,
        "Lab_1_s_two_attempt_2027-03-01-15-30-10.txt": b"receipt",
        "Lab_1_s_two_attempt_2027-03-01-15-30-10_timestamp.txt": b"2000-01-01",
        f"Lab_1_s_two_attempt_2027-02-27-09-00-00_{FILE}": SLIP,
        f"Lab_1_not_one_attempt_2027-03-01-10-00-00_{FILE}": RIGHT,
    }
    with pytest.raises(CourseError, match="--zone"):
        collect(root, files)
    assert "not_one" in collect(root, files, "--zone", "America/New_York")
    assert scores(root) == {"s_two": FULL}
    stamp = root / "submitted" / "s_two" / MODULE / "timestamp.txt"
    assert stamp.read_text().startswith("2027-03-01 20:30:10")
    assert SLIP in {path.read_bytes() for path in (root / "attempts").rglob(FILE)}


def test_a_resubmission_keeps_the_rest_and_an_old_download_undoes_nothing(root):
    first = {f"a_101_1_{FILE}": SLIP, f"a_101_2_{DESIGN}.ipynb": bytes(Paper(DESIGN))}
    collect(root, first)
    assert "Already in: 1" in collect(root, first)
    assert "from an earlier attempt" in collect(root, {"a_101_3_mended.ipynb": RIGHT})
    assert "later ones stay" in collect(root, first)
    assert scores(root) == {"one": FULL} and scores(root, DESIGN)["one"] > 0


@pytest.mark.parametrize("name", ["../x", "/tmp/x", "a/../../x", "..\\x", "C:\\x"])
def test_an_archive_that_escapes_is_refused_whole(root, name):
    with pytest.raises(CourseError, match="outside its folder"):
        collect(root, {f"a_101_1_{FILE}": RIGHT, name: b""})
    assert not (root / "submitted").exists()


def test_an_archive_that_unpacks_too_far_is_refused(root, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(CourseError, match="limit of 1 MB"):
        collect(root, {f"a_101_1_{FILE}": bytes(2**21)})


def test_one_students_bad_archive_holds_only_them(root):
    said = collect(root, {"a_101_1_w.zip": zipped({"../x": b""}), f"b_102_2_{FILE}": RIGHT})
    assert "outside its folder" in said
    assert scores(root) == {"one": None, "s_two": FULL}


def test_the_exchange_there_and_back(root):
    course(root, "class", "release", MODULE, "--notebook", "fan-out")
    shelf = root / "exchange" / "llm-systems"
    assert [path.name for path in (shelf / "outbound" / MODULE).iterdir()] == [FILE]
    for user, day, content in (("one", 1, SLIP), ("one", 2, RIGHT), ("nobody", 1, RIGHT)):
        stamp = f"2027-03-0{day} 10:00:00.000000 UTC"
        (folder := shelf / "inbound" / f"{user}+{MODULE}+{stamp}+abc").mkdir()
        (folder / FILE).write_bytes(content)
        (folder / "timestamp.txt").write_text(stamp)
        (folder / "submission_secret.txt").write_text(f"{user}{day}")
        (folder / "link.txt").symlink_to(root / "roster.csv")
    assert "not on the roster" in course(root, "class", "collect", MODULE).stdout
    assert scores(root) == {"one": FULL}
    assert {name for _, name in grade(root)} == {FAN_OUT}
    assert not list(root.glob("submitted/*/*/link.txt"))
    course(root, "class", "feedback", MODULE, "--no-charts", "--send")
    (page,) = (shelf / "feedback").iterdir()
    assert "Feedback for one" in page.read_text()
