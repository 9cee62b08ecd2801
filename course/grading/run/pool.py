"""Running jobs side by side on this machine."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Self

from course.grading.job import Confinement, Job, Outcomes
from course.grading.run.launch import Launcher
from course.grading.run.supervisor import supervise

MOST_WARM_PROCESSES_A_THREAD = 4


class Launchers:
    """Warm processes, kept for each thread and each set of imports that it has met lately."""

    def __init__(self) -> None:
        self._kept: dict[int, dict[tuple[frozenset[str], Confinement | None], Launcher]] = {}

    def run(self, job: Job) -> Outcomes:
        kept = self._kept.setdefault(threading.get_ident(), {})
        key = (job.preload, job.confinement)
        kept[key] = launcher = kept.pop(key, None) or Launcher(*key)
        if len(kept) > MOST_WARM_PROCESSES_A_THREAD:
            kept.pop(next(iter(kept))).close()
        try:
            return supervise(job, launcher)
        except ConnectionError:
            # The warm process was killed from outside, which is no fault of the job's.
            return supervise(job, launcher)

    def close(self) -> None:
        for launcher in self.all():
            launcher.close()

    def all(self) -> list[Launcher]:
        return [launcher for kept in list(self._kept.values()) for launcher in list(kept.values())]


class Pool:
    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or usable_cores()
        self._launchers = Launchers()
        self._threads = ThreadPoolExecutor(self.workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for launcher in self._launchers.all():
            launcher.interrupt()
        self._threads.shutdown()
        self._launchers.close()

    def run(self, job: Job) -> Outcomes:
        return self._submit(job).result()

    def run_all[T](self, jobs: Iterable[tuple[T, Job]]) -> Iterator[tuple[T, Outcomes]]:
        return as_they_finish(jobs, self._submit, 4 * self.workers)

    def _submit(self, job: Job) -> Future[Outcomes]:
        return self._threads.submit(self._launchers.run, job)


def as_they_finish[T](
    jobs: Iterable[tuple[T, Job]], submit: Callable[[Job], Future[Any]], ahead: int
) -> Iterator[tuple[T, Outcomes]]:
    """Each job's tag with its outcomes. Only `ahead` jobs exist at once, in any class."""
    running: dict[Future[Any], T] = {}

    def collect(until: int) -> Iterator[tuple[T, Outcomes]]:
        while len(running) > until:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    for tag, job in jobs:
        running[submit(job)] = tag
        yield from collect(ahead - 1)
    yield from collect(0)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
