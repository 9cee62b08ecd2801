"""Commands for planning study and for rehearsing it."""

import random
import time
from pathlib import Path
from typing import Annotated, Literal

import typer

from course.cli.terminal import ask, first_few, say, say_markdown
from course.errors import CourseError
lazy from course.files import write_whole
lazy from course.study import deck, index, outline, papers, scorecard, store, syllabus, workspace
lazy from course.study import interview as mock
lazy from course.study.deck import Sitting
lazy from course.study.interview import Interview
lazy from course.study.progress import Progress

app = typer.Typer()
PathName = Literal["course", "interview", "evaluation"]


@app.command(epilog="Example: course progress --path interview")
def progress(
    path: Annotated[PathName | None, typer.Option(help="Follow this path from now on.")] = None,
) -> None:
    """Show points by module, what to do next and your weakest topics, as of your last checks."""
    root = workspace.nearest()
    if path:
        with store.opened(root) as saved:
            saved.put("path", path)
    found = Progress(root)
    index.refresh(root, found)
    rows = found.by_module()
    if found.path != "course":
        say(f"Your path: {outline.PATHS[found.path]}.")
        rows = {day: found.total(lessons) for day, lessons in outline.stages(found.path).items()}
    for name, score in rows.items():
        bar = "".join(index.bar(score.points / (score.out_of or 1)))
        say(f"{name:<{max(map(len, rows))}}  {bar}  {score.points:>3g} of {score.out_of:g}")
    if following := found.next_lesson():
        say("", f"Next: {following.name}, {following.title} ({following.minutes} minutes)")
    else:
        say("", "You have finished this path. `course interview` will test it.")
    if stale := [lesson.name for lesson in found.to_check_again()]:
        say(f"Run `course check` to confirm your points in {first_few(stale)}.")
    if found.cards_due:
        say(f"Cards due: {found.cards_due}. Run `course drill`.")
    if weak := found.weakest_topics():
        say("Weakest topics:", *(f"  {topic} ({share:.0%}): {x.name}" for topic, share, x in weak))


@app.command("list", epilog="Example: course list --topic caching --minutes 30")
def list_notebooks(
    topic: Annotated[str, typer.Option(help="A word in the topics, title or name.")] = "",
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    kind: Literal["predict", "code", "lab", "design"] | None = None,
    minutes: Annotated[int | None, typer.Option(min=1, help="At most this long.")] = None,
    path: Annotated[PathName, typer.Option(help="Only the notebooks on this path.")] = "course",
) -> None:
    """List notebooks by topic, difficulty, kind, time or path."""
    lines = []
    for heading, lessons in outline.stages(path).items():
        rows = [
            f"  {x.name:<48} {x.kind:<8}{x.difficulty:<7}{x.minutes:>3} min  {x.title}"
            for x in lessons
            if topic.casefold() in " ".join([x.name, x.title, *x.topics]).casefold()
            and difficulty in (None, x.difficulty)
            and kind in (None, x.kind)
            and x.minutes <= (minutes or x.minutes)
        ]
        lines += [heading, *rows] if rows else []
    say(*lines or ["No notebook fits all of that. Leave one option out."])


@app.command(epilog="Example: course drill 01-latency")
def drill(
    only: Annotated[list[str] | None, typer.Argument(help="Modules or notebooks.")] = None,
    evaluation: Annotated[
        bool, typer.Option("--evaluation", help="A full pass over the evaluation cards.")
    ] = False,
    cards: Annotated[int, typer.Option(min=1, help="How many to ask at most.")] = 15,
) -> None:
    """Ask the cards that are due, then new ones. Answer aloud, reveal, and rate yourself."""
    root = workspace.nearest()
    sitting = deck.sitting(root, only or [], evaluation=evaluation, most=cards)
    if not sitting.cards:
        say(deck.NONE_DUE)
        return
    _ask_cards(sitting)
    verdict, reread = sitting.closing()
    say("", verdict, *(f"  Reread {root / name}.ipynb" for name in reread))
    index.refresh(root)


@app.command(epilog="Example: course interview --seed 7, and later course interview --finish")
def interview(
    seed: Annotated[int | None, typer.Option(help="The same seed asks the same questions.")] = None,
    finish: Annotated[bool, typer.Option("--finish", help="Ask the cards and score it.")] = False,
) -> None:
    """Sit a timed mock interview: a prediction, a coding exercise, a design and five cards."""
    root = workspace.nearest()
    sitting = mock.current(root)
    if finish:
        if sitting is None:
            raise CourseError("No interview is under way. Start one with `course interview`.")
        _finish_interview(root, sitting)
        return
    if sitting and seed is None:
        say("This interview is still open. To leave it for a new one, give a --seed.")
    else:
        sitting = mock.begin(root, random.randrange(10_000) if seed is None else seed)
    allowed = sum(papers.MINUTES.values())
    say(f"Seed {sitting.seed}: {mock.minutes_used(sitting):.0f} of {allowed} minutes used.")
    say(*(f"  {sitting.path(root, kind)} ({n} minutes)" for kind, n in papers.MINUTES.items()))
    say("Open them in order, save each, then run `course interview --finish`.")


def _finish_interview(root: Path, sitting: Interview) -> None:
    rounds, known = scorecard.marked(root, sitting), syllabus.cards()
    sitting.cards = [card for card in sitting.cards if card in known]
    cards = deck.Sitting(root, [known[card] for card in sitting.cards])
    _ask_cards(cards)
    own_marks: dict[str, float] = {}
    for found in rounds:
        for answer, points, rubric in found.written:
            if answer:
                say_markdown(f"## Your written answer\n\n{answer}\n\n## The rubric\n\n{rubric}")
            choices = [str(mark) for mark in range(int(points) + 1)]
            if mark := ask(f"Your mark, 0 to {points:g}", choices) if answer else "0":
                own_marks[found.title] = own_marks.get(found.title, 0) + float(mark)
    card = scorecard.page(sitting, rounds, own_marks, list(cards.ratings.values()))
    write_whole(path := root / sitting.folder / "scorecard.md", card.encode())
    mock.close(root)
    say_markdown(card)
    say(f"This is kept as {path}.")


def _ask_cards(sitting: Sitting) -> None:
    menu = ", ".join(f"{number} {name.lower()}" for number, name in deck.RATINGS.items())
    for number, card in enumerate(sitting.cards, 1):
        say_markdown(f"\n**Card {number} of {len(sitting.cards)}.** {card.question}")
        asked_at = time.monotonic()
        if ask("Answer aloud within a minute, then press Enter (q stops)") is None:
            return
        timing = deck.timing(time.monotonic() - asked_at)
        say_markdown(card.answer)
        if (rating := ask(f"{timing}. {menu}", list(map(str, deck.RATINGS)))) is None:
            return
        sitting.rate(card, int(rating))
        if int(rating) == store.MISSED:
            say(f"It is taught in {sitting.root / card.lesson}.ipynb")
