"""Opening JupyterLab on a workspace or a class folder."""

import os
import subprocess
import sys
from pathlib import Path


def open_lab(root: Path, page: str, options: list[str]) -> int:
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={root.resolve()}",
        f"--LabApp.default_url={page}",
        f"--LabServerApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
        # These two would go to the network.
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *options,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    if os.name == "posix" and not any("terminado_settings" in option for option in options):
        # Lab may otherwise start a login shell, which resets PATH.
        shell = {"shell_command": [os.environ.get("SHELL", "sh")]}
        command.append(f"--ServerApp.terminado_settings={shell!r}")
    # So that `course` works in Lab's terminal when the environment was never activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    if os.name == "posix":
        os.execv(sys.executable, command)
    return subprocess.call(command)
