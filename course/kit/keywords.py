"""Keyword search over any texts. Notebooks reach it as `corpus.words` and `corpus.bm25`."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def words(text: str) -> list[str]:
    """Lower-case terms, unstemmed. Codes such as "pay-4021" and Hindi words stay whole."""
    return re.findall(r"[\w\u0900-\u0963]+(?:-\d\w*)?", text.lower())


def bm25(
    asked: Sequence[str], texts: Sequence[str], k1: float = 1.5, b: float = 0.75
) -> NDArray[np.float32]:
    """Lucene's BM25 over `words`, as (len(asked), len(texts)), with statistics from `texts`.

    A text that shares no term with a query scores exactly 0, so expect ties. Each call builds
    its own index: pass all your queries at once, and keep the whole corpus to display cells.
    """
    if isinstance(asked, str) or isinstance(texts, str):
        raise TypeError("bm25 takes a list of queries and a list of texts")
    terms = [words(text) for text in texts]
    total = sum(map(len, terms))
    postings: dict[str, list[tuple[int, float]]] = {}
    for row, found in enumerate(terms):
        for term, count in Counter(found).items():
            damping = k1 * (1 - b + b * len(found) * len(texts) / total)
            postings.setdefault(term, []).append((row, count / (count + damping)))
    scores = np.zeros((len(asked), len(texts)))
    for line, query in zip(scores, asked, strict=True):
        for term in words(query):
            holders = postings.get(term, [])
            rarity = math.log(1 + (len(texts) - len(holders) + 0.5) / (len(holders) + 0.5))
            for row, weight in holders:
                line[row] += rarity * weight
    return scores.astype(np.float32)
