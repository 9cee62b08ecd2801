"""The help centre of Pitarra, a made-up Indian online shop, and what real models made of it.

The text is model-written and model-labelled: print `origin(...)` for each recording that you
use, or `ORIGIN` if you use none. docs/corpus.md has the measured results.

Row i of every array is `passages()[i]` or `queries()[i]`, and labels name passages by that row:

    similarity = corpus.query_vectors("e5") @ corpus.passage_vectors("e5").T
    query = corpus.queries()[0]
    best = corpus.passages()[similarity[query.row].argmax()]
    grade = query.relevance.get(best.row, 0)

Everything is read on first use and then shared, so arrays are read-only: copy before changing.
The text takes a few milliseconds, and so does each recording apart from `python_docs`.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course.kit import data
from course.kit.keywords import bm25 as bm25
from course.kit.keywords import words as words

FOLDER = data.FOLDER / "help_centre"
ORIGIN = "The help centre of a made-up shop: model-written and model-labelled."

Model = Literal["minilm", "multilingual", "e5"]
Tokeniser = Model | Literal["reranker", "gpt2"]
Recording = Literal["vectors", "tokens", "reranker", "windows", "reader", "python_docs"]
MODELS: tuple[Model, ...] = ("minilm", "multilingual", "e5")
_NAMES = {"minilm": "all-MiniLM", "multilingual": "multilingual-MiniLM", "e5": "e5-small"}
# The most tokens that each model was given, special tokens included. The rest were dropped.
LIMITS: Mapping[str, int] = {"minilm": 256, "multilingual": 128, "e5": 512, "reranker": 512}

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Passage(NamedTuple):
    """One chunk of an article. Models saw `text` and nothing else.

    `date` is the article's, as YYYY-MM-DD. `language` is "en" or "hi". `kind` is one of:

    - "plain"
    - "code": explains an identifier such as PAY-4021, among others that look much like it
    - "variant": worded like its neighbours in the article, with different facts
    - "duplicate": says again what `twin` says
    - "translation": `twin` in Hindi
    - "superseded": an older rule that `twin` replaced, though its text does not say so
    - "long": hundreds of tokens, most of them past 512, with what is asked for at the end
    - "boilerplate": a footer or the like, which answers nothing

    `twin` is the row of a current English passage, or None for the other kinds.
    """

    row: int
    id: str
    article: str
    topic: str
    date: str
    language: str
    kind: str
    twin: int | None
    text: str


class Query(NamedTuple):
    """One wording of a question.

    `language` is "en", "hi" (Devanagari) or "hinglish" (Hindi in Latin letters). Translations and
    rewordings share an `intent`, and with it their slice, labels and answer: resample and split
    by intent. An `id` is the intent plus ".en", ".en2" (a second wording), ".hi" or ".hinglish".

    `slice` says what makes it hard: "paraphrase", "code", "near-duplicate", "superseded", "long",
    "negation", "two-passage" or "unanswerable".

    `relevance` maps a passage's row to 2 (gives the answer, or a needed part) or 1 (useful, but
    not the answer). All others are 0, superseded versions too. A duplicate or translation has its
    twin's grade.

    `evidence` has a group of rows for each fact that is needed, and any one row of a group will
    do. There are two groups for "two-passage", none for "unanswerable" and otherwise one. A
    group's first row is the English original.

    `answer` is a short span of that passage (two spans joined by "; " for "two-passage"), in
    English whatever the query's language. It is None for "unanswerable".
    """

    row: int
    id: str
    intent: str
    topic: str
    language: str
    slice: str
    text: str
    answer: str | None
    relevance: Mapping[int, int]
    evidence: tuple[tuple[int, ...], ...]


class Reranked(NamedTuple):
    """Each query's 50 nearest passages under "minilm", scored by ms-marco-MiniLM-L6-v2.

    Both arrays are (queries, 50) and in first-stage order, so `[:, :depth]` is a shallower funnel.
    `candidates` holds passage rows. `scores` holds logits: higher is better. The reranker knows
    only English, and a pair of more than 512 tokens lost the end of its passage.
    """

    candidates: Integers
    scores: Floats


class Window(NamedTuple):
    """The reranker's logit for a query and tokens `start:stop` of its long passage.

    `size` is the length that was asked for: the last window of a size is cut short by the end of
    the passage. `has_answer` says whether the whole gold answer lies inside.
    """

    query: int
    passage: int
    size: int
    start: int
    stop: int
    has_answer: bool
    score: float


class Reading(NamedTuple):
    """What flan-t5-base answered when given the passages in rows `context`, in that order."""

    query: int
    context: tuple[int, ...]
    answer: str


class PythonDocs(NamedTuple):
    """4,000 paragraphs of Python's documentation, and 300 section headings as queries.

    `pages[i]` is where paragraph i came from, such as "library/re". `relevant[j]` has the rows of
    the paragraphs under heading j. The vectors are from "minilm", 384 wide and of unit length.
    """

    passages: tuple[str, ...]
    pages: tuple[str, ...]
    queries: tuple[str, ...]
    relevant: tuple[tuple[int, ...], ...]
    passage_vectors: Floats
    query_vectors: Floats


@cache
def passages() -> tuple[Passage, ...]:
    """Every passage, by topic and then in the order of its article."""
    records = _records("passages")
    rows = {record["id"]: row for row, record in enumerate(records)}
    for record in records:
        record["twin"] = record["twin"] and rows[record["twin"]]
    return tuple(Passage(row, **record) for row, record in enumerate(records))


@cache
def queries() -> tuple[Query, ...]:
    """Every query. Keep those with `evidence` before you measure retrieval."""
    rows = {passage.id: passage.row for passage in passages()}
    records = _records("queries")
    for record in records:
        grades = {rows[name]: grade for name, grade in record["relevance"].items()}
        record["relevance"] = MappingProxyType(grades)
        record["evidence"] = tuple(
            tuple(rows[name] for name in group) for group in record["evidence"]
        )
    return tuple(Query(row, **record) for row, record in enumerate(records))


@cache
def grades() -> Integers:
    """Every query's `relevance` as one (queries, passages) array of 0, 1 and 2."""
    table = np.zeros((len(queries()), len(passages())), np.int64)
    for query in queries():
        table[query.row, list(query.relevance)] = list(query.relevance.values())
    return _frozen(table, np.int64)


