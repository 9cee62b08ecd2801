"""Commands for an instructor who has work to grade and marks to give back."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from course.cli.terminal import print_rows, say, with_progress
from course.errors import CourseError
lazy from course.classroom import exchange, tables
lazy from course.classroom import report as reporting
lazy from course.classroom.export import as_csv
lazy from course.classroom.feedback import write_all
lazy from course.classroom.filling import Filling
lazy from course.classroom.folder import ClassFolder
lazy from course.classroom.grade import Grading
lazy from course.classroom.gradebook import open_gradebook
lazy from course.classroom.roster import Roster
lazy from course.classroom.running import Machines, Runner
lazy from course.classroom.standing import ModuleBook, Total, modules_in_use, open_module
lazy from course.classroom.summary import Summary
lazy from course.jupyter import open_lab

app = typer.Typer()
Module = Annotated[str, typer.Argument(help="The module, as its folder is named.")]
Student = Annotated[str, typer.Option(help="Only this student, or this pattern.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="Notebooks to run at once. One a core unless given.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run students' code with your own rights.")
]


def class_here() -> ClassFolder:
    return ClassFolder(Path.cwd(), on_wait=lambda reason: say(reason, err=True))


@app.command(epilog="Example: course class grade 01-latency")
def grade(
    module: Module,
    as_json: Annotated[bool, typer.Option("--json", help="Print only a list of results.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    student: Student = "*",
    force: Annotated[bool, typer.Option("--force", help="Grade unchanged work again.")] = False,
    unconfined: Unconfined = False,
) -> None:
    """Grade submitted/<student>/<module>/ into the gradebook and autograded/."""
    folder = class_here()
    summary, rows = Summary(), []
    for name in folder.modules(module):
        with open_module(folder, name) as book:
            students = book.students(student)
            runner = Runner(book, Machines(unconfined, jobs, scheduler))
            graded = Grading(book, students, runner, force=force)
            for standing in with_progress(graded, len(students) * len(book.masters), "Grading"):
                summary.add(standing)
                if as_json:
                    rows.append(standing.row)
    if as_json:
        print_rows(rows)
    say(*summary.lines(), err=as_json)


@app.command(
    epilog="Example: course class mark --port=8899",
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def mark(context: typer.Context) -> None:
    """Open Formgrader, to mark written answers. Options are passed on to JupyterLab."""
    raise typer.Exit(open_lab(class_here().root, "/formgrader/gradebook", context.args))


@app.command(epilog="Example: course class feedback 01-latency")
def feedback(
    module: Module,
    charts: Annotated[
        bool, typer.Option(help="Run each student's code to draw its charts.")
    ] = True,
    send: Annotated[bool, typer.Option("--send", help="Also return it by the exchange.")] = False,
    student: Student = "*",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    unconfined: Unconfined = False,
) -> None:
    """Write a page for each student and notebook under feedback/."""
    folder = class_here()
    states: Counter[str] = Counter()
    passed_over = set()
    with open_module(folder, folder.module(module)) as book:
        students = book.students(student)
        runner = Runner(book, Machines(unconfined, jobs, scheduler))
        written = write_all(book, students, runner, charts)
        for standing in with_progress(written, len(students) * len(book.masters), "Writing"):
            states[standing.state] += 1
            if standing.stale:
                passed_over.add(standing.student)
        say(f"Pages written under feedback/: {states.total() - states['ungraded']}.")
        if states["unmarked"]:
            say(f"Of those, {states['unmarked']} say that a person has yet to mark part of them.")
        if states["ungraded"]:
            say(
                f"Passed over, as not graded since they changed: {states['ungraded']}. Grade first."
            )
        if send:
            ready = [name for name in students if name not in passed_over]
            say(f"Students sent theirs: {exchange.send_feedback(folder, book.module, ready)}.")


@app.command(epilog="Example: course class export --into ~/Downloads/grades.csv")
def export(
    module: Annotated[str | None, typer.Argument(help="Every module in use if none.")] = None,
    into: Annotated[Path | None, typer.Option(help="An LMS's gradebook download to fill.")] = None,
    column: Annotated[str | None, typer.Option(help="The header of the column to fill.")] = None,
    by_notebook: Annotated[
        bool, typer.Option("--by-notebook", help="A row for each notebook.")
    ] = False,
    missing_as_zero: Annotated[
        bool, typer.Option("--missing-as-zero", help="Give 0 where nothing was handed in.")
    ] = False,
) -> None:
    """Print final marks as CSV, or fill in an LMS's file. What is not final is left blank."""
    folder, table = class_here(), into and tables.read(into)
    with folder.to_itself(), open_gradebook(folder) as book:
        with book.transaction() as session:
            modules = folder.modules(module) if module else modules_in_use(session, folder)
        if not modules:
            raise CourseError("No module has been released or handed in yet. Name one to export.")
        totals = [
            Total(total.standings, missing_as_zero)
            for name in modules
            for _, total in ModuleBook(book, name).everyone()
        ]
        with book.transaction() as session:
            roster = Roster(session)
            if table:
                say(*Filling(table, roster, column).fill(totals))
                return
            sys.stdout.write(as_csv(totals, roster, by_notebook))
    if blank := Counter(total.state for total in totals if total.score is None):
        say(f"Left blank: {', '.join(f'{n} {state}' for state, n in blank.items())}.", err=True)


@app.command(epilog="Example: course class report 01-latency")
def report(module: Module) -> None:
    """Write one page on the class: scores, pass rates, common mistakes, and who needs a look."""
    folder = class_here()
    with open_module(folder, folder.module(module)) as book:
        say(f"Open {reporting.write(book)} in a browser.")
