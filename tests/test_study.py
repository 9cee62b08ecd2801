"""A learner's commands."""

import datetime
import json
import sqlite3
import subprocess
import sys

import pytest
from support import DESIGN, FAN_OUT, FULL, MODULE, Paper, course, editing, master_of, one_slip, run

from course import catalog
from course.errors import CourseError
from course.grading import notebook
from course.grading.master import Master, Role, role_of
from course.study import deck, interview, outline, store, syllabus
from course.study.drill_panel import Panel

NAME = f"{MODULE}/{FAN_OUT}"


@pytest.fixture
def home(tmp_path):
    course(tmp_path, "start", "--no-lab")
    return tmp_path / "workspace"


@pytest.fixture
def small_home(tmp_path, shipped):
    course(tmp_path, "start", "--no-lab")
    return tmp_path / "workspace"


def test_start_hands_out_every_notebook_and_again_changes_nothing(home):
    assert len(catalog.notebooks(home)) == len(catalog.notebooks(catalog.SOURCE))
    path = one_slip().save(home / f"{NAME}.ipynb")
    before = path.read_bytes()
    assert "0 notebooks added" in course(home, "start", "--no-lab").stdout
    assert path.read_bytes() == before
    index = (home / "index.md").read_text()
    assert all(f"({name}.ipynb)" in index for name in syllabus.lessons())


def test_the_index_says_what_each_module_teaches_and_needs(home):
    _, *entries = (home / "index.md").read_text().split("\n## ")
    for lessons, entry in zip(outline.stages("course").values(), entries[:-1], strict=True):
        module = outline.module(lessons[0].module)
        assert module.teaches and module.teaches in entry
        assert module.needs and f"You need {module.needs}." in entry
        for lesson in lessons:
            assert all(f"({name}.ipynb)" in entry for name in lesson.prerequisites)


def test_check_names_the_mistake_and_progress_follows(home):
    one_slip().save(home / f"{NAME}.ipynb")
    failed = course(home, "check", "fan-out")
    assert failed.exit_code == 1 and "the query waits for all 32" in failed.stdout
    said = course(home, "progress").stdout
    assert f"Next: {NAME}" in said and "Weakest topics" in said
    assert f"| {FULL - 2:g} of {FULL:g} |" in (home / "index.md").read_text()

    passed = course(home, "check", Paper().save(home / f"{NAME}.ipynb"), "--json")
    assert passed.exit_code == 0 and json.loads(passed.stdout)[0]["score"] == FULL
    said = course(home, "progress").stdout
    assert f"Next: {MODULE}/02" in said and "Weakest" not in said


def test_a_whole_workspace_is_checked_and_its_failures_stay_in_view(home):
    one_slip().save(home / f"{NAME}.ipynb")
    Paper(DESIGN).save(home / MODULE / f"{DESIGN}.ipynb")
    said = course(home, "check").stdout.splitlines()
    assert said[0] == f"{NAME}: {FULL - 2:g} of {FULL:g} points" and len(said) < 20
    full = master_of(DESIGN).max_score
    assert said[-2:] == [
        f"{MODULE}/{DESIGN}: {full:g} of {full:g} points",
        f"{len(syllabus.lessons()) - 2} notebooks are not started.",
    ]
    assert course(home, "check", MODULE).stdout.count(": not started") == 6


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), (b"{", "cut short"), (b'{"cells": []}', "not one of this course")],
)
def test_a_bad_file_gets_one_line(tmp_path, content, cause):
    if content:
        (tmp_path / "mine.ipynb").write_bytes(content)
    done = run(tmp_path, "course", "check", "mine.ipynb", check=False)
    assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1


def test_solution_prints_working_code_and_no_hidden_test(tmp_path):
    page = course(tmp_path, "solution", "fan-out", "--exercise", 1).stdout
    assert "return 1 - p_fast**shards" in page and "hedged" not in page and "###" not in page


def test_each_reset_keeps_its_own_backup(small_home):
    path, papers = small_home / f"{NAME}.ipynb", [Paper(), one_slip()]
    fresh = path.read_bytes()
    for paper in papers:
        paper.save(path)
        course(small_home, "reset", "fan-out")
        assert path.read_bytes() == fresh
    assert {kept.read_bytes() for kept in small_home.glob("backups/*/*")} == set(map(bytes, papers))


def test_the_store_survives_kills_and_other_commands(small_home):
    count = (
        "import os, pathlib, sys; from course.study import store\n"
        "for n in range(40):\n"
        "    with store.opened(pathlib.Path()) as saved:\n"
        "        saved.put('n', saved.get('n', 0) + 1)\n"
        "        if n == int(sys.argv[1]): os._exit(1)"
    )
    writers = [
        subprocess.Popen([sys.executable, "-c", count, n], cwd=small_home)
        for n in ("99", "99", "7")
    ]
    assert [writer.wait() for writer in writers] == [0, 0, 1]
    with store.opened(small_home) as saved:
        assert saved.get("n") == 87


