"""A mock interview: a prediction, a coding exercise, a design and some cards, against the clock."""

import datetime
import random
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course import catalog
from course.errors import CourseError
from course.files import write_whole
from course.grading import code, notebook
from course.grading.answers import read_work
from course.grading.job import Limits
from course.grading.master import MARK_SCHEME, WITHHELD_TAGS, Master, Role, role_of
from course.grading.notebook import Cell, Notebook
from course.grading.score import Result
from course.study import check, store, syllabus, workspace

# The kind of notebook for each round, and its minutes.
ROUNDS = {"predict": 10, "code": 30, "design": 45}
CARDS = 5
_OPEN = "interview"
_TITLES = {"predict": "Prediction", "code": "Coding", "design": "Design"}


@dataclass
class Interview:
    seed: int
    folder: str
    started: str
    rounds: dict[str, str]
    cards: list[str] = field(default_factory=list)

    def path(self, root: Path, kind: str) -> Path:
        return root / self.folder / f"{list(self.rounds).index(kind) + 1}-{kind}.ipynb"


@dataclass
class Round:
    """What a round came to. `written` pairs each written answer with its points and rubric."""

    title: str
    lesson: str
    result: Result
    minutes: float
    reveal: str = ""
    tests_differ: bool = False
    written: list[tuple[str, float, str]] = field(default_factory=list)


def begin(root: Path, seed: int) -> Interview:
    """The same seed gives the same questions. Each sitting has a folder of its own."""
    if not catalog.notebooks(catalog.SOURCE):
        raise CourseError("A student kit has no hidden tests or rubrics to score an interview on.")
    chance = random.Random(seed)
    lessons = [x for x in syllabus.lessons().values() if not x.module.startswith("00")]
    chance.shuffle(lessons)
    rounds = {kind: next(x.name for x in lessons if _suits(x, kind)) for kind in ROUNDS}
    others = [card.id for x in lessons if x.name not in rounds.values() for card in x.cards]
    with workspace.claimed(root):
        taken = {path.name for path in (root / workspace.INTERVIEWS).glob("*")}
        number = min({*range(1, len(taken) + 2)} - {int(n) for n in taken if n.isdecimal()})
        folder = (workspace.INTERVIEWS / f"{number:02}").as_posix()
        interview = Interview(
            seed, folder, store.now().isoformat(), rounds, chance.sample(others, CARDS)
        )
        for kind, name in rounds.items():
            write_whole(interview.path(root, kind), _paper(name, kind))
        with store.opened(root) as saved:
            saved.put(_OPEN, asdict(interview))
    return interview


def current(root: Path) -> Interview | None:
    with store.opened(root) as saved:
        return Interview(**found) if (found := saved.get(_OPEN)) else None


def close(root: Path) -> None:
    with store.opened(root) as saved:
        saved.put(_OPEN, None)


def minutes_used(interview: Interview) -> float:
    return (store.now() - datetime.datetime.fromisoformat(interview.started)).total_seconds() / 60


def marked(root: Path, interview: Interview) -> list[Round]:
    """Each round, graded with its hidden tests. A round ends when its notebook was last saved."""
    rounds = []
    clock = datetime.datetime.fromisoformat(interview.started).timestamp()
    for kind in sorted(
        interview.rounds, key=lambda kind: interview.path(root, kind).stat().st_mtime
    ):
        path, name = interview.path(root, kind), interview.rounds[kind]
        master, submitted = Master(catalog.SOURCE / f"{name}.ipynb"), notebook.read(path)
        result = check.one(master, path, work := read_work(master, submitted), Limits())
        paper = _cells(name, kind)
        asked = {cell.get("id") for cell in paper}
        result.verdicts = [verdict for verdict in result.verdicts if verdict.test in asked]
        result.max_score = sum(verdict.points for verdict in result.verdicts)
        saved_at = max(clock, path.stat().st_mtime)
        found = Round(_TITLES[kind], name, result, (saved_at - clock) / 60)
        clock = saved_at
        found.reveal = _reveal_as_saved(submitted)
        found.tests_differ = _tests_in(paper) != _tests_in(submitted["cells"])
        for task, answer in zip(master.parts, master.parts[1:], strict=False):
            if task.role is Role.TASK and task.id in asked:
                rubric = "\n".join(scheme[2] for scheme in MARK_SCHEME.finditer(task.source))
                found.written.append(("\n\n".join(work.answers[answer.id]), task.points, rubric))
        rounds.append(found)
    return sorted(rounds, key=lambda found: list(_TITLES.values()).index(found.title))


