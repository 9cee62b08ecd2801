"""Seeing one job through: when a cell kills or hangs the child, the rest runs without that cell."""

import base64
import contextlib
import dataclasses
import itertools
import json
import pickle
import secrets
from typing import Any

from course.errors import CourseError
from course.grading import code
from course.grading.job import ABANDONED, STOPPED, Job, Outcome, Outcomes, Step
from course.grading.run import bytecode, second_try
from course.grading.run.launch import Child, Launcher
from course.grading.run.watchdog import Watchdog

_MOST_REPORT_BYTES = 16 * 2**20
_TIMED_OUT = "too-slow"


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
            outcomes = _listen(job, child, watchdog)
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
        timeouts = sum(outcome.mistake == _TIMED_OUT for outcome in stopped.values())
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


def _listen(job: Job, child: Child, watchdog: Watchdog) -> Outcomes:
    """The outcomes of the steps, up to and including one that stopped the child."""
    # Lines without the token are ignored, so writing to every open file forges nothing.
    token = secrets.token_hex(16)
    _send(child, pickle.dumps((token, job, bytecode.packed(job.steps))))
    if _next_report(child, token) is None:
        raise CourseError(
            "Python could not start a process to run the notebook in. Check that the course is "
            "installed whole and that the temporary folder has room."
        )
    outcomes: Outcomes = {}
    for step in job.steps:
        watchdog.next_step()
        report = _next_report(child, token) or {}
        if left := report.get("left"):
            watchdog.inspect(tasks=left != "files")
            _send(child, b".")
        outcome = _outcome(report)
        if outcome is None or (watchdog.breach and left):
            mistake = _TIMED_OUT if watchdog.timed_out else "crash"
            cause = watchdog.breach or "ended the Python process"
            outcome = Outcome(STOPPED, f"The code {cause}", mistake)
        elif outcome.error.endswith("MemoryError"):
            # What it allocated may still be held, and would fail the innocent cells after it.
            message = f"The code went past the memory limit of {job.limits.memory_mb} MB"
            outcome = Outcome(STOPPED, message, "crash")
        outcomes[step.id] = outcome
        failed = step.kind == "test" and not outcome.finished
        if outcome.error == STOPPED or outcome.replaced or (failed and job.stop_at_first_failure):
            break
    return outcomes


def _send(child: Child, message: bytes) -> None:
    with contextlib.suppress(OSError):
        view = memoryview(message)
        while view:
            view = view[child.orders.write(view) :]
        child.orders.flush()


def _next_report(child: Child, token: str) -> dict[str, Any] | None:
    with contextlib.suppress(OSError, ValueError, TypeError, RecursionError):
        while line := child.reports.readline(_MOST_REPORT_BYTES):
            if line.startswith(token.encode()):
                return dict(json.loads(line[len(token) :]))
    return None


def _outcome(report: dict[str, Any]) -> Outcome | None:
    """The reported outcome. It comes from a process that ran a stranger's code, so is checked."""
    try:
        fields = dict(report["outcome"])
        pictures = [(str(png), str(summary)) for png, summary in fields.pop("pictures")]
        for png, _ in pictures:
            base64.b64decode(png, validate=True)
        texts = {name: str(text).encode(errors="replace").decode() for name, text in fields.items()}
        return Outcome(pictures=pictures, **texts)
    except (KeyError, TypeError, ValueError):
        return None
