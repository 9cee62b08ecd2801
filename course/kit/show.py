"""Showing results that depend on the learner's code, which may not be written yet."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

lazy from IPython.display import display


@dataclass
class Headless:
    """What a run without a browser asks of charts, and the pictures that it got."""

    sweep_sliders: bool = False
    pictures: list[tuple[bytes, str]] = field(default_factory=list)


headless = Headless()


def in_kernel() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def bundle(data: dict[str, Any], metadata: dict[str, Any] | None = None) -> None:
    """Display one output in several formats; outside Jupyter, print its plain text."""
    if in_kernel():
        display(data, metadata=metadata, raw=True)
    else:
        print(data["text/plain"])


def unwritten_name(error: NotImplementedError) -> str:
    """The function or method whose stub raised `error`."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame.f_code.co_qualname


@contextmanager
def when_ready() -> Iterator[None]:
    """Run the block, or say which exercise it is waiting for."""
    try:
        yield
    except NotImplementedError as error:
        print(f"Waiting for {unwritten_name(error)}. Write it, run its cell, then run this one.")
    except NameError as error:
        print(f"Waiting for {error.name}, which is not defined. Run the cells above first.")
