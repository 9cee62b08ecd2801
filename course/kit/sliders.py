"""Sliders that redraw a chart."""

import base64
import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

lazy import ipywidgets

from course.kit.chart_style import SHOWN_PIXELS


@dataclass(frozen=True)
class Slider:
    """A labelled slider that stops at each of `values`, which may be numbers or words."""

    label: str
    values: Sequence[Any]
    start: Any

    def __post_init__(self) -> None:
        if self.start not in self.values:
            raise ValueError(f"{self.label}: the start, {self.start!r}, is not among the values")


def starts(sliders: Mapping[str, Slider]) -> dict[str, Any]:
    return {name: slider.start for name, slider in sliders.items()}


def extremes(sliders: Mapping[str, Slider]) -> list[dict[str, Any]]:
    """Each slider at each end with the others at their starts, then all at each end together."""
    settings = []
    for end in (0, -1):
        ends = {name: slider.values[end] for name, slider in sliders.items()}
        settings += [starts(sliders) | {name: value} for name, value in ends.items()] + [ends]
    return [setting for i, setting in enumerate(settings) if setting not in settings[:i]]


def panel(
    sliders: Mapping[str, Slider],
    redraw: Callable[..., tuple[bytes, str]],
    first: tuple[bytes, str],
) -> Any:
    """A widget of the sliders above their chart."""
    controls = {
        name: ipywidgets.SelectionSlider(
            options=[(_caption(value), value) for value in slider.values],
            value=slider.start,
            description=slider.label,
            style={"description_width": "240px"},
            layout={"width": "640px", "max_width": "100%"},
        )
        for name, slider in sliders.items()
    }
    # Replacing one image leaves no blank between frames, as an Output widget would.
    picture = ipywidgets.HTML(_image(*first))

    def update(_: object) -> None:
        try:
            picture.value = _image(*redraw(**{name: c.value for name, c in controls.items()}))
        except Exception as error:
            # An error in a widget's callback would otherwise go to a log that nobody sees.
            picture.value = html.escape(f"At these settings the code raised {error!r}")

    for control in controls.values():
        control.observe(update, "value")
    return ipywidgets.VBox([*controls.values(), picture])


def folded_text(summary: str) -> str:
    return (
        '<details><summary style="font-size: 85%; cursor: pointer">This chart in words</summary>'
        f'<pre style="white-space: pre-wrap">{html.escape(summary)}</pre></details>'
    )


def _caption(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _image(png: bytes, summary: str) -> str:
    return (
        f'<img alt="{html.escape(summary)}" width="{SHOWN_PIXELS}" style="max-width: 100%" '
        f'src="data:image/png;base64,{base64.b64encode(png).decode()}">{folded_text(summary)}'
    )
