"""The page that a workspace opens on: progress as a chart, what is next, and every notebook."""

import html
from collections.abc import Iterator
from pathlib import Path

from course.files import keep_copy, write_whole
from course.study import outline, workspace
from course.study.progress import Progress
from course.study.syllabus import Lesson

DRILL = "drill.ipynb"
_OPENING = """# LLM Systems

Each notebook is one question from running an LLM product. You predict the answer, build the thing,
and watch your own code on a chart. Your work lives in this folder, and no command loses it."""
_RELOAD = (
    "Each check rewrites this page. An open tab shows that after "
    "*File > Reload Markdown File from Disk*."
)
_CLOSING = f"""## More practice

[Cards]({DRILL}) have a notebook too. In a terminal (*File > New > Terminal*), `course --help` lists
the commands for worked solutions, shorter paths and mock interviews."""
_BAR_CELLS = 25
_STALE = "↻"


def refresh(root: Path, progress: Progress | None = None) -> None:
    index, last_written = root / workspace.INDEX, root / workspace.STATE / workspace.INDEX
    page = _page(progress or Progress(root)).encode()
    if index.exists() and (found := index.read_bytes()) != page:
        if not last_written.exists() or found != last_written.read_bytes():
            keep_copy(index, root / workspace.BACKUPS / workspace.INDEX)
    elif index.exists():
        return
    write_whole(last_written, page)
    write_whole(index, page)


def bar(share: float, cells: int = _BAR_CELLS) -> tuple[str, str]:
    """The filled and the empty part of a progress bar. Only all the points fill it."""
    filled = max(int(share * cells), share > 0)
    return "█" * filled, "░" * (cells - filled)


def _page(progress: Progress) -> str:
    modules = outline.stages("course").values()
    sections = [
        _OPENING,
        *_standing(progress),
        *_path(progress.path),
        *(section for lessons in modules for section in _module(lessons, progress)),
        _CLOSING,
    ]
    return "\n\n".join(sections) + "\n"


def _standing(progress: Progress) -> Iterator[str]:
    if following := progress.next_lesson():
        yield f"**Next: {_link(following)}**"
    if progress.cards_due:
        yield f"Cards due: {progress.cards_due}. [Drill them]({DRILL})."
    rows = ["| Module | Progress | Points |", "|:--|:--|--:|"]
    for name, score in progress.by_module().items():
        filled, empty = bar(score.share)
        chart = f'<span style="color: #0072B2">{filled}</span>'
        chart += f'<span style="color: #999999">{empty}</span>'
        title = outline.module(name).title
        rows.append(
            f"| [{title}](#{title.replace(' ', '-')}) | {chart} | "
            f"{score.points:g} of {score.out_of:g} |"
        )
    yield "\n".join(rows)
    yield _RELOAD
    if progress.to_check_again():
        yield (
            f"Points marked {_STALE} are from before a correction. To confirm them, run the "
            "notebook's last cell, or `course check` for all."
        )
    if weak := progress.weakest_topics():
        yield "Your weakest topics so far:"
        yield "\n".join(f"- {topic} ({share:.0%}): {_link(x)}" for topic, share, x in weak)


def _path(path: str) -> Iterator[str]:
    if path != "course":
        yield f"## Your path: {outline.PATHS[path]}"
        stages = outline.stages(path).items()
        yield "\n".join(f"- **{day}.** {' · '.join(map(_link, found))}" for day, found in stages)


def _module(lessons: list[Lesson], progress: Progress) -> Iterator[str]:
    module, stale = outline.module(lessons[0].module), progress.to_check_again()
    yield f"## {module.title}"
    yield module.teaches
    needs = [f"You need {module.needs}."] if module.needs else []
    if earlier := outline.builds_on(lessons):
        needs.append(f"Parts of it build on: {' · '.join(map(_link, earlier))}")
    yield " ".join(needs)
    rows = [
        "| | Notebook | Kind | Minutes | Difficulty | Points |",
        "|--:|:--|:--|--:|:--|--:|",
    ]
    for lesson in lessons:
        mark = f"{_STALE} " if lesson in stale else "✓ " * progress.finished(lesson)
        rows.append(
            f"| {lesson.number} | {_link(lesson)}<br>{html.escape(', '.join(lesson.topics))} | "
            f"{lesson.kind} | {lesson.minutes} | {lesson.difficulty} | "
            f"{mark}{progress.points(lesson):g} of {lesson.points:g} |"
        )
    yield "\n".join(rows)


def _link(lesson: Lesson) -> str:
    return f"[{html.escape(lesson.title, quote=False)}]({lesson.name}.ipynb)"
