"""Noticing that learners' code has replaced a checking helper, the shell or a library function."""

import builtins
import operator
import sys
import types
from collections.abc import Collection, Mapping
from typing import Any

LIBRARIES = (
    *("builtins", "math", "cmath", "operator", "statistics", "json", "decimal", "fractions"),
    *("numpy", "numpy.linalg", "numpy.random", "numpy.testing", "pandas", "pandas.testing"),
    *("scipy.stats", "scipy.special", "unittest", "traceback", "contextlib"),
)
OUR_PACKAGES = ("course.kit", "course.grading")
# Honest code replaces these, to prettify output or to stand in for a keyboard.
HARMLESS = frozenset({"print", "input", "display", "get_ipython", "open", "exit", "quit", "_"})
_BUILTINS = dict(vars(builtins))
_BUILTIN_NAMES = frozenset(_BUILTINS)


class _Watched:
    def __init__(
        self, label: str, live: Mapping[str, Any], only: Mapping[str, Any] | None = None
    ) -> None:
        self.label, self.live = label, live
        self.names = [
            name
            for name, value in (live if only is None else only).items()
            if name not in HARMLESS
            and (callable(value) or isinstance(value, types.ModuleType | property))
        ]
        self.values = list(map(live.get, self.names))
        # A new module-level `abs` or `isinstance` would win over the built-in one.
        self.size, self.shadows = len(live), _BUILTIN_NAMES.intersection(live)

    def changed(self) -> str:
        if not all(map(operator.is_, map(self.live.get, self.names), self.values, strict=True)):
            pairs = zip(self.names, self.values, strict=True)
            return next(name for name, value in pairs if self.live.get(name) is not value)
        if len(self.live) != self.size:
            added = _BUILTIN_NAMES.intersection(self.live) - self.shadows - HARMLESS
            return min((name for name in added if not _is_alias(name, self.live[name])), default="")
        return ""

    def undo_slip(self, name: str) -> bool:
        """Put back what was lost to `np.random.seed = 42` or `np.bool = bool`, and no more."""
        place, value = f"{self.label}.{name}", self.live.get(name)
        is_seed = place == "numpy.random.seed" and type(value) is int
        if not (is_seed or (place == "numpy.bool" and value is bool)):
            return False
        vars(sys.modules[self.label])[name] = self.values[self.names.index(name)]
        return True


def _is_alias(name: str, value: object) -> bool:
    """As in `np.int = int`, which gives the name the meaning that it had."""
    return value is _BUILTINS[name]


class Guard:
    """Remembers what the tests rely on. It is made before the fork, so that jobs share the cost."""

    def __init__(self) -> None:
        self._modules = {
            name: module
            for name, module in sys.modules.items()
            if name in LIBRARIES or name.startswith(OUR_PACKAGES)
        }
        self._watched: list[_Watched] = []
        self._functions: list[types.FunctionType] = []
        for name, module in self._modules.items():
            self._watched.append(_Watched(name, vars(module)))
            if name.startswith(OUR_PACKAGES):
                self._watch_members(name, vars(module))
        self._code = [function.__code__ for function in self._functions]

    def _watch_members(self, module: str, members: Mapping[str, Any]) -> None:
        for value in members.values():
            if getattr(value, "__module__", None) != module:
                continue
            if isinstance(value, types.FunctionType):
                self._functions.append(value)
            elif isinstance(value, type):
                self._watched.append(_Watched(f"{module}.{value.__name__}", vars(value)))
                self._watch_members(module, vars(value))

    def replaced(self, shell: Any) -> str:
        """The name of something that is no longer what it was, or an empty string."""
        for name, module in self._modules.items():
            if sys.modules.get(name) is not module or type(module) is not types.ModuleType:
                return name
        for watched in self._watched:
            while name := watched.changed():
                if not watched.undo_slip(name):
                    return f"{watched.label}.{name}"
        for function, code in zip(self._functions, self._code, strict=True):
            if function.__code__ is not code:
                return f"{function.__module__}.{function.__qualname__}"
        return _replaced_in_shell(shell) if shell is not None else ""


class Provided:
    """What the notebook's provided cells defined. The learner's code holds the same objects."""

    def __init__(self, trusted: dict[str, Any], answer_names: Collection[str]) -> None:
        given = {name: value for name, value in trusted.items() if name not in answer_names}
        self._watched = _Watched("the tests'", trusted, given)
        self._methods = [
            (value, name, member)
            for value in given.values()
            if isinstance(value, type) and value.__module__ == "__main__"
            for name, member in vars(value).items()
            if isinstance(member, types.FunctionType | property)
        ]

    def replaced(self) -> str:
        """A name rebound among the tests' own, which only code that went looking can reach."""
        name = self._watched.changed()
        return name and f"{self._watched.label} {name}"

    def restore(self) -> None:
        """Patching a provided class may be honest debugging, so it is undone and not punished."""
        for owner, name, member in self._methods:
            if vars(owner).get(name) is not member:
                setattr(owner, name, member)


def _replaced_in_shell(shell: Any) -> str:
    for name in ("run_cell", "run_cell_async", "run_code", "run_ast_nodes", "showtraceback"):
        method = getattr(shell, name, None)
        # Rich installs its own way of showing a traceback.
        makers = ("IPython.", "rich.traceback") if name == "showtraceback" else ("IPython.",)
        if not getattr(method, "__module__", "").startswith(makers):
            return f"the shell's {name}"
    return ""
