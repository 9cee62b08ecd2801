"""The `course` command. The commands' imports are lazy, so help is instant."""

import io
import sys

import typer

from course import catalog
from course.cli import learner, practice
from course.errors import CourseError

app = typer.Typer(
    help="LLM Systems: an autograded course on running LLM products in production.",
    epilog="Example: course start",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(learner.app)
app.add_typer(practice.app)
# A student kit has neither of these.
if (catalog.PACKAGE / "classroom").is_dir():
    from course.cli import author, classroom

    app.add_typer(classroom.app, name="class")
    app.add_typer(author.app, name="author")


def main() -> None:
    # Windows would give a redirected stream an encoding that has no tick marks.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="course")
    except CourseError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
