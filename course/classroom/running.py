"""How a class's code is run: under which limits, how confined, and on which machines."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from course.classroom.standing import ModuleBook
from course.classroom.submissions import Entry, Submission
from course.grading import digests, pipeline, side_files
from course.grading.job import Confinement, Job, Limits, Outcomes
from course.grading.master import Master
from course.grading.run.cluster import Cluster
from course.grading.run.pool import Pool


@dataclass(frozen=True)
class Machines:
    unconfined: bool = False
    workers: int | None = None
    scheduler: str | None = None


class Runner:
    def __init__(self, module: ModuleBook, machines: Machines) -> None:
        self._folder, self._machines = module.book.folder, machines
        config = self._folder.config
        seconds = config.Execute.get("timeout", Limits.seconds)
        self._limits = Limits(
            seconds if seconds and seconds > 0 else float("inf"),
            config.ClassGrading.get("memory_mb", Limits.memory_mb),
        )
        unconfined = machines.unconfined or config.ClassGrading.get("unconfined") is True
        self._confinement = None if unconfined else Confinement((str(self._folder.root),))
        self._provided, _ = side_files.read(self._folder.source / module.module)
        # One warm process serves the whole module, so that each import is paid for once.
        self._preload = frozenset().union(*(master.imports for master in module.masters))
        # Everything besides the notebooks that could change a mark.
        self.digest = digests.of(
            [
                digests.of_grader(),
                repr((self._limits, unconfined)),
                digests.of_files(self._provided),
            ]
        )

    def attempt(
        self, master: Master, submission: Submission, entry: Entry, *, draw: bool
    ) -> pipeline.Attempt:
        assert entry.work
        return pipeline.prepare(
            master,
            entry.work,
            draw=draw,
            preload=self._preload,
            files=submission.side_files[entry.path.parent][0] | self._provided,
            limits=self._limits,
            confinement=self._confinement,
        )

    def run_all[T](self, jobs: Iterable[tuple[T, Job]]) -> Iterator[tuple[T, Outcomes]]:
        jobs = iter(jobs)
        if (first := next(jobs, None)) is None:
            return
        address = self._machines.scheduler
        with (
            Cluster(address, self._folder.on_wait)
            if address
            else Pool(self._machines.workers) as pool
        ):
            yield from pool.run_all(itertools.chain([first], jobs))
