"""Measurements recorded from real models. Each file says where it came from."""

import json
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(__file__).resolve().parents[1] / "data"
PROVENANCE = "provenance"


def load(name: str) -> dict[str, Any]:
    """The contents of `<name>.json` or `<name>.npz`, with a `provenance` dict among them."""
    if (text := FOLDER / f"{name}.json").exists():
        return dict(json.loads(text.read_bytes()))
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as arrays:
        return dict(arrays) | {PROVENANCE: json.loads(str(arrays[PROVENANCE]))}


def origin(recording: dict[str, Any], *used: str) -> str:
    """A line for each of a recording's models and one for its inputs, to print beside its numbers.

    If only some of the models were `used`, give a part of each one's name.
    """
    provenance = recording[PROVENANCE]
    models = provenance["models"]
    if unknown := [part for part in used if not any(part in model["name"] for model in models)]:
        raise ValueError(f"No model of this recording has {unknown[0]!r} in its name.")
    lines = [
        f"Recorded from {model['name']} (revision {model['revision'][:7]}, {model['licence']})."
        for model in models
        if not used or any(part in model["name"] for part in used)
    ]
    return "\n".join([*lines, f"Inputs: {provenance['inputs']}"])