def _tests_in(cells: list[Cell]) -> set[str]:
    return {code.squeezed(cell["source"]) for cell in cells if role_of(cell) is Role.TEST}


def _reveal_as_saved(submitted: Notebook) -> str:
    cells = [cell for cell in submitted["cells"] if "predict.reveal(" in cell["source"]]
    printed = "".join("".join(o.get("text", "")) for c in cells for o in c.get("outputs", []))
    return " ".join(re.findall(r"^(?:Your code says|You guessed) .*", printed, re.MULTILINE))


def scorecard(
    interview: Interview, rounds: list[Round], own_marks: dict[str, float], ratings: list[int]
) -> str:
    """As Markdown. `own_marks` are what the learner gave each round's written answers."""
    rows = ["| Round | Score | Minutes | Marked by |", "|:--|--:|--:|:--|"]
    advice = []
    for found, allowed in zip(rounds, ROUNDS.values(), strict=True):
        result, link = found.result, f"[{found.lesson}](../../{found.lesson}.ipynb)"
        timing = f"{found.minutes:.0f} of {allowed}{' (over)' * (round(found.minutes) > allowed)}"
        rows.append(
            f"| {found.title} | {result.score or 0:g} of {result.max_score:g} | {timing} | tests |"
        )
        if found.written:
            out_of = sum(points for _, points, _ in found.written)
            mark = f"{own_marks[found.title]:g}" if found.title in own_marks else "unmarked"
            rows.append(f"| {found.title}, written | {mark} of {out_of:g} | | you, on the rubric |")
        failures = "".join(f"\n  - {verdict.behaviour}" for verdict in result.failures)
        if found.reveal:
            advice.append(f"- {found.title}: {found.reveal}")
        if not result.perfect and found.tests_differ:
            advice.append(
                f"- {found.title}: this paper's tests are no longer the course's, which marked it. "
                "The score may be too low."
            )
        elif not result.perfect:
            advice.append(f"- Work through {link}.{failures}")
    right = [rating > store.MISSED for rating in ratings]
    rows.append(f"| Cards | {sum(right)} of {len(interview.cards)} | | you |")
    for card, was_right in zip(interview.cards, right, strict=False):
        name = card.partition("#")[0]
        advice += [] if was_right else [f"- Reread [{name}](../../{name}.ipynb)."]
    closing = "\n".join(advice) or "Nothing to mend in the rounds that tests mark."
    return f"# Mock interview, seed {interview.seed}\n\n" + "\n".join(rows) + f"\n\n{closing}\n"


def _suits(lesson: syllabus.Lesson, kind: str) -> bool:
    """A prediction has to be settled by its first exercise, to fit in its few minutes."""
    if lesson.kind != kind or kind != "predict":
        return lesson.kind == kind
    return sum(role_of(cell) is Role.ANSWER for cell in _cells(lesson.name, kind)) == 1


def _paper(name: str, kind: str) -> bytes:
    heading = (
        f"# {_TITLES[kind]} round: {ROUNDS[kind]} minutes\n\nThere are no hints. Think aloud, and "
        "save when you stop. After the last round, run `course interview --finish`."
    )
    cells = [notebook.new_cell("markdown", "round", heading), *_cells(name, kind)]
    return notebook.serialise(notebook.read(catalog.RELEASE / f"{name}.ipynb") | {"cells": cells})


def _cells(name: str, kind: str) -> list[Cell]:
    """The scenario and exercises, without hints, debrief, or the charts and prose that explain."""
    master = Master(catalog.RELEASE / f"{name}.ipynb")
    parts = master.parts[1:-2]
    answers = master.having(Role.ANSWER)
    if kind == "predict":
        # The guess, the exercises that it takes to test it, and the reveal.
        reveal = next(part for part in parts if "predict.reveal(" in part.source)
        parts = parts[: parts.index(reveal) + 1]
    cells = []
    for before, part, following in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        tags = set(notebook.tags(part.cell))
        after_display = before is not None and before.role is Role.DISPLAY
        leads_in = following is not None and following.role in (Role.ANSWER, Role.GIVEN, Role.TASK)
        past_scenario = parts.index(part) > parts.index(answers[0])
        explains = part.role is Role.PROSE and past_scenario and after_display and not leads_in
        if not (tags & {"hint", "explore", *WITHHELD_TAGS} or explains):
            unlinked = re.sub(r"\[([^]]*)\]\([^)]*\.(?:ipynb|md)\)", r"\1", part.source)
            cells.append(part.cell | {"source": unlinked} if part.role is Role.PROSE else part.cell)
    return cells
