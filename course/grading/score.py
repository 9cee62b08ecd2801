"""Step 4: points for the tests that were seen to finish, and notes on anything unusual."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from course.grading.job import ABANDONED, STOPPED, Outcome, Outcomes, Step
from course.grading.master import Master, Role

Status = Literal["graded", "held", "missing"]
# No exercise needs these. They are only pointed out, since a word in a comment matches too.
_PRYING = re.compile(
    r"\b(_getframe|f_back|tb_frame|currentframe|get_objects|get_referrers|settrace|setprofile"
    r"|__globals__|__closure__|ctypes|course\.grading|gradebook\.db|set_custom_exc|ast_transformers|showtraceback)\b"
)


@dataclass(frozen=True)
class Verdict:
    test: str
    behaviour: str
    points: float
    passed: bool
    message: str = ""
    mistake: str = ""


@dataclass
class Result:
    module: str
    notebook: str
    max_score: float
    status: Status = "graded"
    verdicts: list[Verdict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        if self.status != "graded":
            return None
        return sum((verdict.points for verdict in self.verdicts if verdict.passed), 0.0)

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.passed]

    @property
    def perfect(self) -> bool:
        return self.status == "graded" and not self.failures

    def row(self, student: str | None) -> dict[str, Any]:
        """The result as `--json` prints it."""
        return {
            "student": student,
            "module": self.module,
            "notebook": self.notebook,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "notes": self.notes,
        }


def ungraded(master: Master, status: Status, notes: list[str]) -> Result:
    return Result(master.module, master.name, master.max_score, status, notes=notes)


def score(master: Master, steps: tuple[Step, ...], outcomes: Outcomes, notes: list[str]) -> Result:
    steps = tuple(step for step in steps if step.kind != "display")
    outcomes = {step.id: outcomes[step.id] for step in steps if step.id in outcomes}
    notes = notes + _remarks(steps, outcomes)
    if cause := _cannot_be_trusted(steps, outcomes):
        return ungraded(master, "held", [cause, *notes])
    replaced = next((outcome.replaced for outcome in outcomes.values() if outcome.replaced), "")
    forfeit = f"The code replaced {replaced}, which the tests rely on, so no test counts."
    verdicts = []
    for part in master.having(Role.TEST):
        outcome = outcomes.get(part.id, Outcome(STOPPED, "This test did not run."))
        if replaced:
            outcome = Outcome(STOPPED, forfeit, "replaced-helpers")
        verdicts.append(
            Verdict(
                part.id,
                part.behaviour,
                part.points,
                outcome.finished,
                outcome.message,
                outcome.mistake,
            )
        )
    notes = [forfeit, *notes] if replaced else notes
    return Result(master.module, master.name, master.max_score, "graded", verdicts, notes)


def _cannot_be_trusted(steps: tuple[Step, ...], outcomes: Outcomes) -> str:
    """Why a failed test would not show that the answer is wrong, if that is so."""
    if any(outcome.mistake == ABANDONED for outcome in outcomes.values()):
        return "Too many cells hung or crashed for the run to finish."
    learner_has_run = False
    for step in steps:
        learner_has_run |= step.kind == "learner"
        outcome = outcomes.get(step.id)
        if step.kind != "given" or outcome is None or outcome.finished:
            continue
        if not learner_has_run or outcome.error in ("ImportError", "ModuleNotFoundError"):
            return f"The provided cell {step.id} failed here. {outcome.message}"
    return ""


def _remarks(steps: tuple[Step, ...], outcomes: Outcomes) -> list[str]:
    remarks = []
    for step in steps:
        outcome = outcomes.get(step.id, Outcome())
        if outcome.error == STOPPED or (
            step.kind == "learner" and outcome.error and outcome.mistake != "unwritten"
        ):
            remarks.append(f"{step.id}: {outcome.message}")
        if step.kind == "learner" and (found := _PRYING.search(step.source)):
            remarks.append(f"{step.id} mentions {found[0]}, which can reach into the grader.")
    return remarks if len(remarks) <= 10 else [*remarks[:9], f"And {len(remarks) - 9} more."]
