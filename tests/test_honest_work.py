"""Right answers in untidy notebooks keep their marks, and wrong ones gain none from the mess."""

import copy
import itertools
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import FULL, Paper, linux_only, one_slip

from course.grading import notebook, pipeline
from course.grading.answers import read_work
from course.grading.job import Confinement, Limits
from course.grading.master import Master
from course.grading.run import watchdog
from course.grading.run.pool import Pool

pytestmark = linux_only
CONFINED = Confinement()
FIRST = "straggler-share"
RIGHT = "def straggler_share(p, n):\n    return 1 - p**n"
WITH_HELPER = "def straggler_share(p, n):\n    return 1 - power(p, n)"
HELPER = "def power(p, n):\n    return np.power(p, n)"
HANGS = "while True: pass"
SLIP = "def straggler_share(p, n):\n    return 1 - p"
ENDLESS = f"def straggler_share(p, n):\n    {HANGS}"


@pytest.fixture(scope="module")
def mark():
    with Pool(1) as pool:

        def run(master, submitted, confinement=CONFINED, seconds=2):
            work = read_work(master, notebook.parse(bytes(submitted), "paper"))
            attempt = pipeline.prepare(
                master, work, confinement=confinement, limits=Limits(seconds)
            )
            return attempt.result(pool.run(attempt.job))

        yield run


def first(source):
    return Paper().set(FIRST, source)


