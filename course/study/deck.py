"""Which cards to ask, and when to ask each again, by the FSRS scheduler."""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

lazy import fsrs

from course import catalog
from course.errors import CourseError
from course.study import store, syllabus
from course.study.store import MISSED
from course.study.syllabus import Card

NONE_DUE = "No card is due. Come back tomorrow."
RATINGS = {1: "Missed", 2: "Hard", 3: "Good", 4: "Easy"}
_FULL_PASS = "evaluation pass"
# The fewest right answers for each band, of the 115 evaluation cards.
_BANDS = {90: "ready", 70: "reread the weak topics", 50: "redo the modules", 0: "start again"}


@dataclass
class Sitting:
    """Cards in the order to ask them. Each rating is saved at once, so stopping loses nothing."""

    root: Path
    cards: list[Card]
    is_full_pass: bool = False

    def __post_init__(self) -> None:
        self.ratings: dict[Card, int] = {}

    def rate(self, card: Card, rating: int) -> None:
        scheduler = fsrs.Scheduler(enable_fuzzing=False)
        with store.opened(self.root) as saved:
            known = saved.schedule(card.id)
            before = fsrs.Card.from_json(known) if known else fsrs.Card(card_id=0)
            after, _ = scheduler.review_card(before, fsrs.Rating(rating), store.now())
            saved.add_review(card.id, rating, after.to_json(), after.due)
            if self.is_full_pass:
                saved.put(_FULL_PASS, saved.get(_FULL_PASS, {}) | {card.id: rating > MISSED})
        self.ratings[card] = rating

    def closing(self) -> tuple[str, list[str]]:
        """How it went, and the notebooks to reread, those with most misses first."""
        right = {card.id: rating > MISSED for card, rating in self.ratings.items()}
        verdict = f"{sum(right.values())} of {len(right)} right."
        if self.is_full_pass:
            with store.opened(self.root) as saved:
                so_far = saved.get(_FULL_PASS, {})
            wanted = _evaluation_cards()
            right = {card.id: so_far[card.id] for card in wanted if card.id in so_far}
            verdict = f"{sum(right.values())} of {len(right)} right"
            if left := len(wanted) - len(right):
                verdict += f", with {left} to go. Start the evaluation drill again to carry on."
            else:
                verdict += f". Your band: {band(sum(right.values()))}."
        misses = Counter(
            card.partition("#")[0] for card, was_right in right.items() if not was_right
        )
        return verdict, [name for name, _ in misses.most_common()]


def band(right: int) -> str:
    return next(name for fewest, name in _BANDS.items() if right >= fewest)


def timing(seconds: float) -> str:
    return f"{seconds:.0f} s{', over the minute' * (seconds > 60)}"


def sitting(root: Path, typed: list[str], *, evaluation: bool, most: int) -> Sitting:
    """The evaluation pass, or else what is due in the modules and notebooks named, or in all."""
    if evaluation and typed:
        raise CourseError("The evaluation pass covers every module. Leave the names out.")
    names = [catalog.name_of(p) for word in typed for p in catalog.matching(catalog.RELEASE, word)]
    return _full_pass(root) if evaluation else due(root, names or None, most)


def due(root: Path, lessons: list[str] | None, most: int) -> Sitting:
    """Overdue cards first, then new ones, starting with the notebooks that have been tried."""
    cards = [card for card in _all_cards() if lessons is None or card.lesson in lessons]
    with store.opened(root) as saved:
        times, tried = saved.due_times(), saved.scores()
    now = store.now()
    overdue = sorted(
        (c for c in cards if c.id in times and times[c.id] <= now), key=lambda c: times[c.id]
    )
    new = sorted((c for c in cards if c.id not in times), key=lambda c: c.lesson not in tried)
    return Sitting(root, (overdue + new)[:most])


def _full_pass(root: Path) -> Sitting:
    """Every evaluation card once, shuffled. An unfinished pass carries on where it stopped."""
    cards = _evaluation_cards()
    with store.opened(root) as saved:
        done = saved.get(_FULL_PASS, {})
        if all(card.id in done for card in cards):
            saved.put(_FULL_PASS, done := {})
    random.Random(0).shuffle(cards)
    return Sitting(root, [card for card in cards if card.id not in done], is_full_pass=True)


def _all_cards() -> list[Card]:
    if not (cards := list(syllabus.cards().values())):
        raise CourseError("This copy of the course has no cards. In a class, they are in feedback.")
    return cards


def _evaluation_cards() -> list[Card]:
    return [card for card in _all_cards() if card.on_evaluation]
