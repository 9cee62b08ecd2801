"""The grader's side of the talk with one child: it sends the job and hears of each step."""

import base64
import contextlib
import json
import pickle
import secrets
from typing import Any

from course.errors import CourseError
from course.grading.job import STOPPED, TOO_SLOW, Job, Outcome, Outcomes
from course.grading.run import bytecode
from course.grading.run.launch import Child
from course.grading.run.watchdog import Watchdog

_MOST_REPORT_BYTES = 16 * 2**20


def listen(job: Job, child: Child, watchdog: Watchdog) -> Outcomes:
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
            mistake = TOO_SLOW if watchdog.timed_out else "crash"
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
    except KeyError, TypeError, ValueError:
        return None
