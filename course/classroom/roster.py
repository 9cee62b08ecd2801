"""Who is in the class, and every name by which an LMS or a folder may refer to them."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from course.classroom.gradebook import set_setting, setting
from course.classroom.tables import Table
from course.errors import CourseError

_NOT_STUDENTS = ("points possible", "student, test", "test student")


def key(name: str) -> str:
    """The same for every spelling that differs only in case or Unicode form."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def can_be_id(name: str) -> bool:
    """An id names a folder, and nbgrader puts it into patterns unescaped."""
    plain = "".join(c for c in name if not unicodedata.category(c).startswith("M"))
    return bool(re.fullmatch(r"\w[\w.@+'-]{0,99}", plain))


@dataclass
class Person:
    """What one row of a table says. `handles` are logins and numbers, the best id first."""

    row: int
    handles: list[str]
    email: str = ""
    canvas_id: str = ""
    participant: str = ""
    first: str = ""
    last: str = ""


def people_in(table: Table) -> list[Person]:
    people = []
    canvas = table.from_canvas
    for index, cells in table.body():
        said = defaultdict(str, {k: unicodedata.normalize("NFC", v) for k, v in cells.items()})
        # Canvas puts points and posting policies in rows that have no id.
        if canvas and (not said["id"] or key(said["name"]) in _NOT_STUDENTS):
            continue
        order = ("login", "number") if canvas else ("login", "id", "number")
        person = Person(index, [said[name] for name in order if said[name]], said["email"])
        person.canvas_id = said["id"] if canvas else ""
        person.participant = re.sub(r"\D", "", said["participant"])
        person.first, person.last = said["first"], said["last"]
        if said["name"] and not (person.first and person.last):
            if "," in said["name"]:
                person.last, _, person.first = map(str.strip, said["name"].rpartition(","))
            else:
                person.first, _, person.last = said["name"].rpartition(" ")
        people.append(person)
    return people


@dataclass
class Imported:
    listed: int = 0
    added: set[str] = field(default_factory=set)
    updated: set[str] = field(default_factory=set)
    absent: list[str] = field(default_factory=list)


class Roster:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.students = {
            student.id: student for student in session.scalars(sql.select(api.Student))
        }
        self.imported = setting(session, "handles") is not None
        self._handles: dict[str, str] = dict(setting(session, "handles", {}))
        self._handles |= {key(student): student for student in self.students}
        self._handles = {k: found for k, found in self._handles.items() if found in self.students}
        self._others: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student in self.students.values():
            first, last = student.first_name or "", student.last_name or ""
            self._others["email", key(student.email or "")].add(student.id)
            self._others["canvas", key(student.lms_user_id or "")].add(student.id)
            for name in (f"{first} {last}", f"{last} {first}"):
                self._others["name", _name_key(name)].add(student.id)

    def by_handle(self, handle: str) -> str | None:
        return handle if handle in self.students else self._handles.get(key(handle))

    def by_canvas_id(self, canvas_id: str) -> str | None:
        return self._only("canvas", key(canvas_id))

    def by_name(self, name: str) -> str | None:
        return self._only("name", _name_key(name))

    def find(self, person: Person, *, by_email: bool = True) -> str | None:
        found = {*map(self.by_handle, person.handles), self.by_canvas_id(person.canvas_id)} - {None}
        if len(found) > 1:
            both = " and ".join(sorted(map(str, found)))
            raise CourseError(f"Row {person.row + 1} has the ids of two students, {both}.")
        if found or not by_email:
            return next(iter(found), None)
        return self._only("email", key(person.email)) or self.by_handle(person.email)

    def _only(self, kind: str, value: str) -> str | None:
        found = self._others.get((kind, value), set()) if value else set()
        return min(found) if len(found) == 1 else None

    def take_in(self, table: Table) -> Imported:
        """Add and update students. Nobody is removed, and no id changes, so marks stay put."""
        people = people_in(table)
        emails = Counter(key(person.email) for person in people)
        done = Imported()
        seen: dict[str, Person] = {}
        for person in people:
            where = f"Row {person.row + 1} of {table.path.name}"
            student = self.find(person, by_email=emails[key(person.email)] == 1)
            if student is None:
                done.added.add(student := self._enrol(person, where))
            earlier = seen.setdefault(student, person)
            if key(f"{earlier.first} {earlier.last}") != key(f"{person.first} {person.last}"):
                raise CourseError(
                    f"{where} gives {student} another name than row {earlier.row + 1}."
                )
            if self._update(self.students[student], person) and student not in done.added:
                done.updated.add(student)
        if not seen:
            raise CourseError(f"{table.path.name} has a header and no students.")
        set_setting(self._session, "handles", self._handles)
        done.listed, done.absent = len(seen), sorted(self.students.keys() - seen.keys())
        return done

    def _enrol(self, person: Person, where: str) -> str:
        offered = [*person.handles, person.canvas_id, person.email]
        if (name := next(filter(None, offered), None)) is None:
            raise CourseError(f"{where} has no id or email. Fill one in, or delete the row.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", name, re.IGNORECASE):
            raise CourseError(
                f"{where}: a spreadsheet has rounded the id to {name}. Download again."
            )
        if not can_be_id(name) or self.by_handle(name):
            raise CourseError(
                f"{where}: {name!r} cannot be an id. Use letters, digits, . @ _ or -."
            )
        self.students[name] = api.Student(id=name)
        self._session.add(self.students[name])
        self._handles[key(name)] = name
        return name

    def _update(self, student: api.Student, person: Person) -> bool:
        self._handles |= dict.fromkeys(map(key, person.handles), student.id)
        facts = {"first_name": person.first, "last_name": person.last, "email": person.email}
        facts["lms_user_id"] = person.canvas_id
        changes = {k: value for k, value in facts.items() if value and value != getattr(student, k)}
        for name, value in changes.items():
            setattr(student, name, value)
        return bool(changes)


def _name_key(name: str) -> str:
    # Moodle drops punctuation from the names in its downloads.
    return re.sub(r"[\s_,.'’\"-]+", "", key(name))