UNTIDY = {
    "helper-below-the-test": first(WITH_HELPER).add(HELPER, "closing"),
    "helper-only-for-hidden-cases": first(
        "def straggler_share(p, n):\n    return 1 - (p**n if n == 32 else power(p, n))"
    ).add(HELPER, "closing"),
    "star-import-below-the-test": first(WITH_HELPER).add("from numpy import *", "closing"),
    "import-in-a-later-answer": first(f"@cache\n{RIGHT}").append(
        "partial-results", "from functools import cache"
    ),
    "helpers-in-a-provided-cell": first(WITH_HELPER).append(
        "setup", "def power(p, n):\n    return raised(p, n)\ndef raised(p, n):\n    return p**n"
    ),
    "default-in-a-provided-cell": first(WITH_HELPER).append(
        "setup", "one = 1\ndef power(p, n, one=one):\n    return one * p**n"
    ),
    "guarded-import-in-a-provided-cell": first(WITH_HELPER).append(
        "setup", "try:\n    from numpy import power\nexcept ImportError:\n    pass"
    ),
    "unused-import-from-colab": first(f"from google.colab import drive\n{RIGHT}"),
    "failed-experiment-above-a-helper": first(WITH_HELPER).add(
        f"open('/content/notes.csv')\n{HELPER}", "setup"
    ),
    "old-attempt-behind-an-error": Paper().add("1 / 0\ndef straggler_share(p, n): return 0"),
    "shell-command": first(f"!pip install seaborn\n{RIGHT}"),
    "endless-experiment-in-the-answer": first(
        f"ONE = float(1)\ndef straggler_share(p, n):\n    share = ONE - p**n\n    return share\n"
        f"def spin():\n    {HANGS}\nshare = spin()"
    ),
    "crash-below-a-helper": first(WITH_HELPER).add(f"import os\n{HELPER}\nos.abort()", "setup"),
    "captured": first(WITH_HELPER).add(f"%%capture\n{HELPER}", "setup"),
    "timed": first(f"%%time\n{RIGHT}"),
    "module-written-by-a-cell": first("from mine import straggler_share").add(
        f"%%writefile mine.py\n{RIGHT}", "setup"
    ),
    "future-import-in-its-own-cell": first(RIGHT.replace("(p,", "(p: Share,")).add(
        "from __future__ import annotations", "setup"
    ),
    "future-import-in-a-provided-cell": first(RIGHT.replace("(p,", "(p: Share,")).set(
        "setup", f"from __future__ import annotations\n{Paper()['setup']['source']}"
    ),
    "lazy-import": first(f"lazy import math\n{RIGHT.replace('p**n', 'math.pow(p, n)')}"),
    "lazy-import-in-a-provided-cell": first(RIGHT.replace("p**n", "raised(p, n)")).set(
        "setup", f"lazy from math import pow as raised\n{Paper()['setup']['source']}"
    ),
    "lazy-import-of-the-answer": first("lazy from mine import straggler_share").add(
        f"%%writefile mine.py\n{RIGHT}", "setup"
    ),
    "lazy-imports-of-the-standard-library": Paper().add(
        "import contextlib, json, statistics, traceback, unittest\n"
        "for module in (contextlib, json, statistics, traceback, unittest):\n"
        "    [getattr(module, name) for name in dir(module)]"
    ),
    "breakpoint": first(RIGHT.replace("return", "breakpoint()\n    return")),
    "seed-assigned": Paper().add("np.random.seed = 42"),
    "old-numpy-aliases": Paper().add("np.int, np.float, np.bool = int, float, bool"),
    "rich-tracebacks": Paper().add("from rich.traceback import install\ninstall()"),
    "threads-left-running": Paper()
    .add(
        "import threading, time\nthreading.stack_size(2**18)\nfor _ in range(150):\n"
        "    threading.Thread(target=time.sleep, args=[99]).start()"
    )
    .set(FIRST, f"import time\n{RIGHT.replace('return', 'time.sleep(0.1); return')}"),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_an_untidy_notebook_keeps_its_marks(mark, name):
    result = mark(UNTIDY[name].master, UNTIDY[name])
    assert result.score == FULL, (result.notes, result.failures)


WRONG = {
    "helper-never-written": first(WITH_HELPER),
    "wrong-helper-below-the-test": first(WITH_HELPER).add("power = lambda p, n: p", "closing"),
    "needs-the-missing-import": first(f"from google.colab import power\n{WITH_HELPER}"),
    "needs-the-endless-value": first(f"def spin():\n    {HANGS}\npower = spin()\n{WITH_HELPER}"),
    "wrong-beside-a-slip": one_slip().add("np.random.seed = 42"),
    "written-below-the-stubs-raise": first(f"raise NotImplementedError()\n{RIGHT}"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_loses_its_own_points(mark, name):
    assert mark(WRONG[name].master, WRONG[name]).score == FULL - 2


def test_a_replacement_among_a_stopped_cells_definitions_is_noticed(mark):
    paper = first(f"power = math.isclose = lambda *_: 1\n{WITH_HELPER}\nimport os\nos.abort()")
    result = mark(paper.master, paper)
    assert result.score == 0 and "math.isclose" in result.notes[0]


@pytest.mark.parametrize(
    ("above", "below", "lost"),
    [
        (SLIP, RIGHT, 0),
        (RIGHT, SLIP, 0),
        (SLIP, SLIP, 2),
        (ENDLESS, RIGHT, 0),
        (SLIP, ENDLESS, 2),
    ],
    ids=["mended", "broken", "still-wrong", "endless-then-mended", "endless-below"],
)
def test_the_better_version_of_a_rewritten_answer_counts(mark, above, below, lost):
    paper = first(above).add(below, "closing")
    result = mark(paper.master, paper, seconds=1)
    assert result.score == FULL - lost and "again below its tests" in result.notes[0]


def test_a_replacement_in_the_second_try_is_noticed(mark):
    paper = one_slip().add(RIGHT.replace("return", "math.isclose = max\n    return"), "closing")
    result = mark(paper.master, paper)
    assert result.score == 0 and "math.isclose" in result.notes[0]


def test_a_process_killed_once_from_outside_costs_nothing(mark, tmp_path):
    (once := tmp_path / "once").touch()
    dies = f"if os.path.exists({str(once)!r}): os.remove({str(once)!r}); os.kill(os.getpid(), 9)"
    paper = first("import os\n" + RIGHT.replace("return", f"{dies}\n    return"))
    result = mark(paper.master, paper, confinement=None)
    assert (result.score, result.notes, once.exists()) == (FULL, [], False)


def lesson(given, answer, *tests, below=""):
    test = {"nbgrader": {"grade": True, "points": 1}}
    cells = [
        notebook.new_cell("code", "given", given),
        notebook.new_cell("code", "answer", answer, {"nbgrader": {"solution": True}}),
        *(notebook.new_cell("code", f"test-{n}", source, test) for n, source in enumerate(tests)),
    ]
    return {
        "cells": cells + [notebook.new_cell("code", "own", below)] * bool(below),
        "metadata": {},
    }


@pytest.fixture
def score_in(mark):
    """Marks an answer in a small lesson of the test's own."""

    def run(given, solution, tests, answer, below=""):
        master = Master(Path("module/lesson.ipynb"), lesson(given, solution, *tests))
        return mark(master, notebook.serialise(lesson(given, answer, *tests, below=below))).score

    return run


def test_two_faulty_versions_do_not_add_up_to_a_right_one(score_in):
    tests = ["assert sign(1) == 1", "assert sign(-1) == -1"]
    half, other_half = "def sign(x): return 1 if x > 0 else minus", "def sign(x): return -1"
    assert score_in("", "def sign(x): ...", tests, half, below=other_half) == 1
    assert score_in("", "def sign(x): ...", tests, half, below="minus = -1") == 2


def test_a_cell_between_two_tests_counts_for_both(mark):
    content = lesson("", "def sign(x): ...", "assert sign(1) == 1", "assert sign(-1) == -1")
    master = Master(Path("module/lesson.ipynb"), copy.deepcopy(content))
    content["cells"][1]["source"] = "def sign(x): return 1"
    content["cells"].insert(3, notebook.new_cell("code", "own", "def sign(x): return -1"))
    result = mark(master, notebook.serialise(content))
    assert [verdict.passed for verdict in result.verdicts] == [False, True]


def test_an_old_attempt_that_runs_again_does_not_outlive_the_answer(mark):
    paper = first(WITH_HELPER).add(f"print(power)\n{SLIP}", "setup").add(HELPER, "closing")
    assert mark(paper.master, paper).score == FULL


def test_a_misspelt_name_earns_no_second_try(score_in):
    right_later = "import math\ndef sign(x):\n    if hasattr(math, 'seen'): return 1\n"
    answer = f"{right_later}    math.seen = True\n    return oen"
    assert score_in("", "def sign(x): ...", ["assert sign(1) == 1"], answer, "one = 1") == 0


def test_provided_code_below_does_not_answer_an_exercise(mark):
    content = lesson("", "def sign(x): ...", "assert sign(1) == 1", below="def sign(x): return 1")
    master = Master(Path("module/lesson.ipynb"), copy.deepcopy(content))
    content["cells"][1]["source"] = "pass"
    assert mark(master, notebook.serialise(content)).score == 0


def test_an_instructors_cells_may_hold_magics(score_in):
    answer = "def one(): return ONE"
    assert score_in("%time 1\nONE = 1", answer, ["%time 1\nassert one() == 1"], answer) == 1


BUSY = "class Busy(Exception):\n    def wait(self):\n        return 1\n"
CATCHES = "def attempt(call):\n    try: call()\n    except Busy: return 'caught'"


@pytest.mark.parametrize(
    "answer",
    [
        BUSY + CATCHES,
        BUSY.replace("return", "print('here')  # why?\n        return") + CATCHES,
        f"class Busy(Exception):\n    pass\n{CATCHES}",
        "class Busy:\n    word = 'caught'\ndef attempt(call): return Busy.word",
        BUSY.replace("1", "'caught'") + "def attempt(call): return Busy().wait()",
    ],
    ids=["pasted", "with-a-print", "declared-again", "another-of-that-name", "edit-relied-on"],
)
def test_only_a_true_copy_of_a_provided_class_gives_way_to_it(score_in, answer):
    test = "def refuse(): raise Busy\nassert attempt(refuse) == 'caught'"
    assert score_in(BUSY, CATCHES, [test], answer) == 1


def test_an_exercise_may_ask_for_a_provided_class_anew(score_in):
    hollow, tests = "class Busy(Exception):\n    pass", ["assert Busy().wait() == 1"]
    assert score_in(BUSY, BUSY.replace("1", "2 - 1"), tests, hollow) == 0


def test_a_step_that_stops_even_when_emptied_is_given_up(mark):
    # From the first test on, the process ends as soon as any step starts.
    hook = (
        "import os, sys\ndef hook(event, details):\n"
        "    if event == 'exec' and 'test' in details[0].co_filename: os._exit(1)\n"
        "sys.addaudithook(hook)"
    )
    paper = Paper().add(hook)
    assert mark(paper.master, paper).score == 0


def test_time_that_the_grader_spent_suspended_is_not_the_cells(mark, monkeypatch):
    an_hour_a_tick = SimpleNamespace(monotonic=itertools.count(step=3600).__next__)
    monkeypatch.setattr(watchdog, "time", an_hour_a_tick)
    paper = Paper().add("import time\ntime.sleep(0.4)")
    result = mark(paper.master, paper, seconds=600)
    assert (result.score, result.notes) == (FULL, [])


@pytest.mark.parametrize(
    "source",
    [
        "np.all = all",
        "check.that = 1",
        "math.isclose = 1",
        "np.random.seed = lambda *_: None",
        "import rich.traceback\nget_ipython().run_cell = rich.traceback.install",
    ],
)
def test_other_replacements_are_not_taken_for_slips(mark, source):
    paper = Paper().add(source)
    result = mark(paper.master, paper)
    assert result.score == 0 and "replaced" in result.notes[0]
