"""Every notebook passes the author's gates, and runs whole under a class's confinement."""

import pytest
from support import linux_only

from course import catalog
from course.authoring import answers, project, verify
from course.grading import identify, notebook, pipeline
from course.grading.answers import read_work
from course.grading.job import Confinement, Job, Step
from course.grading.master import Master, Role
from course.grading.run.pool import Pool
from course.study import outline, syllabus

LESSONS = project.lessons(catalog.SHIPPED, [])
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as running:
        yield running


@each_lesson
def test_gates(lesson, pool):
    assert verify.examine(lesson, pool).problems == []


@linux_only
@each_lesson
def test_the_solution_runs_confined(lesson, pool):
    master = Master(lesson.source)
    work = answers.Variant("solution").work(master)
    attempt = pipeline.prepare(master, work, draw=True, confinement=Confinement())
    outcomes = pool.run(attempt.job)
    assert {step: seen.message for step, seen in outcomes.items() if seen.error} == {}
    assert attempt.result(outcomes).perfect


def test_the_release_has_nothing_but_the_sources_notebooks():
    def files(folder):
        return sorted(path.relative_to(folder) for path in folder.glob("*/[!.]*"))

    assert files(catalog.RELEASE) == files(catalog.SOURCE)
    assert {path.suffix for path in files(catalog.SOURCE)} == {".ipynb"}


def test_the_index_and_the_drill_know_every_lesson():
    earlier = set()
    for lesson in syllabus.lessons().values():
        assert lesson.module in outline.MODULES
        assert set(lesson.prerequisites) <= earlier, lesson.name
        assert len(lesson.cards) == len(
            Master(catalog.SOURCE / f"{lesson.name}.ipynb").tagged("card")
        )
        earlier.add(lesson.name)


def last_cell_says(master, pool, files):
    """After a solved notebook has run in one namespace, as it does in a kernel."""
    cells = [part.source for part in master.having(Role.GIVEN, Role.ANSWER, Role.DISPLAY)]
    as_a_learner = "import os; os.environ.update(NBGRADER_EXECUTION='', PYTEST_CURRENT_TEST='')\n"
    cells.append(as_a_learner + master.parts[-1].source)
    steps = tuple(Step(str(n), "learner", source) for n, source in enumerate(cells))
    job = Job(steps, frozenset(), master.imports | pipeline.DRAWING, files)
    last = pool.run(job)[steps[-1].id]
    return last.printed + last.message


@each_lesson
def test_the_last_cell_passes_the_solution(lesson, pool):
    in_a_workspace = {".course/workspace.json": b'{"format": 1}'}
    assert "the hidden ones too" in last_cell_says(Master(lesson.source), pool, in_a_workspace)


def test_in_a_class_the_last_cell_leaves_hidden_tests_for_submission(pool):
    assert "hidden tests run on submission" in last_cell_says(Master(LESSONS[0].source), pool, {})


@each_lesson
def test_the_grader_knows_the_release_as_untouched(lesson):
    work = read_work(Master(lesson.source), notebook.read(lesson.release))
    assert work.untouched and not work.notes
    siblings = [Master(path) for path in lesson.source.parent.glob("*.ipynb")]
    assert identify.by_content(notebook.read(lesson.release), siblings).path == lesson.source


@each_lesson
def test_the_title_links_to_what_a_lesson_builds_on(lesson):
    title = Master(lesson.source).parts[0].source
    for name in syllabus.lessons()[lesson.name].prerequisites:
        assert f"{name.split('/')[1]}.ipynb" in title
