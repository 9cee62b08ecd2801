"""Compiling cells. The master's are the same in every job, so the supervisor compiles them once."""

import ast
import functools
import marshal
from types import CodeType

from course.grading import code
from course.grading.job import Step


def file_of(step: Step) -> str:
    return f"<cell {step.id}>"


def of(step: Step) -> CodeType:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    compiled: CodeType = compile(
        step.source, file_of(step), "exec", flags, dont_inherit=True, optimize=0
    )
    return compiled


def packed(steps: tuple[Step, ...]) -> dict[Step, bytes]:
    """The master's cells, other than those with magics, which need the child's shell."""
    return {s: found for s in steps if s.kind != "learner" and (found := _marshalled(s))}


def unpacked(cells: dict[Step, bytes]) -> dict[Step, CodeType]:
    return {step: marshal.loads(content) for step, content in cells.items()}


@functools.lru_cache(maxsize=1024)
def _marshalled(step: Step) -> bytes:
    try:
        with code.quietly():
            return marshal.dumps(of(step))
    except SyntaxError:
        return b""
