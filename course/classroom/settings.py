"""What `nbgrader_config.py` sets, so that nbgrader's own commands are safe for this course."""

import os
import sys
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import NbGraderException
from traitlets.config import Config

from course.classroom.preprocessors import DropWithheld, HideSecrets
from course.errors import CourseError
lazy from course.classroom.folder import ClassFolder
lazy from course.classroom.grade import Grading
lazy from course.classroom.gradebook import open_gradebook
lazy from course.classroom.outline import sync
lazy from course.classroom.running import Machines, Runner
lazy from course.classroom.standing import open_module
lazy from course.classroom.summary import Summary


def configure(c: Config, root: Path) -> None:
    c.CourseDirectory.root = str(root)
    c.GenerateAssignment.preprocessors = [
        DropWithheld,
        *GenerateAssignment.preprocessors.default(),
    ]
    c.GenerateFeedback.preprocessors = [HideSecrets, *GenerateFeedback.preprocessors.default()]
    c.GenerateAssignment.pre_convert_hook = _admit_corrections
    c.ExchangeFactory.collect = "course.classroom.exchange.CollectWithoutLinks"
    _find_alembic()
    # nbgrader has no setting that replaces its whole grading loop.
    if Autograde.start is not _autograde:
        Autograde.stock_start, Autograde.start = Autograde.start, _autograde


def _find_alembic() -> None:
    """nbgrader runs `alembic` from PATH, which lacks it in an environment that is not activated."""
    scripts = str(Path(sys.executable).parent)
    if scripts not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])


def _admit_corrections(assignment: str, student: str, notebooks: list[str]) -> None:
    """Bring the gradebook in line first; nbgrader refuses a new cell once there are submissions."""
    module = Path(notebooks[0]).resolve().parent
    folder = ClassFolder(module.parents[1])
    if folder.has_gradebook():
        with open_gradebook(folder) as book, book.transaction() as session:
            sync(session, folder, module.name, folder.masters(module.name))


def _autograde(converter: Any) -> None:
    """`nbgrader autograde` and Formgrader's button, through the course's grader."""
    if "ClassGrading" not in converter.config:
        converter.stock_start()  # another course, served by the same Jupyter
        return
    wanted, summary = converter.coursedir, Summary()
    excluded = wanted.student_id_exclude.split(",")
    try:
        folder = ClassFolder(Path(wanted.root), converter.config, converter.log.warning)
        for module in folder.modules(wanted.assignment_id):
            with open_module(folder, module) as book:
                students = [s for s in book.students(wanted.student_id) if s not in excluded]
                if not converter.create_student and (unknown := set(students) - book.enrolled):
                    raise CourseError(f"{min(unknown)} is not on the roster. Import it first.")
                options = {"notebooks": wanted.notebook_id, "force": converter.force}
                for standing in Grading(book, students, Runner(book, Machines()), **options):
                    summary.add(standing)
    except CourseError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from None
    for line in summary.lines():
        converter.log.info("%s", line)
