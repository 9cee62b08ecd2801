"""Running cells, with the learner's names kept apart from the names that tests rely on."""

import asyncio
import base64
import builtins
import contextlib
import inspect
import io
import random
import traceback
from collections.abc import Iterable
from dataclasses import replace
from types import CodeType
from typing import Any

import numpy as np
lazy from IPython.core.interactiveshell import InteractiveShell
lazy from traitlets.config import Config

from course.grading import code
from course.grading.job import Limits, Outcome, Step
from course.grading.run import bytecode
from course.kit import check, show

MOST_MESSAGE_CHARACTERS = 700


class Session:
    """Two namespaces: the learner's, and a trusted one for provided code and tests.

    Provided names are copied to the learner. Only `answer_names` are copied back, so a learner's
    own `check`, `np` or `max` never changes what a test means.
    """

    def __init__(
        self, learner: dict[str, Any], answer_names: Iterable[str], limits: Limits
    ) -> None:
        self.learner = learner
        self.trusted: dict[str, Any] = {"__name__": "__main__"}
        self.precompiled: dict[Step, CodeType] = {}
        self.shell: Any = None
        self._answer_names = tuple(answer_names)
        self._limits = limits
        self._room = limits.all_output_characters
        self._loop: asyncio.AbstractEventLoop | None = None
        self._learner_cells: dict[str, str] = {}

    def stand_in_for_jupyter(self) -> None:
        """Provide the names that a kernel has without an import."""
        vars(builtins).update(get_ipython=self._ipython, display=_display, input=_no_keyboard)

    def run(self, step: Step) -> Outcome:
        printed = _Capped(min(self._limits.output_characters, self._room))
        outcome = Outcome()
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                self._dispatch(step)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and show.in_kernel():
                raise
            outcome = self._explain(error)
            outcome.undefined = _undefined_name(error)
        outcome.printed = printed.text()
        self._room = max(0, self._room - len(outcome.printed))
        outcome.pictures = [
            (base64.b64encode(png).decode(), summary)
            for png, summary in show.headless.pictures
            if step.kind == "display"
        ]
        show.headless.pictures.clear()
        return outcome

    def _dispatch(self, step: Step) -> None:
        if step.kind == "learner":
            self._run_learners(step)
            return
        self.trusted.update({n: self.learner[n] for n in self._answer_names if n in self.learner})
        before = dict(self.trusted)
        try:
            self._execute(self.precompiled.get(step) or self._compile(step), self.trusted)
        finally:
            if step.kind == "given":
                self.learner.update(
                    (name, value)
                    for name, value in self.trusted.items()
                    if name not in before or before[name] is not value
                )

    def _run_learners(self, step: Step) -> None:
        self._learner_cells[bytecode.file_of(step)] = step.id
        compiled = self._compile(step)
        try:
            self._execute(compiled, self.learner)
        except NotImplementedError:
            raise
        except Exception as error:
            places = traceback.walk_tb(error.__traceback__)
            self._define_the_rest(step, next((n for at, n in places if at.f_code is compiled), 0))
            raise

    def _define_the_rest(self, step: Step, failed_line: int) -> None:
        """A line may fail only here, for want of a package or a file that no answer needs."""
        for statement in code.statements(step.source):
            is_new = not self.learner.keys() >= set(code.bound_by(statement))
            if statement.lineno > failed_line and isinstance(statement, code.NAMING) and is_new:
                alone = "\n" * code.lines_of(statement).start + code.text_of(statement, step.source)
                with contextlib.suppress(Exception):
                    self._execute(self._compile(replace(step, source=alone)), self.learner)

    def _compile(self, step: Step) -> CodeType:
        try:
            return bytecode.of(step)
        except SyntaxError:
            python = self._ipython().transform_cell(step.source)
            return bytecode.of(replace(step, source=python))

    def _execute(self, compiled: CodeType, namespace: dict[str, Any]) -> None:
        pending = eval(compiled, namespace)
        if compiled.co_flags & inspect.CO_COROUTINE:
            self._loop = self._loop or asyncio.new_event_loop()
            self._loop.run_until_complete(pending)

    def _ipython(self) -> Any:
        """A shell for magics. Most notebooks never need one, and it is slow to make."""
        if self.shell is None:
            self.shell = InteractiveShell.instance(
                config=Config({"HistoryManager": {"enabled": False}}),
                user_ns=self.learner,
            )
            # There is no screen to choose a backend for, and nothing can be installed.
            for magic in ("matplotlib", "pip", "conda", "uv"):
                self.shell.register_magic_function(lambda line: None, "line", magic)
        return self.shell

    def _explain(self, error: BaseException) -> Outcome:
        kind = type(error).__name__
        if isinstance(error, check.CheckFailed):
            return Outcome(kind, _short(error), str(error.mistake or ""))
        if isinstance(error, NotImplementedError):
            return Outcome(
                kind, f"{show.unwritten_name(error)} is not written yet.", check.UNWRITTEN
            )
        places = [
            f" (line {line} of {self._learner_cells[frame.f_code.co_filename]})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self._learner_cells
        ]
        return Outcome(kind, f"{kind}: {_short(error)}{''.join(places[-1:])}")


def seed_everything() -> None:
    """Code that uses the global generators gets the same mark on every run."""
    random.seed(0)
    np.random.seed(0)


def _undefined_name(error: BaseException) -> str:
    # A hidden case reports any error as a failed check.
    cause = error.__context__ if isinstance(error, check.CheckFailed) else error
    return str(cause.name or "") if isinstance(cause, NameError) else ""


def _short(error: BaseException) -> str:
    try:
        return str(error)[:MOST_MESSAGE_CHARACTERS]
    except Exception:
        return ""


def _display(*values: object, **_: object) -> None:
    print(*values, sep="\n")


def _no_keyboard(prompt: object = "") -> str:
    raise EOFError("the cell asked for input, and nobody can type during a check")


class _Capped(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: list[str] = []

    def write(self, text: str) -> int:
        if self._room > 0:
            self._kept.append(text[: self._room])
        self._room -= len(text)
        return len(text)

    def text(self) -> str:
        return "".join(self._kept) + ("\n[The rest was cut.]\n" if self._room < 0 else "")
