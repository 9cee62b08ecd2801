"""One page for each student and notebook: their work, its charts, its marks and what to mend."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course.classroom import marks, pages
from course.classroom.running import Runner
from course.classroom.standing import ModuleBook, Standing, Total
from course.classroom.submissions import Submission
from course.files import write_whole
from course.grading import digests, notebook, rebuild
from course.grading.job import STOPPED, Job, Outcome, Outcomes
from course.grading.master import Master, Part, Role, without_secrets
from course.grading.score import Verdict


@dataclass
class _Cell:
    id: str
    source: str
    is_code: bool
    by_learner: bool
    outcome: Outcome | None
    verdict: Verdict | None
    mark: str = ""
    comment: str = ""


@dataclass
class _Page:
    path: Path
    standing: Standing
    cells: list[rebuild.Placed]
    # Of whatever could change a chart without showing in the page's text.
    digest: str = ""

    @functools.cached_property
    def seal(self) -> bytes:
        """Ends a page that has its charts, so that the next run can tell if it is up to date."""
        return f"<!-- {digests.of([self.html({}), self.digest])} -->".encode()

    @property
    def is_drawn(self) -> bool:
        return self.path.exists() and self.path.read_bytes().endswith(self.seal)

    def html(self, outcomes: Outcomes) -> bytes:
        standing = self.standing
        cells = [_cell(standing, cell, outcomes.get(cell.id)) for cell in self.cells]
        return pages.render(
            "feedback.html", standing=standing, total=Total([standing]), cells=cells
        )


def write_all(
    module: ModuleBook, students: list[str], runner: Runner, charts: bool
) -> Iterator[Standing]:
    """Give each notebook once its page is up to date, or passed over because it is `ungraded`."""
    done: list[Standing] = []

    def jobs() -> Iterator[tuple[_Page, Job]]:
        for submission, total in module.everyone(students):
            done.extend(standing for standing in total.standings if standing.stale)
            for page, job in _pages(module, submission, total, runner):
                if not (job and charts):
                    write_whole(page.path, page.html({}))
                elif not page.is_drawn:
                    yield page, job
                    continue
                done.append(page.standing)

    for page, outcomes in runner.run_all(jobs()):
        # A cell that was stopped may finish next time, on a less busy machine.
        cut_short = any(outcome.error == STOPPED for outcome in outcomes.values())
        write_whole(page.path, page.html(outcomes) + (b"" if cut_short else page.seal))
        yield page.standing
        yield from done
        done.clear()
    yield from done


def _pages(
    module: ModuleBook, submission: Submission, total: Total, runner: Runner
) -> Iterator[tuple[_Page, Job | None]]:
    folder = module.book.folder.feedback / total.student / module.module
    submission.copy_receipts(folder)
    choices = submission.choices(module.masters)
    for standing in (standing for standing in total.standings if not standing.stale):
        master, path = standing.master, folder / f"{standing.master.name}.html"
        if (entry := choices[master.name].entry) is None:
            # Held or missing work has no cells to show, but may have been marked by a person.
            commented = (part for part in master.parts if _comment(standing, part.id))
            cells = [rebuild.Placed(part.id, "", False, False, part) for part in commented]
            yield _Page(path, standing, cells), None
            continue
        attempt = runner.attempt(master, submission, entry, draw=True)
        hidden = _not_shown(master)
        page = _Page(path, standing, [cell for cell in attempt.cells if cell.part not in hidden])
        page.digest = digests.of([runner.digest, module.digests[master.name], submission.digest])
        # With no test in the process, nothing that the code prints or draws can show one.
        yield page, attempt.without(master.having(Role.TEST)).job


@functools.lru_cache(maxsize=64)
def _not_shown(master: Master) -> frozenset[Part]:
    """The hints, and the closing check with the section that introduces it."""
    closing = [
        before
        for before, part in itertools.pairwise(master.parts)
        if part.role is Role.FINISH and before.source.startswith("## Check everything")
    ]
    return frozenset([*master.tagged("hint"), *master.having(Role.FINISH), *closing])


def _cell(standing: Standing, placed: rebuild.Placed, outcome: Outcome | None) -> _Cell:
    role = placed.part and placed.part.role
    source = placed.source if placed.by_learner else without_secrets(placed.source)
    if role in (Role.TEST, Role.DISPLAY):
        source = ""
    if role is Role.DISPLAY and placed.part and "predict" in notebook.tags(placed.part.cell):
        outcome = None  # the guess is never collected, so its reveal would say that there was none
    verdict = next((v for v in standing.result.verdicts if v.test == placed.id), None)
    cell = _Cell(placed.id, source, placed.is_code, placed.by_learner, outcome, verdict)
    grade = standing.marks and standing.marks.grades.get(placed.id)
    if standing.marks and grade and placed.part and (placed.part.points or marks.points_of(grade)):
        waiting = placed.id in standing.marks.unmarked
        earned = f"{marks.points_of(grade):g} of {placed.part.points:g}"
        cell.mark = "not marked yet" if waiting else earned
    cell.comment = _comment(standing, placed.id)
    return cell


def _comment(standing: Standing, cell: str) -> str:
    row = standing.marks and standing.marks.comments.get(cell)
    return str(row and row.manual_comment or "")
