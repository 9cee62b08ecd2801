"""Running jobs on Dask workers, which need the course installed and no shared disk."""

import atexit
import functools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Self

lazy from distributed import Client, KilledWorker

from course.errors import CourseError
from course.grading import digests
from course.grading.job import Job, Outcomes
from course.grading.run.pool import Launchers, as_they_finish

_JOBS_AHEAD_A_THREAD = 8


class Cluster:
    """Has the interface of `Pool`. Dask itself reruns the jobs of a worker that dies."""

    def __init__(self, address: str, on_wait: Callable[[str], None]) -> None:
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except ImportError:
            raise CourseError("--scheduler needs Dask. Install the `cluster` extra.") from None
        except OSError, ValueError:
            raise CourseError(f"No Dask scheduler answers at {address}.") from None
        if not self._client.nthreads():
            on_wait("The scheduler has no workers. Waiting for one.")
            self._client.wait_for_workers(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def run_all[T](self, jobs: Iterable[tuple[T, Job]]) -> Iterator[tuple[T, Outcomes]]:
        executor = self._client.get_executor(pure=False)
        submit = functools.partial(executor.submit, _run_on_worker, digests.of_grader())
        ahead = _JOBS_AHEAD_A_THREAD * max(1, sum(self._client.nthreads().values()))
        try:
            yield from as_they_finish(jobs, submit, ahead)
        except CancelledError, KilledWorker:
            raise CourseError("The cluster dropped a job. Run again to grade the rest.") from None


def _run_on_worker(grader: str, job: Job) -> Outcomes:
    if grader != digests.of_grader():
        raise CourseError(
            "A Dask worker has another version of the course. Install this one there."
        )
    return _launchers().run(job)


@functools.cache
def _launchers() -> Launchers:
    launchers = Launchers()
    atexit.register(launchers.close)
    return launchers
