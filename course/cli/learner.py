"""Commands for someone taking the course."""

from pathlib import Path
from typing import Annotated

import typer

from course.cli.terminal import first_few, print_rows, say, say_markdown, with_progress
from course.errors import CourseError
lazy from course import catalog
lazy from course.grading.job import Limits
lazy from course.jupyter import open_lab
lazy from course.study import check as checking
lazy from course.study import copies, drill_panel, index, report, workspace
lazy from course.study.solution import worked

app = typer.Typer()


@app.command(
    epilog="Example: course start ~/llm-course --port=8899",
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def start(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIR] [--JUPYTERLAB-OPTION=VALUE]...", help="DIR is workspace/ unless named."
        ),
    ] = None,
    lab: Annotated[bool, typer.Option(help="Open JupyterLab on the workspace.")] = True,
) -> None:
    """Make or update a workspace and open it. Your work is never lost."""
    options = [word for word in words or [] if word.startswith("-")]
    folders = [Path(word) for word in words or [] if word not in options]
    if len(folders) > 1 or (folders and words and words[0] in options and "=" not in words[0]):
        raise CourseError("Name one folder, first, and write JupyterLab's options as --port=8899.")
    root = folders[0] if folders else workspace.current() or workspace.DEFAULT
    started = copies.start(root)
    drill_panel.add_notebook(root)
    corrected = f"{started.corrected} corrected, " if started.corrected else ""
    say(
        f"{root}: {started.added} notebooks added, {corrected}{started.kept} kept as you left them."
    )
    if started.backed_up:
        say(f"Your work is carried over, and your old copies are in {root / workspace.BACKUPS}.")
    if started.to_redo:
        say(f"There are new exercises in {first_few(started.to_redo)}.")
    if started.to_check:
        say(f"Run `course check` to confirm your points in {first_few(started.to_check)}.")
    say(*started.unreadable)
    index.refresh(root)
    if lab:
        raise typer.Exit(open_lab(root, f"/lab/tree/{workspace.INDEX}", options))


@app.command(epilog="Example: course check 01-fan-out-tail")
def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(help="Files, folders or names. The whole workspace if there are none."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only a list of results.")] = False,
    time_limit: Annotated[float, typer.Option(min=0.1, help="Seconds a cell may run.")] = 30,
) -> None:
    """Run the visible and hidden tests on saved notebooks. Exits with 1 unless all pass."""
    files = checking.find(paths or [])
    checked = with_progress(checking.check(files, Limits(time_limit)), len(files), "Checking")
    results = sorted(checked, key=lambda result: (result.module, result.notebook))
    if as_json:
        print_rows([result.row(None) for result in results])
    else:
        say(*report.summary(results))
        if not catalog.notebooks(catalog.SOURCE):
            say("Those are the visible tests. The hidden tests run on submission.")
    raise typer.Exit(0 if all(result.perfect for result in results) else 1)


@app.command(epilog="Example: course solution 01-fan-out-tail --exercise 2")
def solution(
    notebook: Annotated[str, typer.Argument(help="A notebook's name, part of it, or its file.")],
    exercise: Annotated[int | None, typer.Option(help="Show only this exercise.")] = None,
) -> None:
    """Print a notebook's worked solution. Your own copy is left alone."""
    say_markdown(worked(notebook, exercise))


@app.command(epilog="Example: course reset 01-fan-out-tail")
def reset(notebook: Annotated[str, typer.Argument(help="A notebook's name, or its file.")]) -> None:
    """Start a notebook afresh. Your copy is kept under backups/."""
    root = Path(notebook).is_file() and workspace.containing(Path(notebook)) or workspace.nearest()
    name = catalog.name_of(catalog.one_matching(catalog.RELEASE, notebook))
    kept = copies.reset(root, name)
    index.refresh(root)
    say(f"{name} is fresh. If it is open in JupyterLab, choose File > Reload Notebook from Disk.")
    if kept:
        say(f"Your copy is kept as {kept}.")
