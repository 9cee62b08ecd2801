"""A chart's data in words: its alt text, and the part of it that nbval can compare."""

import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FixedLocator

MOST_LISTED = 30


def describe(figure: Figure) -> str:
    lines = [figure.get_suptitle()] if figure.get_suptitle() else []
    for ax in figure.axes:
        if ax.get_label() == "<colorbar>":
            continue
        title = ax.get_title(loc="left") or ax.get_title()
        lines.append(f"Chart: {' '.join(title.split())}")
        if ax.axison:
            lines.append(f"x: {_axis(ax.xaxis)}; y: {_axis(ax.yaxis)}")
        lines += [f"- {line}" for line in _series(ax)]
    return "\n".join([*lines, f"Data checksum: {_checksum(figure)}"])


def _axis(axis: Axis) -> str:
    """Its label, and the names of its categories if it has any."""
    label = axis.get_label_text()
    if isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
        places = list(axis.get_majorticklocs())
        ticks = [str(tick) for tick in axis.get_major_formatter().format_ticks(places)]
        if any(tick[:1].isalpha() for tick in ticks):
            return f"{label} [{_listed(ticks)}]".strip()
    return label


def _listed(texts: list[str]) -> str:
    shown = [" ".join(text.split()) for text in texts[:MOST_LISTED]]
    rest = len(texts) - len(shown)
    return "; ".join([*shown, f"and {rest} more"] if rest else shown)


def _series(ax: Axes) -> Iterator[str]:
    for line in ax.lines:
        if name := _name(line):
            x, y = np.asarray(line.get_xydata(), dtype=float).T
            if line.get_transform() != ax.transData:
                across = line.get_transform() == ax.get_yaxis_transform()
                yield f"{name}: {f'y = {y[0]:.4g}' if across else f'x = {x[0]:.4g}'}"
            elif (drawn := np.isfinite(x) & np.isfinite(y)).any():
                x, y = x[drawn], y[drawn]
                yield (
                    f"{name}: {len(x)} points from ({x[0]:.4g}, {y[0]:.4g}) "
                    f"to ({x[-1]:.4g}, {y[-1]:.4g}), y {_span(y)}"
                )
    for bars in ax.containers:
        if isinstance(bars, BarContainer) and len(values := np.asarray(bars.datavalues)):
            listed = ", ".join(f"{value:.4g}" for value in values[:12])
            yield f"{_name(bars) or 'bars'}: {listed if len(values) <= 12 else _span(values)}"
    for dots in ax.collections:
        if isinstance(dots, PathCollection) and len(points := np.asarray(dots.get_offsets())):
            x, y = points.T
            yield f"{_name(dots) or 'dots'}: {len(x)} points, x {_span(x)}, y {_span(y)}"
    for grid in _grids(ax):
        yield f"grid of {' by '.join(map(str, grid.shape))}, values {_span(grid)}"
    if notes := [text.get_text() for text in ax.texts if not text.get_gid()]:
        yield f"notes: {_listed(notes)}"


def _name(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else " ".join(label.split())


def _span(values: np.ndarray) -> str:
    finite = values[np.isfinite(values)]
    return f"between {finite.min():.4g} and {finite.max():.4g}" if finite.size else "empty"


def _grids(ax: Axes) -> list[np.ndarray]:
    meshes = [mesh for mesh in ax.collections if isinstance(mesh, QuadMesh)]
    return [np.asarray(grid.get_array(), dtype=float) for grid in [*ax.images, *meshes]]


def _checksum(figure: Figure) -> str:
    """Changes when any drawn value moves by a thousandth of its series' size."""
    total = 0
    for ax in figure.axes:
        drawn: list[Any] = [line.get_xydata() for line in ax.lines]
        for patch in ax.patches:
            if isinstance(patch, Rectangle):
                drawn.append(patch.get_bbox().get_points())
            elif patch.get_data_transform() == ax.transData and hasattr(patch, "get_xy"):
                drawn.append(patch.get_xy())
            elif hasattr(patch, "get_data"):
                drawn += [np.reshape(part, (-1, 1)) for part in patch.get_data()[:2]]
        for collection in ax.collections:
            if isinstance(collection, PathCollection):
                drawn.append(collection.get_offsets())
            elif not isinstance(collection, QuadMesh):
                drawn += [path.vertices for path in collection.get_paths()]
        for series in [*drawn, *(grid.reshape(-1, 1) for grid in _grids(ax))]:
            values = np.nan_to_num(np.asarray(series, dtype=float), posinf=0, neginf=0)
            if values.size:
                # Odd constants keep round numbers off the edges, where the last bit would decide.
                scale = 2 ** np.ceil(np.log2(np.abs(values).max(axis=0) + 1e-9) + 0.0137)
                steps = np.floor(values / scale * 2048 + 0.318309886)
                total = zlib.crc32(np.append(steps, scale).tobytes(), total)
    return f"{total:08x}"
