"""First visits to each chart's slider settings, beside a plain two-line Matplotlib figure."""

import argparse
import ast
import asyncio
import contextlib
import dataclasses
import gc
import io
import itertools
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
import types
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
from threadpoolctl import threadpool_limits

from course import catalog
from course.errors import CourseError
from course.grading.master import Master, Role
from course.kit import show, sliders

BUDGET = 3
INTERIOR_SETTINGS = 3
# Noise only adds time, so a visit that looks slow is made again, and the quickest counts.
LOOKS_SLOW, TRIES = 2.5, 3

Clock = Callable[[], float]


class Chart(NamedTuple):
    cell: str
    controls: Mapping[str, sliders.Slider]
    redraw: Callable[..., tuple[bytes, str]]
    first: tuple[bytes, str]


class Visit(NamedTuple):
    setting: dict[str, Any]
    seconds: float
    plain_seconds: float
    faults: list[str]

    @property
    def ratio(self) -> float:
        return self.seconds / self.plain_seconds


def redraws(
    scratch: Path,
    names: Sequence[str] = (),
    clock: Clock = time.perf_counter,
    over: float = BUDGET,
) -> Iterator[str]:
    named = [path for name in names for path in catalog.matching(catalog.SOURCE, name)]
    plt.switch_backend("Agg")
    _plain_figure()
    found = {
        f"{catalog.name_of(path)} {cell}": visits
        for path in named or catalog.notebooks(catalog.SOURCE)
        for cell, visits in _in_a_fork(lambda path=path: _tour(path, scratch, clock)).items()
    }
    yield from report(found, over)


def report(found: Mapping[str, list[Visit]], over: float) -> Iterator[str]:
    if not found:
        yield "No chart has sliders."
        return
    every = [visit for visits in found.values() for visit in visits]
    worst = {chart: max(visits, key=lambda visit: visit.ratio) for chart, visits in found.items()}
    yield f"The plain figure: {1000 * statistics.median(v.plain_seconds for v in every):.0f} ms"
    yield (
        f"Charts: {len(found)}. First visits: {len(every)}. "
        f"The median is {statistics.median(visit.ratio for visit in every):.1f}x, "
        f"and the worst {max(visit.ratio for visit in every):.1f}x"
    )
    for place, (chart, visit) in enumerate(sorted(worst.items(), key=lambda pair: -pair[1].ratio)):
        if place < 3 or visit.ratio > over:
            yield f"{visit.ratio:.1f}x ({1000 * visit.seconds:.0f} ms): {chart} at {visit.setting}"
    for chart, visits in found.items():
        for visit in visits:
            yield from (f"{fault}: {chart} at {visit.setting}" for fault in visit.faults)


def settings(controls: Mapping[str, sliders.Slider], seed: str) -> list[dict[str, Any]]:
    """Every corner, and a few of the other settings."""
    stops = [slider.values for slider in controls.values()]
    corners = list(itertools.product(*((values[0], values[-1]) for values in stops)))
    others = [setting for setting in itertools.product(*stops) if setting not in corners]
    sample = random.Random(seed).sample(others, min(INTERIOR_SETTINGS, len(others)))
    return [dict(zip(controls, setting, strict=True)) for setting in corners + sample]


def first_visit(chart: Chart, setting: dict[str, Any], clock: Clock) -> Visit:
    """Each try is made in a fork, so nothing that it computes is there for the next."""
    tries: list[Visit] = []
    for _ in range(TRIES):
        tries.append(_in_a_fork(lambda: _visit(chart, setting, clock)))
        seconds = min(visit.seconds for visit in tries)
        plain_seconds = min(visit.plain_seconds for visit in tries)
        if seconds < LOOKS_SLOW * plain_seconds:
            break
    return Visit(setting, seconds, plain_seconds, tries[0].faults)


def _tour(path: Path, scratch: Path, clock: Clock) -> dict[str, list[Visit]]:
    with contextlib.chdir(scratch), contextlib.redirect_stdout(io.StringIO()):
        charts = _charts(path)
        # Threads that spin while they wait would count as CPU time.
        threadpool_limits(1)
        # Otherwise a collection in a fork would copy every page of its parent.
        gc.freeze()
        return {
            chart.cell: [
                first_visit(chart, setting, clock)
                for setting in settings(chart.controls, seed=path.stem)
            ]
            for chart in charts
        }


def _charts(path: Path) -> list[Chart]:
    """Run a solved notebook, and keep its charts that have sliders."""
    charts = []
    sys.modules["lesson"] = lesson = types.ModuleType("lesson")
    with (
        mock.patch.object(sliders, "panel", wraps=sliders.panel) as panel,
        mock.patch.object(show, "in_kernel", lambda: True),
        mock.patch.object(show, "bundle"),
    ):
        for part in Master(path).having(Role.GIVEN, Role.ANSWER, Role.DISPLAY):
            cell = compile(part.source, part.id, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            if waiting := eval(cell, vars(lesson)):
                asyncio.run(waiting)
            charts += [Chart(part.id, *call.args) for call in panel.call_args_list]
            panel.reset_mock()
    return charts


def _visit(chart: Chart, setting: dict[str, Any], clock: Clock) -> Visit:
    # A fork is slow until it has its own pages. The notebook has already drawn this setting.
    chart.redraw(**sliders.starts(chart.controls))
    _plain_figure()
    plain_seconds = _seconds(_plain_figure, clock)
    faults = []

    def redraw(**moved: Any) -> tuple[bytes, str]:
        try:
            return chart.redraw(**moved)
        except Exception as error:
            faults.append(f"Raises {error!r}")
            raise

    move = _last_move(chart._replace(redraw=redraw), setting)
    with warnings.catch_warnings(record=True, action="default") as warned:
        seconds = _seconds(move, clock)
    return Visit(setting, seconds, plain_seconds, faults + [f"Warns {w.message!r}" for w in warned])


def _last_move(chart: Chart, setting: dict[str, Any]) -> Callable[[], None]:
    """Build the real widget one move away from `setting`, and return that move."""
    name, slider = next(iter(chart.controls.items()))
    stop = list(slider.values).index(setting[name])
    before = setting | {name: slider.values[stop - 1]}
    controls = {key: dataclasses.replace(s, start=before[key]) for key, s in chart.controls.items()}
    widget = sliders.panel(controls, chart.redraw, chart.first).children[0]
    return lambda: widget.set_state({"index": stop})


def _plain_figure() -> None:
    figure, ax = plt.subplots()
    x = np.arange(100)
    ax.plot(x, x, x, x**0.5)
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def _seconds(action: Callable[[], object], clock: Clock) -> float:
    # Either kind of figure now and then pays for collecting the ones before it.
    gc.collect()
    started = clock()
    action()
    return clock() - started


_inherited: list[Callable[[], Any]] = []


def _in_a_fork[Result](action: Callable[[], Result]) -> Result:
    # A closure cannot be pickled, so the child inherits it.
    _inherited[:] = [action]
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_run_inherited).result()


def _run_inherited() -> Any:
    return _inherited[0]()


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.sliders", description=__doc__)
    parser.add_argument("names", nargs="*", help="modules or notebooks; all if none")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--over", type=float, default=BUDGET, help="list charts over this ratio")
    asked = parser.parse_args()
    timer = time.process_time if asked.cpu else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        try:
            print(*redraws(Path(folder), asked.names, timer, asked.over), sep="\n")
        except CourseError as error:
            parser.error(str(error))
