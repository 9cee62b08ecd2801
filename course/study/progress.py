"""Where a learner stands: points by module, what to do next, and the weakest topics."""

from collections import defaultdict
from pathlib import Path

from course.grading.score import Result
from course.study import copies, outline, report, store, syllabus, workspace
from course.study.store import MISSED, Score
from course.study.syllabus import Lesson

_MOST_WEAK_TOPICS = 5


class Progress:
    def __init__(self, root: Path) -> None:
        with store.opened(root) as saved:
            self.scores = saved.scores()
            self._stale = saved.stale()
            self.path: str = saved.get("path", "course")
            self._ratings = saved.last_ratings()
            due = saved.due_times()
        cards, now = syllabus.cards(), store.now()
        self.cards_due = sum(when <= now for card, when in due.items() if card in cards)

    def points(self, lesson: Lesson) -> float:
        score = self.scores.get(lesson.name)
        return score.against(lesson.points) if score else 0.0

    def finished(self, lesson: Lesson) -> bool:
        return lesson.name in self.scores and self.points(lesson) >= lesson.points

    def to_check_again(self) -> list[Lesson]:
        return [lesson for name, lesson in syllabus.lessons().items() if name in self._stale]

    def by_module(self) -> dict[str, Score]:
        groups: dict[str, list[Lesson]] = defaultdict(list)
        for lesson in syllabus.lessons().values():
            groups[lesson.module].append(lesson)
        return {module: self.total(lessons) for module, lessons in groups.items()}

    def total(self, lessons: list[Lesson]) -> Score:
        return Score(sum(map(self.points, lessons)), sum(lesson.points for lesson in lessons))

    def next_lesson(self) -> Lesson | None:
        """The first unfinished one on the path, counting from the one that was checked last."""
        route = [lesson for stage in outline.stages(self.path).values() for lesson in stage]
        names = [lesson.name for lesson in route]
        latest = next((names.index(name) for name in reversed(self.scores) if name in names), 0)
        return next((x for x in route[latest:] + route[:latest] if not self.finished(x)), None)

    def weakest_topics(self) -> list[tuple[str, float, Lesson]]:
        """Of what was tried: each topic's share of points and cards right, and where to mend it."""
        evidence: dict[str, list[tuple[float, Lesson]]] = defaultdict(list)
        for lesson in syllabus.lessons().values():
            shares = [
                float(self._ratings[c.id] > MISSED) for c in lesson.cards if c.id in self._ratings
            ]
            if lesson.name in self.scores and lesson.name not in self._stale:
                shares.append(self.scores[lesson.name].share)
            for topic in lesson.topics if shares else ():
                evidence[topic].append((sum(shares) / len(shares), lesson))
        ranked = sorted(
            (sum(share for share, _ in seen) / len(seen), -len(seen), topic)
            for topic, seen in evidence.items()
        )
        # One topic for each notebook, or a single bad notebook would fill the list.
        weakest: dict[Lesson, tuple[str, float, Lesson]] = {}
        for share, _, topic in ranked:
            lesson = min(evidence[topic], key=lambda pair: pair[0])[1]
            if share < 1:
                weakest.setdefault(lesson, (topic, share, lesson))
        return list(weakest.values())[:_MOST_WEAK_TOPICS]


def remember(path: Path, result: Result) -> Path | None:
    """Keep the score of a workspace's own copy. Return the workspace if that changed it."""
    name = report.name_of(result)
    root = workspace.owning(path, name)
    if root is None or result.score is None:
        return None
    with store.opened(root) as saved:
        score, last = Score(result.score, result.max_score), saved.scores().get(name)
        # An old copy may fail a corrected test through no fault of the learner's.
        if last and score.points < last.points and copies.OUT_OF_DATE in result.notes:
            return None
        # An untouched file says nothing: the work may be open in Jupyter and not yet saved.
        if name not in saved.stale() and (score == last or report.not_started(result)):
            return None
        if score == last:
            saved.confirm(name)
        else:
            saved.set_score(name, score)
    return root
