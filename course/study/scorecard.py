"""Marking a mock interview, and saying how it went."""

import datetime
import re
from dataclasses import dataclass, field
from pathlib import Path

from course import catalog
from course.grading import code, notebook
from course.grading.answers import read_work
from course.grading.job import Limits
from course.grading.master import MARK_SCHEME, Master, Role, role_of
from course.grading.notebook import Cell, Notebook
from course.grading.score import Result
from course.study import check, papers, store
from course.study.interview import Interview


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
        paper = papers.cells_of(name, kind)
        asked = {cell.get("id") for cell in paper}
        result.verdicts = [verdict for verdict in result.verdicts if verdict.test in asked]
        result.max_score = sum(verdict.points for verdict in result.verdicts)
        saved_at = max(clock, path.stat().st_mtime)
        found = Round(papers.TITLES[kind], name, result, (saved_at - clock) / 60)
        clock = saved_at
        found.reveal = _reveal_as_saved(submitted)
        found.tests_differ = _tests_in(paper) != _tests_in(submitted["cells"])
        for task, answer in zip(master.parts, master.parts[1:], strict=False):
            if task.role is Role.TASK and task.id in asked:
                rubric = "\n".join(scheme[2] for scheme in MARK_SCHEME.finditer(task.source))
                found.written.append(("\n\n".join(work.answers[answer.id]), task.points, rubric))
        rounds.append(found)
    return sorted(rounds, key=lambda found: list(papers.TITLES.values()).index(found.title))


def _tests_in(cells: list[Cell]) -> set[str]:
    return {code.squeezed(cell["source"]) for cell in cells if role_of(cell) is Role.TEST}


def _reveal_as_saved(submitted: Notebook) -> str:
    cells = [cell for cell in submitted["cells"] if "predict.reveal(" in cell["source"]]
    printed = "".join("".join(o.get("text", "")) for c in cells for o in c.get("outputs", []))
    return " ".join(re.findall(r"^(?:Your code says|You guessed) .*", printed, re.MULTILINE))


def page(
    interview: Interview, rounds: list[Round], own_marks: dict[str, float], ratings: list[int]
) -> str:
    """As Markdown. `own_marks` are what the learner gave each round's written answers."""
    rows = ["| Round | Score | Minutes | Marked by |", "|:--|--:|--:|:--|"]
    advice = []
    for found, allowed in zip(rounds, papers.MINUTES.values(), strict=True):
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
