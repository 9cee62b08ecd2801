"""The one look that every chart has, and turning a drawing function into a picture."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
lazy import matplotlib
lazy from matplotlib.backends.backend_agg import FigureCanvasAgg
lazy from matplotlib.figure import Figure
lazy from PIL import Image

lazy from course.kit.chart_text import describe

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, INK = "#CC79A7", "#56B4E9", "#767676", "#222222"
COLOURS = (BLUE, RED, GREEN, ORANGE, PURPLE, SKY, GREY)
WIDTH_INCHES, DOTS_PER_INCH, SHOWN_PIXELS = 8.0, 120, 760
_MARGINS = ("left", "right", "top", "bottom", "wspace", "hspace")

STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    # Hinting is a tenth of a redraw, and fits letters to pixels that the browser then scales.
    "text.hinting": "no_hinting",
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 10,
    "axes.titley": 1.0,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#E8E8E8",
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "image.cmap": "cividis",
    "figure.facecolor": "white",
}


class Easel:
    """Draws one chart, again and again as its sliders move."""

    def __init__(self, panels: int, height: float, stacked: bool) -> None:
        self._grid = (panels, 1) if stacked else (1, panels)
        self._height = height
        self._canvas: Any = None
        self._margins: Any = None

    def render(self, paint: Callable[..., None]) -> tuple[bytes, str]:
        """Call `paint` with one Axes for each panel. Return the PNG and its summary in words."""
        first = self._canvas is None
        style: Any = STYLE | {"axes.prop_cycle": matplotlib.cycler(color=COLOURS)}  # type: ignore[attr-defined]
        with matplotlib.rc_context(style):
            figure = Figure(figsize=(WIDTH_INCHES, self._height), dpi=DOTS_PER_INCH)
            # One canvas serves every figure, since it remembers the size of each text.
            self._canvas = self._canvas or FigureCanvasAgg(figure)
            self._canvas.figure = figure
            figure.set_canvas(self._canvas)
            paint(*figure.subplots(*self._grid, squeeze=False).flat)
            pixels = self._fitted(figure)
            summary = describe(figure)
        png = io.BytesIO()
        # The first picture is stored in the notebook, and later ones only have to be quick.
        Image.fromarray(pixels).convert("RGB").save(png, "png", compress_level=4 if first else 1)
        return png.getvalue(), summary

    def _fitted(self, figure: Any) -> np.ndarray:
        """Margins are slow to find and jump about, so they stay until something hits an edge."""
        if self._margins:
            figure.subplots_adjust(**self._margins)
            pixels = self._drawn()
            if pixels[[0, -1]].min() == pixels[:, [0, -1]].min() == 255:
                return pixels
        figure.tight_layout()
        self._margins = {side: getattr(figure.subplotpars, side) for side in _MARGINS}
        return self._drawn()

    def _drawn(self) -> np.ndarray:
        self._canvas.draw()
        return np.asarray(self._canvas.buffer_rgba())
