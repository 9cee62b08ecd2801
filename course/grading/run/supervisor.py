"""Seeing one job through: when a cell kills or hangs the child, the rest runs without that cell."""

import dataclasses
import itertools

from course.grading import code
from course.grading.job import ABANDONED, STOPPED, TOO_SLOW, Job, Outcome, Outcomes, Step
from course.grading.run import second_try
from course.grading.run.launch import Launcher
from course.grading.run.reports import listen
from course.grading.run.watchdog import Watchdog


def supervise(job: Job, launcher: Launcher) -> Outcomes:
    first, survivors = _see_through(job, launcher)
    if _is_settled(job, first) or not (again := second_try.steps(job, first)):
        return first
    charts = tuple(step for step in survivors if step.kind == "display")
    steps = (*(step for step in survivors if step not in charts), *again, *charts)
    second, _ = _see_through(dataclasses.replace(job, steps=steps), launcher)
    return first | second if _is_settled(job, second) else second_try.merged(job, first, second)


def _is_settled(job: Job, outcomes: Outcomes) -> bool:
    """Whether the run was cut short for a reason that no second try may undo."""
    return job.stop_at_first_failure or any(
        outcome.replaced or outcome.mistake == ABANDONED for outcome in outcomes.values()
    )


def _see_through(job: Job, launcher: Launcher) -> tuple[Outcomes, tuple[Step, ...]]:
    """The outcomes, and the steps as they stand once those that stop a child are cut down."""
    stopped: Outcomes = {}
    died_once: set[str] = set()
    while True:
        with launcher.child() as child, Watchdog(child, job.limits) as watchdog:
            outcomes = listen(job, child, watchdog)
        culprit = next(
            (s for s in job.steps if outcomes.get(s.id, Outcome()).error == STOPPED), None
        )
        if culprit is None:
            break
        if not watchdog.breach and culprit.id not in died_once:
            # The system kills processes too, when memory is short. A real crash happens twice.
            died_once.add(culprit.id)
            continue
        rest = "" if culprit.id in stopped else _definitions_in(culprit, job)
        stopped[culprit.id] = seen = outcomes[culprit.id]
        seen.message += (
            ", so only this cell's definitions ran." if rest else ", so this cell was left out."
        )
        if job.stop_at_first_failure:
            break
        timeouts = sum(outcome.mistake == TOO_SLOW for outcome in stopped.values())
        if len(stopped) > job.limits.restarts or timeouts > job.limits.timeouts:
            seen.mistake = ABANDONED
            break
        job = _cut_down(job, culprit, rest)
    # A cell's definitions may have replaced something, which its first outcome does not say.
    for name in stopped.keys() & outcomes.keys():
        stopped[name].replaced = outcomes[name].replaced
    return outcomes | stopped, job.steps


def _cut_down(job: Job, culprit: Step, rest: str) -> Job:
    """An emptied step goes altogether, since even that can stop a damaged child again."""
    steps = (
        dataclasses.replace(step, source=rest) if step == culprit else step
        for step in job.steps
        if rest or step != culprit
    )
    return dataclasses.replace(job, steps=tuple(steps))


def _definitions_in(step: Step, job: Job) -> str:
    """What the answers may need from a learner's cell, without the experiments beside it."""
    if step.kind != "learner":
        return ""
    cells = {each.id: code.statements(each.source) for each in job.steps if each.kind == "learner"}
    needed = code.needed(itertools.chain(*cells.values()), job.answer_names)
    rest = code.without(set(cells[step.id]) - needed, step.source)
    return rest if code.statements(rest) and rest != step.source else ""
