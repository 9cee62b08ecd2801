"""Giving a module to a class, by the exchange or as a download for an LMS."""

import io
import re
import zipfile
from pathlib import Path

from sqlalchemy.orm import Session

from course import catalog, releases
from course.classroom import exchange, outline, student_kit
from course.classroom.folder import ClassFolder
from course.classroom.gradebook import open_gradebook, set_setting, setting
from course.classroom.terms import Terms, set_terms
from course.errors import CourseError
from course.files import write_whole
from course.grading import side_files
from course.grading.master import Master

_SECRET = re.compile(rb"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_INSTRUCTIONS = """Install the kit in Python 3.15 or later, then open your notebooks:

    python -m pip install "./{kit}[agents]"
    python -m course start

Hand in the notebooks in workspace/{module}/, saved. {deadline}
"""


def release(
    folder: ClassFolder, module: str, notebooks: list[str], terms: Terms, download: Path | None
) -> list[str]:
    """Publish to the exchange, or write `download` for an LMS. Return what was done."""
    if download and (download.suffix != ".zip" or download.is_dir()):
        raise CourseError(f"{download} must be a file name that ends in .zip.")
    with folder.to_itself(), open_gradebook(folder) as book, book.transaction() as session:
        masters = _chosen(session, folder, module, notebooks)
        outline.sync(session, folder, module, masters)
        deadline = set_terms(session, module, terms)
        files = _released_files(folder, module, masters)
        for name, content in files.items():
            write_whole(folder.release / module / name, content)
        given = setting(session, "released", {}) | {module: sorted(files)}
        set_setting(session, "released", given)
        paths = [f"{name}/{file}" for name in sorted(given) for file in given[name]]
        kit_name, kit = student_kit.build(folder.release, paths)
        said = [f"Released {module}: {len(masters)} notebooks. {deadline}".strip()]
        if download:
            bundle = {f"{module}/{name}": content for name, content in files.items()}
            instructions = _INSTRUCTIONS.format(kit=kit_name, module=module, deadline=deadline)
            _write_zip(download, bundle | {kit_name: kit, "README.txt": instructions.encode()})
            return [*said, f"Upload {download}. It holds the notebooks and the student kit."]
        present = {path.name for path in (folder.release / module).iterdir()}
        exchange.publish(folder, module, sorted(present - {n.partition("/")[0] for n in files}))
        shelf = exchange.course_folder(folder)
        for older in shelf.glob("*.whl"):
            older.unlink()
        write_whole(shelf / kit_name, kit)
        (shelf / kit_name).chmod(0o644)
        return [*said, f"Students install {shelf / kit_name}, then fetch {module} with nbgrader."]


def _chosen(session: Session, folder: ClassFolder, module: str, typed: list[str]) -> list[Master]:
    if typed == ["all"]:
        set_setting(session, f"notebooks:{module}", [])
    elif typed:
        found = [catalog.one_matching(folder.source, word, module).stem for word in typed]
        set_setting(session, f"notebooks:{module}", sorted(set(found)))
    return outline.assigned(session, folder, module)


def _released_files(folder: ClassFolder, module: str, masters: list[Master]) -> dict[str, bytes]:
    files, left_out = side_files.read(folder.source / module)
    if left_out:
        raise CourseError(f"source/{module}: {left_out[0]}")
    for master in masters:
        source = master.path.read_bytes()
        files[master.path.name] = releases.generate(folder.root, f"{module}/{master.name}", source)
    for name, content in files.items():
        if found := _SECRET.search(content):
            raise CourseError(
                f"source/{module}/{name} would reach students with its {found[0].decode()} part. "
                "Move the file out of the module, or that part into an answer, test or task cell."
            )
    return files


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    write_whole(path, out.getvalue())
