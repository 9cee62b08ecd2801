"""What a cell's code defines, uses and imports, found without running it."""

import ast
import contextlib
import functools
import re
import threading
import warnings
from collections.abc import Iterable, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
# Statements that give something a name, as opposed to trying something out.
NAMING = (*DEFINITIONS, *IMPORTS, ast.Assign, ast.AnnAssign, ast.Try)
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:async +def|def|class) +(\w+)", re.MULTILINE)
_PARSING = threading.Lock()


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Parse without warnings, one thread at a time, since all threads share the filters."""
    with _PARSING, warnings.catch_warnings(action="ignore"):
        yield


@functools.lru_cache(maxsize=512)
def statements(source: str) -> tuple[ast.stmt, ...]:
    """The top-level statements, with magics passed over. Code that cannot be parsed has none."""
    for text in (source, _MAGIC.sub(r"\1pass", source)):
        try:
            with quietly():
                return tuple(ast.parse(text).body)
        except SyntaxError, ValueError, RecursionError, MemoryError:
            continue
    return ()


def lines_of(statement: ast.stmt) -> range:
    """The lines that hold a statement and its decorators, counted from 0."""
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return range(first - 1, statement.end_lineno or first)


def text_of(statement: ast.stmt, source: str) -> str:
    lines = lines_of(statement)
    return "\n".join(source.split("\n")[lines.start : lines.stop])


def without(unwanted: Iterable[ast.stmt], source: str) -> str:
    """`source` with these statements blanked, so that the others keep their line numbers."""
    blank = {number for statement in unwanted for number in lines_of(statement)}
    return "\n".join("" if n in blank else line for n, line in enumerate(source.split("\n")))


def bound_by(statement: ast.AST) -> Iterator[str]:
    pending = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, IMPORTS):
            yield from ((alias.asname or alias.name).split(".")[0] for alias in node.names)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, _SCOPES):
            pending += ast.iter_child_nodes(node)


def bound(source: str) -> frozenset[str]:
    """Every top-level name that the code sets."""
    return frozenset(name for statement in statements(source) for name in bound_by(statement))


def read_by(statement: ast.stmt) -> set[str]:
    """The names that a statement takes from outside itself."""
    read: set[str] = set()
    own: set[str] = set()
    outer: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else own).add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.arguments):
            outer.update(name.id for name in ast.walk(node) if isinstance(name, ast.Name))
        elif isinstance(node, ast.Global):
            outer.update(node.names)
    is_function = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef)
    return (read - own if is_function else read) | outer


def needed(
    candidates: Iterable[ast.stmt], names: Iterable[str], provided: frozenset[str] = frozenset()
) -> set[ast.stmt]:
    """The candidates that set `names`, and those that they need in turn."""
    setters: dict[str, list[ast.stmt]] = {}
    for candidate in candidates:
        if isinstance(candidate, NAMING):
            for name in set(bound_by(candidate)) - provided - {"_"}:
                setters.setdefault(name, []).append(candidate)
    # A star import may set any name.
    wanted = [*names, "*"]
    kept: set[ast.stmt] = set()
    while wanted:
        for statement in set(setters.pop(wanted.pop(), ())) - kept:
            kept.add(statement)
            wanted += read_by(statement)
    return kept


def defined(source: str) -> frozenset[str]:
    """The top-level functions and classes, even in code with a syntax error."""
    return frozenset(_DEFINITION.findall(source))


def words(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", source))


def imported(source: str) -> set[str]:
    """Dotted names of the top-level imports. Some may be attributes rather than modules."""
    names = set()
    for statement in statements(source):
        if isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            names |= {f"{statement.module}.{alias.name}" for alias in statement.names}
    return names


@functools.lru_cache(maxsize=512)
def squeezed(source: str) -> str:
    """`source` without the blank lines and trailing spaces that editors add and remove."""
    return "\n".join(line.rstrip() for line in source.split("\n") if line.strip())


def imports_and_constants(source: str) -> str:
    """The statements that import something or name a literal, which are safe to run again."""
    return "\n".join(
        ast.unparse(statement)
        for statement in statements(source)
        if isinstance(statement, IMPORTS)
        or (isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant))
    )
