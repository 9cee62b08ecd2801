"""Checks whose failures teach.

@check.test("A query waits for every shard")
def _():
    share = check.call(straggler_share, 0.99, 32)
    share.suspect("one-shard", 0.01, "That is one shard's rate; the query waits for all 32.")
    share.close_to(0.275, within=0.001)
"""

import math
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from course.kit import show
from course.kit.plain import NotPlain, brief, is_number, is_sequence, kind_of, plain, same

UNWRITTEN = "unwritten"
OTHER_INPUTS = "other-inputs"


class CheckFailed(AssertionError):
    """A failed check. `mistake` is the short name under which a class's failures are counted."""

    def __init__(self, message: str, mistake: str | None = None) -> None:
        super().__init__(message)
        self.mistake = mistake

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would quote the hidden tests.
        return [f"✗ {self}"]


@dataclass
class _Progress:
    hidden: str | None = None


_running = _Progress()


def test(behaviour: str) -> Callable[[Callable[[], None]], None]:
    """Run the decorated function now, as the test of one behaviour."""

    def run(body: Callable[[], None]) -> None:
        _running.hidden = None
        try:
            body()
        except CheckFailed:
            raise
        except NotImplementedError as error:
            raise CheckFailed(
                f"{show.unwritten_name(error)} is not written yet. Replace its "
                "`raise NotImplementedError()` with your code and run its cell.",
                UNWRITTEN,
            ) from None
        except Exception as error:
            if _running.hidden is None or isinstance(error, MemoryError):
                raise
            # The error's own text may quote hidden inputs, so only its type is given.
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            place = frame.f_code.co_name
            fail(f"{type(error).__name__} was raised{'' if place == '_' else f' in {place}'}.")
        finally:
            _running.hidden = None
        print(f"✓ {behaviour}")

    return run


def hidden(inputs: str) -> None:
    """Start a test's hidden cases. From here, failures name `inputs` and quote no values."""
    _running.hidden = inputs


def fail(message: str, mistake: str | None = None) -> NoReturn:
    if _running.hidden is not None:
        message = f"Hidden case ({_running.hidden}): {message}"
        if mistake is None:
            mistake = OTHER_INPUTS
            message += " The code has to hold beyond the visible cases: reread its contract."
    raise CheckFailed(message, mistake) from None


def that(condition: object, message: str, mistake: str | None = None) -> None:
    """Fail with `message` unless `condition`, which is computed from plain values, is true."""
    if type(condition) not in (bool, np.bool_) or not condition:
        fail(message, mistake)


def call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Found:
    """Call the learner's function, and keep the call's wording for any failure."""

    def wording() -> str:
        name = getattr(function, "__name__", "your function")
        if _running.hidden is not None:
            return f"{name} returned"
        given = [brief(arg, 50) for arg in args]
        given += [f"{key}={brief(arg, 50)}" for key, arg in kwargs.items()]
        return f"{name}({', '.join(given)}) returned"

    said = wording()  # before the call, which may change its arguments
    return Found(function(*args, **kwargs), said)


def value(found: Any, what: str) -> Found:
    """Examine something that came from the learner's code. `what` reads as in "<what> was 3"."""
    return Found(found, f"{what} was")


@contextmanager
def raises(kind: type[BaseException], when: str, mistake: str | None = None) -> Iterator[None]:
    """Fail unless the block raises `kind`. `when` ends the sentence "Expected ValueError ..."."""
    try:
        yield
    except NotImplementedError, CheckFailed, MemoryError:
        raise
    except kind:
        return
    except Exception as error:
        fail(f"Expected {kind.__name__} {when}, but {type(error).__name__} was raised.", mistake)
    fail(f"Expected {kind.__name__} {when}, but nothing was raised.", mistake)


