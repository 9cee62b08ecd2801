"""Holding a running child to the limits that the kernel cannot total across its processes."""

import contextlib
import os
import threading
import time
from pathlib import Path
from typing import Any

lazy import psutil

from course.grading.job import Limits
from course.grading.run.launch import Child

TICK_SECONDS = 0.1
# A longer gap means that the grader itself was suspended, which is not the cell's time.
_LONGEST_TICK_SECONDS = 1.0
# However busy the machine is, a step ends within this many times its limit.
_MOST_STRETCH = 20


class Watchdog:
    """Kills the child when it passes a limit, and keeps the reason in `breach`."""

    def __init__(self, child: Child, limits: Limits) -> None:
        self.breach = ""
        self.timed_out = False
        self._child, self._limits = child, limits
        self._step = 0
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Watchdog:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def next_step(self) -> None:
        self._step += 1

    def inspect(self, *, tasks: bool) -> None:
        """Measure the files now, and on request the processes, which are slow to list."""
        self._stop_if(self._excess(_family(self._child.pid) if tasks else []))

    def _watch(self) -> None:
        step, used, waited, worked, then = -1, 0.0, 0.0, 0.0, time.monotonic()
        while not self._done.wait(TICK_SECONDS) and not self.breach:
            family = _family(self._child.pid)
            self._stop_if(self._excess(family))
            now, total = time.monotonic(), sum(sum(member["cpu_times"][:4]) for member in family)
            if step != self._step:
                step, used, waited = self._step, 0.0, 0.0
            else:
                # A process that is ready to run is charged only for the CPU time it was given,
                # so that a busy machine or another student's job costs nobody a mark.
                working = total > worked or any(m["status"] == "running" for m in family)
                elapsed = min(now - then, _LONGEST_TICK_SECONDS)
                used += max(0.0, total - worked) if working else elapsed
                waited += elapsed
            worked, then = total, now
            # Step 0 is the child's own start, which no learner's code can slow.
            allowed = self._limits.seconds if step else max(self._limits.seconds, 60)
            if used > allowed or waited > _MOST_STRETCH * allowed:
                self.timed_out = True
                self._stop_if(f"ran past the time limit of {allowed:g} s")

    def _stop_if(self, breach: str) -> None:
        if breach and not self.breach:
            self.breach = breach
            self._child.kill()

    def _excess(self, family: list[dict[str, Any]]) -> str:
        limits = self._limits
        if len(family) > limits.processes:
            return f"went past the limit of {limits.processes} processes"
        if sum(member["num_threads"] for member in family) > limits.threads:
            return f"went past the limit of {limits.threads} threads"
        if sum(member["memory_info"].rss for member in family) > limits.memory_mb << 20:
            return f"went past the memory limit of {limits.memory_mb} MB"
        if _overfull(self._child.scratch, limits):
            return f"went past the disk limit of {limits.disk_mb} MB or {limits.files} files"
        return ""


def _family(pid: int) -> list[dict[str, Any]]:
    members = []
    with contextlib.suppress(psutil.Error):
        child = psutil.Process(pid)
        for process in (child, *child.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                facts = process.as_dict(["cpu_times", "status", "num_threads", "memory_info"])
                if None not in facts.values():
                    members.append(facts)
    return members


def _overfull(scratch: Path, limits: Limits) -> bool:
    files = size = 0
    pending = [str(scratch)]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files, size = files + 1, size + entry.stat(follow_symlinks=False).st_size
                    if files > limits.files or size >= limits.disk_mb << 20:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True  # a folder made so that it cannot be measured
    return False
