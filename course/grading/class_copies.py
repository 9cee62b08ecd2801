"""Leaving out a learner's copy of a provided class: the tests would not know it as theirs."""

import ast
from collections.abc import Collection, Iterable

from course.grading import code


def removed(source: str, provided: Iterable[str], asked_for: Collection[str]) -> str:
    """`source` without such copies. One that was edited to do something else is the learner's."""
    names = code.defined(source).difference(asked_for)
    if not names:
        return source
    originals = {found.name: found for cell in provided for found in _classes(cell, names)}
    if not originals:
        return source
    copies = [own for own in _classes(source, originals) if _is_copy(own, originals[own.name])]
    return code.without(copies, source)


def _classes(source: str, names: Collection[str]) -> list[ast.ClassDef]:
    statements = code.statements(source)
    return [s for s in statements if isinstance(s, ast.ClassDef) and s.name in names]


def _is_copy(own: ast.ClassDef, original: ast.ClassDef) -> bool:
    # An exception is often declared again with nothing in it.
    if _is_exception(own) and _is_exception(original) and all(map(_is_idle, own.body)):
        return True
    return _outline(own) == _outline(original)


def _is_exception(definition: ast.ClassDef) -> bool:
    bases = [base.id for base in definition.bases if isinstance(base, ast.Name)]
    return any(base.endswith(("Error", "Exception")) for base in bases)


def _is_idle(node: object) -> bool:
    """Whether it is a `pass`, a docstring or a `print`."""
    match node:
        case ast.Pass() | ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
    return False


def _outline(definition: ast.ClassDef) -> list[object]:
    """The syntax tree without its idle statements, flat so that no depth is too great."""
    outline: list[object] = []
    pending: list[object] = [definition]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.AST):
            outline.append(type(node))
            pending += (value for _, value in ast.iter_fields(node))
        elif isinstance(node, list):
            kept = [item for item in node if not _is_idle(item)]
            outline.append(len(kept))
            pending += kept
        else:
            outline.append(node)
    return outline
