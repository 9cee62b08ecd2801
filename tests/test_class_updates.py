"""A new version of the course meets a class that was already set the old one."""

import pytest
from support import (
    DESIGN,
    FAN_OUT,
    FULL,
    MODULE,
    TASK,
    WRITTEN,
    Paper,
    course,
    editing,
    exported,
    grade,
    linux_only,
    mark_by_hand,
    master_of,
)

from course.errors import CourseError
from course.grading import notebook

pytestmark = linux_only
EXERCISE = "def twice(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
STUB = "def twice(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"


@pytest.fixture
def root(shipped, tmp_path):
    course(tmp_path, "class", "init", "class")
    return tmp_path / "class"


def source(folder, name=FAN_OUT):
    return folder / "source" / MODULE / f"{name}.ipynb"


def like(cell, name, text):
    fields = cell["metadata"]["nbgrader"] | {"grade_id": name}
    return cell | {"id": name, "source": text, "metadata": {"nbgrader": fields}}


def add_exercise(folder):
    with editing(source(folder)) as cells:
        cells[""][-1:-1] = [
            like(cells["straggler-share"], "twice", EXERCISE),
            like(cells["straggler-share-test"], "twice-test", "assert twice(2) == 4"),
        ]


def update(root, *options):
    return course(root, "class", "update", *options).stdout


def test_corrections_come_in_around_the_instructors_edits(root, shipped):
    with editing(source(root, DESIGN)) as cells:
        cells["title"]["source"] += " OUR EDIT"
    for name in (FAN_OUT, DESIGN):
        with editing(source(shipped, name)) as cells:
            cells["title"]["source"] += " CORRECTED"
    added = shipped / "source" / "02-new" / f"{FAN_OUT}.ipynb"
    added.parent.mkdir()
    added.write_bytes(master_of().path.read_bytes())
    said = update(root)
    assert "added: 1. Corrected: 1" in said and f"{DESIGN} keeps your edits" in said
    assert "grade it again" not in said
    texts = {path.stem: path.read_text() for path in (root / "source" / MODULE).iterdir()}
    assert "CORRECTED" in texts[FAN_OUT] and "CORRECTED" not in texts[DESIGN]
    assert "OUR EDIT" in texts[DESIGN]
    assert "added: 0. Corrected: 0" in update(root)


def test_new_exercises_and_notebooks_stay_out_of_work_that_was_set(root, shipped):
    Paper().submit(root, "a")
    grade(root)
    before = exported(root)
    add_exercise(shipped)
    source(shipped, "09-new").write_bytes(source(shipped, DESIGN).read_bytes())
    said = update(root)
    assert "added: 0. Corrected: 0" in said and FAN_OUT in said and "09-new" in said
    grade(root)
    assert exported(root) == before and before["a"]["score"] == f"{FULL:g}"


def test_a_notebook_left_out_of_the_release_is_rewritten(root, shipped):
    course(root, "class", "release", MODULE, "--notebook", DESIGN, "--download", "out.zip")
    add_exercise(shipped)
    assert "Corrected: 1" in update(root) and "twice" in source(root).read_text()


def test_a_corrected_test_comes_in_and_the_scores_that_it_moves_are_listed(root, shipped):
    Paper().submit(root, "a")
    Paper(solved=False).submit(root, "b")
    grade(root)
    with editing(source(shipped)) as cells:
        cells["straggler-share-test"]["source"] += "\n    check.fail('stricter now')"
    assert f"{FAN_OUT} has changed; release and grade it again" in update(root)
    assert exported(root)["a"]["status"] == "ungraded"
    said = course(root, "class", "grade", MODULE).stdout
    assert f"a, {FAN_OUT}: {FULL:g} is now {FULL - 2:g}." in said and said.count("is now") == 1


def test_an_exercise_that_a_student_never_saw_is_no_silent_zero(root, shipped):
    Paper().submit(root, "old")
    grade(root)
    for student, text in (("blank", STUB), ("new", "def twice(x):\n    return x + x")):
        paper = Paper()
        paper.cells.append(notebook.new_cell("code", "twice", text))
        paper.submit(root, student)
    add_exercise(shipped)
    update(root, "--replace", FAN_OUT)
    assert "lacks twice" in grade(root)["old", FAN_OUT]["notes"][0]
    scores = {student: row["score"] for student, row in exported(root).items()}
    assert scores == {"old": "", "blank": f"{FULL:g}", "new": f"{FULL + 2:g}"}
    mark_by_hand(root, "old", 2, cell="twice-test", name=FAN_OUT)
    grade(root, "--force")
    assert exported(root)["old"]["score"] == f"{FULL + 2:g}"


def test_manual_marks_are_neither_dropped_nor_read_on_a_new_scale(root, shipped):
    Paper(DESIGN).set(WRITTEN.id, "Because.").submit(root, "a")
    grade(root)
    mark_by_hand(root, "a", 3)
    with editing(source(shipped, DESIGN)) as cells:
        cells[TASK.id]["metadata"]["nbgrader"]["points"] *= 2
    update(root, "--replace", DESIGN)
    assert "Review the manual mark" in grade(root)["a", DESIGN]["notes"][0]
    assert exported(root)["a"]["status"] == "unmarked"

    before = source(root, DESIGN).read_bytes()
    with editing(source(shipped, DESIGN)) as cells:
        cells[""].remove(cells[TASK.id])
    with pytest.raises(CourseError, match="has manual marks"):
        update(root, "--replace", DESIGN)
    assert source(root, DESIGN).read_bytes() == before
