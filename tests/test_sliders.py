import functools
import io
import itertools
import warnings

import numpy as np
from PIL import Image

from benchmarks import sliders as benchmark
from course.kit.chart_style import Easel
from course.kit.sliders import Slider

CONTROLS = {"load": Slider("Load", range(1, 6), 3), "plan": Slider("Plan", ["a", "b", "c"], "b")}


def chart_of(redraw):
    return benchmark.Chart("explore", CONTROLS, redraw, (b"", ""))


def test_the_benchmark_visits_every_corner_and_the_same_few_other_settings():
    visited = benchmark.settings(CONTROLS, "seed")
    stops = {(setting["load"], setting["plan"]) for setting in visited}
    assert stops >= {(1, "a"), (1, "c"), (5, "a"), (5, "c")}
    assert len(stops) == 4 + benchmark.INTERIOR_SETTINGS
    assert visited == benchmark.settings(CONTROLS, "seed")


def test_trying_a_slow_setting_again_does_not_find_it_cached():
    ticks = itertools.count()

    @functools.cache
    def redraw(load, plan):
        if (load, plan) == (1, "c"):
            list(itertools.islice(ticks, 9))
        return b"", ""

    visit = benchmark.first_visit(chart_of(redraw), {"load": 1, "plan": "c"}, ticks.__next__)
    assert visit.ratio == 10


def test_the_benchmark_names_a_setting_that_warns_or_raises():
    def redraw(load, plan):
        if load == 5:
            warnings.warn("thin sample", stacklevel=1)
            raise KeyError(plan)
        return b"", ""

    setting = {"load": 5, "plan": "a"}
    visit = benchmark.first_visit(chart_of(redraw), setting, itertools.count().__next__)
    assert list(benchmark.report({"chart": [visit]}, over=3))[-2:] == [
        f"Raises KeyError('a'): chart at {setting}",
        f"Warns UserWarning('thin sample'): chart at {setting}",
    ]


def test_margins_make_room_when_a_move_brings_longer_labels():
    easel = Easel(1, 3.0, stacked=False)
    easel.render(lambda ax: ax.barh(["a"], [1]))
    png, _ = easel.render(lambda ax: ax.barh(["a much longer name than before"], [1]))
    assert np.asarray(Image.open(io.BytesIO(png)))[:, :5].min() == 255
