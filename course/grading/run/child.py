"""The process in which one job runs. It reports each step as it ends, one line of JSON each."""

import contextlib
import json
import os
import pickle
import sys
import threading
import types
from pathlib import Path
from typing import BinaryIO, NoReturn

from course.grading.job import Job
from course.grading.run import bytecode
from course.grading.run.guard import Guard, Provided
from course.grading.run.session import Session, seed_everything
from course.kit import show
lazy from course.grading.run import confine


def serve(orders: BinaryIO, reports: BinaryIO, guard: Guard) -> NoReturn:
    try:
        _run(orders, reports, guard)
    finally:
        os._exit(0)


def _run(orders: BinaryIO, reports: BinaryIO, guard: Guard) -> None:
    job: Job
    token, job, precompiled = pickle.load(orders)
    # Held here, so that replacing them in their modules changes nothing.
    encode, getpid, replaced = json.JSONEncoder().encode, os.getpid, guard.replaced
    pid, scratch = getpid(), os.getcwd()

    def report(**fields: object) -> None:
        reports.write(f"\n{token}{encode(fields)}\n".encode())
        reports.flush()

    for name, content in job.files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    # Last, so that a file called numpy.py stands in for nothing.
    sys.path.append(scratch)
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    show.headless.sweep_sliders = job.sweep_sliders
    session = Session(vars(main), job.answer_names, job.limits)
    session.precompiled = bytecode.unpacked(precompiled)
    session.stand_in_for_jupyter()
    run = session.run
    seed_everything()
    if job.confinement:
        confine.child(job.limits)
    report()
    provided = Provided({}, ())
    for step in job.steps:
        outcome = run(step)
        if getpid() != pid:
            return  # a fork made by the cell, which must not carry on as a second runner
        if step.kind in ("learner", "test"):
            outcome.replaced = replaced(session.shell)
            provided.restore()
        if step.kind == "learner":
            outcome.replaced = outcome.replaced or provided.replaced()
        else:
            provided = Provided(session.trusted, job.answer_names)
        left = _left_behind(scratch)
        report(outcome=vars(outcome), left=left)
        if left:
            orders.read(1)  # the supervisor measures it first, so that this step takes the blame


def _left_behind(scratch: str) -> str:
    """What the supervisor has to measure: "tasks" (threads or processes), "files" or nothing."""
    if threading.active_count() > 1:
        return "tasks"
    if hasattr(os, "waitid"):
        with contextlib.suppress(OSError):
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            return "tasks"
    with contextlib.suppress(OSError):
        if os.listdir(scratch):
            return "files"
    return ""


def main() -> NoReturn:
    """Serve one job over standard input and output, where there is no fork."""
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    serve(orders, reports, Guard())
