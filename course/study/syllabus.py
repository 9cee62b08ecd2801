"""What the course holds, read from the notebooks: its lessons and their cards."""

import functools
import itertools
import re
from dataclasses import dataclass
from pathlib import Path

from course import catalog
from course.grading import notebook
from course.grading.master import Master

_CARD = re.compile(
    r"(?:\*\*Card\.?\*\*)?(.*?)<details>\s*<summary>.*?</summary>(.*)</details>", re.DOTALL
)


@dataclass(frozen=True)
class Card:
    # <module>/<notebook>#<cell id>
    id: str
    question: str
    answer: str
    on_evaluation: bool

    @property
    def lesson(self) -> str:
        return self.id.partition("#")[0]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    kind: str
    difficulty: str
    minutes: int
    topics: tuple[str, ...]
    prerequisites: tuple[str, ...]
    points: float
    cards: tuple[Card, ...]

    @property
    def module(self) -> str:
        return self.name.partition("/")[0]

    @property
    def number(self) -> str:
        """The digits that start the file's name, if there are any."""
        return "".join(itertools.takewhile(str.isdecimal, self.name.partition("/")[2]))


def master_paths() -> list[Path]:
    # A student kit has no sources, so there the visible tests are all the tests.
    return catalog.notebooks(catalog.SOURCE) or catalog.notebooks(catalog.RELEASE)


@functools.cache
def lessons() -> dict[str, Lesson]:
    """By `<module>/<notebook>`, in course order."""
    return {catalog.name_of(path): _lesson(Master(path)) for path in master_paths()}


def cards() -> dict[str, Card]:
    return {card.id: card for lesson in lessons().values() for card in lesson.cards}


def _lesson(master: Master) -> Lesson:
    name = catalog.name_of(master.path)
    facts = master.notebook["metadata"].get("course", {})
    found = tuple(
        Card(
            f"{name}#{part.id}",
            text[1].strip(),
            text[2].strip(),
            "evaluation" in notebook.tags(part.cell),
        )
        for part in master.tagged("card")
        if (text := _CARD.match(part.source.strip()))
    )
    return Lesson(
        name,
        master.title,
        facts.get("kind", ""),
        facts.get("difficulty", ""),
        facts.get("minutes", 0),
        tuple(facts.get("topics", ())),
        tuple(facts.get("prerequisites", ())),
        master.max_score,
        found,
    )
