"""Reading a moment as a person types it. Anything that could mean two moments is refused."""

import datetime
import re
import warnings
import zoneinfo

from dateutil import parser, tz
lazy from rapidfuzz import process, utils

from course.errors import CourseError

_EXAMPLE = "Write it as in '2027-03-01 23:59'."
_ZONE_NAME = re.compile(r"\s([A-Za-z_]+(?:/[A-Za-z0-9_+-]+)+)$")


def zone_named(name: str) -> zoneinfo.ZoneInfo:
    try:
        return zoneinfo.ZoneInfo(name)
    except zoneinfo.ZoneInfoNotFoundError, ValueError, OSError:
        pass
    known = sorted(zoneinfo.available_timezones())
    nearest = process.extractOne(name, known, processor=utils.default_process)
    raise CourseError(f"{name!r} is not a time zone. Did you mean {nearest and nearest[0]}?")


def parse(text: str, zone: str | None) -> datetime.datetime:
    """The moment, read in `zone` unless it names its own. A bare date is that day's last second."""
    typed = " ".join(text.split())
    if named := _ZONE_NAME.search(typed):
        typed, zone = typed[: named.start()], named[1]
    # dateutil reads UTC-5 as five hours east, as POSIX does and nobody else.
    typed = re.sub(r"\b(?:UTC|GMT) ?(?=[+-]\d)", "", typed)
    if re.search(r"[ T]\d\d-\d\d-\d\d$", typed):
        typed = typed[:-8] + typed[-8:].replace("-", ":")
    moment = _one_reading(typed, text)
    if moment.tzinfo is not None:
        return moment
    if zone is None:
        raise CourseError(f"{text!r} needs a time zone. Give --zone, as in --zone Europe/Paris.")
    moment = moment.replace(tzinfo=zone_named(zone))
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise CourseError(
            f"The clocks change at {text!r} in {zone}. Add an offset, such as +01:00."
        )
    return moment


def to_utc(moment: datetime.datetime) -> datetime.datetime:
    """As nbgrader keeps time: in UTC, without saying so."""
    return moment.astimezone(datetime.UTC).replace(tzinfo=None)


def shown(utc: datetime.datetime, zone: str | None) -> str:
    local = utc.replace(tzinfo=datetime.UTC).astimezone(zone_named(zone or "UTC"))
    return f"{local:%a %d %b %Y, %H:%M:%S} {zone or 'UTC'}"


def _one_reading(typed: str, text: str) -> datetime.datetime:
    def offset(name: str | None, seconds: int | None) -> datetime.tzinfo | None:
        if name and seconds is None:
            raise CourseError(
                f"{name!r} in {text!r} is no sure time zone. Use an offset, such as -05:00, or a "
                "name, such as America/New_York."
            )
        return None if seconds is None else tz.tzoffset(None, seconds)

    def reading(default: datetime.datetime, dayfirst: bool = False) -> datetime.datetime:
        found: datetime.datetime = parser.parse(
            typed, default=default, dayfirst=dayfirst, tzinfos=offset
        )
        return found

    try:
        with warnings.catch_warnings(action="ignore"):
            early = reading(datetime.datetime(2000, 1, 1))
            late = reading(datetime.datetime(2004, 3, 2, 23))
            swapped = reading(datetime.datetime(2000, 1, 1), not re.match(r"\d{4}", typed))
    except ValueError, OverflowError:
        raise CourseError(f"{text!r} is not a date and time. {_EXAMPLE}") from None
    if early.date() != late.date() or not re.search(rf"{early.year}", typed):
        raise CourseError(f"{text!r} needs a day, a month and a full year. {_EXAMPLE}")
    if early != swapped:
        raise CourseError(f"In {text!r} the day and month could be either way round. {_EXAMPLE}")
    return early if early == late else late.replace(minute=59, second=59)
