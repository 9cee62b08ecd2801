"""The drill as a widget, inside a notebook."""

import html
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

lazy import ipywidgets
lazy from IPython.display import display

from course.errors import CourseError
from course.files import write_whole
from course.grading import notebook
from course.study import deck, index, store, syllabus, workspace

_INTRODUCTION = """# Drill

Run the cell. Answer each card aloud within a minute, reveal it, and say how you did. Every rating
is saved at once, and decides when the card comes back.

`drill("01-latency")` keeps to one module or notebook. `drill(evaluation=True)` is the full pass
over the evaluation cards, which you can spread over several days."""


def drill(only: str | None = None, *, evaluation: bool = False, cards: int = 15) -> None:
    """Ask the cards that are due, and then new ones."""
    try:
        typed = [only] if only else []
        sitting = deck.sitting(workspace.nearest(), typed, evaluation=evaluation, most=cards)
    except CourseError as error:
        print(error)
        return
    display(Panel(sitting).widget)


def add_notebook(root: Path) -> None:
    if not (root / index.DRILL).exists():
        cells = [
            notebook.new_cell("markdown", "introduction", _INTRODUCTION),
            notebook.new_cell(
                "code", "drill", "from course.study.drill_panel import drill\n\ndrill()"
            ),
        ]
        kernel = {"kernelspec": notebook.KERNEL}
        content = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
        write_whole(root / index.DRILL, notebook.serialise(content))


class Panel:
    def __init__(self, sitting: deck.Sitting) -> None:
        self._sitting, self._position = sitting, 0
        # An output renders Markdown as a cell does, so that its links open in JupyterLab.
        self.text, self.buttons = ipywidgets.Output(), ipywidgets.HBox()
        self.widget = ipywidgets.VBox([self.text, self.buttons], layout={"max_width": "760px"})
        self._ask("")

    def _ask(self, remark: str) -> None:
        cards = self._sitting.cards
        if self._position == len(cards):
            self._finish()
            return
        self._asked_at = time.monotonic()
        self._question = (
            f"**Card {self._position + 1} of {len(cards)}.** {cards[self._position].question}"
        )
        self._show(f"{remark}\n\n{self._question}", {"Reveal": self._reveal, "Stop": self._finish})

    def _reveal(self) -> None:
        timing = f"*{deck.timing(time.monotonic() - self._asked_at)}.*"
        answer = self._sitting.cards[self._position].answer
        choices = {label: self._rater(rating) for rating, label in deck.RATINGS.items()}
        self._show(f"{self._question}\n\n{answer}\n\n{timing}", choices)

    def _rater(self, rating: int) -> Callable[[], None]:
        def rate() -> None:
            card = self._sitting.cards[self._position]
            self._sitting.rate(card, rating)
            self._position += 1
            self._ask(
                f"That one is taught in {self._link(card.lesson)}." * (rating == store.MISSED)
            )

        return rate

    def _finish(self) -> None:
        verdict, reread = self._sitting.closing()
        text = verdict if self._sitting.cards else deck.NONE_DUE
        links = "".join(f"\n- {self._link(name)}" for name in reread)
        self._show(f"**{text}**" + f"\n\nReread:\n{links}" * bool(links), {})
        index.refresh(self._sitting.root)

    def _link(self, name: str) -> str:
        target = Path(os.path.relpath(self._sitting.root / f"{name}.ipynb")).as_posix()
        return f"[{html.escape(syllabus.lessons()[name].title)}]({target})"

    def _show(self, markdown: str, actions: dict[str, Callable[[], None]]) -> None:
        def once(action: Callable[[], None]) -> Callable[[Any], None]:
            # The second half of a double click would otherwise rate the next card unseen.
            return lambda button: action() if button in self.buttons.children else None

        data = {"text/markdown": markdown}
        self.text.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
        self.buttons.children = [ipywidgets.Button(description=label) for label in actions]
        for button, action in zip(self.buttons.children, actions.values(), strict=True):
            button.on_click(once(action))
