"""A notebook's last cell: the same tests and scoring, on the code as last run in this kernel."""

import os
import sys
import threading
from pathlib import Path
from typing import Any

from course import catalog
from course.errors import CourseError
from course.grading.master import Master, Role
lazy from course.grading import code, score
lazy from course.grading.job import Limits, Step
lazy from course.grading.run.session import Session
lazy from course.study import copies, index, progress, report, workspace


def check_notebook(name: str) -> None:
    """Check every exercise of the notebook `<module>/<notebook>`, saved or not."""
    under_nbval = ".ipynb::" in os.environ.get("PYTEST_CURRENT_TEST", "")
    if under_nbval or os.environ.get("NBGRADER_EXECUTION"):
        return
    try:
        print(*_check(name, vars(sys.modules["__main__"])), sep="\n")
    except CourseError as error:
        print(error)


def _check(name: str, namespace: dict[str, Any]) -> list[str]:
    source = catalog.SOURCE / f"{name}.ipynb"
    alone = source.exists() and workspace.containing(Path.cwd()) is not None
    # In a class, the student's own copy has the tests that their instructor released.
    own_copy = Path(source.name)
    released = own_copy if own_copy.exists() else catalog.RELEASE / f"{name}.ipynb"
    master = Master(source if alone else released)
    notes = copies.notes_on(own_copy, name) if alone else []

    if missing := sorted((master.given_names | _asked_for(master)) - namespace.keys()):
        return notes or [f"{missing[0]} is not defined yet. Run the cells above, then this one."]
    session = Session(namespace, master.answer_names, Limits())
    session.trusted |= {given: namespace[given] for given in master.given_names}
    # Imports and constants are taken afresh, as a grader would, in case one was reassigned.
    for part in master.having(Role.GIVEN):
        exec(code.imports_and_constants(part.source), session.trusted)
    tests = tuple(Step(part.id, "test", part.source) for part in master.having(Role.TEST))
    result = score.score(master, tests, {test.id: session.run(test) for test in tests}, notes)

    if root := progress.remember(own_copy, result):
        # The index reads every notebook, which the learner need not wait for.
        threading.Thread(target=index.refresh, args=[root]).start()
    if not alone:
        passed = len(result.verdicts) - len(result.failures)
        closing = [
            f"{passed} of {len(result.verdicts)} visible tests pass. "
            "The hidden tests run on submission, so save before you submit."
        ]
    elif result.perfect:
        closing = [f"{report.headline(result)}. Every test passes, the hidden ones too."]
    else:
        closing = [f"{report.headline(result)}, hidden tests included."]
    if master.having(Role.TASK):
        closing.append("The written answer is not checked here: a person reads it.")
    return [*report.details(result), "", *closing]


def _asked_for(master: Master) -> frozenset[str]:
    return frozenset().union(*(part.asks_for for part in master.having(Role.ANSWER)))
