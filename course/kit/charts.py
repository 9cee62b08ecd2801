"""Charts of the learner's own code.

@charts.draw()
def tail(ax):
    ax.plot(widths, shares, label="no hedge")
    ax.set(title="The finding", xlabel="Shards", ylabel="Late queries (%)")
    charts.label_lines(ax)

Give `draw` a `Slider` for a parameter of the function, and the chart redraws as it moves.
"""

import base64
import functools
import inspect
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
lazy from matplotlib.axes import Axes
lazy from matplotlib.ticker import NullLocator

from course.kit import show, sliders
from course.kit.chart_style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SHOWN_PIXELS,
    SKY,
    Easel,
)
from course.kit.sliders import Slider

__all__ = [
    "BLUE", "COLOURS", "GREEN", "GREY", "INK", "ORANGE", "PURPLE", "RED", "SKY",
    "Slider", "draw", "label_lines", "log_axis", "mark", "objective",
]  # fmt: skip
_ALREADY_DESCRIBED = "label"
_BACKING = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1}


def draw(
    *, height: float = 3.9, stacked: bool = False, **controls: Slider
) -> Callable[[Callable[..., None]], None]:
    """Draw the decorated function now. Each parameter that has no slider receives a panel."""

    def run(paint: Callable[..., None]) -> None:
        easel = Easel(len(inspect.signature(paint).parameters) - len(controls), height, stacked)

        def redraw(**settings: Any) -> tuple[bytes, str]:
            return easel.render(functools.partial(paint, **settings))

        with show.when_ready():
            png, summary = redraw(**sliders.starts(controls))
            if not show.in_kernel():
                show.headless.pictures.append((png, summary))
                if controls and show.headless.sweep_sliders:
                    for settings in sliders.extremes(controls):
                        show.headless.pictures.append(redraw(**settings))
                return
            # One output holds the widget and the still, and a viewer shows the best it can.
            still = {"image/png": base64.b64encode(png).decode(), "text/plain": summary}
            metadata = {"image/png": {"alt": summary, "width": SHOWN_PIXELS}}
            if controls:
                widget = sliders.panel(controls, redraw, (png, summary))
                show.bundle(widget._repr_mimebundle_() | still, metadata)
            else:
                show.bundle(still, metadata)
                show.bundle({"text/html": sliders.folded_text(summary), "text/plain": ""})

    return run


def label_lines(ax: Axes) -> None:
    """Name each labelled line where it ends, most often at the right edge. Call it last."""
    ax.autoscale_view()
    style: dict[str, Any] = {"fontweight": "bold", "fontsize": 9.5, "gid": _ALREADY_DESCRIBED}
    style |= {"transform": ax.transAxes, "va": "center"}
    ends = []
    for line in ax.lines:
        if line.get_transform() != ax.transData or str(line.get_label()).startswith("_"):
            continue
        points = np.asarray(line.get_xydata(), dtype=float)
        placed = (ax.transScale + ax.transLimits).transform(points)
        inside = placed[(np.abs(placed - 0.5) <= 0.501).all(axis=1)]
        if not len(inside):
            continue
        x, y = inside[inside[:, 0].argmax()]
        if x > 0.9:
            ends.append((y, line))
        else:
            name, y = str(line.get_label()), np.clip(y, 0.04, 0.96)
            ax.text(x + 0.012, y, name, color=line.get_color(), bbox=_BACKING, **style)
    ends.sort(key=lambda end: end[0])
    heights = [height for height, _ in ends]
    row = 19 / ax.bbox.height * ax.figure.dpi / 100
    rows = [str(line.get_label()).count("\n") + 1 for _, line in ends]
    gaps = [row * (below + above) / 2 for below, above in zip(rows, rows[1:], strict=False)]
    for i, gap in enumerate(gaps):
        heights[i + 1] = max(heights[i + 1], heights[i] + gap)
    for i in reversed(range(len(heights))):
        heights[i] = min(heights[i], heights[i + 1] - gaps[i] if i < len(gaps) else 0.98)
    for height, (_, line) in zip(heights, ends, strict=True):
        ax.text(1.01, height, str(line.get_label()), color=line.get_color(), **style)


def objective(
    ax: Axes, label: str, *, x: float | None = None, y: float | None = None, at: float = 0.01
) -> None:
    """A dashed line at a target or limit. `at` slides its label along the line, from 0 to 1."""
    line: dict[str, Any] = {"color": INK, "linestyle": (0, (4, 3)), "linewidth": 1.1}
    text: dict[str, Any] = {"textcoords": "offset points", "fontsize": 9, "bbox": _BACKING}
    if y is not None:
        ax.axhline(y, label=label, **line)
        text |= {"xy": (at, y), "xycoords": ("axes fraction", "data"), "xytext": (0, 4)}
        text["ha"] = "right" if at > 0.5 else "left"
    elif x is not None:
        ax.axvline(x, label=label, **line)
        text |= {"xy": (x, 1 - at), "xycoords": ("data", "axes fraction"), "xytext": (4, 0)}
        text["va"] = "bottom" if at > 0.5 else "top"
    ax.annotate(label, gid=_ALREADY_DESCRIBED, **text)


def mark(ax: Axes, x: float, y: float, note: str, offset: tuple[float, float] = (8, -14)) -> None:
    """A dot with a note beside it, `offset` points away."""
    ax.plot([x], [y], "o", color=INK, markersize=5, zorder=5)
    ax.annotate(
        note,
        (x, y),
        xytext=offset,
        textcoords="offset points",
        ha="left" if offset[0] >= 0 else "right",
        fontsize=9,
        bbox=_BACKING,
    )


def log_axis(
    ax: Axes, which: Literal["x", "y"], ticks: list[float] | None = None, unit: str = ""
) -> None:
    """A log scale whose ticks read 0.1, 1, 10 rather than as powers."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    if ticks is not None:
        axis.set_ticks(ticks)
    axis.set_major_formatter(lambda value, _: f"{value:,.10g}{unit}")
    axis.set_minor_locator(NullLocator())
