"""The author's commands, and that each gate and each check on recorded outputs can fail."""

import re
import shutil

import pytest
from support import DESIGN, FAN_OUT, MODULE, TASK, copy_lessons, course, editing, run

from course import catalog
from course.authoring import verify
from course.authoring.project import Lesson
from course.errors import CourseError
from course.grading.run.pool import Pool

WELCOME = "00-welcome/01-first-steps"


@pytest.fixture
def lesson(tmp_path):
    copy_lessons(tmp_path, WELCOME, f"{MODULE}/{FAN_OUT}")
    return Lesson(tmp_path, WELCOME)


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as running:
        yield running


def replace(lesson, cell, old, new):
    with editing(lesson.source) as cells:
        assert re.search(old, cells[cell]["source"], re.DOTALL)
        cells[cell]["source"] = re.sub(old, new, cells[cell]["source"], count=1, flags=re.DOTALL)


def problems(lesson, pool):
    return "\n".join(verify.examine(lesson, pool).problems)


def test_recording_twice_changes_no_byte_and_takes_in_a_draft(lesson):
    course(lesson.root, "author", "record", "first-steps")
    course(lesson.root, "author", "edit", "first-steps")
    assert "unchanged" in course(lesson.root, "author", "record", "first-steps").stdout
    lesson.draft.write_text(lesson.draft.read_text().replace("A weekly report", "A daily report"))
    course(lesson.root, "author", "record", "first-steps")
    assert "A daily report" in lesson.release.read_text()
    text = course(lesson.root, "author", "text", lesson.source).stdout
    assert "# reveal > Your code says 10%." in text and "iVBOR" not in text


def test_edits_on_both_sides_lose_neither(lesson):
    course(lesson.root, "author", "edit", "first-steps")
    lesson.draft.write_text(lesson.draft.read_text().replace("weekly", "daily"))
    replace(lesson, "scenario", "weekly", "monthly")
    with pytest.raises(CourseError, match="Both"):
        course(lesson.root, "author", "record", "first-steps")
    assert "daily" in lesson.draft.read_text() and "monthly" in lesson.source.read_text()


@pytest.mark.parametrize(
    ("cell", "old", "new", "cause"),
    [
        ("reveal", "100 ", "200 ", "Your code says 20%"),
        # One bar in the middle, which neither the title nor the range of values shows.
        ("waits", r"21\), WAITS", "21), [*WAITS[:5], 1.4, *WAITS[6:]]", "mismatch 'text/plain'"),
    ],
    ids=["number", "chart-data"],
)
def test_nbval_notices_a_change(lesson, cell, old, new, cause):
    shutil.copy(catalog.SHIPPED / "pyproject.toml", lesson.root)
    replace(lesson, cell, old, new)
    done = run(lesson.root, "pytest", lesson.source, check=False)
    assert "1 failed" in done.stdout and cause in done.stdout


def test_a_cell_that_never_ran_fails(lesson, pool):
    assert problems(lesson, pool) == ""
    with editing(lesson.source) as cells:
        cells["reveal"].update(execution_count=None, outputs=[])
    assert "never executed" in problems(lesson, pool)


@pytest.mark.parametrize(
    ("cell", "old", "new", "complaint"),
    [
        ("scenario", "weekly", "daily", "release is stale"),
        ("reveal", "^", "# NBVAL_IGNORE_OUTPUT\n", "exempted from nbval"),
        ("average", r"/ len\(waits\)", "/ 3", "the solution fails in average-test"),
        (
            "average-test",
            "def _.*",
            "def _():\n    check.that(True, '')",
            "release passes average-test",
        ),
        (
            "average-test",
            "def _.*",
            "def _():\n    assert average([2]) == 2",
            "equal to anything passes",
        ),
        (
            "share-over-test",
            r"\[4.0, 5.0, 4.0,",
            "[3.0, 5.0, 3.0,",
            "limit-included loses no points",
        ),
        ("average-test", '"median"', '"middle"', "median gets no message"),
        (
            "share-over-test",
            r"close_to\(0\)",
            "that = 1; check.that('sum' in share_over.__code__.co_names, '')",
            "right answer with_the_standard_library fails",
        ),
        ("explore", "    mean =", "    1 / (slowest - 120)\n    mean =", "fails in explore"),
        ("reveal", r"with show.when_ready\(\)", "if True", "shows a traceback in reveal"),
        ("average-hints", "<details>.*?</details>", "", "three folded hints"),
        ("closing", "01-fan-out-tail", "01-gone", "which does not exist"),
        (
            "share-over-hints",
            "Deal with",
            "`sum(wait > limit for wait in waits) / len(waits)`",
            "gives away",
        ),
        ("scenario", "weekly", r"\\$5 or \\$6", "two prices in a paragraph"),
        ("title", "5 minutes", "50 minutes", "as in the metadata"),
    ],
)
def test_each_gate_can_fail(lesson, pool, cell, old, new, complaint):
    replace(lesson, cell, old, new)
    assert complaint in problems(lesson, pool)


def test_visible_cases_alone_let_a_memorised_answer_through(lesson, pool):
    for cell in ("average-test", "share-over-test"):
        replace(lesson, cell, "    ### BEGIN HIDDEN.*", "")
    assert "memorised answer visible_values loses no points" in problems(lesson, pool)


def test_too_few_answers_fail(lesson, pool):
    lesson.answers.write_text("")
    assert len(re.findall("the answers file needs", problems(lesson, pool))) == 3


def test_a_written_answer_outside_its_mark_scheme_fails(tmp_path, pool):
    copy_lessons(tmp_path, f"{MODULE}/{DESIGN}")
    design = Lesson(tmp_path, f"{MODULE}/{DESIGN}")
    with editing(design.source) as cells:
        cells["title"]["source"] += TASK.source[-400:-30]
    assert "repeats the answer" in problems(design, pool)


def test_surviving_mutants_fail_and_print_as_diffs(lesson):
    replace(lesson, "share-over-test", r'    check.hidden\("no waits.*?close_to\(0\)\n', "")
    done = course(lesson.root, "author", "verify", "first-steps", "--mutants")
    assert done.exit_code == 1 and "✗ 00-welcome: " in done.stdout
    assert "- return 0.0\n      + return 1.0" in done.stdout
