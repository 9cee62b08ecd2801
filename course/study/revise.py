"""What a learner's score is worth once its notebook is corrected, without running their code."""

import ast
from pathlib import Path

from course.grading import code
from course.grading.master import Master, Role
from course.study import store
from course.study.carry import same_exercise
from course.study.store import Score


def score(root: Path, name: str, old: Master, new: Master) -> tuple[bool, bool]:
    """Until the next check, count only the points that could still be true.

    Return whether a checked notebook has gained an exercise, and whether points await a check.
    """
    if _marked_by(old) == _marked_by(new):
        return False, False
    with store.opened(root) as saved:
        if (last := saved.scores().get(name)) is None:
            return False, False
        total, unanswered = new.max_score, _points_of_new_exercises(old, new)
        if standing := min(last.against(total), total - unanswered):
            saved.mark_stale(name, Score(standing, total))
        else:
            saved.forget_score(name)
    return unanswered > 0, standing > 0


def _marked_by(master: Master) -> list[tuple[list[str], float]]:
    """The code that decides a score, whatever its comments and layout."""
    return [
        (list(map(ast.dump, code.statements(part.source))), part.points)
        for part in master.having(Role.GIVEN, Role.TEST)
    ]


def _points_of_new_exercises(old: Master, new: Master) -> float:
    return sum(
        new.by_id[test].points
        for part in new.having(Role.ANSWER)
        if not any(same_exercise(earlier, part) for earlier in old.having(Role.ANSWER))
        for test in new.tests_by_exercise.get(part.id, ())
    )
