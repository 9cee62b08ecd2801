"""Commands for someone writing notebooks."""

import os
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from course import catalog
from course.authoring.project import Lesson, find_root, lessons
from course.cli.terminal import say
lazy from course.authoring import drafts, scaffold
lazy from course.authoring import record as recording
lazy from course.authoring import verify as gates
lazy from course.authoring.text import with_outputs
lazy from course.grading import notebook
lazy from course.grading.run.pool import Pool

app = typer.Typer(
    help="Write and verify notebooks.", epilog="Example: course author verify", no_args_is_help=True
)
Names = Annotated[
    list[str] | None, typer.Argument(help="Notebooks or modules. All of them if there are none.")
]


@app.command(epilog="Example: course author new 01-latency/09-queueing")
def new(name: Annotated[str, typer.Argument(help="<module>/<notebook>")]) -> None:
    """Scaffold a notebook, its draft and its answers file."""
    lesson = scaffold.new(find_root(), name)
    say(f"Write {lesson.draft} and {lesson.answers}, then run `course author record {name}`.")


@app.command(epilog="Example: course author edit 01-fan-out-tail")
def edit(name: Annotated[str, typer.Argument(help="A notebook's name, or part of it.")]) -> None:
    """Write the notebook as text under drafts/, and open that in $EDITOR if one is set."""
    root = find_root()
    lesson = Lesson(root, catalog.name_of(catalog.one_matching(root / "source", name)))
    draft = drafts.open_draft(lesson)
    if (editor := os.environ.get("EDITOR")) and sys.stdin.isatty():
        subprocess.call([*shlex.split(editor), str(draft)])
    say(f"Edit {draft}, then run `course author record {lesson.name}`.")


@app.command(epilog="Example: course author record 01-latency --pictures /tmp/charts")
def record(
    names: Names = None,
    pictures: Annotated[Path | None, typer.Option(help="Also save each chart here.")] = None,
) -> None:
    """Take in drafts, run the notebooks, store their outputs and regenerate their releases."""
    for lesson in lessons(find_root(), names or []):
        say(f"{lesson.name}: {'recorded' if recording.record(lesson) else 'unchanged'}")
        if pictures:
            say(*(f"  {path}" for path in recording.save_pictures(lesson, pictures)))


@app.command(epilog="Example: course author verify 01-latency --mutants")
def verify(
    names: Names = None,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Also grade small changes to each solution.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Answers to grade at once.")] = None,
) -> None:
    """Show that the tests are fair and the notebook whole. Exits with 1 if a gate fails."""
    passed = True
    modules: dict[str, gates.MutantScore] = defaultdict(gates.MutantScore)
    with Pool(jobs) as pool:
        for lesson in lessons(find_root(), names or []):
            found = gates.examine(lesson, pool)
            passed &= not found.problems
            say(f"{'✗' if found.problems else '✓'} {lesson.name}: {found}")
            say(*(f"    {problem}" for problem in found.problems))
            if mutants and found.solution_passes:
                score = gates.mutant_score(lesson, pool)
                modules[lesson.module].add(score)
                say(f"    {score}", *(f"    {line}" for line in score.details()))
    for module, score in modules.items():
        passed &= score.passes
        say(f"{'✓' if score.passes else '✗'} {module}: {score}")
    raise typer.Exit(0 if passed else 1)


@app.command(epilog="Example: course author text source/01-latency/01-fan-out-tail.ipynb")
def text(path: Path) -> None:
    """Print a notebook and its outputs as text. `git diff` shows notebooks through this."""
    say(with_outputs(notebook.read(path)))
