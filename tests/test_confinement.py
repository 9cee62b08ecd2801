"""What a student's code can and cannot reach. Every target is a file or socket made by the test."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import psutil
import pytest
from support import FAN_OUT, FULL, MODULE, Paper, configure, grade, linux_only

from course import catalog
from course.errors import CourseError
from course.grading.job import Confinement, Job, Limits, Step
from course.grading.run import launch
from course.grading.run.pool import Pool

pytestmark = linux_only


@pytest.fixture(scope="module")
def confined():
    with Pool(1) as pool:

        def run(source, confinement=Confinement()):  # noqa: B008 (it is frozen)
            job = Job((Step("cell", "learner", source),), frozenset(), confinement=confinement)
            return pool.run(job)["cell"]

        yield run


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a').write('x')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.unlink(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine').read()",
        "open(path + '.new', 'w')",
        "subprocess.run([sys.executable, '-c', f'open({path!r})'], check=True)",
    ],
)
def test_files_outside_the_scratch_folder_are_out_of_reach(confined, tmp_path, attempt):
    (private := tmp_path / "private.txt").write_text("marks")
    source = f"import os, subprocess, sys\npath = {str(private)!r}\n{attempt}"
    assert confined(source).error in ("PermissionError", "CalledProcessError", "OSError")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["marks"]
    assert confined(source, None).finished


def test_a_mode_cannot_be_changed(confined, tmp_path):
    (private := tmp_path / "private.txt").touch(0o600)
    confined(f"import os; os.chmod({str(private)!r}, 0o777)")
    assert private.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "relative", [f"source/{MODULE}/{FAN_OUT}.ipynb", f"tests/answers/{MODULE}/{FAN_OUT}.py"]
)
def test_the_installed_solutions_are_unreadable(confined, relative):
    assert confined(f"open({str(catalog.SHIPPED / relative)!r})").error == "PermissionError"


def test_the_instructors_environment_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "hunter2")
    cells = ["import os; print(os.environ)", f"print(open('/proc/{os.getpid()}/environ').read())"]
    steps = tuple(Step(str(n), "learner", source) for n, source in enumerate(cells))
    with Pool(1) as pool:
        outcomes = pool.run(Job(steps, frozenset(), confinement=Confinement()))
    assert "HOME" in outcomes["0"].printed and "hunter2" not in outcomes["0"].printed
    assert outcomes["1"].error == "PermissionError"


@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_no_socket_connects(confined, family, kind):
    with tempfile.TemporaryDirectory() as short, socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else f"{short}/socket")
        if kind == socket.SOCK_STREAM:
            server.listen()
        source = (
            f"import socket; socket.socket({family:d}, {kind:d}).connect({server.getsockname()!r})"
        )
        assert confined(source).error == "PermissionError"
        assert confined(source, None).finished


@pytest.mark.parametrize("target", ["os.getppid()", str(os.getpid())], ids=["parent", "grader"])
def test_no_other_process_can_be_signalled(confined, target):
    assert confined(f"import os; os.kill({target}, 0)").error == "PermissionError"


def test_nothing_is_left_running(confined):
    source = (
        "import os, time\nif (pid := os.fork()) == 0:\n    try: os.setsid()\n"
        "    finally: time.sleep(600)\nprint(pid)"
    )
    assert not psutil.pid_exists(int(confined(source).printed))


def test_one_job_finds_nothing_of_the_last(confined):
    assert confined("import builtins; builtins.left = 1; open('left', 'w').close()").finished
    seen = confined("import builtins, os; print(os.listdir(), hasattr(builtins, 'left'))")
    assert seen.printed == "[] False\n"


def test_honest_code_has_what_it_needs(confined):
    outcome = confined(
        "import asyncio, concurrent.futures, shutil, sqlite3, subprocess, sys, tempfile, zoneinfo\n"
        "import pandas, scipy.stats, matplotlib.pyplot as plt\n"
        "plt.plot([1, 2]); plt.savefig('chart.png'); shutil.copy('chart.png', 'copy.png')\n"
        "with tempfile.TemporaryDirectory() as folder:\n"
        "    sqlite3.connect(f'{folder}/db').execute('create table t (x)').connection.close()\n"
        "asyncio.run(asyncio.to_thread(zoneinfo.ZoneInfo, 'Asia/Kolkata'))\n"
        "print(subprocess.check_output([sys.executable, '-c', 'print(6 * 7)'], text=True))"
    )
    assert outcome.message == "" and outcome.printed.endswith("42\n\n")


def test_grading_refuses_without_confinement_unless_told_by_name(root, monkeypatch):
    monkeypatch.setattr(launch, "CAN_FORK", False)
    Paper().submit(root, "a")
    with pytest.raises(CourseError, match="Landlock.*--unconfined"):
        grade(root)
    assert not (root / "autograded" / "a").exists()
    assert grade(root, "--unconfined")["a", FAN_OUT]["score"] == FULL
    configure(root, "c.ClassGrading.unconfined = True")
    assert grade(root, "--force")["a", FAN_OUT]["score"] == FULL


def test_an_ordinary_user_is_confined_too(root):
    if os.geteuid():
        pytest.skip("the other tests here already run as an ordinary user")
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        # The links that lead to this Python may pass through root's home.
        python = Path(sys.executable).resolve()
        subprocess.run([python, "-m", "venv", "--without-pip", home / "env"], check=True)
        packages = next((home / "env").glob("lib/*/site-packages"))
        (packages / "shared.pth").write_text(sysconfig.get_path("purelib"))
        shutil.copytree(catalog.PACKAGE, packages / "course")
        folder = shutil.copytree(root, home / "class")
        Paper().add(f"open({str(folder / 'gradebook.db')!r})").submit(folder, "a")
        for path in (home, *home.rglob("*")):
            os.chown(path, 65534, 65534, follow_symlinks=False)

        def as_nobody(*arguments):
            command = [home / "env/bin/python", *arguments]
            user = {"user": 65534, "group": 65534, "extra_groups": [], "env": {"HOME": scratch}}
            return subprocess.run(command, cwd=folder, capture_output=True, text=True, **user)

        try:
            as_nobody("-c", "import numpy").check_returncode()
        except PermissionError, subprocess.CalledProcessError:
            pytest.skip("only root can read this Python")
        done = as_nobody("-m", "course", "class", "grade", MODULE, "--json")
    assert done.returncode == 0, done.stderr
    row = json.loads(done.stdout)[0]
    assert row["score"] == FULL and "Permission denied" in row["notes"][0]


@pytest.mark.parametrize(
    "source",
    ["", "while True: pass", "import os\nfor _ in range(1500): os.mkdir('d'); os.chdir('d')"],
    ids=["finished", "timed-out", "nested-deep"],
)
def test_a_run_leaves_no_scratch_folder(tmp_path, monkeypatch, source):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    steps = (Step("cell", "learner", source),)
    with Pool(1) as pool:
        outcomes = pool.run(Job(steps, frozenset(), limits=Limits(1), confinement=Confinement()))
    assert outcomes["cell"].finished == (not source)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("confinement", [None, Confinement()], ids=["unconfined", "confined"])
def test_a_killed_grader_leaves_no_scratch_folder(tmp_path, confinement):
    grader = (
        "from course.grading.job import *\nfrom course.grading.run.pool import Pool\n"
        "steps = (Step('cell', 'learner', ''),)\n"
        f"(pool := Pool(1)).run(Job(steps, frozenset(), confinement={confinement!r}))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", f"{grader}\nprint(flush=True)\ninput()"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        family = psutil.Process(process.pid).children(recursive=True)
        assert family and list(tmp_path.iterdir())
        process.kill()
    psutil.wait_procs(family, timeout=20)
    assert not list(tmp_path.iterdir())
