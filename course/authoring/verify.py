"""`course author verify`: every gate on a lesson, and how many of its mutants the tests catch."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from course import releases
from course.authoring import answers, fairness, structure
from course.authoring.mutants import Mutant, mutants
from course.authoring.project import Lesson
from course.errors import CourseError
from course.grading import pipeline
from course.grading.job import Job, Limits
from course.grading.master import Master, Role
from course.grading.run.pool import Pool

LEAST_CAUGHT = 0.95
# A mutant that loops for ever is common, and the solution's own tests take a fraction of this.
_MUTANT_LIMITS = Limits(seconds=4, memory_mb=1024)


@dataclass
class Findings:
    """No problems is a pass."""

    problems: list[str] = field(default_factory=list)
    known: answers.Answers = field(default_factory=answers.Answers)
    points: float = 0
    solution_passes: bool = False

    def __str__(self) -> str:
        if self.problems:
            return f"{len(self.problems)} to mend"
        return (
            f"the solution and {len(self.known.right)} more earn {self.points:g} points, the "
            f"release none; {len(self.known.wrong) + len(self.known.memorised)} wrong answers are "
            "caught and named; charts, sliders and parts are in order"
        )


def examine(lesson: Lesson, pool: Pool) -> Findings:
    found = Findings()
    try:
        master = Master(lesson.source)
        found.points = master.max_score
        found.problems += structure.problems(master)
        expected = releases.generate(lesson.root, lesson.name, lesson.source.read_bytes())
        if not lesson.release.exists() or lesson.release.read_bytes() != expected:
            found.problems.append("the release is stale; run `course author record`")
        found.known = answers.load(lesson.answers)
        found.problems += fairness.shortfalls(master, found.known)
        trials = ((trial, trial[1].job) for trial in fairness.trials(master, found.known))
        for (name, attempt, judge), outcomes in pool.run_all(trials):
            result = attempt.result(outcomes)
            found.problems += (f"{name} {fault}" for fault in judge(result, outcomes))
            found.solution_passes |= name == "the solution" and result.perfect
    except CourseError as error:
        found.problems.append(str(error))
    return found


@dataclass
class MutantScore:
    caught: int = 0
    survivors: list[Mutant] = field(default_factory=list)
    excused: list[tuple[Mutant, str]] = field(default_factory=list)
    # Excuses for mutants that no longer exist, or that the tests catch after all.
    stale: list[str] = field(default_factory=list)

    def add(self, other: MutantScore) -> None:
        self.caught += other.caught
        self.survivors += other.survivors
        self.excused += other.excused
        self.stale += other.stale

    @property
    def share(self) -> float:
        return self.caught / max(1, self.caught + len(self.survivors))

    @property
    def passes(self) -> bool:
        return self.share >= LEAST_CAUGHT and not self.stale

    def details(self) -> Iterator[str]:
        for mutant in self.survivors:
            again = f" (#{mutant.repeat})" if mutant.repeat > 1 else ""
            yield from (f"survives in {mutant.where}{again}:", f"  - {mutant.before}")
            yield f"  + {mutant.after}"
        yield from (f"equivalent: {mutant.label} ({reason})" for mutant, reason in self.excused)
        yield from (f"this excuse fits no survivor: {label}" for label in self.stale)

    def __str__(self) -> str:
        return (
            f"{self.caught} of {self.caught + len(self.survivors)} mutants lose points "
            f"({self.share:.1%}); {len(self.excused)} more cannot change behaviour"
        )


def mutant_score(lesson: Lesson, pool: Pool) -> MutantScore:
    master = Master(lesson.source)
    excuses = dict(answers.load(lesson.answers).equivalent)
    solution = {part.id: part.solved for part in master.having(Role.ANSWER)}

    def attempt(sources: dict[str, str]) -> pipeline.Attempt:
        work = answers.typed(sources)
        return pipeline.prepare(master, work, limits=_MUTANT_LIMITS, stop_at_first_failure=True)

    def jobs() -> Iterator[tuple[tuple[Mutant, pipeline.Attempt], Job]]:
        for mutant in mutants(master):
            mutated = attempt(solution | {mutant.part: mutant.source})
            yield (mutant, mutated), mutated.job

    # If the solution itself failed, every mutant would look caught.
    unchanged = attempt(solution)
    if not unchanged.result(pool.run(unchanged.job)).perfect:
        raise CourseError(f"The solution of {lesson.name} fails under the mutants' limits.")
    score = MutantScore()
    for (mutant, mutated), outcomes in pool.run_all(jobs()):
        if not mutated.result(outcomes).perfect:
            score.caught += 1
        elif mutant.label in excuses:
            score.excused.append((mutant, excuses.pop(mutant.label)))
        else:
            score.survivors.append(mutant)
    score.stale = list(excuses)
    score.survivors.sort(key=lambda mutant: mutant.label)
    return score
