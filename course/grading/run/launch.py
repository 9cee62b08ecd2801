"""Starting a child for a job: by a fork of a warm process on Linux, and afresh elsewhere."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

lazy import psutil

from course import catalog
from course.errors import CourseError
from course.grading.job import Confinement
from course.grading.run import environment

CAN_FORK = sys.platform == "linux"


class NoConfinement(CourseError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here ({cause}). Grade on Linux 5.13 or later with "
            "Landlock enabled and libseccomp installed (WSL 2 or a virtual machine will do), or "
            "accept the risk with --unconfined."
        )


@dataclass
class Child:
    pid: int
    orders: IO[bytes]
    reports: IO[bytes]
    scratch: Path
    kill: Callable[[], None]


class Launcher:
    """Starts children one at a time, each in an empty scratch folder."""

    def __init__(self, preload: frozenset[str], confinement: Confinement | None) -> None:
        if confinement and not CAN_FORK:
            raise NoConfinement(f"this system is {sys.platform}")
        self._preload, self._confinement = preload, confinement
        self._warm: subprocess.Popen[bytes] | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._running: Child | None = None
        self._interrupted = False

    @contextlib.contextmanager
    def child(self) -> Iterator[Child]:
        self._scratch = self._scratch or tempfile.TemporaryDirectory(
            prefix="course-job-", ignore_cleanup_errors=True
        )
        scratch = Path(self._scratch.name)
        try:
            with self._forked(scratch) if CAN_FORK else self._spawned(scratch) as child:
                self._running = child
                if self._interrupted:
                    raise CourseError("The run was interrupted.")
                try:
                    yield child
                finally:
                    self._running = None
        except BaseException:
            self.close()
            raise
        try:
            for entry in scratch.iterdir():
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        except OSError, RecursionError:
            self.close()  # the next job must not find what this one left

    def interrupt(self) -> None:
        """From another thread: stop the running child and start no more."""
        self._interrupted = True
        if child := self._running:
            child.kill()

    def close(self) -> None:
        if self._warm:
            self._control.close()
            self._warm.wait()
        if self._scratch:
            with contextlib.suppress(RecursionError):
                self._scratch.cleanup()
        self._warm = self._scratch = None

    @contextlib.contextmanager
    def _forked(self, scratch: Path) -> Iterator[Child]:
        if self._warm is None:
            self._warm_up(scratch)
        ours, theirs = socket.socketpair()
        with ours, ours.makefile("rb") as reports, ours.makefile("wb", 0) as orders:
            with theirs:
                socket.send_fds(self._control, [b"f"], [theirs.fileno()])
            pid = int(self._hear())

            def kill() -> None:
                with contextlib.suppress(OSError):
                    os.killpg(pid, signal.SIGKILL)
                with contextlib.suppress(OSError):
                    ours.shutdown(socket.SHUT_RDWR)

            yield Child(pid, orders, reports, scratch, kill)  # type: ignore[arg-type]
            self._control.send(b"d")
            self._hear()

    def _warm_up(self, scratch: Path) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        hidden = self._confinement.hidden if self._confinement else None
        settings = json.dumps({"preload": sorted(self._preload), "hidden": hidden})
        with theirs:
            self._warm = self._python(
                "warm",
                scratch,
                [str(theirs.fileno()), settings],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                # It outlives a killed grader just long enough to stop the running job.
                start_new_session=True,
            )
        if (answer := self._hear()) != "ready":
            raise NoConfinement(answer)

    def _hear(self) -> str:
        if not (answer := self._control.recv(1024)):
            raise ConnectionError("the process that starts jobs has died")
        return answer.decode(errors="replace")

    @contextlib.contextmanager
    def _spawned(self, scratch: Path) -> Iterator[Child]:
        pipe = subprocess.PIPE
        process = self._python("child", scratch, [], stdin=pipe, stdout=pipe, bufsize=-1)
        assert process.stdin and process.stdout

        def kill() -> None:
            with contextlib.suppress(psutil.Error):
                for descendant in psutil.Process(process.pid).children(recursive=True):
                    descendant.kill()
            process.kill()

        with contextlib.suppress(BrokenPipeError), process:
            try:
                yield Child(process.pid, process.stdin, process.stdout, scratch, kill)
            finally:
                kill()

    def _python(
        self, module: str, scratch: Path, arguments: list[str], **options: Any
    ) -> subprocess.Popen[bytes]:
        program = (
            f"import sys; sys.path.append({str(catalog.PACKAGE.parent)!r}); "
            f"from course.grading.run.{module} import main; main()"
        )
        return subprocess.Popen(
            [sys.executable, "-P", "-c", program, *arguments],
            cwd=scratch,
            env=environment.variables(scratch, confined=self._confinement is not None),
            stderr=subprocess.DEVNULL,
            **options,
        )
