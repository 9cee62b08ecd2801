"""The four steps in order, for every caller."""

import re
from dataclasses import dataclass, replace
from typing import Any

from course.grading import rebuild, score
from course.grading.answers import Work
from course.grading.job import Job, Outcomes
from course.grading.master import Master, Part
from course.grading.notebook import Notebook
from course.grading.score import Result

DRAWING = frozenset({"matplotlib.pyplot", "course.kit.chart_text"})
# Slow imports that learners often add. A job that needs them forks from a process that has them.
_EXTRAS = {
    re.compile(r"matplotlib|charts\.draw"): DRAWING,
    re.compile(r"\bpandas\b"): frozenset({"pandas"}),
    re.compile(r"\bscipy\b"): frozenset({"scipy.stats"}),
    re.compile(r"^\s*[%!]|IPython|get_ipython", re.MULTILINE): frozenset({"IPython"}),
}


@dataclass
class Attempt:
    """One learner's work on one notebook, ready to run."""

    master: Master
    cells: list[rebuild.Placed]
    notes: list[str]
    job: Job

    def result(self, outcomes: Outcomes) -> Result:
        return score.score(self.master, self.job.steps, outcomes, self.notes)

    def without(self, parts: list[Part]) -> Attempt:
        """The same, with these cells of the master shown but not run."""
        left_out = {part.id for part in parts}
        steps = tuple(step for step in self.job.steps if step.id not in left_out)
        return replace(self, job=replace(self.job, steps=steps))

    def for_marking(self) -> Attempt:
        """A marker cannot move a slider, and the learner's guess is never collected."""
        return self.without(self.master.tagged("explore") + self.master.tagged("predict"))

    def notebook(self, outcomes: Outcomes) -> Notebook:
        return rebuild.as_notebook(self.master, self.cells, outcomes)


def prepare(
    master: Master,
    work: Work,
    *,
    draw: bool = False,
    preload: frozenset[str] = frozenset(),
    **options: Any,
) -> Attempt:
    """Rebuild `work` on its master. `options` are further fields of the `Job`."""
    cells = rebuild.arrange(master, work)
    steps = rebuild.steps(master, cells, draw=draw)
    own_code = "\n".join(step.source for step in steps if step.kind == "learner")
    preload = preload.union(
        master.imports,
        DRAWING if draw else (),
        *(modules for sign, modules in _EXTRAS.items() if sign.search(own_code)),
    )
    job = Job(steps, master.answer_names, preload, rewritten=frozenset(work.rewritten), **options)
    return Attempt(master, cells, work.notes, job)
