"""The text copy of a notebook that an author edits, kept in step without losing either side."""

from pathlib import Path

from course.authoring import text
from course.authoring.project import Lesson
from course.errors import CourseError
from course.files import write_whole
from course.grading import notebook
from course.grading.notebook import Notebook


def open_draft(lesson: Lesson) -> Path:
    """The draft, up to date with the notebook. Edits that are not recorded yet are kept."""
    if not _edited(lesson):
        refresh(lesson)
    return lesson.draft


def latest(lesson: Lesson) -> Notebook:
    """The lesson as its author last left it, in the draft or in the notebook."""
    current = notebook.read(lesson.source)
    if not _edited(lesson):
        return current
    if not _base(lesson).exists() or _base(lesson).read_text() != text.to_text(current):
        raise CourseError(
            f"Both {lesson.draft} and its notebook have changed. Move the draft aside, run "
            "`course author edit` again, and bring your edits over."
        )
    return text.from_text(lesson.draft.read_text("utf-8-sig"), str(lesson.draft))


def refresh(lesson: Lesson, unless_changed_from: bytes | None = None) -> None:
    """Rewrite the draft from the notebook, unless it was saved again while that was recorded."""
    content = text.to_text(notebook.read(lesson.source)).encode()
    if unless_changed_from is None or lesson.draft.read_bytes() == unless_changed_from:
        write_whole(lesson.draft, content)
    write_whole(_base(lesson), content)


def _edited(lesson: Lesson) -> bool:
    if not lesson.draft.exists():
        return False
    return not _base(lesson).exists() or _base(lesson).read_bytes() != lesson.draft.read_bytes()


def _base(lesson: Lesson) -> Path:
    """The draft as it was when it last agreed with the notebook."""
    return lesson.draft.with_name(f".{lesson.draft.name}.base")