@cache
def passage_vectors(model: Model) -> Floats:
    """(passages, 384), stored as float16 and so of unit length to about three decimal places.

    "minilm" is all-MiniLM-L6-v2, "multilingual" is paraphrase-multilingual-MiniLM-L12-v2 and
    "e5" is e5-small-v2, given "passage: " before each text. None was trained to be truncated.
    """
    return _array("vectors", f"{model}_passages", np.float32)


@cache
def query_vectors(model: Model | Literal["e5-no-prefix"]) -> Floats:
    """(queries, 384). "e5-no-prefix" lacks the "query: " of "e5", whose passages it searches."""
    return _array("vectors", f"{model}_queries", np.float32)


def passage_tokens(tokeniser: Tokeniser) -> Integers:
    """Each passage's full length in tokens, with no prefix or special tokens.

    "minilm", "e5" and "reranker" share an English vocabulary. "gpt2" works on bytes.
    """
    return _array("tokens", f"{tokeniser}_passages", np.int64)


def query_tokens(tokeniser: Tokeniser) -> Integers:
    """Each query's length, counted as in `passage_tokens`. A reranker pair adds three more."""
    return _array("tokens", f"{tokeniser}_queries", np.int64)


@cache
def reranked() -> Reranked:
    """First-stage candidates and their cross-encoder scores: see `Reranked`."""
    return Reranked(
        _array("reranker", "candidates", np.int64), _array("reranker", "scores", np.float32)
    )


@cache
def windows() -> tuple[Window, ...]:
    """Windows for each English query of the "long" slice, of 64, 128 and 256 tokens.

    They start every 32 tokens, up to the first one that reaches the end of the passage.
    """
    return tuple(Window(*fields) for fields in _recording("windows")["windows"])


@cache
def readings(context: Literal["gold", 0, 1, 3, 5]) -> tuple[Reading, ...]:
    """The reader's greedy answer to each English query, from the top k passages under "minilm".

    0 gives it no passages. "gold" gives it the first row of each `evidence` group, and so none
    for an unanswerable query. Nothing was truncated. It was told to say "unanswerable" if the
    passages did not help. Answers are unmarked: the notebook decides what counts as right.
    """
    recorded = _recording("reader")["readings"][str(context)]
    return tuple(Reading(query, tuple(rows), answer) for query, rows, answer in recorded)


@cache
def python_docs() -> PythonDocs:
    """Real text, for work that needs thousands of vectors. It takes tens of milliseconds."""
    text = json.loads(_recording("python_docs")["text"].tobytes())
    return PythonDocs(
        tuple(text["passages"]),
        tuple(text["pages"]),
        tuple(text["queries"]),
        tuple(map(tuple, text["relevant"])),
        _array("python_docs", "passages", np.float32),
        _array("python_docs", "queries", np.float32),
    )


def origin(recording: Recording, *used: Model) -> str:
    """A recording's inputs and models, or those of them `used`, to print beside its numbers."""
    return data.origin(_recording(recording), *(_NAMES[model] for model in used))


def fingerprint() -> str:
    """A digest of all the text in order. Each recording keeps the one that it was made from."""
    texts = [passage.text for passage in passages()] + [query.text for query in queries()]
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


def _records(folder: str) -> list[dict[str, Any]]:
    paths = sorted((FOLDER / folder).glob("*.jsonl"))
    lines = [line for path in paths for line in path.read_bytes().splitlines()]
    return list(json.loads(b"[%b]" % b",".join(lines)))


@cache
def _recording(name: Recording) -> dict[str, Any]:
    return data.load(name if name == "python_docs" else f"help_centre_{name}")


def _array[Scalar: np.generic](
    recording: Recording, key: str, dtype: type[Scalar]
) -> NDArray[Scalar]:
    return _frozen(_recording(recording)[key], dtype)


def _frozen[Scalar: np.generic](values: Any, dtype: type[Scalar]) -> NDArray[Scalar]:
    array = np.array(values, dtype)
    array.flags.writeable = False
    return array
