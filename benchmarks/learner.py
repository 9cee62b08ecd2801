"""A learner's checks, in the terminal and inside a notebook, beside `nbgrader validate`."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from jupyter_client.manager import start_new_kernel

from benchmarks.timing import timed
from course import catalog
from course.grading import notebook
from course.grading.master import Master, Role

REPEATS = 3


def checks(scratch: Path) -> Iterator[str]:
    made = timed(scratch, "course", "start", "--no-lab")
    yield f"course start, making a workspace: {made.seconds:.2f} s"
    for source in catalog.notebooks(catalog.SOURCE):
        _solve(scratch / "workspace" / f"{catalog.name_of(source)}.ipynb", Master(source))
    # The first notebook of some modules, and the heaviest kinds: a design and a framework.
    for typed in ("01-latency/01", "05-retrieval/01", "03-inference/10", "07-agents/08"):
        path = catalog.one_matching(scratch / "workspace", typed)
        stock = _median(path.parent, "nbgrader", "validate", path.name)
        ours, inside = _median(path.parent, "course", "check", path.name), _last_cell(path)
        yield (
            f"{catalog.name_of(path)}: validate {stock:.2f} s; course check {ours:.2f} s "
            f"({stock / ours:.1f}x); last cell, first run {1000 * inside:.0f} ms "
            f"({stock / inside:.0f}x)"
        )
    yield f"course check, every notebook solved: {_median(scratch, 'course', 'check'):.1f} s"
    for command in ("--help", "progress", "list", "start --no-lab", "solution fan-out"):
        yield f"course {command}: {1000 * _median(scratch, 'course', *command.split()):.0f} ms"


def _solve(path: Path, master: Master) -> None:
    solved = notebook.read(path)
    for cell in solved["cells"]:
        if (part := master.by_id[cell["id"]]).role is Role.ANSWER:
            cell["source"] = part.solved
    path.write_bytes(notebook.serialise(solved))


def _median(where: Path, *command: str) -> float:
    return statistics.median(timed(where, *command).seconds for _ in range(REPEATS))


def _last_cell(path: Path) -> float:
    manager, kernel = start_new_kernel(cwd=str(path.parent), stderr=subprocess.DEVNULL)
    try:
        for cell in notebook.read(path)["cells"]:
            if cell["cell_type"] == "code":
                started = time.perf_counter()
                kernel.execute_interactive(cell["source"], output_hook=lambda message: None)
        return time.perf_counter() - started
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
