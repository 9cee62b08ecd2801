"""A virtual clock for async code: sleeps and timeouts take no real time and never race."""

import asyncio
import selectors
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from course.kit.check import CheckFailed

MOST_TURNS = 1_000_000
MOST_TURNS_AT_ONE_INSTANT = 50_000


def run[T](main: Coroutine[Any, Any, T]) -> T:
    """Run `main` on a fresh clock that starts at 0, then cancel whatever it left running."""

    def on_own_loop() -> T:
        loop = _VirtualLoop()
        try:
            return loop.run_until_complete(main)
        finally:
            loop.wind_down()

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        # Jupyter's own loop occupies this thread. Not waiting lets an interrupt through.
        pool = ThreadPoolExecutor(1)
        try:
            return pool.submit(on_own_loop).result()
        finally:
            pool.shutdown(wait=False)
    return on_own_loop()


def now() -> float:
    """Seconds on the clock of the running code."""
    return asyncio.get_running_loop().time()


def block(seconds: float) -> None:
    """Stand in for a synchronous call: time passes and no other task gets a turn."""
    loop = asyncio.get_running_loop()
    if not isinstance(loop, _VirtualLoop):
        raise RuntimeError("clock.block works only inside clock.run")
    loop.skipper.now += seconds


class _TimeSkipper(selectors.SelectSelector):
    """Where a real loop would sleep until its next timer, moves the clock there."""

    def __init__(self) -> None:
        super().__init__()
        self.now = 0.0
        self.turns = self.turns_at_this_instant = 0

    def select(self, timeout: float | None = None) -> list[Any]:
        if timeout is None:
            raise CheckFailed(
                f"At {self.now:g} s every task is waiting and nothing can wake any of them.",
                "deadlock",
            )
        self.turns += 1
        self.turns_at_this_instant = 0 if timeout else self.turns_at_this_instant + 1
        if self.turns > MOST_TURNS or self.turns_at_this_instant > MOST_TURNS_AT_ONE_INSTANT:
            raise CheckFailed(
                "The code keeps looping without finishing. Await the thing that you need "
                "instead of polling for it.",
                "never-finishes",
            )
        self.now = round(self.now + timeout, 9)
        return []


class _VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self.skipper = _TimeSkipper()
        super().__init__(self.skipper)
        # The default is the machine's, which on Windows would fire timers 16 ms early.
        self._clock_resolution = 1e-9
        # Unread task errors are reported when collected, which would make output vary.
        self.set_exception_handler(lambda loop, context: None)

    def time(self) -> float:
        return self.skipper.now

    def run_in_executor[T](  # type: ignore[override]
        self, executor: object, func: Callable[..., T], *args: Any
    ) -> asyncio.Future[T]:
        """A thread on virtual time: the call's blocking delays its own result and nothing else."""

        async def in_thread() -> T:
            started = self.skipper.now
            try:
                return func(*args)
            finally:
                took, self.skipper.now = self.skipper.now - started, started
                await asyncio.sleep(took)

        return self.create_task(in_thread())

    def wind_down(self) -> None:
        self.skipper.turns = self.skipper.turns_at_this_instant = 0
        try:
            if left := asyncio.all_tasks(self):
                for task in left:
                    task.cancel()
                self.run_until_complete(asyncio.wait(left, timeout=60))
        finally:
            self.close()