class Found:
    """One result of the learner's code, and the ways to hold it to a contract."""

    def __init__(self, raw: Any, said: str) -> None:
        self.raw = raw
        self._said = said
        self._suspects: list[tuple[str, Any, str]] = []

    @property
    def value(self) -> Any:
        """The result as plain data, safe to compare."""
        try:
            return plain(self.raw)
        except NotPlain as error:
            fail(f"{self._said} an object of type {error}; expected plain data.", "wrong-type")

    def suspect(self, mistake: str, looks_like: Any, advice: str) -> None:
        """Name a known mistake, for when the next expectation fails.

        `looks_like` is the value that the mistake gives, or a function of the plain value.
        """
        self._suspects.append((mistake, looks_like, advice))

    def equals(self, expected: Any, *, why: str = "") -> None:
        self._compare(plain(expected), "", 0.0, 0.0, why)

    def close_to(
        self, expected: Any, *, within: float = 1e-12, rel: float = 1e-9, why: str = ""
    ) -> None:
        """Every number is within `within`, or within the share `rel`, of the expected one."""
        self._compare(plain(expected), "about ", within, rel, why)

    def between(self, low: float = -math.inf, high: float = math.inf, *, why: str = "") -> None:
        if not low <= self.number() <= high:
            bounds = [f"at least {brief(low)}"] * (low > -math.inf)
            bounds += [f"at most {brief(high)}"] * (high < math.inf)
            self._refuse(" and ".join(bounds), why)

    def satisfies(self, rule: Callable[[Any], object], expected: str, *, why: str = "") -> None:
        """`rule` is true of the plain value. `expected` says so in words, hidden or not."""
        if not _holds(rule, self.value):
            self._refuse(expected, why, secret=False)

    def number(self) -> float:
        """The result, once it is known to be a number other than NaN."""
        found = self.value
        if not is_number(found):
            self._wrong_type("a number")
        if found != found:
            self._refuse("a number, not NaN", "Look for 0/0 or an empty input.", secret=False)
        return float(found)

    def array(self, *shape: int) -> np.ndarray:
        """The result as an array of numbers with this shape and no NaN."""
        found = self.value
        try:
            numbers = np.asarray(found)
        except ValueError:
            self._wrong_type("an array with rows of equal length")
        if not is_sequence(found) or numbers.dtype.kind not in "biuf":
            self._wrong_type("an array of numbers")
        if numbers.shape != shape:
            self._refuse(f"shape {shape}", "Check which axis you reduce or keep.")
        if np.isnan(numbers).any():
            self._refuse("no NaN", "Look for 0/0, inf - inf or an overflow.", secret=False)
        return numbers

    def parts(self, *names: str) -> list[Found]:
        """Split a returned tuple into one result for each name."""
        found = self.value
        if not is_sequence(found) or len(found) != len(names):
            self._wrong_type(f"({', '.join(names)})")
        return [self._part(item, name) for name, item in zip(names, found, strict=True)]

    def field(self, name: Any) -> Found:
        """One key of a returned dict, or one field of a returned dataclass."""
        found = self.value
        if type(found) is not dict or name not in found:
            self._wrong_type(f"a result with {name!r} in it")
        return self._part(found[name], repr(name))

    def _part(self, item: Any, name: str) -> Found:
        return Found(item, f"{re.sub(r' was$', ' had', self._said)}, as {name},")

    def _compare(self, expected: Any, about: str, within: float, rel: float, why: str) -> None:
        found = self.value
        if same(found, expected, within, rel):
            return
        if kind_of(found) != kind_of(expected) and expected is not None:
            self._wrong_type(kind_of(expected))
        wanted = about + brief(expected)
        if is_sequence(found) and brief(found) == brief(expected):
            wanted += _first_difference(found, expected, within, rel)
        self._refuse(wanted, why, within=within, rel=rel)

    def _wrong_type(self, expected: str) -> NoReturn:
        advice = "Is a `return` missing?" if self.raw is None else ""
        self._refuse(expected, advice, secret=False, mistake="wrong-type")

    def _refuse(
        self,
        expected: str,
        advice: str,
        *,
        secret: bool = True,
        mistake: str | None = None,
        within: float = 1e-12,
        rel: float = 1e-9,
    ) -> NoReturn:
        found = self.value
        for name, looks_like, reason in self._suspects:
            if (
                _holds(looks_like, found)
                if callable(looks_like)
                else same(found, plain(looks_like), within, rel)
            ):
                mistake, advice = name, reason
                break
        if _running.hidden is None:
            message = f"{self._said} {brief(found)}; expected {expected}."
        elif secret:
            message = f"{self._said} a wrong value."
        else:
            message = f"{self._said} something other than {expected}."
        fail(f"{message} {advice}".strip(), mistake)


def _first_difference(found: Any, expected: Any, within: float, rel: float) -> str:
    """For two sequences that look alike once they are shortened."""
    for place, (ours, theirs) in enumerate(zip(found, expected, strict=False)):
        if not same(plain(ours), plain(theirs), within, rel):
            return f", with {brief(theirs)} at index {place} where yours has {brief(ours)}"
    return f", with {len(expected)} items where yours has {len(found)}"


def _holds(rule: Callable[[Any], object], found: Any) -> bool:
    """A rule that cannot even be applied to the value does not hold of it."""
    try:
        return bool(rule(found))
    except TypeError, ValueError, LookupError, AttributeError, ArithmeticError:
        return False
