"""Rewrites what the docs take from the notebooks: the syllabus and the README's charts."""

import base64
from pathlib import Path

from course import catalog
from course.grading.master import Master
from course.study import outline

DOCS = Path(__file__).resolve().parent
SHOWCASE = {
    "01-latency/01-fan-out-tail": "tails",
    "03-inference/07-speculative-decoding": "speedup-curves",
    "11-judges/07-calibration": "reliability",
}
START, END = "<!-- syllabus -->\n", "<!-- end of syllabus -->\n"


def generated() -> dict[Path, bytes]:
    readme = DOCS.parent / "README.md"
    before, _, rest = readme.read_text().partition(START)
    files = {
        readme: f"{before}{START}{_modules()}{END}{rest.partition(END)[2]}".encode(),
        DOCS / "syllabus.md": _syllabus().encode(),
    }
    for name, cell in SHOWCASE.items():
        outputs = Master(catalog.SOURCE / f"{name}.ipynb").by_id[cell].cell["outputs"]
        (png,) = (o["data"]["image/png"] for o in outputs if "image/png" in o.get("data", {}))
        files[DOCS / "pictures" / f"{cell}.png"] = base64.b64decode(png)
    return files


def _modules() -> str:
    rows = ["| Module | Teaches | Notebooks | Hours |", "|---|---|--:|--:|"]
    for title, lessons in outline.stages("course").items():
        link = f"[{title}](docs/syllabus.md#{title.lower().replace(' ', '-')})"
        hours = sum(lesson.minutes for lesson in lessons) / 60
        teaches = outline.module(lessons[0].module).teaches
        rows.append(f"| {link} | {teaches} | {len(lessons)} | {hours:.1f} |")
    return "\n".join(rows) + "\n"


def _syllabus() -> str:
    lines = ["# Syllabus", "", "`python docs/generate.py` writes this page from the notebooks."]
    for title, lessons in outline.stages("course").items():
        lines += ["", f"## {title}", "", f"You need {outline.module(lessons[0].module).needs}.", ""]
        lines += ["| Notebook | Topics | Kind | Minutes | Difficulty |", "|---|---|---|--:|---|"]
        lines += (
            f"| [{x.title}](../release/{x.name}.ipynb) | {', '.join(x.topics)} | {x.kind} "
            f"| {x.minutes} | {x.difficulty} |"
            for x in lessons
        )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_bytes(content)
