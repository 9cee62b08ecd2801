"""Grading a module for a class: what changed is run, confined, and saved a student at a time."""

import fnmatch
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course.classroom import marks
from course.classroom.marks import Marks, Update
from course.classroom.running import Runner
from course.classroom.standing import ModuleBook, Standing
from course.classroom.submissions import Choice, Submission
from course.files import write_or_remove
from course.grading import digests, notebook, pipeline, rebuild, score
from course.grading.answers import Work
from course.grading.job import Job, Outcomes
from course.grading.master import Master, Role


@dataclass
class _Student:
    """One student's module, on its way through the run."""

    name: str
    submission: Submission
    updates: dict[str, Update] = field(default_factory=dict)
    pages: dict[str, bytes | None] = field(default_factory=dict)
    # The last automatic score of each notebook that is being run again on the same work.
    earlier: dict[str, float | None] = field(default_factory=dict)
    running: int = 0


class Grading:
    """Iterate over it to grade. It gives each notebook of each student once it is saved."""

    def __init__(
        self,
        module: ModuleBook,
        students: list[str],
        runner: Runner,
        *,
        notebooks: str = "*",
        force: bool = False,
    ) -> None:
        self._module, self._students, self._runner, self._force = module, students, runner, force
        self._masters = [m for m in module.masters if fnmatch.fnmatchcase(m.name, notebooks)]
        self._added_later = {sheet.master: sheet.added_later for sheet in module.outline.sheets}
        self._saved: list[Standing] = []

    def __iter__(self) -> Iterator[Standing]:
        for (student, attempt), outcomes in self._runner.run_all(self._jobs()):
            self._take_in(student, attempt, outcomes)
            yield from self._saved
            self._saved.clear()
        yield from self._saved

    def _jobs(self) -> Iterator[tuple[tuple[_Student, pipeline.Attempt], Job]]:
        for name in self._students:
            student = _Student(name, self._module.submission(name))
            attempts = self._plan(student) if student.submission.exists else []
            student.running = len(attempts)
            if not attempts:
                self._save(student)
            yield from (((student, attempt), attempt.job) for attempt in attempts)

    def _plan(self, student: _Student) -> list[pipeline.Attempt]:
        """Settle what needs no run, and return what does."""
        module, submission = self._module, student.submission
        with module.book.transaction() as session:
            row = marks.submission_of(session, module.outline, student.name)
            before = marks.load(session, module.outline, row and row.id)
        choices: dict[str, Choice] = {}
        attempts = []
        for master in self._masters:
            old = self._reusable(student, master, last := before.get(master.name))
            now = {"master": module.digests[master.name], "rules": self._runner.digest}
            now["files"] = submission.digest
            if now.items() <= old.items():
                continue
            choices = choices or submission.choices(module.masters)
            choice = choices[master.name]
            now |= _digests_of(submission, choice)
            student.updates[master.name] = update = Update(old | now)
            if all(old.get(key) == now[key] for key in ("master", "rules", "work", "notes")):
                continue
            if last and last.result and last.digests.get("work") == now["work"]:
                student.earlier[master.name] = last.result.score
            if choice.entry and (work := choice.entry.work):
                update.unseen = choice.entry.lacks(master, self._added_later[master])
                work.notes[:0] = choice.notes + _on_unseen(update.unseen)
                # A marker needs the charts that a written answer speaks of.
                draw = any(work.answers.get(part.id) for part in master.having(Role.WRITTEN))
                update.work = work
                attempt = self._runner.attempt(master, submission, choice.entry, draw=draw)
                attempts.append(attempt.for_marking())
            elif choice.problem:
                update.result = score.ungraded(master, "held", [choice.problem, *choice.notes])
                student.pages[master.name] = _held_page(master, choice.problem)
            else:
                update.result = score.ungraded(master, "missing", choice.notes)
                student.pages[master.name] = None
        submission.files.clear()
        return attempts

    def _reusable(self, student: _Student, master: Master, old: Marks | None) -> dict[str, str]:
        """The digests of the last run, if what it saved is all still there."""
        # Work that was held may have failed for a reason on this machine, since mended.
        if self._force or old is None or old.result is None or old.result.status == "held":
            return {}
        page = self._pages_of(student) / f"{master.name}.ipynb"
        found = digests.of([page.read_bytes()] if page.exists() else [])
        return old.digests if old.digests.get("page") == found else {}

    def _take_in(self, student: _Student, attempt: pipeline.Attempt, outcomes: Outcomes) -> None:
        student.updates[attempt.master.name].result = attempt.result(outcomes)
        student.pages[attempt.master.name] = notebook.serialise(attempt.notebook(outcomes))
        student.running -= 1
        if not student.running:
            self._save(student)

    def _save(self, student: _Student) -> None:
        """Pages first: if the run dies before the commit, their digests send them round again."""
        module, submission = self._module, student.submission
        if submission.exists:
            self._write_pages(student)
        with module.book.transaction() as session:
            if submission.exists:
                marks.save(
                    session, module.outline, student.name, submission.timestamp, student.updates
                )
            found = module.standings(session, student.name, submission)
        for standing in found:
            standing.fresh = standing.master.name in student.pages
            standing.earlier_score = student.earlier.get(standing.master.name)
        self._saved += (standing for standing in found if standing.master in self._masters)

    def _write_pages(self, student: _Student) -> None:
        folder = self._pages_of(student)
        # nbgrader would copy a killed run's leftovers, hidden tests and all, into the feedback.
        for leftover in folder.glob(".*.partial"):
            leftover.unlink()
        for name, content in student.pages.items():
            student.updates[name].digests["page"] = digests.of([content] if content else [])
            write_or_remove(folder / f"{name}.ipynb", content)
        student.submission.copy_receipts(folder)

    def _pages_of(self, student: _Student) -> Path:
        return self._module.book.folder.autograded / student.name / self._module.module


def _digests_of(submission: Submission, choice: Choice) -> dict[str, str]:
    work, notes = [choice.problem], list(choice.notes)
    if choice.entry and choice.entry.work:
        beside = submission.side_files[choice.entry.path.parent][0]
        work += [choice.entry.typed, digests.of_files(beside)]
        notes += [choice.entry.digest, *choice.entry.work.notes]
    return {"work": digests.of(work), "notes": digests.of(notes)}


def _on_unseen(cells: list[str]) -> list[str]:
    note = f"This version lacks {', '.join(cells)}, added later. Those points are left to a marker."
    return [note] if cells else []


def _held_page(master: Master, reason: str) -> bytes:
    """A blank copy under the reason, so that a person can enter marks in Formgrader."""
    notice = rebuild.Placed("held", f"Held, not graded. {reason}", False, True)
    return notebook.serialise(
        rebuild.as_notebook(master, [notice, *rebuild.arrange(master, Work())], {})
    )
