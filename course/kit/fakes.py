"""Scripted models: they answer, stall or fail as told, and log every call."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from course.kit import clock


class ProviderError(Exception):
    """A refusal with an HTTP status, such as 400, 429 or 529."""

    def __init__(self, status: int) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status


class Crash(BaseException):
    """The process has died, and any open transaction with it. Do not catch this."""


@dataclass(frozen=True)
class Reply:
    """After `after` seconds, return `text`, or raise `error` if there is one."""

    text: str = "ok"
    after: float = 0.0
    error: BaseException | None = None


@dataclass
class Call:
    prompt: str
    started: float
    ended: float | None = None
    outcome: Literal["running", "answered", "failed", "cancelled"] = "running"


class Model:
    """An async `prompt -> text` function that follows a script.

    Each call takes the next step and the last step repeats. A step is a `Reply`, or a function
    from the prompt to one.
    """

    def __init__(self, *script: Reply | Callable[[str], Reply], name: str = "model") -> None:
        self.__name__ = name
        self._script = script or (Reply(),)
        self.calls: list[Call] = []
        self.in_flight = 0
        self.peak_in_flight = 0

    async def __call__(self, prompt: str) -> str:
        step = self._script[min(len(self.calls), len(self._script) - 1)]
        reply = step if isinstance(step, Reply) else step(prompt)
        self.calls.append(call := Call(prompt, clock.now()))
        self.in_flight += 1
        self.peak_in_flight = max(self.peak_in_flight, self.in_flight)
        try:
            if reply.after:
                await asyncio.sleep(reply.after)
        except asyncio.CancelledError:
            self._end(call, "cancelled")
            raise
        if reply.error is not None:
            self._end(call, "failed")
            raise reply.error
        self._end(call, "answered")
        return reply.text

    def _end(self, call: Call, outcome: Literal["answered", "failed", "cancelled"]) -> None:
        call.ended, call.outcome = clock.now(), outcome
        self.in_flight -= 1
