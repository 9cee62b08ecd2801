"""Commands for an instructor who is setting a class up and handing work out and in."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from course.cli import marking
from course.cli.marking import Module, class_here
from course.cli.terminal import say
lazy from course.authoring.made_up import write_canvas_downloads
lazy from course.classroom import intake, setup, tables, terms
lazy from course.classroom import release as releasing
lazy from course.classroom.gradebook import open_gradebook
lazy from course.classroom.roster import Roster
lazy from course.classroom.setup import create
lazy from course.classroom.update import OFFERS

app = typer.Typer(
    help="Run a class.", epilog="Example: course class init spring", no_args_is_help=True
)
Directory = Annotated[Path, typer.Argument(help="A new or empty folder.")]
Zone = Annotated[
    str | None, typer.Option(help="The course's time zone, such as Europe/Paris. It is remembered.")
]


@app.callback()
def _start_quickly() -> None:
    # jsonschema would spend half of a short command building this optional package's grammars,
    # for a format that no notebook's schema has. None is how Python marks a module as absent.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@app.command(epilog="Example: course class init ~/spring-term")
def init(directory: Directory) -> None:
    """Make a class folder: sources, releases, settings and a gradebook with every module."""
    modules = create(directory)
    say(f"{directory} is ready, with {modules} modules. Run the class's commands inside it.")


@app.command(epilog="Example: course class demo practice")
def demo(
    directory: Directory,
    students: Annotated[int, typer.Option(min=5, max=5000, help="How many to make up.")] = 30,
) -> None:
    """Make a class folder to practise in, with made-up Canvas downloads for 01-latency."""
    create(directory)
    write_canvas_downloads(directory, "01-latency", students)
    say(f"{directory} is ready. lms/ holds the downloads for {students} made-up students.")


@app.command(epilog="Example: course class update")
def update(
    replace: Annotated[
        list[str] | None,
        typer.Option(metavar="NOTEBOOK", help="Take our version of one that was kept. Repeatable."),
    ] = None,
) -> None:
    """Bring in new and corrected notebooks. Your edits, and what students were set, are kept."""
    done = setup.update(class_here(), replace or [])
    say(f"Notebooks added: {len(done.added)}. Corrected: {len(done.corrected)}.")
    say(*(f"  {name} has changed; release and grade it again." for name in done.to_grade_again))
    say(*(f"  {name} keeps your edits; our version is in {OFFERS}." for name in done.edited))
    if done.held_back:
        say(
            "Not brought in, as they would change the work that students were set:",
            *(f"  {name}" for name in done.held_back),
            f"Ours are in {OFFERS}. To take one, give --replace and its name, then release again.",
        )


@app.command(epilog="Example: course class roster ~/Downloads/grades.csv")
def roster(
    file: Annotated[Path, typer.Argument(help="CSV or .xlsx, or an LMS's gradebook download.")],
) -> None:
    """Add and update students. Nobody is removed, and no mark is touched."""
    folder, table = class_here(), tables.read(file)
    with open_gradebook(folder) as book, book.transaction() as session:
        done = Roster(session).take_in(table)
    say(f"Students listed: {done.listed}. New: {len(done.added)}. Updated: {len(done.updated)}.")
    if done.absent:
        say(f"Not in this file, and kept: {', '.join(done.absent)}")


@app.command(epilog="Example: course class release 01-latency --due '2027-03-01 23:59' --zone UTC")
def release(
    module: Module,
    notebook: Annotated[
        list[str] | None, typer.Option(help="Release only this one; repeat for more, or say 'all'.")
    ] = None,
    due: Annotated[str | None, typer.Option(help="The deadline, in the course's zone.")] = None,
    zone: Zone = None,
    late_percent: Annotated[
        float | None, typer.Option(min=0, max=100, help="Taken off for each late day begun.")
    ] = None,
    grace_minutes: Annotated[
        float | None, typer.Option(min=0, max=1e6, help="Lateness that costs nothing.")
    ] = None,
    download: Annotated[
        Path | None, typer.Option(help="Write this zip for an LMS, and leave the exchange alone.")
    ] = None,
) -> None:
    """Publish a module with the student kit. Run it again to correct it or move its deadline."""
    folder = class_here()
    asked = terms.Terms(due, zone, late_percent, grace_minutes)
    say(*releasing.release(folder, folder.module(module), notebook or [], asked, download))


@app.command(epilog="Example: course class extend 01-latency student002 '2027-03-04 17:00'")
def extend(
    module: Module,
    student: Annotated[str, typer.Argument(help="The student's id.")],
    until: Annotated[str, typer.Argument(help="Their own deadline, or 'none' to take it back.")],
) -> None:
    """Give one student a later deadline."""
    folder = class_here()
    say(terms.extend(folder, folder.module(module), student, None if until == "none" else until))


@app.command(epilog="Example: course class collect 01-latency ~/Downloads/submissions.zip")
def collect(
    module: Module,
    download: Annotated[
        Path | None,
        typer.Argument(help="An LMS's zip or folder. The exchange if none."),
    ] = None,
    worksheet: Annotated[
        Path | None, typer.Option(help="Moodle's grading worksheet, to tell namesakes apart.")
    ] = None,
    zone: Zone = None,
) -> None:
    """Take in each student's newest attempt. Earlier ones are kept in attempts/."""
    folder = class_here()
    done = intake.collect(folder, folder.module(module), download, worksheet, zone)
    counts = done.counts
    say(
        f"Attempts collected: {counts['collected']}. Already in: {counts['unchanged']}. Earlier "
        f"ones: {counts['earlier']}. Refused: {counts['refused']}. Files with no student: "
        f"{counts['unmatched']}.",
        *(f"  {remark}" for remark in done.remarks),
    )


app.add_typer(marking.app)
