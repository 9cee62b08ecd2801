"""Bringing corrected notebooks into a workspace that has work in it."""

import json
import shutil
import sys
import types

import pytest
from support import DESIGN, FAN_OUT, FULL, MODULE, TASK, WRITTEN, Paper, course, editing, one_slip

from course.grading import notebook
from course.grading.master import Role
from course.study import check_notebook, syllabus
from course.study.progress import Progress

NAME = f"{MODULE}/{FAN_OUT}"


@pytest.fixture
def path(tmp_path, shipped):
    """The learner's copy."""
    course(tmp_path, "start", "--no-lab")
    return tmp_path / "workspace" / f"{NAME}.ipynb"


def rewrite(shipped, change):
    for folder in ("source", "release"):
        with editing(shipped / folder / f"{NAME}.ipynb") as cells:
            change(cells)
    syllabus.lessons.cache_clear()


def correct(shipped, cell, addition):
    rewrite(shipped, lambda cells: cells[cell].update(source=cells[cell]["source"] + addition))


def rename(shipped, old, new):
    for folder in ("source", "release"):
        file = shipped / folder / f"{NAME}.ipynb"
        file.write_text(file.read_text().replace(old, new), "utf-8")


def update(path):
    return course(path.parent, "start", "--no-lab").stdout


def sources(path):
    return {cell["id"]: cell["source"] for cell in notebook.read(path)["cells"]}


def last_cell(path, monkeypatch, capsys):
    """Run the provided code and the answers from the top, as a kernel would, then the check."""
    with monkeypatch.context() as patch:
        patch.chdir(path.parent)
        patch.delenv("NBGRADER_EXECUTION", raising=False)
        patch.setitem(sys.modules, "__main__", kernel := types.ModuleType("__main__"))
        for cell in notebook.read(path)["cells"]:
            is_test = notebook.grading_fields(cell).get("grade")
            if cell["cell_type"] == "code" and not is_test and not notebook.tags(cell):
                exec(cell["source"], vars(kernel))
        check_notebook(NAME)
    return capsys.readouterr().out


def test_a_correction_carries_all_of_the_learners_work(path, shipped):
    paper = Paper(path=path).set("guess", "guess = 40").append("explore", "# my slider")
    paper.append("tails", "# my chart").append("scenario", "My note.").append("setup", "import os")
    before = paper.add("mine = 1", "hedged-fan-out").save(path).read_bytes()
    for cell in ("straggler-share-test", "tails", "scenario", "shard-quantile"):
        correct(shipped, cell, "\n# corrected")
    assert "1 corrected" in update(path)

    now = sources(path)
    for cell in ("guess", "explore", "tails", "setup", "straggler-share", "shard-quantile"):
        assert now[cell] == paper[cell]["source"]
    assert now["straggler-share-test"].endswith("# corrected") and "corrected" in now["scenario"]
    texts = list(now.values())
    assert texts[list(now).index("hedged-fan-out") + 1] == "mine = 1"
    assert "# corrected" in texts[list(now).index("tails") - 1]
    assert any("My note." in text for text in texts)
    assert [kept.read_bytes() for kept in path.parents[1].glob("backups/*/*")] == [before]
    assert course(path.parent, "check", path).exit_code == 0
    assert "corrected" not in update(path)


def test_a_damaged_notebook_is_left_alone_by_a_correction(path, shipped):
    path.write_bytes(b"{")
    correct(shipped, "scenario", " More.")
    assert "was not updated" in update(path)
    assert path.read_bytes() == b"{"


def test_only_notebooks_with_work_in_them_are_named_and_backed_up(path, shipped):
    course(path.parent, "check", Paper(path=path).save(path))
    correct(shipped, "straggler-share-test", "\nstricter = True")
    for folder in ("source", "release"):
        with editing(shipped / folder / MODULE / f"{DESIGN}.ipynb") as cells:
            cells[""][0]["source"] += " Reworded."
    said = update(path)
    assert f"confirm your points in {NAME}." in said and DESIGN not in said
    assert "Reworded." in path.with_stem(DESIGN).read_text()
    assert len(list(path.parents[1].glob("backups/*/*"))) == 1


