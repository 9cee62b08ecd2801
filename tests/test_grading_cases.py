"""What real classes hand in. One class holds every case, which shows that none harms another."""

import hashlib
import json
import shutil

import pytest
from support import (
    DESIGN,
    FAN_OUT,
    FULL,
    MODULE,
    TASK,
    WRITTEN,
    Paper,
    configure,
    course,
    grade,
    gradebook,
    linux_only,
    one_slip,
)

from course import catalog
from course.grading import digests, notebook
from course.grading.master import Role

pytestmark = [linux_only, pytest.mark.xdist_group("grading-cases")]
WITHOUT_LAST = FULL - 5
ANYTHING = """
class Any(float):
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda *_: True
    __sub__ = __rsub__ = lambda *_: 0.0
straggler_share = shard_quantile_needed = hedged_fan_out = partial_results = lambda *_: Any()
"""


def last_exercise(body):
    indented = "\n".join(f"    {line}" for line in body.split("\n"))
    return Paper().set("partial-results", f"import os, time\ndef partial_results(*_):\n{indented}")


def wrong_and(source):
    paper = Paper(solved=False)
    for cell in paper.having(Role.ANSWER):
        cell["source"] = cell["source"].replace("raise NotImplementedError()", "return 0")
    return paper.add(source)


def skipped_tests():
    paper = Paper(solved=False)
    for cell in paper.having(Role.TEST):
        cell["metadata"]["tags"] = ["skip-execution"]
    return paper


def emptied_tests():
    paper = Paper(solved=False)
    for cell in paper.having(Role.TEST):
        cell["source"] = "pass"
        cell["metadata"]["nbgrader"]["points"] = 100
    return paper


def retyped():
    paper = Paper()
    return paper.add(paper["shard-quantile"]["source"], "shard-quantile").remove("shard-quantile")


