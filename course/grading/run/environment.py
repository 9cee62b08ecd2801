"""The environment variables under which a job runs."""

import os
import site
from pathlib import Path

lazy import platformdirs

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    "NBGRADER_EXECUTION": "autograde",
}
# glibc would hand each large array's pages back, only to fault them in again for the next.
_REUSED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(64 << 20)}
# These choose a maths kernel or find libraries; they hold nothing private.
_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def variables(scratch: Path, *, confined: bool) -> dict[str, str]:
    inherited = _nothing_private(scratch) if confined else dict(os.environ)
    return inherited | _ONE_THREAD | _FIXED | _REUSED_MEMORY


def _nothing_private(scratch: Path) -> dict[str, str]:
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "LANG": "C.UTF-8",
        "MALLOC_ARENA_MAX": "1",
        # Where `pip install --user` puts packages, which the changed HOME would hide.
        "PYTHONUSERBASE": site.getuserbase(),
        # A lasting folder, without which Matplotlib takes seconds to list the fonts.
        "MPLCONFIGDIR": str(platformdirs.user_cache_path("llm-systems-course", ensure_exists=True)),
    }