@pytest.mark.parametrize("added_by", ["the learner", "us"])
def test_an_answer_keeps_what_it_used_from_replaced_code(path, shipped, added_by):
    helper = "\nimport operator\nraised = operator.pow\nunused = 1"
    if added_by == "us":
        correct(shipped, "setup", helper)
        update(path)
    paper = Paper(path=path).append("setup", helper * (added_by != "us"))
    paper.set("straggler-share", "def straggler_share(p, n):\n    return 1 - raised(p, n)")
    paper.save(path)
    rename(shipped, "raised = ", "power = ")
    correct(shipped, "setup", "\n# corrected")
    update(path)
    assert course(path.parent, "check", path).exit_code == 0
    (kept,) = [text for text in sources(path).values() if text.startswith("# Your code uses")]
    assert "raised = operator.pow" in kept and "unused" not in kept


def test_an_answer_follows_its_exercise_to_a_new_id(path, shipped, monkeypatch, capsys):
    paper = Paper(path=path)
    paper.save(path)
    rename(shipped, '"straggler-share"', '"late-share"')
    update(path)
    assert sources(path)["late-share"] == paper["straggler-share"]["source"]
    assert "Every test passes" in last_cell(path, monkeypatch, capsys)


def test_work_outlives_the_cells_around_it(path, shipped):
    Paper(path=path).add("mine = 1", "explore").append("tails", "# my chart").save(path)

    def change(cells):
        cells[""][:] = [cell for cell in cells[""] if cell["id"] not in ("explore", "tails")]
        cells[""].insert(1, notebook.new_cell("markdown", "news", "A new paragraph."))

    rewrite(shipped, change)
    update(path)
    texts = list(sources(path).values())
    assert texts[1] == "A new paragraph." and "mine = 1" in texts
    assert not any("charts.Slider" in text for text in texts)
    (place,) = [i for i, text in enumerate(texts) if text.endswith("# my chart")]
    assert "has removed a cell" in texts[place - 1]


def test_a_removed_exercise_cannot_overwrite_new_code(path, shipped, monkeypatch, capsys):
    paper = Paper(path=path).set("guess", "guess = 40").add("mine = straggler_share(0.5, 1)")
    paper.save(path)
    rename(shipped, '"guess"', '"another-guess"')
    rename(shipped, '"straggler-share"', '"late-share"')
    rename(shipped, "straggler_share", "late_share")
    update(path)
    cells = notebook.read(path)["cells"]
    kept = [cell["source"] for cell in cells if cell["cell_type"] == "raw"]
    assert kept == ["guess = 40", paper["straggler-share"]["source"]]
    # The learner's own cell still finds the function that it calls.
    assert "late_share is not written" in last_cell(path, monkeypatch, capsys)


@pytest.mark.parametrize(("bar", "confirmed"), [("0.275", FULL), ("0.5", FULL - 2)])
def test_a_score_is_marked_stale_until_the_next_check(path, shipped, bar, confirmed):
    home = path.parents[1]
    course(home, "check", Paper(path=path).save(path))
    rename(shipped, "close_to(0.275, within=0.0005)", f"close_to({bar}, within=0.0004)")
    update(path)
    assert f"↻ {FULL:g} of {FULL:g}" in (home / "index.md").read_text()
    assert f"confirm your points in {NAME}." in course(home, "progress").stdout
    course(home, "check")
    assert "↻" not in (home / "index.md").read_text()
    assert Progress(home).scores[NAME].points == confirmed


def test_new_prose_and_comments_leave_a_score_alone(path, shipped):
    course(path.parent, "check", Paper(path=path).save(path))
    for cell in ("scenario", "setup", "straggler-share", "straggler-share-test"):
        correct(shipped, cell, "\n# clearer")
    assert "course check" not in update(path)
    assert f"✓ {FULL:g} of {FULL:g}" in (path.parents[1] / "index.md").read_text()


@pytest.mark.parametrize(("replaced", "left"), [(1, FULL - 2), (4, 0)])
def test_a_new_exercise_under_an_old_id_is_blank_and_earns_nothing(path, shipped, replaced, left):
    paper = Paper(path=path)
    course(path.parent, "check", paper.save(path))
    for part in paper.master.having(Role.ANSWER)[:replaced]:
        rename(shipped, min(part.asks_for), f"new_{min(part.asks_for)}")
    assert f"new exercises in {NAME}." in update(path)
    assert "NotImplementedError" in sources(path)["straggler-share"]
    assert paper["straggler-share"]["source"] in sources(path).values()
    found = Progress(path.parents[1])
    assert found.points(syllabus.lessons()[NAME]) == left
    assert found.next_lesson().name == NAME and not found.weakest_topics()


