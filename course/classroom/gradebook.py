"""nbgrader's gradebook, opened once, with two tables of our own and a lock that is waited for."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from nbgrader import api, dbutil
from sqlalchemy.orm import Session
lazy from alembic.migration import MigrationContext
lazy from alembic.script import ScriptDirectory

from course.classroom.folder import ClassFolder
from course.errors import CourseError

FORMAT = 1
_TABLES = api.Base.metadata.tables
STUDENTS, ASSIGNMENTS = _TABLES["student"], _TABLES["assignment"]
SUBMISSIONS, NOTEBOOKS = _TABLES["submitted_assignment"], _TABLES["submitted_notebook"]
GRADES, COMMENTS = _TABLES["grade"], _TABLES["comment"]
_OURS = sql.MetaData()
# What nbgrader has no column for: a notebook's status, its notes and messages, and what was graded.
RESULTS = sql.Table(
    "course_result",
    _OURS,
    sql.Column("submitted_notebook_id", sql.String(32), primary_key=True),
    sql.Column("status", sql.String(16), nullable=False),
    sql.Column("notes", sql.JSON, nullable=False),
    sql.Column("verdicts", sql.JSON, nullable=False),
    sql.Column("digests", sql.JSON, nullable=False),
)
_SETTINGS = sql.Table(
    "course_setting",
    _OURS,
    sql.Column("name", sql.String(200), primary_key=True),
    sql.Column("value", sql.JSON, nullable=False),
)
# nbgrader has no index on these, so each look-up would scan the whole class.
_INDEXED = {"grade": "notebook_id", "comment": "notebook_id", "submitted_notebook": "assignment_id"}
_INDEXES = [
    sql.Index(f"course_{table}_by_parent", _TABLES[table].c[column])
    for table, column in _INDEXED.items()
]


class Gradebook:
    def __init__(self, folder: ClassFolder, connection: sql.Connection) -> None:
        self.folder = folder
        self._connection = connection

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Session]:
        """All of the block is saved or none of it. A locked gradebook is waited for."""
        with self._connection.begin():
            if self._connection.dialect.name == "sqlite":
                self._take_lock()
            with Session(self._connection) as session:
                yield session
                session.flush()

    def _take_lock(self) -> None:
        # Exclusive from the start, so that no reader can make the commit fail.
        announced = False
        while True:
            try:
                self._connection.exec_driver_sql("BEGIN EXCLUSIVE")
                return
            except sql.exc.OperationalError as error:
                if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
            if not announced:
                self.folder.on_wait("The gradebook is locked by another program. Waiting for it.")
            announced = True


def setting(session: Session, name: str, default: Any = None) -> Any:
    value = session.scalar(sql.select(_SETTINGS.c.value).where(_SETTINGS.c.name == name))
    return default if value is None else value


def set_setting(session: Session, name: str, value: Any) -> None:
    session.execute(_SETTINGS.delete().where(_SETTINGS.c.name == name))
    session.execute(_SETTINGS.insert().values(name=name, value=value))


@contextlib.contextmanager
def open_gradebook(folder: ClassFolder) -> Iterator[Gradebook]:
    url = sql.make_url(folder.layout.db_url)
    is_file = url.get_backend_name() == "sqlite"
    if not folder.has_gradebook():
        Path(str(url.database)).touch(0o600)
    options = {"timeout": 1, "isolation_level": None} if is_file else {}
    engine = sql.create_engine(url, connect_args=options)
    try:
        with engine.connect() as connection:
            book = Gradebook(folder, connection)
            with book.transaction() as session:
                if not sql.inspect(connection).get_table_names():
                    _create(connection, folder.layout.course_id)
                _OURS.create_all(connection)
                for index in _INDEXES:
                    index.create(connection, checkfirst=True)
                if (found := setting(session, "format")) is None:
                    set_setting(session, "format", FORMAT)
                elif found > FORMAT:
                    raise CourseError(
                        "A newer version of the course wrote this gradebook. Upgrade."
                    )
            yield book
    except sql.exc.DatabaseError as error:
        raise CourseError(f"{url.database} cannot be used: {error.orig}.") from None
    finally:
        engine.dispose()


def _create(connection: sql.Connection, course_id: str) -> None:
    """nbgrader would start a second Python for this, and never finishes a half-made gradebook."""
    api.Base.metadata.create_all(connection)
    MigrationContext.configure(connection).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    connection.execute(sql.insert(api.Course), {"id": course_id})
