"""The files beside a notebook, which its code may import or read."""

from pathlib import Path

MOST_FILES, MOST_BYTES = 200, 16 * 2**20


def read(folder: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files by their relative paths, and a note if any were left out."""
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    pending = [folder]
    for _ in range(MOST_FILES):
        if not pending:
            return files, []
        path = pending.pop()
        if path.is_dir():
            pending += sorted(filter(_belongs, path.iterdir()), key=_code_last)
        elif path.is_file():
            if (room := room - path.stat().st_size) < 0:
                break
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files, [
        f"Files beside the notebook were left out, past the limit of {MOST_FILES} files "
        f"or {MOST_BYTES >> 20} MB."
    ]


def _belongs(path: Path) -> bool:
    # A link could lead to the solutions.
    return not (
        path.is_symlink()
        or path.name.startswith((".", "__pycache__", "__MACOSX"))
        or path.suffix.lower() == ".ipynb"
        or path.name in ("timestamp.txt", "submission_secret.txt", "feedback")
    )


def _code_last(path: Path) -> tuple[bool, str]:
    return path.suffix == ".py", path.name
