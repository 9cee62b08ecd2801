"""The notebook for a round of a mock interview: a lesson without its help."""

import re

from course import catalog
from course.grading import notebook
from course.grading.master import WITHHELD_TAGS, Master, Role, role_of
from course.grading.notebook import Cell
from course.study import syllabus

# The kinds of notebook that make the rounds.
MINUTES = {"predict": 10, "code": 30, "design": 45}
TITLES = {"predict": "Prediction", "code": "Coding", "design": "Design"}


def suits(lesson: syllabus.Lesson, kind: str) -> bool:
    """A prediction has to be settled by its first exercise, to fit in its few minutes."""
    if lesson.kind != kind or kind != "predict":
        return lesson.kind == kind
    return sum(role_of(cell) is Role.ANSWER for cell in cells_of(lesson.name, kind)) == 1


def paper(name: str, kind: str) -> bytes:
    heading = (
        f"# {TITLES[kind]} round: {MINUTES[kind]} minutes\n\nThere are no hints. Think aloud, and "
        "save when you stop. After the last round, run `course interview --finish`."
    )
    cells = [notebook.new_cell("markdown", "round", heading), *cells_of(name, kind)]
    return notebook.serialise(notebook.read(catalog.RELEASE / f"{name}.ipynb") | {"cells": cells})


def cells_of(name: str, kind: str) -> list[Cell]:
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
