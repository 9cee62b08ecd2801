"""Moving a learner's work from the copy that they were handed into a corrected one."""

import ast
import difflib
import itertools
import secrets
from collections import defaultdict

from course.grading import code, notebook
from course.grading.answers import match_cells
from course.grading.master import Master, Part, Role
from course.grading.notebook import Cell, Notebook

_CORRECTED = "**The course has corrected the next cell.** Yours is kept. This is what changed:"
_REPLACED = "**The course has replaced the cell above.** Your version follows, as text."
_REWORDED = "**The course has changed this question since you answered it.** Your answer is kept."
_REMOVED = "**The course has removed a cell that you had changed.** Yours follows, as text."
_STILL_USED = "# Your code uses these lines, from a cell that the course has since changed."
# With a cell's id after it, the id of the notice above that cell.
_NOTICE = "notice-"
# A chart that shares less than this with the old one is another chart.
_SAME_CELL_SHARE = 0.5


def carried(theirs: Notebook, handed_out: Master, corrected: Master) -> Notebook:
    """`corrected`, with every cell that the learner wrote or changed.

    Answers, guesses, charts and sliders keep the learner's text. Any other cell that both sides
    changed takes ours, and theirs stays behind it as text, as does a cell that we removed or put
    to another use.
    """
    merge = _Merge(handed_out, corrected)
    for cell, old in zip(theirs["cells"], match_cells(handed_out, theirs["cells"]), strict=True):
        merge.take(cell, old)
    merge.restore_what_is_used()
    kernel = {key: theirs["metadata"][key] for key in ("kernelspec",) if key in theirs["metadata"]}
    return corrected.notebook | {
        "cells": merge.cells(),
        "metadata": corrected.notebook["metadata"] | kernel,
    }


class _Merge:
    def __init__(self, handed_out: Master, corrected: Master) -> None:
        self._handed_out, self._corrected = handed_out, corrected
        self._edits: dict[Part, Cell] = {}
        self._notices: dict[Part | None, Cell] = {}
        self._behind: dict[Part | None, list[Cell]] = defaultdict(list)
        # Code that no longer runs, each with an empty cell in its place for any lines still needed.
        self._retired: list[tuple[str, Cell]] = []
        # The last of our cells that the learner's copy has passed.
        self._anchor: Part | None = None

    def take(self, cell: Cell, old: Part | None) -> None:
        """Find a place for the learner's next cell, which began as `old` or is their own."""
        cell_id, text = str(cell.get("id")), code.squeezed(cell["source"])
        if cell_id.startswith(_NOTICE):
            self._notices[self._corrected.by_id.get(cell_id.removeprefix(_NOTICE))] = cell
            return
        new = self._successor(old) if old else self._corrected.by_id.get(cell_id)
        self._anchor = new or self._anchor
        if not text or (new and text == code.squeezed(new.source)):
            return
        if old and text == code.squeezed(old.source):
            self._retire(cell)
        elif old and not (new and _keeps_theirs(old, new)):
            self._retire(cell)
            explanation = _new_cell("markdown", _REPLACED if new else _REMOVED)
            self._behind[self._anchor] += [explanation, _as_own(cell, inert=True)]
        elif old and new and new not in self._edits:
            self._edits[new] = _with_edit(new, cell)
            if old.source != new.source:
                self._notices[new] = _notice(new, _what_changed(old, new))
            elif _question(self._handed_out, old) != _question(self._corrected, new):
                self._notices[new] = _notice(new, _REWORDED)
        else:
            self._behind[self._anchor].append(_as_own(cell, inert=False))

    def restore_what_is_used(self) -> None:
        """Keep the imports and definitions without which the learner's code would now fail."""
        own = [*self._edits.values(), *(c for cells in self._behind.values() for c in cells)]
        used = code.needed(
            (found for source, _ in self._retired for found in code.statements(source)),
            (name for x in _code_in(own) for s in code.statements(x) for name in code.read_by(s)),
            frozenset().union(*map(code.bound, _code_in(self.cells()))),
        )
        for source, place in self._retired:
            if kept := [code.text_of(s, source) for s in code.statements(source) if s in used]:
                place["source"] = "\n".join([_STILL_USED, *dict.fromkeys(kept)])

    def cells(self) -> list[Cell]:
        cells = list(self._behind[None])
        for part in self._corrected.parts:
            if part in self._notices and part in self._edits:
                cells.append(self._notices[part])
            cells += [self._edits.get(part, part.cell), *self._behind[part]]
        unused = [place for _, place in self._retired if not place["source"]]
        return [cell for cell in cells if cell not in unused]

    def _successor(self, old: Part) -> Part | None:
        """The exercise that asks for the same function, or else the cell with the same id."""
        namesake = self._corrected.by_id.get(old.id)
        exercises = self._corrected.having(Role.ANSWER) if old.role is Role.ANSWER else []
        heirs = [part for part in exercises if same_exercise(old, part)]
        return heirs[0] if heirs and namesake not in heirs else namesake

    def _retire(self, cell: Cell) -> None:
        if cell.get("cell_type") == "code":
            self._behind[self._anchor].append(place := _new_cell("code", ""))
            self._retired.append((cell["source"], place))


