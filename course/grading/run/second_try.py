"""People run cells in any order, so a helper or an import may stand below its first use."""

import itertools
from dataclasses import replace

from course.grading import code
from course.grading.job import Job, Outcomes, Step


def planned(job: Job, outcomes: Outcomes) -> Job | None:
    """The job with a second pass before its charts, if a name was used above its definition.

    The learner's cells all run again in order, so each test meets the same answer as before.
    """
    if len(outcomes) < len(job.steps):
        return None  # the run was cut short on purpose
    scored = [step for step in job.steps if step.kind != "display"]
    lacking = {step: name for step in scored if (name := outcomes[step.id].undefined)}
    if not any(_is_set_below(name, step, job) for step, name in lacking.items()):
        return None
    again: list[Step] = []
    for by_learner, stretch in itertools.groupby(scored, lambda step: step.kind == "learner"):
        steps = list(stretch)
        # All of an answer's tests, or two faulty versions of it could each pass a half.
        retest = any(step.kind == "test" and step in lacking for step in steps)
        again += (s for s in steps if by_learner or s in lacking or (retest and s.kind == "test"))
    while again and again[-1].kind != "test":
        again.pop()
    charts = [step for step in job.steps if step.kind == "display"]
    return replace(job, steps=(*scored, *again, *charts)) if again else None


def _is_set_below(name: str, step: Step, job: Job) -> bool:
    # Provided code must never stand in for an answer.
    setters = ("learner",) if name in job.answer_names else ("learner", "given")
    below = job.steps[job.steps.index(step) + 1 :]
    return any({name, "*"} & code.bound(each.source) for each in below if each.kind in setters)