@pytest.mark.parametrize(("parameters", "kept"), [("p_fast, n", True), ("rates, limit", False)])
def test_a_function_with_other_parameters_is_a_new_exercise(path, shipped, parameters, kept):
    Paper(path=path).save(path)
    rename(shipped, "straggler_share(p_fast: float, shards: int)", f"straggler_share({parameters})")
    update(path)
    assert ("1 - p_fast**shards" in sources(path)["straggler-share"]) == kept
    assert "1 - p_fast**shards" in path.read_text()


def test_an_edited_chart_gives_way_to_a_different_chart(path, shipped):
    paper = Paper(path=path).append("explore", "# my slider")
    paper.save(path)
    rewrite(shipped, lambda cells: cells["explore"].update(source="print('another chart')"))
    update(path)
    assert sources(path)["explore"] == "print('another chart')"
    assert paper["explore"]["source"] in sources(path).values()


def test_a_written_answer_is_kept_and_told_that_its_question_changed(path, shipped):
    path = path.with_stem(DESIGN)
    Paper(DESIGN, path=path).set(WRITTEN.id, "Mine.").save(path)
    for folder in ("source", "release"):
        with editing(shipped / folder / MODULE / path.name) as cells:
            cells[TASK.id]["source"] += " And why?"
    update(path)
    texts = list(sources(path).values())
    assert sources(path)[WRITTEN.id] == "Mine."
    assert "changed this question" in texts[texts.index("Mine.") - 1]


def test_one_notice_stays_above_a_corrected_answer_and_shows_the_change(path, shipped):
    Paper(path=path).save(path)
    for addition in ("\n# first", "\n# second"):
        correct(shipped, "shard-quantile", addition)
        update(path)

    def insert(cells):
        place = cells[""].index(cells["shard-quantile"])
        cells[""].insert(place, notebook.new_cell("markdown", "news", "A new paragraph."))

    rewrite(shipped, insert)
    update(path)
    now = sources(path)
    (notice,) = [cell for cell, text in now.items() if "has corrected the next cell" in text]
    assert list(now).index(notice) + 1 == list(now).index("shard-quantile")
    assert "\n+# second" in now[notice]


def test_an_update_that_was_killed_half_way_doubles_nothing(path, shipped, tmp_path):
    Paper(path=path).add("mine = 1").save(path)
    correct(shipped, "scenario", " More.")
    correct(shipped, "shard-quantile", "\n# corrected")
    rewrite(shipped, lambda cells: cells[""].append(notebook.new_cell("markdown", "news", "New.")))
    state = path.parents[1] / ".course"
    shutil.copytree(state, tmp_path / "before")
    update(path)
    once = list(sources(path).values())
    shutil.copytree(tmp_path / "before", state, dirs_exist_ok=True)
    update(path)
    assert list(sources(path).values()) == once


def test_checking_an_old_copy_says_so_and_lowers_no_score(path, shipped, monkeypatch, capsys):
    Paper(path=path).save(path)
    assert "course start" not in course(path.parent, "check", path).stdout
    rename(shipped, "straggler_share", "late_share")
    (row,) = json.loads(course(path.parent, "check", path, "--json").stdout)
    assert row["score"] < FULL and "course start" in row["notes"][0]
    assert "course start" in course(path.parent, "check").stdout
    said = last_cell(path, monkeypatch, capsys)
    assert "course start" in said and "Run the cells above" not in said
    assert Progress(path.parents[1]).scores[NAME].points == FULL


def test_an_old_copy_can_still_earn_its_points(path, shipped, monkeypatch, capsys):
    Paper(path=path).save(path)
    correct(shipped, "scenario", " More.")
    assert "course start" in last_cell(path, monkeypatch, capsys)
    assert Progress(path.parents[1]).scores[NAME].points == FULL


def test_a_notebook_that_loses_a_test_is_not_thereby_finished(path, shipped):
    course(path.parent, "check", one_slip().save(path))
    rewrite(shipped, lambda cells: cells[""].remove(cells["shard-quantile-test"]))
    lesson = syllabus.lessons()[NAME]
    assert lesson.points == FULL - 2 and not Progress(path.parents[1]).finished(lesson)
