"""Times the course beside stock nbgrader, in one run. Run it on an otherwise idle machine."""

import argparse
import compileall
import os
import platform
import sysconfig
import tempfile
from pathlib import Path

from benchmarks import classes, instructor, learner, sliders
from course import catalog

PARTS = {
    "class": classes.headline,
    "scale": classes.scale,
    "modules": classes.every_module,
    "feedback": classes.feedback,
    "instructor": instructor.commands,
    "check": learner.checks,
    "sliders": sliders.redraws,
}

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all if none")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - PARTS.keys():
    parser.error(f"there is no part called {min(unknown)}")

# Without bytecode, both sides would mostly be timing the compiler.
for folder in (sysconfig.get_path("purelib"), catalog.PACKAGE):
    compileall.compile_dir(folder, quiet=2)
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in chosen:
    print(f"\n## {name}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for line in PARTS[name](Path(scratch)):
            print(line, flush=True)
