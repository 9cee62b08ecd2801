"""A new notebook, with every part in place and marked for the author to write."""

import re
from pathlib import Path

from course.authoring import drafts, text
from course.authoring.project import Lesson
from course.errors import CourseError
from course.files import write_whole
from course.grading import notebook

_TEMPLATES = Path(__file__).with_name("templates")


def new(root: Path, name: str) -> Lesson:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]*/[a-z0-9][a-z0-9-]*", name):
        raise CourseError(
            f"{name!r} is not a notebook's name. Use lower case, digits and hyphens, as in "
            "01-latency/09-queueing."
        )
    lesson = Lesson(root, name)
    for path in (lesson.source, lesson.draft):
        if path.exists():
            raise CourseError(f"{path} already exists. Use `course author edit {name}`.")
    template = (_TEMPLATES / "notebook.txt").read_text().replace("MODULE/NOTEBOOK", name)
    write_whole(lesson.source, notebook.serialise(text.from_text(template, "the template")))
    if not lesson.answers.exists():
        write_whole(lesson.answers, (_TEMPLATES / "answers.txt").read_bytes())
    drafts.refresh(lesson)
    return lesson
