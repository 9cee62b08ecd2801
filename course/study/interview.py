"""A mock interview: a prediction, a coding exercise, a design and some cards, against the clock."""

import datetime
import random
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course import catalog
from course.errors import CourseError
from course.files import write_whole
from course.study import papers, store, syllabus, workspace

CARDS = 5
_OPEN = "interview"


@dataclass
class Interview:
    seed: int
    folder: str
    started: str
    rounds: dict[str, str]
    cards: list[str] = field(default_factory=list)

    def path(self, root: Path, kind: str) -> Path:
        return root / self.folder / f"{list(self.rounds).index(kind) + 1}-{kind}.ipynb"


def begin(root: Path, seed: int) -> Interview:
    """The same seed gives the same questions. Each sitting has a folder of its own."""
    if not catalog.notebooks(catalog.SOURCE):
        raise CourseError("A student kit has no hidden tests or rubrics to score an interview on.")
    chance = random.Random(seed)
    lessons = [x for x in syllabus.lessons().values() if not x.module.startswith("00")]
    chance.shuffle(lessons)
    rounds = {
        kind: next(x.name for x in lessons if papers.suits(x, kind)) for kind in papers.MINUTES
    }
    others = [card.id for x in lessons if x.name not in rounds.values() for card in x.cards]
    with workspace.claimed(root):
        taken = {path.name for path in (root / workspace.INTERVIEWS).glob("*")}
        number = min({*range(1, len(taken) + 2)} - {int(n) for n in taken if n.isdecimal()})
        folder = (workspace.INTERVIEWS / f"{number:02}").as_posix()
        interview = Interview(
            seed, folder, store.now().isoformat(), rounds, chance.sample(others, CARDS)
        )
        for kind, name in rounds.items():
            write_whole(interview.path(root, kind), papers.paper(name, kind))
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
