"""Testing again at the notebook's end, as its last cell does, since people run cells in any order.

A helper may stand below its first use, and a mended answer below the tests that it first failed.
"""

import itertools

from course.grading import code
from course.grading.job import Job, Outcomes, Step


def steps(job: Job, outcomes: Outcomes) -> list[Step]:
    """What to run after every other scored step. For most notebooks it is nothing."""
    scored = [step for step in job.steps if step.kind != "display"]
    lacking = [step for step in scored if outcomes[step.id].undefined]
    if not any(_is_set_below(outcomes[step.id].undefined, step, job) for step in lacking):
        lacking = []
    doubted = {s for s in scored if s.id in job.rewritten and not outcomes[s.id].finished}
    doubted.update(lacking)
    tests = [test for group in _groups(job) if doubted.intersection(group) for test in group]
    # The learner's later cells follow one that runs again, so the last definition still stands.
    rest = itertools.dropwhile(lambda s: s not in lacking, (s for s in scored if s.kind != "test"))
    return [s for s in rest if s.kind == "learner" or s in lacking] + tests if tests else []


def merged(job: Job, first: Outcomes, second: Outcomes) -> Outcomes:
    """An answer's tests all count from its better try, or two faulty versions could add up."""
    outcomes = first | second
    for group in _groups(job):
        if _passes(first, group) > _passes(outcomes, group):
            outcomes |= {test.id: first[test.id] for test in group}
    return outcomes


def _passes(outcomes: Outcomes, tests: list[Step]) -> int:
    return sum(outcomes[test.id].finished for test in tests)


def _groups(job: Job) -> list[list[Step]]:
    """The tests that have no cell of the learner's between them."""
    stretches = itertools.groupby(job.steps, lambda step: step.kind == "learner")
    return [[step for step in stretch if step.kind == "test"] for _, stretch in stretches]


def _is_set_below(name: str, step: Step, job: Job) -> bool:
    # Provided code must never stand in for an answer.
    setters = ("learner",) if name in job.answer_names else ("learner", "given")
    below = job.steps[job.steps.index(step) + 1 :]
    return any({name, "*"} & code.bound(each.source) for each in below if each.kind in setters)