def same_exercise(old: Part, new: Part) -> bool:
    """Whether both ask for one name, other than a function whose parameters have all changed."""
    before, after = _parameters(old), _parameters(new)
    return any(
        len(before[name]) < 2 or not before[name].isdisjoint(after[name])
        for name in old.asks_for & new.asks_for
    )


def _parameters(part: Part) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for statement in code.statements(part.source):
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            found[statement.name] = {parameter.arg for parameter in statement.args.args}
    return found


def _keeps_theirs(old: Part, new: Part) -> bool:
    if old.source == new.source or old.role is not new.role:
        return old.source == new.source
    if new.role is Role.ANSWER:
        return same_exercise(old, new)
    if new.role is Role.DISPLAY:
        words = difflib.SequenceMatcher(None, old.source.split(), new.source.split())
        return words.ratio() >= _SAME_CELL_SHARE
    return new.role is Role.WRITTEN


def _question(master: Master, part: Part) -> str:
    pairs = itertools.pairwise(master.parts) if part.role is Role.WRITTEN else ()
    return next((before.source for before, answer in pairs if answer is part), "")


def _with_edit(new: Part, edit: Cell) -> Cell:
    keys = ("source",) if new.cell["cell_type"] == "code" else ("source", "attachments")
    return new.cell | {key: edit[key] for key in keys if key in edit}


def _what_changed(old: Part, new: Part) -> str:
    changes = difflib.unified_diff(old.source.split("\n"), new.source.split("\n"), n=1, lineterm="")
    # The first three lines only name files and line numbers.
    diff = "\n".join("..." if line.startswith("@@") else line for line in list(changes)[3:])
    return (
        f"{_CORRECTED}\n\n````diff\n{diff}\n````\n\n<details><summary>The new cell in full"
        f"</summary>\n\n````python\n{new.source}\n````\n\n</details>"
    )


def _notice(new: Part, text: str) -> Cell:
    # The next correction replaces it, so it must not come to hold anything of the learner's.
    return notebook.new_cell("markdown", _NOTICE + new.id, text, {"editable": False})


def _as_own(cell: Cell, *, inert: bool) -> Cell:
    """Without the ids of the cell that it came from, which would claim that cell's place."""
    live_kinds = ("markdown",) if inert else ("markdown", "code")
    kind = cell["cell_type"] if cell.get("cell_type") in live_kinds else "raw"
    extras = ("outputs", "execution_count") if kind == "code" else ("attachments",)
    return _new_cell(kind, cell["source"]) | {key: cell[key] for key in extras if key in cell}


def _new_cell(kind: str, source: str) -> Cell:
    return notebook.new_cell(kind, secrets.token_hex(4), source)


def _code_in(cells: list[Cell]) -> list[str]:
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]
