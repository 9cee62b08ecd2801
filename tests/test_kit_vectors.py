import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from course.kit import vectors


@given(st.lists(st.sampled_from([-np.inf, -1, 0, 0.5, 2]), min_size=1), st.integers(0, 12))
def test_top_is_the_start_of_a_stable_sort(scores, k):
    ranked = sorted(range(len(scores)), key=lambda place: -scores[place])
    assert vectors.top(np.array(scores), k).tolist() == ranked[:k]


def test_the_last_bit_of_a_score_breaks_no_tie():
    scores = np.array([[0.3, 0.1 + 0.2, 0], [0, 0.3, 0.300001]])
    assert vectors.top_of_each(scores, 2).tolist() == [[0, 1], [2, 1]]


def test_softmax_takes_scores_that_would_overflow():
    np.testing.assert_allclose(vectors.softmax(1000 + np.log([[1, 3]])), [[0.25, 0.75]])
