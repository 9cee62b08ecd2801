"""Real SQLite files that are quick to write and last as long as one experiment."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol


class _Closable(Protocol):
    def close(self) -> None: ...


class Connection(sqlite3.Connection):
    """A statement commits at once unless it follows a BEGIN, and a locked file raises at once.

    The settings are for speed: a power cut could lose a commit. Do not trust money to them.
    """

    def __init__(self, path: Path | str, schema: str = "", journal: str = "MEMORY") -> None:
        # In Jupyter, `clock.run` uses another thread than the one that connected.
        super().__init__(path, isolation_level=None, timeout=0, check_same_thread=False)
        self.path = path
        self.executescript(f"PRAGMA synchronous=OFF; PRAGMA journal_mode={journal}; {schema}")


@contextmanager
def temporary[Store: _Closable](open_store: Callable[..., Store], *args: object) -> Iterator[Store]:
    """`open_store(path, *args)` on a new file. Afterwards it is closed and the file deleted."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_store(Path(folder) / "store.db", *args)) as store,
    ):
        yield store
