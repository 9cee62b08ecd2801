"""The gates that read a notebook: its parts are there, its links resolve, nothing is given away."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from course.grading import code, notebook
from course.grading.master import (
    FINISH_TAG,
    HIDDEN_TESTS,
    MARK_SCHEME,
    SOLUTION,
    WITHHELD_TAGS,
    Master,
    Part,
    Role,
)

KINDS = ("predict", "code", "lab", "design")
DIFFICULTIES = ("easy", "medium", "hard")
# Shorter lines of a solution, such as `return total`, give nothing away.
_TELLING_CODE_CHARACTERS = 24
_TELLING_RUN_OF_WORDS = 8
_DOLLAR = r"<span>\$</span>"


def problems(master: Master) -> Iterator[str]:
    for gate in (_metadata, _parts, _exercises, _recorded, _links, _prices, _giveaways):
        yield from gate(master)


def _metadata(master: Master) -> Iterator[str]:
    facts = master.notebook["metadata"].get("course", {})
    if facts.get("kind") not in KINDS or facts.get("difficulty") not in DIFFICULTIES:
        yield f"metadata needs a kind, one of {KINDS}, and a difficulty, one of {DIFFICULTIES}"
    if not facts.get("topics") or not isinstance(facts.get("prerequisites"), list):
        yield "metadata needs lists of topics and prerequisites"
    stated = f"{facts.get('minutes')} minutes · {facts.get('difficulty')}"
    if not master.parts[0].source.startswith("# ") or stated not in master.parts[0].source:
        yield f"the first cell needs the title and, as in the metadata, '{stated}'"
    for name in facts.get("prerequisites") or []:
        if not (master.path.parents[1] / f"{name}.ipynb").exists():
            yield f"the prerequisite {name} does not exist"
    for part in master.parts:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", part.id) or re.search(r"[0-9a-f]{8}", part.id):
            yield f"the cell id {part.id} is not a readable name"
        if "TODO" in part.source:
            yield f"{part.id} still says TODO"


def _parts(master: Master) -> Iterator[str]:
    answers = master.having(Role.ANSWER)
    if not 2 <= len(answers) <= 4:
        yield f"there are {len(answers)} exercises; a notebook has two to four"
    for tag in ("predict", "chart", "explore", "debrief", "card", FINISH_TAG):
        if not master.tagged(tag):
            yield f"no cell is tagged {tag}"
    guesses = master.tagged("predict")
    if guesses and answers and master.parts.index(guesses[0]) > master.parts.index(answers[0]):
        yield "the prediction comes after the first exercise"
    if not any("predict.reveal(" in part.source for part in master.having(Role.DISPLAY)):
        yield "the prediction is never revealed"
    if f'check_notebook("{master.module}/{master.name}")' not in master.parts[-1].source:
        yield "the last cell must check this notebook"
    for part, following in zip(master.parts, master.parts[1:], strict=False):
        tags = notebook.tags(part.cell)
        if "chart" in tags and following.role is not Role.PROSE:
            yield f"no prose reads the chart in {part.id}"
        if WITHHELD_TAGS.intersection(tags) and "<details" not in part.source:
            yield f"{part.id} is not folded"
        if part.role is Role.TASK and following.role is not Role.WRITTEN:
            yield f"{part.id} is not followed by a cell for the written answer"
        if part.role is Role.GIVEN and not notebook.grading_fields(part.cell):
            yield f"{part.id} needs a role, or a tag that says it only displays something"
    is_design = master.notebook["metadata"].get("course", {}).get("kind") == "design"
    if is_design and not any(MARK_SCHEME.search(task.source) for task in master.having(Role.TASK)):
        yield "a design needs a written question with a mark scheme"


def _exercises(master: Master) -> Iterator[str]:
    starts = [master.parts.index(part) for part in master.having(Role.ANSWER)]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        answer, *rest = master.parts[start:end]
        hints = [part for part in rest if "hint" in notebook.tags(part.cell)]
        if sum(part.source.count("<details") for part in hints) != 3:
            yield f"{answer.id} needs three folded hints"
        tests = [part for part in rest if part.role is Role.TEST]
        if not any(HIDDEN_TESTS.search(test.source) for test in tests):
            yield f"{answer.id} has no hidden test"
        if not SOLUTION.search(answer.source) or not code.defined(answer.released):
            yield f"{answer.id} needs a function or class with a solution region inside"
        if not re.search(r"\d+\s+lines?", answer.released) or "->" not in answer.released:
            yield f"the stub of {answer.id} needs types, and about how many lines it takes"
    for test in master.having(Role.TEST):
        if not test.points or test.behaviour == test.id or len(code.statements(test.source)) != 1:
            yield f"{test.id} needs points, and to be one @check.test function"
        if any("check.hidden(" not in found[2] for found in HIDDEN_TESTS.finditer(test.source)):
            yield f"the hidden cases of {test.id} must start with check.hidden"
        if not re.search(r"check\.(?!test\b)\w+\(|\w+\(", test.released.partition("def _():")[2]):
            yield f"{test.id} has no visible case"


def _recorded(master: Master) -> Iterator[str]:
    """nbval runs a cell that has no execution count, or carries a marker, without comparing it."""
    cells = [part for part in master.parts if part.cell["cell_type"] == "code"]
    if [part.cell.get("execution_count") for part in cells] != list(range(1, len(cells) + 1)):
        yield "some cell was never executed, or ran out of order; run `course author record`"
    for part in cells:
        marks = f"{part.source} {notebook.tags(part.cell)}".lower().replace("_", "-")
        if re.search(r"nbval-|raises-exception|skip-execution|validate-ignore", marks):
            yield f"{part.id} is exempted from nbval"
        for output in part.cell.get("outputs", []):
            if output["output_type"] == "error" or output.get("name") == "stderr":
                yield f"{part.id} records an error or a warning"
            if "image/png" in output.get("data", {}):
                summary = "".join(output["data"].get("text/plain", ""))
                if "Data checksum" not in summary:
                    yield f"the picture in {part.id} has no summary; draw it with charts.draw"
                elif re.search(r"^Chart: $|^x: ; y: $", summary, re.MULTILINE):
                    yield f"a panel in {part.id} has no title, or no axis label"


def _links(master: Master) -> Iterator[str]:
    linked = set()
    for part in master.having(Role.PROSE, Role.TASK):
        for target in map(urlsplit, re.findall(r"\]\(([^)\s]+)\)", _without_code(part))):
            if target.path and not target.scheme:
                path = (master.path.parent / unquote(target.path)).resolve()
                linked.add(path)
                # The index is made with the workspace, beside the modules.
                if not path.exists() and path != master.path.resolve().parents[1] / "index.md":
                    yield f"{part.id} links to {target.path}, which does not exist"
    later = sorted(path for path in master.path.parent.glob("*.ipynb") if path > master.path)
    if later and later[0].resolve() not in linked:
        yield f"nothing links to the next notebook, {later[0].name}"


def _prices(master: Master) -> Iterator[str]:
    """JupyterLab sets what lies between two dollar signs as a formula, even if they are escaped."""
    for part in master.having(Role.PROSE, Role.TASK):
        for paragraph in _without_code(part).split("\n\n"):
            if len(re.findall(r"\\\$\d", paragraph)) > 1:
                yield f"{part.id} has two prices in a paragraph; write each sign as {_DOLLAR}"


def _without_code(part: Part) -> str:
    return re.sub(r"```.*?```|`[^`]*`", "", part.source, flags=re.DOTALL)


def _giveaways(master: Master) -> Iterator[str]:
    solution_lines = {
        line
        for part in master.having(Role.ANSWER)
        for found in SOLUTION.finditer(part.source)
        for line in map(_compact, found[2].splitlines())
        if len(line) >= _TELLING_CODE_CHARACTERS and not line.startswith("#")
    }
    for part in master.having(Role.PROSE):
        if told := [line for line in solution_lines if line in _compact(part.source)]:
            yield f"{part.id} gives away a line of a solution: {min(told)}"
    for task in master.having(Role.TASK):
        scheme = " ".join(found[2] for found in MARK_SCHEME.finditer(task.source))
        secret = _runs(scheme) - _runs(task.released)
        for part in filter(_in_class_release, master.parts):
            if shared := secret & _runs(part.released):
                yield f"{part.id} repeats the answer to {task.id}: '{min(shared)}'"


def _in_class_release(part: Part) -> bool:
    return WITHHELD_TAGS.isdisjoint(notebook.tags(part.cell))


def _compact(text: str) -> str:
    return re.sub(r"\s+", "", re.sub(r"^\s*return\b", "", text))


def _runs(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    size = _TELLING_RUN_OF_WORDS
    return {" ".join(words[i : i + size]) for i in range(len(words) - size + 1)}
