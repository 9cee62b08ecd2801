"""Checking a learner's saved notebooks against the visible and hidden tests."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from course import catalog
from course.errors import CourseError
from course.grading import identify, notebook, pipeline, score, side_files
from course.grading.answers import Work, read_work
from course.grading.job import Job, Limits
from course.grading.master import Master, Role
from course.grading.notebook import Notebook
from course.grading.run.pool import Pool
from course.grading.score import Result, Verdict
from course.study import copies, index, progress, syllabus, workspace

_Checked = tuple[Path, pipeline.Attempt]


def find(typed: list[str]) -> list[Path]:
    """The files that the arguments mean: paths, or names in the nearest workspace."""
    paths: list[Path] = []
    known = syllabus.master_paths()
    for word in typed or [str(workspace.nearest())]:
        path = Path(word)
        if path.is_dir():
            inside = sorted(path.glob("[!.]*.ipynb")) + catalog.notebooks(path)
            if not inside:
                raise CourseError(f"There is no notebook in {path}.")
            # A learner's own scratch notebooks are no error when a whole folder is checked.
            paths += [found for found in inside if _named_in(found, known)] or inside
        elif path.exists():
            paths.append(path)
        elif path.suffix:
            raise CourseError(f"{path} does not exist. `course start` restores a missing notebook.")
        else:
            paths += catalog.matching(workspace.nearest(), word)
    return list(dict.fromkeys(paths))


def check(paths: list[Path], limits: Limits) -> Iterator[Result]:
    """One result for each path, as each is ready. Scores in a workspace are remembered."""
    attempts: list[_Checked] = []
    changed, known = set(), syllabus.master_paths()
    for path in paths:
        named = identify.by_name(path, list(map(Master, _named_in(path, known))))
        try:
            submitted = notebook.read(path)
            master = _master_of(path, submitted, named, known)
        except CourseError as error:
            if not named:
                raise
            yield score.ungraded(named, "held", [str(error)])
            continue
        work = read_work(master, submitted)
        work.notes += copies.notes_on(path, catalog.name_of(master.path))
        # Named alone it is run, so that each test can say what it is waiting for.
        if work.untouched and len(paths) > 1:
            yield (result := _not_started(master, work))
            changed.add(progress.remember(path, result))
        else:
            attempts.append((path, _attempt(master, path, work, limits)))

    with Pool() as pool:
        for (path, attempt), outcomes in pool.run_all(_sharing_imports(attempts)):
            yield (result := attempt.result(outcomes))
            changed.add(progress.remember(path, result))
    for root in filter(None, changed):
        index.refresh(root)


def one(master: Master, path: Path, work: Work, limits: Limits) -> Result:
    attempt = _attempt(master, path, work, limits)
    with Pool(1) as pool:
        return attempt.result(pool.run(attempt.job))


def _not_started(master: Master, work: Work) -> Result:
    verdicts = [
        Verdict(test.id, test.behaviour, test.points, False, mistake="unwritten")
        for test in master.having(Role.TEST)
    ]
    return Result(master.module, master.name, master.max_score, "graded", verdicts, work.notes)


def _attempt(master: Master, path: Path, work: Work, limits: Limits) -> pipeline.Attempt:
    files, _ = side_files.read(path.resolve().parent)
    return pipeline.prepare(master, work, files=files, limits=limits)


def _sharing_imports(attempts: list[_Checked]) -> Iterator[tuple[_Checked, Job]]:
    """Jobs that use the same libraries are made to share a warm process, which is slow to start."""
    groups: dict[frozenset[str], list[_Checked]] = defaultdict(list)
    for path, attempt in attempts:
        libraries = frozenset(name.partition(".")[0] for name in attempt.job.preload)
        groups[libraries - sys.stdlib_module_names - {"course", "numpy"}].append((path, attempt))
    for group in groups.values():
        preload = frozenset().union(*(attempt.job.preload for _, attempt in group))
        yield from ((pair, replace(pair[1].job, preload=preload)) for pair in group)


def _named_in(path: Path, known: list[Path]) -> list[Path]:
    return [source for source in known if source.stem in path.name.lower()]


def _master_of(path: Path, submitted: Notebook, named: Master | None, known: list[Path]) -> Master:
    master = identify.by_content(submitted, [named] if named else []) or identify.by_content(
        submitted, list(map(Master, known))
    )
    if master is None:
        raise CourseError(f"{path} is not one of this course's notebooks.")
    return master
