"""Step 1: find the learner's own work in their file, however an editor has treated it."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field

lazy from rapidfuzz import fuzz, process

from course.grading import code, notebook
from course.grading.master import Master, Part, Role
from course.grading.notebook import Cell, Notebook

ALIKE_PERCENT = 80


@dataclass(eq=False)
class Added:
    """A cell of the learner's own, which stays behind the master's cell `after`."""

    is_code: bool
    source: str
    after: Part | None


@dataclass
class Work:
    answers: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    added: list[Added] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The ids of the tests whose answer is defined again below them.
    rewritten: set[str] = field(default_factory=set)

    @property
    def untouched(self) -> bool:
        return not self.added and not any(self.answers.values())


def read_work(master: Master, submitted: Notebook) -> Work:
    work = Work()
    cells = [cell for cell in submitted["cells"] if cell["source"].strip() or _by_id(master, cell)]
    matches = match_cells(master, cells)
    edited: list[Added] = []
    after = None
    for cell, part in zip(cells, matches, strict=True):
        source, is_code = cell["source"], cell.get("cell_type") == "code"
        if part is None:
            work.added.append(Added(is_code, source, after))
            continue
        after = part
        if code.squeezed(source) in (part.untouched, ""):
            continue
        if part.takes_answer:
            if source not in work.answers[part.id][-1:]:
                work.answers[part.id].append(source)
        elif is_code or part.cell["cell_type"] == "code":
            work.added.append(Added(True, source, part))
            edited.append(work.added[-1])
        elif part.role is Role.TASK and (typed := _new_lines(source, part)):
            work.added.append(Added(False, typed, part))
    _keep_only_additions(master, work, edited)
    _note_copies(master, work)
    adopted = _adopt_code(master, work) + _adopt_text(master, work)
    if work.added:
        _lift_from_among_tests(master, work)
        _find_rewritten(master, work)
    if not any(_by_id(master, cell) for cell in cells):
        work.notes.append("The cells had lost their ids; the answers were found by their content.")
    elif adopted:
        names = ", ".join(part.id for part in adopted)
        work.notes.append(f"The answer to {names} was found in another cell.")
    return work


def _by_id(master: Master, cell: Cell) -> Part | None:
    grade_id = notebook.grading_fields(cell).get("grade_id")
    return master.by_id.get(str(grade_id)) or master.by_id.get(str(cell.get("id")))


def match_cells(master: Master, cells: list[Cell]) -> list[Part | None]:
    """The master's cell that each submitted cell is a copy of, if any."""
    matches = [
        _by_id(master, cell) or master.by_text.get(code.squeezed(cell["source"])) for cell in cells
    ]
    strangers = {i: cell["source"] for i, cell in enumerate(cells) if matches[i] is None}
    for part in master.having(Role.GIVEN, Role.TEST, Role.DISPLAY, Role.TASK):
        if strangers and part not in matches:
            best = process.extractOne(
                part.released, strangers, scorer=fuzz.ratio, score_cutoff=ALIKE_PERCENT
            )
            if best:
                matches[best[2]] = part
                del strangers[best[2]]
    return matches


def _new_lines(source: str, part: Part) -> str:
    known = set(part.untouched.split("\n"))
    return "\n".join(line for line in code.squeezed(source).split("\n") if line not in known)


def _keep_only_additions(master: Master, work: Work, edited: list[Added]) -> None:
    """Of a provided cell that was edited, keep the new definitions that the learner's code uses."""
    if not edited:
        return
    own = [added.source for added in work.added if added not in edited]
    own += [source for sources in work.answers.values() for source in sources]
    found = {added: code.statements(added.source) for added in edited}
    kept = code.needed(
        itertools.chain(*found.values()),
        master.answer_names.union(*map(code.words, own)),
        master.given_names,
    )
    for added, statements in found.items():
        added.source = "\n".join(code.text_of(s, added.source) for s in statements if s in kept)
    work.added = [added for added in work.added if added.source]


def _lift_from_among_tests(master: Master, work: Work) -> None:
    """Tests that stand together meet one version of the answer, or each could pass its own."""
    above: dict[Part | None, Part | None] = {}
    before = dict(zip(master.parts, [None, *master.parts], strict=False))
    for _, stretch in itertools.groupby(
        master.parts, lambda p: p.role in (Role.GIVEN, Role.ANSWER)
    ):
        parts = list(stretch)
        if tests := [i for i, part in enumerate(parts) if part.role is Role.TEST]:
            above |= dict.fromkeys(parts[tests[0] : tests[-1]], before[parts[tests[0]]])
    for added in work.added:
        if added.is_code:
            added.after = above.get(added.after, added.after)


def _find_rewritten(master: Master, work: Work) -> None:
    for part in master.having(Role.ANSWER):
        if tests := master.tests_by_exercise.get(part.id):
            below = master.parts[master.parts.index(master.by_id[tests[0]]) :]
            late = [code.defined(a.source) for a in work.added if a.is_code and a.after in below]
            if names := sorted(part.asks_for & frozenset().union(*late)):
                work.rewritten.update(tests)
                work.notes.append(
                    f"{names[0]} is defined again below its tests. The better version counts."
                )


def _note_copies(master: Master, work: Work) -> None:
    for part in master.having(Role.ANSWER):
        if (copies := len(work.answers[part.id])) > 1:
            work.notes.append(f"{part.id} has {copies} edited copies, which ran in order.")


def _adopt_code(master: Master, work: Work) -> list[Part]:
    """Where an answer cell is untouched or gone, the cells that define its names stand in."""
    adopted = []
    for part in master.having(Role.ANSWER):
        if work.answers[part.id]:
            continue
        if stand_ins := _stand_ins(part, work.added):
            work.answers[part.id] = [added.source for added in stand_ins]
            work.added = [added for added in work.added if added not in stand_ins]
            adopted.append(part)
        elif _answered_elsewhere(part, work):
            work.answers[part.id].append("# Answered in another cell.")
    return adopted


def _stand_ins(part: Part, added: list[Added]) -> list[Added]:
    """The first cell that defines the part's names, with the code that stands right beside it.

    Its neighbours come along so that helpers, and second attempts, still run in their order.
    A text cell is taken only when no code cell answers.
    """
    for first in sorted(added, key=lambda cell: not cell.is_code):
        if part.asks_for.isdisjoint(code.words(first.source)):
            continue
        names = code.bound(first.source) | code.defined(first.source if first.is_code else "")
        if part.asks_for & names:
            return [
                cell
                for cell in added
                if cell is first or (cell.is_code and cell.after is first.after)
            ]
    return []


def _answered_elsewhere(part: Part, work: Work) -> bool:
    """Whether another answer cell defines this one's names, which its stub would then erase."""
    sources = [source for sources in work.answers.values() for source in sources]
    return any(part.asks_for <= code.defined(source) for source in sources if part.asks_for)


def _adopt_text(master: Master, work: Work) -> list[Part]:
    """Where a written answer is untouched or gone, text typed beside its question stands in."""
    adopted = []
    for before, part in zip(master.parts, master.parts[1:], strict=False):
        if part.role is Role.WRITTEN and not work.answers[part.id]:
            beside = [a for a in work.added if not a.is_code and a.after in (before, part)]
            if beside:
                work.answers[part.id] = [added.source for added in beside]
                work.added = [added for added in work.added if added not in beside]
                adopted.append(part)
    return adopted
