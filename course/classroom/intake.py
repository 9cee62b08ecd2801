"""`course class collect`: from the exchange or from an LMS's download, through the roster."""

import contextlib
from pathlib import Path

from course.classroom import downloads, exchange, outline, tables
from course.classroom.collect import Collected, Collector
from course.classroom.folder import ClassFolder
from course.classroom.gradebook import open_gradebook
from course.classroom.roster import Roster, people_in
from course.classroom.terms import course_zone
from course.errors import CourseError


def collect(
    folder: ClassFolder,
    module: str,
    download: Path | None,
    worksheet: Path | None,
    zone: str | None,
) -> Collected:
    with folder.to_itself(), open_gradebook(folder) as book, contextlib.ExitStack() as open_files:
        with book.transaction() as session:
            roster, masters = Roster(session), outline.assigned(session, folder, module)
            zone = course_zone(session, zone)
            if download is None:
                delivery = exchange.handed_in(folder, module, roster)
            elif not roster.students:
                raise CourseError("Import the roster first: an LMS's files are matched against it.")
            else:
                uploads = open_files.enter_context(_opened(download))
                delivery = downloads.sort_out(
                    uploads, roster, zone, _participants(worksheet, roster)
                )
        return Collector(folder, module, masters).take_in(delivery)


def _opened(download: Path) -> contextlib.AbstractContextManager[list[downloads.Upload]]:
    if download.is_dir():  # Safari unpacks a zip as it arrives
        return contextlib.nullcontext(list(downloads.files_under(download.resolve())))
    return downloads.opened(download, download.name, downloads.MOST_UNPACKED_BYTES)


def _participants(worksheet: Path | None, roster: Roster) -> dict[str, str]:
    if worksheet is None:
        return {}
    found = {
        person.participant: student
        for person in people_in(tables.read(worksheet))
        if person.participant and (student := roster.find(person))
    }
    if not found:
        raise CourseError(
            f"No row of {worksheet.name} has an Identifier and a known email address."
        )
    return found
