"""Step 2: put the learner's work into the master's order, as steps to run or a notebook to read."""

import html
from collections.abc import Iterator
from dataclasses import dataclass

from course.grading import class_copies, code
from course.grading.answers import Work
from course.grading.job import Outcome, Outcomes, Step, StepKind
from course.grading.master import Master, Part, Role
from course.grading.notebook import Cell, Notebook, new_cell

_KINDS: dict[Role, StepKind] = {Role.GIVEN: "given", Role.TEST: "test", Role.DISPLAY: "display"}


@dataclass(frozen=True)
class Placed:
    """A cell of the rebuilt notebook. `part` is None where the learner added it."""

    id: str
    source: str
    is_code: bool
    by_learner: bool
    part: Part | None = None


def arrange(master: Master, work: Work) -> list[Placed]:
    behind: dict[Part | None, list[Placed]] = {}
    for number, added in enumerate(work.added, 1):
        cell = Placed(f"added-cell-{number}", added.source, added.is_code, by_learner=True)
        behind.setdefault(added.after, []).append(cell)
    cells = list(behind.get(None, []))
    for part in master.parts:
        cells += [*_filled(part, work.answers.get(part.id, [])), *behind.get(part, [])]
    return cells


def _filled(part: Part, answers: list[str]) -> Iterator[Placed]:
    is_code = part.cell["cell_type"] == "code"
    if not part.takes_answer:
        yield Placed(part.id, part.source, is_code, False, part)
    elif not answers:
        yield Placed(part.id, part.released, is_code, is_code, part)
    elif not is_code:
        yield Placed(part.id, "\n\n".join(answers), False, True, part)
    else:
        main = max(range(len(answers)), key=lambda i: (_answers(part, answers[i]), i))
        for i, source in enumerate(answers):
            if i == main:
                yield Placed(part.id, source, True, True, part)
            else:
                yield Placed(f"{part.id}-extra-{i + 1}", source, True, True)


def _answers(part: Part, source: str) -> bool:
    return bool(part.asks_for & code.defined(source))


def steps(master: Master, cells: list[Placed], *, draw: bool = False) -> tuple[Step, ...]:
    found = []
    provided: list[str] = []
    for cell in cells:
        if cell.is_code and cell.by_learner:
            source = class_copies.removed(cell.source, provided, master.answer_names)
            found.append(Step(cell.id, "learner", source))
        elif cell.part and (kind := _KINDS.get(cell.part.role)) and (draw or kind != "display"):
            found.append(Step(cell.id, kind, cell.source))
            if kind == "given":
                provided.append(cell.source)
    # Drawing comes last, so that a score is the same with charts and without.
    return tuple(sorted(found, key=lambda step: step.kind == "display"))


def as_notebook(master: Master, cells: list[Placed], outcomes: Outcomes) -> Notebook:
    """The rebuilt notebook with what its run printed, for a marker to read."""
    return master.notebook | {
        "nbformat_minor": 5,
        "cells": [_as_cell(cell, outcomes.get(cell.id)) for cell in cells],
    }


def _as_cell(placed: Placed, outcome: Outcome | None) -> Cell:
    kind = "code" if placed.is_code else "markdown"
    source = _as_text(placed.source) if placed.by_learner and not placed.is_code else placed.source
    if placed.part is None:
        cell = new_cell(kind, placed.id, source)
    else:
        cell = {"id": placed.id} | placed.part.cell | {"source": source}
    if placed.is_code:
        cell |= {"execution_count": None, "outputs": list(_outputs(outcome)) if outcome else []}
    return cell


def _as_text(typed: str) -> str:
    """One line of inert HTML, since the marker's browser is logged in to their Jupyter."""
    text = html.escape(typed).replace("\n", "&#10;").replace("\r", "&#10;")
    return f'<pre style="white-space: pre-wrap; word-break: normal">{text}</pre>'


def _outputs(outcome: Outcome) -> Iterator[dict[str, object]]:
    if outcome.printed:
        yield {"output_type": "stream", "name": "stdout", "text": outcome.printed}
    for png, summary in outcome.pictures:
        data = {"image/png": png, "text/plain": summary}
        yield {"output_type": "display_data", "data": data, "metadata": {}}
    if outcome.error:
        yield {
            "output_type": "error",
            "ename": outcome.error,
            "evalue": outcome.message,
            "traceback": [outcome.message],
        }