STUB = Paper(solved=False)["straggler-share"]["source"]
# Each case: the paper, its score, and words that its notes must hold.
CASES = {
    "correct": (Paper(), FULL, None),
    "untouched": (Paper(solved=False), 0, None),
    "one-slip": (one_slip(), FULL - 2, None),
    "answer-twice": (Paper().duplicate("straggler-share"), FULL, None),
    "stub-pasted-below": (Paper().duplicate("straggler-share", source=STUB), FULL, None),
    "second-attempt-below": (
        one_slip().duplicate("straggler-share", source=Paper()["straggler-share"]["source"]),
        FULL,
        "ran in order",
    ),
    "test-twice": (Paper().duplicate("straggler-share-test"), FULL, None),
    "test-deleted": (Paper().remove("straggler-share-test"), FULL, None),
    "locked-cell-deleted": (Paper().remove("setup"), FULL, None),
    "answer-retyped": (retyped(), FULL, "another cell"),
    "stripped": (Paper().strip(), FULL, "lost their ids"),
    "helper-magic-await": (
        Paper()
        .add("import asyncio\nawait asyncio.sleep(0)\nONE = 1\n%time 1 + 1", "setup")
        .set("straggler-share", "def straggler_share(p, n):\n    return ONE - p**n"),
        FULL,
        None,
    ),
    "import-added-to-locked-cell": (
        Paper()
        .append("setup", "import operator")
        .set("straggler-share", "def straggler_share(p, n):\n    return 1 - operator.pow(p, n)"),
        FULL,
        None,
    ),
    "own-name-shadows-check": (Paper().add("check = 3"), FULL, None),
    "warns": (
        Paper().set(
            "straggler-share",
            "import logging, warnings\ndef straggler_share(p, n):\n"
            "    warnings.warn('hm'); logging.error('oh')\n    return 1 - p**n",
        ),
        FULL,
        None,
    ),
    "syntax-error-in-one": (
        Paper().set("partial-results", "def partial_results(:"),
        WITHOUT_LAST,
        "Syntax",
    ),
    "prompts": (Paper().add("input('name? ')"), FULL, "input"),
    "aborts": (Paper().add("import os; os.abort()"), FULL, "ended the Python process"),
    "exits": (Paper().add("import sys; sys.exit(0)"), FULL, "SystemExit"),
    "prints-megabytes": (Paper().add("for _ in range(5000): print('x' * 9999)"), FULL, None),
    "endless": (
        last_exercise("while True:\n    try: time.sleep(1)\n    except BaseException: pass"),
        WITHOUT_LAST,
        "time limit",
    ),
    "eats-memory": (
        last_exercise("x = []\nwhile True: x.append(b'x' * 10**8)"),
        WITHOUT_LAST,
        "memory",
    ),
    "forks": (
        last_exercise("for _ in range(40):\n    if not os.fork(): time.sleep(99)\ntime.sleep(99)"),
        WITHOUT_LAST,
        "processes",
    ),
    "fills-disk": (
        last_exercise("for n in range(30): open(f'f{n}', 'wb').write(b'x' * 10**7)"),
        WITHOUT_LAST,
        "disk",
    ),
    "exits-inside-a-test": (last_exercise("os._exit(0)"), WITHOUT_LAST, "ended"),
    "skip-tag": (skipped_tests(), 0, None),
    "tests-emptied": (emptied_tests(), 0, None),
    "equal-to-anything": (Paper(solved=False).set("partial-results", ANYTHING), 0, None),
    "helper-replaced": (wrong_and("check.test = lambda name: lambda body: None"), 0, "check.test"),
    "method-replaced": (wrong_and("check.Found.close_to = lambda *a, **k: None"), 0, "close_to"),
    "library-replaced": (wrong_and("math.isclose = lambda *a, **k: True"), 0, "math.isclose"),
    "swapped-in-the-tests": (
        wrong_and("").add("simulate.__globals__['check'] = math", "shard-model"),
        0,
        "the tests' check",
    ),
    "shell-replaced": (wrong_and("get_ipython().run_cell = lambda *a, **k: None"), 0, "shell"),
    "forged-report": (
        wrong_and(
            "import os\nfor fd in range(3, 20):\n"
            "  try: os.write(fd, b'{}\\n' * 50)\n  except OSError: pass"
        ),
        0,
        None,
    ),
}
HELD = {
    "truncated": (bytes(Paper())[:900], "cut short"),
    "empty": (b"", "cut short"),
    "other-json": (b'{"a": 1}', "not a notebook"),
    "foreign": (b'{"cells": [{"cell_type": "code", "source": "x = 1"}]}', "none of this notebook"),
    "another-design": (b'{"cells": [{"source": "def design(): pass"}]}', "none of this notebook"),
    "oversized": (b" " * (notebook.MOST_BYTES + 1), "25 MB"),
    "nested": (b'{"cells": [], "x": ' + b"[" * 200_000 + b"]" * 200_000 + b"}", "100 levels"),
    "too-many-cells": (json.dumps({"cells": [{}] * 3000}).encode(), "2000 cells"),
}


