import datetime
from collections import Counter

import numpy as np
import pytest

from course.kit import corpus, data

PASSAGES, QUERIES = corpus.passages(), corpus.queries()
ANSWERABLE = [query for query in QUERIES if query.evidence]
ENGLISH = [query for query in ANSWERABLE if query.language == "en"]


def similarity(model):
    return corpus.query_vectors(model) @ corpus.passage_vectors(model.split("-")[0]).T


def ranked(scores):
    return np.argsort(-scores, axis=1, kind="stable")


def recall(ranking, queries, k):
    return np.mean(
        [np.mean([np.isin(g, ranking[q.row, :k]).any() for g in q.evidence]) for q in queries]
    )


@pytest.mark.parametrize(("rows", "least"), [(PASSAGES, 400), (QUERIES, 300)], ids=["p", "q"])
def test_rows_are_many_and_distinct(rows, least):
    assert [row.row for row in rows] == list(range(len(rows)))
    assert len({row.id for row in rows}) == len(rows) >= least
    assert len({frozenset(corpus.words(row.text)) for row in rows}) == len(rows)


def test_every_hard_kind_is_present():
    kinds = Counter(passage.kind for passage in PASSAGES)
    slices = Counter(query.slice for query in QUERIES)
    assert set(kinds) == {
        *("plain", "code", "variant", "duplicate"),
        *("translation", "superseded", "long", "boilerplate"),
    }
    assert set(slices) == {
        *("paraphrase", "code", "near-duplicate", "superseded"),
        *("long", "negation", "two-passage", "unanswerable"),
    }
    assert min(kinds.values()) >= 8
    assert min(slices.values()) >= 12


def test_twins_are_current_english_passages():
    for passage in PASSAGES:
        datetime.date.fromisoformat(passage.date)
        has_twin = passage.kind in {"duplicate", "translation", "superseded"}
        assert (passage.twin is not None) == has_twin
        if has_twin:
            twin = PASSAGES[passage.twin]
            assert (twin.language, twin.twin) == ("en", None)
            if passage.kind == "superseded":
                assert passage.date < twin.date
            else:
                assert (corpus.grades()[:, passage.row] == corpus.grades()[:, twin.row]).all()


def test_labels_resolve_to_passages_that_hold_the_answer():
    for query in QUERIES:
        assert len(query.evidence) == {"unanswerable": 0, "two-passage": 2}.get(query.slice, 1)
        needed = {row for group in query.evidence for row in group}
        assert needed == set(np.flatnonzero(corpus.grades()[query.row] == 2))
        assert not {PASSAGES[row].kind for row in query.relevance} & {"superseded", "boilerplate"}
        spans = query.answer.split("; ") if query.answer else []
        for span, group in zip(spans, query.evidence, strict=True):
            assert span.lower() in PASSAGES[group[0]].text.lower(), query.id


def test_slices_have_the_difficulty_that_they_name():
    replaced = {passage.twin for passage in PASSAGES if passage.kind == "superseded"}
    kinds = {"code": "code", "near-duplicate": "variant", "long": "long"}
    for query in ANSWERABLE:
        passage = PASSAGES[query.evidence[0][0]]
        assert passage.kind == kinds.get(query.slice, passage.kind), query.id
        if query.slice == "superseded":
            assert passage.row in replaced
        if query.slice == "long":
            assert passage.text.index(query.answer) > 0.9 * len(passage.text)
    assert (corpus.passage_tokens("reranker") > 512).sum() >= 5


def test_an_intent_has_one_set_of_labels_in_every_language():
    first = {}
    for query in QUERIES:
        other = first.setdefault(query.intent, query)
        for field in ("slice", "answer", "relevance", "evidence"):
            assert getattr(query, field) == getattr(other, field)
    asked = {
        language: {query.intent for query in QUERIES if query.language == language}
        for language in ("en", "hi", "hinglish")
    }
    assert asked["hi"] == asked["hinglish"] < asked["en"]
    assert len(asked["hi"]) >= 50
    for row in PASSAGES + QUERIES:
        assert any("\u0900" <= letter <= "\u097f" for letter in row.text) == (row.language == "hi")


def test_queries_do_not_borrow_their_passages_words():
    shares = []
    for query in ENGLISH:
        asked = {word for word in corpus.words(query.text) if len(word) > 3}
        if asked and query.slice != "code":
            held = {w for g in query.evidence for w in corpus.words(PASSAGES[g[0]].text)}
            shares.append(len(asked & held) / len(asked))
    assert np.mean(shares) < 0.2


