"""What crosses into and out of a run. All of it is plain data, so it can go to another machine."""

from dataclasses import dataclass, field
from typing import Literal

StepKind = Literal["given", "learner", "test", "display"]


@dataclass(frozen=True)
class Limits:
    # For each cell, as in stock nbgrader. Time spent queueing for a core is not counted.
    seconds: float = 30.0
    memory_mb: int = 2048
    processes: int = 16
    threads: int = 128
    disk_mb: int = 64
    files: int = 1000
    # For each cell, and for the whole notebook.
    output_characters: int = 10_000
    all_output_characters: int = 100_000
    # Cells that may hang, and that may crash, before the notebook is left to a person.
    timeouts: int = 20
    restarts: int = 50


@dataclass(frozen=True)
class Confinement:
    """Asks for a confined run. `hidden` are folders to keep unreadable wherever they lie."""

    hidden: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    id: str
    kind: StepKind
    source: str


@dataclass(frozen=True)
class Job:
    steps: tuple[Step, ...]
    answer_names: frozenset[str]
    # Modules worth importing once, before the fork.
    preload: frozenset[str] = frozenset()
    files: dict[str, bytes] = field(default_factory=dict)
    limits: Limits = Limits()
    confinement: Confinement | None = None
    sweep_sliders: bool = False
    stop_at_first_failure: bool = False
    # The ids of the tests whose answer is defined again below them.
    rewritten: frozenset[str] = frozenset()


@dataclass
class Outcome:
    """What the runner saw of one step. `error` is empty only if the step ran to its end."""

    error: str = ""
    message: str = ""
    mistake: str = ""
    printed: str = ""
    # Each is a PNG in base 64 with its summary.
    pictures: list[tuple[str, str]] = field(default_factory=list)
    # The names of checking helpers or library functions that the step replaced.
    replaced: str = ""
    # The name that the step failed for want of.
    undefined: str = ""

    @property
    def finished(self) -> bool:
        return not self.error


STOPPED = "Stopped"
# Mistakes that the grader names itself.
ABANDONED, TOO_SLOW = "abandoned", "too-slow"
Outcomes = dict[str, Outcome]
