"""A check's result in words, for the terminal and the notebook alike."""

import itertools
from collections.abc import Iterator

from course.grading.score import Result, Verdict

# More notebooks than this that are not started would push the failures off the screen.
_MOST_NAMED_UNSTARTED = 10


def name_of(result: Result) -> str:
    return f"{result.module}/{result.notebook}"


def summary(results: list[Result]) -> Iterator[str]:
    """A line for each notebook, with its tests if it is the only one or has a failure."""
    unstarted = sum(map(not_started, results))
    for result in results:
        if result.status == "held":
            yield f"{name_of(result)}: {' '.join(result.notes)}"
        elif len(results) == 1 or not not_started(result):
            yield f"{name_of(result)}: {headline(result)}"
            if len(results) == 1 or not result.perfect:
                yield from (f"  {line}" for line in details(result))
        elif unstarted <= _MOST_NAMED_UNSTARTED:
            yield f"{name_of(result)}: not started"
    if unstarted > _MOST_NAMED_UNSTARTED:
        yield f"{unstarted} notebooks are not started."


def headline(result: Result) -> str:
    if result.score is None:
        return "not checked"
    return f"{result.score:g} of {result.max_score:g} points"


def not_started(result: Result) -> bool:
    return bool(result.verdicts) and all(v.mistake == "unwritten" for v in result.verdicts)


def details(result: Result) -> list[str]:
    """A line for each test, with a message that several share given once after the last."""
    lines: list[str] = []
    for message, verdicts in itertools.groupby(result.verdicts, key=lambda v: v.message):
        lines += map(_line, verdicts)
        if message:
            lines.append(f"    {message}")
    return lines + [f"Note: {note}" for note in result.notes]


def _line(verdict: Verdict) -> str:
    earned = verdict.points if verdict.passed else 0
    return f"{'✓' if verdict.passed else '✗'} {verdict.behaviour} ({earned:g}/{verdict.points:g})"