@pytest.mark.parametrize("name", ["vectors", "tokens", "reranker", "windows", "reader"])
def test_recordings_were_made_from_this_text(name):
    assert str(data.load(f"help_centre_{name}")["fingerprint"]) == corpus.fingerprint()
    assert "model-written" in corpus.origin(name)


@pytest.mark.parametrize("model", corpus.MODELS)
def test_an_origin_names_only_the_model_that_was_used(model):
    named, inputs = corpus.origin("vectors", model).splitlines()
    assert model in named.lower()
    assert inputs.startswith("Inputs:")


def test_an_origin_refuses_a_model_that_was_not_recorded():
    with pytest.raises(ValueError, match="e5-small"):
        corpus.origin("python_docs", "e5")


@pytest.mark.parametrize("model", corpus.MODELS)
def test_vectors_and_token_counts_line_up(model):
    for vectors, tokens, rows in (
        (corpus.passage_vectors(model), corpus.passage_tokens(model), PASSAGES),
        (corpus.query_vectors(model), corpus.query_tokens(model), QUERIES),
    ):
        assert vectors.shape == (len(tokens), 384) == (len(rows), 384)
        assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-3)
        assert np.corrcoef(tokens, [len(row.text) for row in rows])[0, 1] > 0.5
        assert not vectors.flags.writeable


@pytest.mark.parametrize("model", [*corpus.MODELS, "e5-no-prefix"])
def test_recall_is_far_from_chance_and_from_perfect(model):
    ranking = ranked(similarity(model))
    assert 0.4 < recall(ranking, ENGLISH, 5) < 0.9
    assert 0.3 < recall(ranking, ANSWERABLE, 5) < 0.9


def test_the_reranker_scored_the_first_stage():
    candidates, scores = corpus.reranked()
    assert candidates.shape == scores.shape == (len(QUERIES), 50)
    first = similarity("minilm")
    assert np.allclose(
        np.take_along_axis(first, candidates, 1), -np.sort(-first)[:, :50], atol=1e-5
    )
    assert 0.4 < recall(np.take_along_axis(candidates, ranked(scores), 1), ENGLISH, 5) < 0.9


def test_windows_reach_the_answer_at_the_end():
    last = {(window.query, window.size): window for window in corpus.windows()}
    assert len(last) == 3 * sum(query.slice == "long" for query in ENGLISH)
    for window in last.values():
        assert window.stop == corpus.passage_tokens("reranker")[window.passage]
    assert all(window.has_answer for window in last.values() if window.size > 64)
    assert not any(window.has_answer for window in corpus.windows() if window.start == 0)


def test_the_reader_saw_what_it_is_said_to_have_seen():
    english = [query.row for query in QUERIES if query.language == "en"]
    for k in (0, 1, 3, 5):
        assert [reading.query for reading in corpus.readings(k)] == english
        for reading in corpus.readings(k):
            assert list(reading.context) == list(corpus.reranked().candidates[reading.query, :k])
    right = []
    for reading in corpus.readings("gold"):
        query = QUERIES[reading.query]
        assert reading.context == tuple(group[0] for group in query.evidence)
        right.append((query.answer or "unanswerable").lower() in reading.answer.lower())
    assert 0.3 < np.mean(right) < 0.9


def test_python_docs_line_up_and_are_credited():
    docs = corpus.python_docs()
    assert len(set(docs.passages)) == len(docs.pages) == len(docs.passage_vectors) == 4000
    assert len(set(docs.queries)) == len(docs.relevant) == len(docs.query_vectors) == 300
    top = ranked(docs.query_vectors @ docs.passage_vectors.T)[:, :5]
    hits = [np.isin(rows, found).any() for rows, found in zip(docs.relevant, top, strict=True)]
    assert 0.4 < np.mean(hits) < 0.9
    assert "Python Software Foundation" in corpus.origin("python_docs")


def test_words_keep_codes_and_hindi_whole():
    text = "PAY-4021 का मतलब। Same-day ERR_SKU_LOCKED, BS-210X!"
    expected = ["pay-4021", "का", "मतलब", "same", "day", "err_sku_locked", "bs-210x"]
    assert corpus.words(text) == expected


def test_bm25_with_nothing_to_match():
    assert corpus.bm25(["refund"], []).shape == (1, 0)
    assert corpus.bm25(["", "refund"], ["", "?"]).tolist() == [[0, 0], [0, 0]]
    with pytest.raises(TypeError, match="list of queries"):
        corpus.bm25("refund", ["refund"])


def test_answer_positions_were_recorded_from_this_text():
    assert str(data.load("answer_positions")["fingerprint"]) == corpus.fingerprint()
