"""Output that several commands share."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

lazy from rich.console import Console
lazy from rich.markdown import Markdown
lazy from rich.progress import track

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(*lines: str, err: bool = False) -> None:
    """Print lines that may quote a student, without the codes that would drive a terminal."""
    for line in lines:
        print(_CONTROL.sub("", line), file=sys.stderr if err else sys.stdout, flush=True)


def first_few(names: list[str], most: int = 3) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def with_progress[T](items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    """A bar on a terminal. In a log, a line for each tenth of a long job."""
    if total > 1 and sys.stderr.isatty():
        yield from track(items, doing, total, console=Console(stderr=True), transient=True)
        return
    for done, item in enumerate(items, 1):
        yield item
        if total >= 50 and done % (total // 10) == 0:
            say(f"{doing}: {done} of {total}", err=True)


def print_rows(rows: list[dict[str, Any]]) -> None:
    rows.sort(key=lambda row: (row["student"] or "", row["module"], row["notebook"]))
    print("[" + ",\n ".join(map(json.dumps, rows)) + "]")


def say_markdown(page: str) -> None:
    if sys.stdout.isatty():
        Console().print(Markdown(_CONTROL.sub("", page)))
    else:
        say(page)


def ask(prompt: str, choices: list[str] | None = None) -> str | None:
    """What was typed, once it is one of any `choices`. None if the person wants to stop."""
    while True:
        try:
            typed = input(f"{prompt}: ").strip().lower()
        except EOFError, KeyboardInterrupt:
            print()
            return None
        if typed == "q":
            return None
        if choices is None or typed in choices:
            return typed
