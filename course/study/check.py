"""Checking a learner's saved notebooks against the visible and hidden tests."""

from collections.abc import Iterator
from pathlib import Path

from course import catalog
from course.errors import CourseError
from course.grading import identify, notebook, pipeline, score
from course.grading.answers import Work, read_work
from course.grading.job import Limits, Outcome
from course.grading.master import Master, Role
from course.grading.notebook import Notebook
from course.grading.run.pool import Pool
from course.grading.score import Result
from course.study import copies, index, progress, syllabus, workspace


def find(typed: list[str]) -> list[Path]:
    """The files that the arguments mean: paths, or names in the nearest workspace."""
    paths: list[Path] = []
    for word in typed or [str(workspace.nearest())]:
        path = Path(word)
        if path.is_dir():
            inside = sorted(path.glob("[!.]*.ipynb")) + catalog.notebooks(path)
            if not inside:
                raise CourseError(f"There is no notebook in {path}.")
            # A learner's own scratch notebooks are no error when a whole folder is checked.
            paths += [found for found in inside if _master_named_like(found)] or inside
        elif path.exists():
            paths.append(path)
        elif path.suffix:
            raise CourseError(f"{path} does not exist. `course start` restores a missing notebook.")
        else:
            paths += catalog.matching(workspace.nearest(), word)
    return list(dict.fromkeys(paths))


def check(paths: list[Path], limits: Limits) -> Iterator[Result]:
    """One result for each path, as each is ready. Scores in a workspace are remembered."""
    attempts: list[tuple[Path, pipeline.Attempt]] = []
    changed = set()
    for path in paths:
        try:
            submitted = notebook.read(path)
            master = _master_of(path, submitted)
        except CourseError as error:
            if not (named := _master_named_like(path)):
                raise
            yield score.ungraded(named, "held", [str(error)])
            continue
        work = read_work(master, submitted)
        work.notes += copies.notes_on(path, catalog.name_of(master.path))
        # Named alone it is run, so that each test can say what it is waiting for.
        if work.untouched and len(paths) > 1:
            unwritten = Outcome("NotImplementedError", mistake="unwritten")
            outcomes = {test.id: unwritten for test in master.having(Role.TEST)}
            yield (result := pipeline.prepare(master, work).result(outcomes))
            changed.add(progress.remember(path, result))
        else:
            attempts.append((path, _attempt(master, path, work, limits)))

    with Pool() as pool:
        for (path, attempt), outcomes in pool.run_all((pair, pair[1].job) for pair in attempts):
            yield (result := attempt.result(outcomes))
            changed.add(progress.remember(path, result))
    for root in filter(None, changed):
        index.refresh(root)


def one(master: Master, path: Path, work: Work, limits: Limits) -> Result:
    attempt = _attempt(master, path, work, limits)
    with Pool(1) as pool:
        return attempt.result(pool.run(attempt.job))


def _attempt(master: Master, path: Path, work: Work, limits: Limits) -> pipeline.Attempt:
    files, _ = pipeline.side_files(path.resolve().parent)
    return pipeline.prepare(master, work, files=files, limits=limits)


def _master_named_like(path: Path) -> Master | None:
    name = path.name.lower()
    return identify.by_name(
        path, [Master(known) for known in syllabus.master_paths() if known.stem in name]
    )


def _master_of(path: Path, submitted: Notebook) -> Master:
    named = _master_named_like(path)
    master = identify.by_content(submitted, [named] if named else []) or identify.by_content(
        submitted, [Master(known) for known in syllabus.master_paths()]
    )
    if master is None:
        raise CourseError(f"{path} is not one of this course's notebooks.")
    return master
