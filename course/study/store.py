"""A learner's scores, card schedules and sittings, in one SQLite file inside the workspace."""

import contextlib
import datetime
import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course.errors import CourseError
from course.study import workspace

FORMAT = 1
FILE = workspace.STATE / "progress.db"
# The rating of a card that was got wrong.
MISSED = 1
_TABLES = (
    "CREATE TABLE score (notebook TEXT PRIMARY KEY, points REAL, out_of REAL, at TEXT)",
    "CREATE TABLE card (card TEXT PRIMARY KEY, schedule TEXT, due TEXT)",
    "CREATE TABLE review (card TEXT, rating INTEGER, at TEXT)",
    "CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT)",
)


@dataclass(frozen=True)
class Score:
    points: float
    out_of: float

    @property
    def share(self) -> float:
        return self.points / self.out_of if self.out_of else 1.0

    def against(self, total: float) -> float:
        """The points that stand if the notebook's total changes: what was lost stays lost."""
        return max(0.0, self.points - max(0.0, self.out_of - total))


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def scores(self) -> dict[str, Score]:
        """The last check of each notebook, oldest first."""
        rows = self._run("SELECT notebook, points, out_of FROM score ORDER BY at")
        return {name: Score(points, out_of) for name, points, out_of in rows}

    def set_score(self, name: str, score: Score) -> None:
        row = (name, score.points, score.out_of, now().isoformat())
        self._run("REPLACE INTO score VALUES (?, ?, ?, ?)", row)
        self.confirm(name)

    def forget_score(self, name: str) -> None:
        self._run("DELETE FROM score WHERE notebook = ?", (name,))
        self.confirm(name)

    def stale(self) -> set[str]:
        """The notebooks whose exercises or tests have changed since their last check."""
        return set(self.get("stale", []))

    def mark_stale(self, name: str, meanwhile: Score) -> None:
        row = (meanwhile.points, meanwhile.out_of, name)
        self._run("UPDATE score SET points = ?, out_of = ? WHERE notebook = ?", row)
        self.put("stale", sorted(self.stale() | {name}))

    def confirm(self, name: str) -> None:
        self.put("stale", sorted(self.stale() - {name}))

    def due_times(self) -> dict[str, datetime.datetime]:
        rows = self._run("SELECT card, due FROM card")
        return {card: datetime.datetime.fromisoformat(due) for card, due in rows}

    def schedule(self, card: str) -> str | None:
        row = self._run("SELECT schedule FROM card WHERE card = ?", (card,)).fetchone()
        return row[0] if row else None

    def add_review(self, card: str, rating: int, schedule: str, due: datetime.datetime) -> None:
        self._run("REPLACE INTO card VALUES (?, ?, ?)", (card, schedule, due.isoformat()))
        self._run("INSERT INTO review VALUES (?, ?, ?)", (card, rating, now().isoformat()))

    def last_ratings(self) -> dict[str, int]:
        return dict(self._run("SELECT card, rating FROM review ORDER BY rowid"))

    def get(self, name: str, default: Any = None) -> Any:
        row = self._run("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def put(self, name: str, value: Any) -> None:
        self._run("REPLACE INTO state VALUES (?, ?)", (name, json.dumps(value)))


@contextlib.contextmanager
def opened(root: Path) -> Iterator[Store]:
    """One transaction: a kill leaves all of it or none, and another command waits its turn."""
    path = root / FILE
    try:
        with contextlib.closing(
            sqlite3.connect(path, timeout=60, isolation_level=None)
        ) as database:
            database.execute("BEGIN IMMEDIATE")
            if (found := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise CourseError(
                    f"{path} is from a newer version of the course. Upgrade this one."
                )
            if not found:
                for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT}"):
                    database.execute(statement)
            yield Store(database)
            database.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise CourseError(f"{path} cannot be used: {error}. Your notebooks are safe.") from None
    except sqlite3.DatabaseError:
        raise CourseError(
            f"{path} is damaged. Move it aside; `course check` then scores your notebooks afresh."
        ) from None
