"""The terms that a module is set on: its deadline, the cost of lateness, and extensions."""

import datetime
from dataclasses import dataclass

import sqlalchemy as sql
from sqlalchemy.orm import Session

from course.classroom import dates
from course.classroom.folder import ClassFolder
from course.classroom.gradebook import ASSIGNMENTS, open_gradebook, set_setting, setting
from course.classroom.roster import Roster
from course.errors import CourseError


@dataclass(frozen=True)
class Terms:
    """What is left as None stays as the last release set it."""

    due: str | None = None
    zone: str | None = None
    percent_a_day: float | None = None
    grace_minutes: float | None = None


def set_terms(session: Session, module: str, terms: Terms) -> str:
    """Return the terms as students are told them."""
    zone = course_zone(session, terms.zone)
    if terms.due:
        moved = {"duedate": dates.to_utc(dates.parse(terms.due, zone))}
        session.execute(ASSIGNMENTS.update().filter_by(name=module), moved)
    due = deadline_of(session, module)
    given = {"percent_a_day": terms.percent_a_day, "grace_minutes": terms.grace_minutes}
    name = f"late:{module}"
    late = setting(session, name, {}) | {
        k: value for k, value in given.items() if value is not None
    }
    if late and due is None:
        raise CourseError("A late policy needs a deadline. Give --due as well.")
    set_setting(session, name, late)
    if due is None:
        return ""
    percent = late.get("percent_a_day")
    cost = f" Late work loses {percent:g}% for each day begun." if percent else ""
    return f"Due {dates.shown(due, zone)}.{cost}"


def extend(folder: ClassFolder, module: str, student: str, until: str | None) -> str:
    """Give one student their own deadline, or with None take it back."""
    with open_gradebook(folder) as book, book.transaction() as session:
        if (found := Roster(session).by_handle(student)) is None:
            raise CourseError(f"{student} is not on the roster. Import it first.")
        due = deadline_of(session, module)
        if due is None:
            raise CourseError(f"{module} has no deadline to extend. Release it with --due.")
        zone = setting(session, "zone")
        own = dates.to_utc(dates.parse(until, zone)) if until else None
        if own and own <= due:
            raise CourseError(f"That is not after the deadline, {dates.shown(due, zone)}.")
        name = f"extensions:{module}"
        set_setting(session, name, setting(session, name, {}) | {found: own and own.isoformat()})
    return f"{found} has until {dates.shown(own or due, zone)} for {module}."


def course_zone(session: Session, given: str | None) -> str | None:
    """The course's time zone, which needs giving only once."""
    if given:
        set_setting(session, "zone", dates.zone_named(given).key)
    zone: str | None = setting(session, "zone")
    return zone


def deadline_of(session: Session, module: str) -> datetime.datetime | None:
    return session.scalar(sql.select(ASSIGNMENTS.c.duedate).filter_by(name=module))