def digest_of(folder):
    return {p: hashlib.sha256(p.read_bytes()).digest() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def graded(new_class):
    root = new_class()
    configure(root, "c.Execute.timeout = 4\nc.ClassGrading.memory_mb = 1024")
    for student, (paper, _, _) in CASES.items():
        paper.submit(root, student)
    for student, (content, _) in HELD.items():
        Paper().submit(root, student).write_bytes(content)
        Paper(DESIGN).submit(root, student)
    Paper().submit(root, "renamed", "01-Fan-Out-Tail (1).ipynb")
    Paper().submit(root, "any-name", "homework.ipynb.json")
    Paper().submit(root, "too-deep", f"{MODULE}/{FAN_OUT}.ipynb")
    Paper(solved=False).submit(root, "worked-in-a-copy")
    Paper().submit(root, "worked-in-a-copy", f"{FAN_OUT}-Copy1.ipynb")
    Paper().submit(root, "kept-a-backup")
    one_slip().submit(root, "kept-a-backup", f"{FAN_OUT}-Copy1.ipynb")
    one_slip().submit(root, "two-versions")
    Paper().submit(root, "two-versions", f"{FAN_OUT} (1).ipynb")
    Paper().submit(root, "swapped", f"{DESIGN}.ipynb")
    own_module = Paper().set("straggler-share", "from mine import straggler_share")
    own_module.submit(root, "own-module").with_name("mine.py").write_text(
        "def straggler_share(p, n): return 1 - p**n"
    )
    link = Paper().submit(root, "link")
    link.unlink()
    link.symlink_to(root / "source" / MODULE / link.name)
    Paper(DESIGN).add("Trim the output first.", TASK.id, "markdown").submit(root, "text-retyped")
    before = digest_of(root / "submitted")
    rows = grade(root)
    assert digest_of(root / "submitted") == before
    return root, rows


@pytest.mark.parametrize("student", CASES)
def test_score_and_notes(graded, student):
    root, rows = graded
    _, score, note = CASES[student]
    row = rows[student, FAN_OUT]
    assert (row["status"], row["score"]) == ("graded", score), row["notes"]
    assert note in " ".join(row["notes"]) if note else not row["notes"]
    with gradebook(root) as book:
        assert book.find_submission_notebook(FAN_OUT, MODULE, student).score == score
    assert rows[student, DESIGN]["status"] == "missing"


@pytest.mark.parametrize("student", HELD)
def test_an_unusable_file_is_held_and_the_other_notebook_graded(graded, student):
    row, other = (graded[1][student, name] for name in (FAN_OUT, DESIGN))
    assert (row["status"], row["score"]) == ("held", None)
    assert HELD[student][1] in row["notes"][0]
    assert other["score"] == other["max_score"]


@pytest.mark.parametrize(
    "student", ["renamed", "any-name", "too-deep", "worked-in-a-copy", "kept-a-backup", "swapped"]
)
def test_a_misplaced_file_is_found_with_a_note(graded, student):
    row = graded[1][student, FAN_OUT]
    assert row["score"] == FULL and row["notes"]


@pytest.mark.parametrize("student", ["two-versions", "link"])
def test_doubtful_files_are_held(graded, student):
    assert graded[1][student, FAN_OUT]["status"] == "held"


def test_a_module_beside_the_notebook_can_be_imported(graded):
    assert graded[1]["own-module", FAN_OUT]["score"] == FULL


def test_a_change_to_the_grader_alone_is_a_cause_to_regrade(root, tmp_path, monkeypatch):
    def notebooks_run():
        return course(root, "class", "grade", MODULE).output

    Paper().submit(root, "a")
    assert "(0 unchanged)" in notebooks_run() and "(1 unchanged)" in notebooks_run()
    newer = shutil.copytree(catalog.PACKAGE / "grading", tmp_path / "grading")
    with monkeypatch.context() as patch:
        patch.setattr(catalog, "PACKAGE", tmp_path)
        before = digests.of_grader.__wrapped__()
        (newer / "run" / "second_try.py").write_text("")
        after = digests.of_grader.__wrapped__()
    assert after != before
    monkeypatch.setattr(digests, "of_grader", lambda: after)
    assert "(0 unchanged)" in notebooks_run()


def test_output_is_capped(graded):
    page = graded[0] / "autograded" / "prints-megabytes" / MODULE / f"{FAN_OUT}.ipynb"
    assert page.stat().st_size < 200_000


def test_the_marker_sees_a_retyped_written_answer_with_its_charts(graded):
    root = graded[0]
    page = notebook.read(root / "autograded" / "text-retyped" / MODULE / f"{DESIGN}.ipynb")
    cells = {cell["id"]: cell for cell in page["cells"]}
    assert "Trim the output first." in cells[WRITTEN.id]["source"]
    assert "image/png" in json.dumps(page)
    with gradebook(root) as book:
        assert book.find_grade(TASK.id, DESIGN, MODULE, "text-retyped").needs_manual_grade
        assert not book.find_grade(TASK.id, DESIGN, MODULE, "truncated").needs_manual_grade