def test_a_newer_store_is_refused_untouched(small_home):
    sqlite3.connect(small_home / store.FILE).execute("PRAGMA user_version = 99").connection.close()
    with pytest.raises(CourseError, match="newer version"):
        course(small_home, "progress")


def test_listing_and_paths(home):
    listed = course(home, "list", "--kind", "predict", "--topic", "Hedging", "--minutes", 30).stdout
    assert NAME in listed and DESIGN not in listed
    fortnight = [lesson for day in outline.stages("interview").values() for lesson in day]
    assert len(fortnight) == 28 and len({lesson.module for lesson in fortnight}) == 13
    assert {lesson.kind for lesson in fortnight} == {"predict", "code", "lab", "design"}
    assert [len(day) >= 5 for day in outline.stages("evaluation").values()] == [True] * 5
    course(home, "progress", "--path", "evaluation")
    assert "Next: 12-benchmarks/01" in course(home, "progress").stdout


def test_a_missed_card_comes_back_before_an_easy_one(small_home, monkeypatch):
    said = course(small_home, "drill", "--cards", 2, typed="\n1\n\nnonsense\n4\n").stdout
    assert "1 of 2 right" in said and f"{NAME}.ipynb" in said
    missed, easy, *_ = syllabus.cards().values()
    assert not {missed, easy} & set(deck.due(small_home, None, 99).cards)
    later = store.now() + datetime.timedelta(hours=1)
    monkeypatch.setattr(store, "now", lambda: later)
    due = deck.due(small_home, None, 99).cards
    assert due[0] == missed and easy not in due


def test_the_panel_rates_once_for_a_double_click(small_home):
    panel = Panel(deck.due(small_home, None, 2))
    panel.buttons.children[0].click()
    missed = panel.buttons.children[0]
    missed.click()
    missed.click()
    assert f"{NAME}.ipynb)" in panel.text.outputs[0]["data"]["text/markdown"]
    with store.opened(small_home) as saved:
        assert list(saved.last_ratings().values()) == [1]


def test_the_evaluation_pass_resumes_and_ends_with_a_band(home):
    assert len(syllabus.cards()) >= 199
    first = course(home, "drill", "--evaluation", typed="\n1\n" * 30 + "q\n").stdout
    assert "with 85 to go" in first
    rest = course(home, "drill", "--evaluation", typed="\n3\n" * 85).stdout
    assert "85 of 115 right. Your band: reread the weak topics" in rest and "Reread" in rest
    bands = [deck.band(right) for right in (90, 89, 70, 69, 50, 49)]
    assert bands == [
        "ready",
        *["reread the weak topics"] * 2,
        *["redo the modules"] * 2,
        "start again",
    ]


def test_a_mock_interview_is_seeded_bare_and_scored(home):
    course(home, "interview", "--seed", 5)
    earlier = interview.current(home)
    course(home, "interview", "--seed", 5)
    sitting = interview.current(home)
    assert (sitting.rounds, sitting.cards) == (earlier.rounds, earlier.cards)
    assert sitting.folder != earlier.folder
    for kind, name in sitting.rounds.items():
        master = Master(catalog.SOURCE / f"{name}.ipynb")
        with editing(sitting.path(home, kind)) as cells:
            assert not any({"hint", "debrief", "card"} & set(notebook.tags(c)) for c in cells[""])
            for part in master.having(Role.ANSWER, Role.WRITTEN) if kind != "code" else []:
                if part.id in cells:
                    cells[part.id]["source"] = part.solved if part.role is Role.ANSWER else "Mine."
    said = course(home, "interview", "--finish", typed="\n3\n" * 4 + "\n1\n" + "2\n" * 3).stdout
    card = (home / sitting.folder / "scorecard.md").read_text()
    rows = {
        row.split("|")[1].strip(): row.split("|")[2].split()
        for row in card.splitlines()
        if "| " in row
    }
    assert rows["Prediction"][0] == rows["Prediction"][2] and rows["Design"][0] == rows["Design"][2]
    assert (rows["Coding"][0], rows["Design, written"][0], rows["Cards"][0]) == ("0", "2", "4")
    assert "The rubric" in said and interview.current(home) is None


def test_an_interview_set_before_a_correction_does_not_blame_the_learner(home):
    course(home, "interview", "--seed", 5)
    assert "still open" in course(home, "interview").stdout
    with editing(interview.current(home).path(home, "code")) as cells:
        next(c for c in cells[""] if role_of(c) is Role.TEST)["source"] += "\n# as it once was"
    said = course(home, "interview", "--finish", typed="q\n").stdout
    assert said.count("may be too low") == 1 and "Coding: this paper's tests" in said
