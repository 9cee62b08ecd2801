"""The page that a workspace opens on: progress as a chart, what is next, and every notebook."""

import html
from pathlib import Path

from course.files import keep_copy, write_whole
from course.study import outline, workspace
from course.study.progress import Progress
from course.study.syllabus import Lesson

DRILL = "drill.ipynb"
_OPENING = """# LLM Systems

Each notebook is one question from running an LLM product. You predict the answer, build the thing,
and watch your own code on a chart. Your work lives in this folder, and no command loses it.
"""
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
    sections = [_OPENING]
    if following := progress.next_lesson():
        sections.append(f"**Next: {_link(following)}**\n")
    if progress.cards_due:
        sections.append(f"Cards due: {progress.cards_due}. [Drill them]({DRILL}).\n")
    rows = ["| Module | Progress | Points |", "|:--|:--|--:|"]
    for name, score in progress.by_module().items():
        filled, empty = bar(score.share)
        chart = f'<span style="color: #0072B2">{filled}</span>'
        chart += f'<span style="color: #999999">{empty}</span>'
        rows.append(
            f"| {outline.module(name).title} | {chart} | {score.points:g} of {score.out_of:g} |"
        )
    sections.append("\n".join(rows) + "\n")
    if stale := progress.to_check_again():
        sections.append(
            f"Points marked {_STALE} are from before a correction. To confirm them, run the "
            "notebook's last cell, or `course check` for all.\n"
        )
    if weak := progress.weakest_topics():
        listed = "".join(
            f"- {topic} ({share:.0%}): {_link(lesson)}\n" for topic, share, lesson in weak
        )
        sections.append(f"Your weakest topics so far:\n\n{listed}")
    if progress.path != "course":
        stages = outline.stages(progress.path).items()
        days = "".join(f"- **{day}.** {' · '.join(map(_link, found))}\n" for day, found in stages)
        sections.append(f"## Your path: {outline.PATHS[progress.path]}\n\n{days}")
    for title, lessons in outline.stages("course").items():
        module = outline.module(lessons[0].module)
        needs = f" You need {module.needs}." if module.needs else ""
        rows = ["| Notebook | Kind | Minutes | Difficulty | Points |", "|:--|:--|--:|:--|--:|"]
        rows += (
            f"| {_link(lesson)} | {lesson.kind} | {lesson.minutes} | {lesson.difficulty} | "
            f"{_STALE + ' ' if lesson in stale else '✓ ' * progress.finished(lesson)}"
            f"{progress.points(lesson):g} of {lesson.points:g} |"
            for lesson in lessons
        )
        sections.append(f"## {title}\n\n{module.teaches}{needs}\n\n" + "\n".join(rows) + "\n")
    sections.append(f"This page is rewritten as you work. [Cards]({DRILL}) have a notebook too.\n")
    return "\n".join(sections)


def _link(lesson: Lesson) -> str:
    return f"[{html.escape(lesson.title, quote=False)}]({lesson.name}.ipynb)"
