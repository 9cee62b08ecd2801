"""Array steps that several notebooks need on the way to their own question."""

from collections.abc import Iterable

import numpy as np


def unit(rows: np.ndarray) -> np.ndarray:
    """A vector, or each row of a matrix, at length 1. Zeros stay zeros."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12))


def top(scores: np.ndarray, k: int) -> np.ndarray:
    """Positions of the k highest scores (all, if fewer), best first. The earlier wins a tie."""
    # Rounded, so that the last bit of a dot product, which varies by processor, decides nothing.
    cost = -np.round(np.asarray(scores, float), 9)
    last = min(k, len(cost)) - 1
    near = np.flatnonzero(cost <= np.partition(cost, last)[last])
    return np.asarray(near[np.argsort(cost[near], kind="stable")[:k]])


def top_of_each(scores: Iterable[np.ndarray], k: int) -> np.ndarray:
    """`top` for each row of scores."""
    return np.array([top(row, k) for row in scores])


def agreement(found: np.ndarray, exact: np.ndarray) -> float:
    """The share of the entries of `exact` that are anywhere in the same row of `found`."""
    return float(np.mean(np.any(exact[:, :, None] == found[:, None, :], axis=2)))


def softmax(scores: np.ndarray) -> np.ndarray:
    """Weights that add up to 1 along the last axis."""
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
