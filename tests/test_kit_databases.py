import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from course.kit import fakes
from course.kit.databases import Connection, temporary

TABLE = "CREATE TABLE notes (text)"


def notes(db):
    return db.execute("SELECT text FROM notes").fetchall()


@pytest.mark.parametrize("journal", ["MEMORY", "WAL"])
def test_a_statement_commits_at_once_and_an_open_transaction_dies_with_its_connection(journal):
    with temporary(Connection, TABLE, journal) as db:
        with closing(Connection(db.path, journal=journal)) as doomed:
            doomed.execute("INSERT INTO notes VALUES ('kept')")
            doomed.execute("BEGIN")
            doomed.execute("INSERT INTO notes VALUES ('lost')")
        assert notes(db) == [("kept",)]
        assert db.execute("PRAGMA journal_mode").fetchone() == (journal.lower(),)


def test_a_second_writer_is_refused_without_waiting():
    with temporary(Connection, TABLE) as db, closing(Connection(db.path)) as rival:
        assert rival.execute("PRAGMA busy_timeout").fetchone() == (0,)
        db.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            rival.execute("INSERT INTO notes VALUES ('late')")


def test_another_thread_may_use_a_connection():
    with temporary(Connection, TABLE) as db, ThreadPoolExecutor(1) as pool:
        assert pool.submit(notes, db).result() == []


def test_a_crash_leaves_no_file_and_no_connection():
    with pytest.raises(fakes.Crash), temporary(Connection, TABLE) as db:
        assert db.path.exists()
        raise fakes.Crash
    assert not db.path.parent.exists()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        notes(db)
