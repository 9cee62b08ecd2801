"""The warm process: it imports once, then forks a child for each job.

A child inherits its memory, so it is never shown a job. It only passes on the socket over which
the supervisor and the child then talk.
"""

import contextlib
import ctypes
import gc
import importlib
import json
import os
import signal
import socket
import sys
from typing import Any

from course.grading.run import child
from course.grading.run.guard import Guard
from course.kit.chart_style import Easel
lazy from course.grading.run import confine

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    settings = json.loads(sys.argv[2])
    del sys.argv[1:]
    if warm := os.fork():
        # A killed grader cannot remove the scratch folder, and nor can a confined process.
        control.close()
        os.waitpid(warm, 0)
        # Unlike shutil.rmtree, this copes with folders nested to any depth.
        os.execlp("rm", "rm", "-rf", "--", os.getcwd())
    _serve(control, settings)
    os._exit(0)


def _serve(control: socket.socket, settings: dict[str, Any]) -> None:
    # NumPy loads these two on first use, which would be once in every job.
    for name in ("numpy.random", "numpy.ma", *settings["preload"]):
        _preload(name)
    if "matplotlib" in sys.modules:
        # A first chart loads fonts and picture formats.
        Easel(1, 1.0, False).render(lambda ax: ax.set(title="Title"))
    prctl = ctypes.CDLL(None).prctl
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if settings["hidden"] is not None:
        try:
            confine.warm_process(settings["hidden"])
        except Exception as error:
            control.send(" ".join(str(error).split()).encode()[:1000] or b"unknown cause")
            return
    guard = Guard()
    # Otherwise each child's collector would touch, and so copy, every inherited page.
    gc.freeze()
    with contextlib.suppress(ConnectionError):
        control.send(b"ready")
        while channels := socket.recv_fds(control, 1, 1)[1]:
            if (pid := os.fork()) == 0:
                control.close()
                os.setpgid(0, 0)
                prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
                prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
                os.set_inheritable(channels[0], False)
                channel = socket.socket(fileno=channels[0])
                child.serve(channel.makefile("rb"), channel.makefile("wb"), guard)
            os.close(channels[0])
            _see_out(pid, control)


def _see_out(pid: int, control: socket.socket) -> None:
    """Wait until the supervisor is done with the child, or dead; then leave nothing running."""
    try:
        with contextlib.suppress(OSError):
            os.setpgid(pid, pid)
        control.send(str(pid).encode())
        control.recv(1)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-pid, 0)
    control.send(b"ended")


def _preload(name: str) -> None:
    # What fails to import here fails again in its cell, where it is reported.
    with contextlib.suppress(Exception):
        importlib.import_module(name)
