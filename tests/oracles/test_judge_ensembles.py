import numpy as np
import pytest
from scipy import stats

NOTEBOOK = "11-judges/05-judge-ensembles"


@pytest.mark.parametrize("judges", [1, 3, 15, 101])
def test_independent_judges_follow_the_binomial_tail(solution, judges):
    expected = stats.binom.sf(judges // 2, judges, 0.3)
    assert solution(NOTEBOOK).majority_error(0.3, judges, 0) == pytest.approx(expected)


@pytest.mark.parametrize("shared", [0.2, 0.5])
def test_copying_gives_the_stated_correlation_and_error(solution, shared):
    rng = np.random.default_rng(0)
    slips = rng.random((6, 200_000)) < 0.2
    wrong = np.where(rng.random(200_000) < shared, slips[5], slips[:5])
    assert np.corrcoef(wrong)[0, 1] == pytest.approx(shared, abs=0.01)
    expected = solution(NOTEBOOK).majority_error(0.2, 5, shared)
    assert np.mean(wrong.sum(axis=0) > 2) == pytest.approx(expected, abs=0.003)


def test_the_margin_covers_the_true_lean(solution):
    rng = np.random.default_rng(1)
    truth = rng.random((3000, 300)) < 0.47
    votes = (truth ^ (rng.random(truth.shape) < 0.2)) | (rng.random(truth.shape) < 0.15)
    reference = np.where(rng.random(truth.shape) < 0.7, truth, np.nan)
    leans, margins = np.array(
        list(map(solution(NOTEBOOK).judge_lean, 1.0 * votes, reference, strict=True))
    ).T
    true_lean = 0.15 + 0.85 * (0.47 * 0.8 + 0.53 * 0.2) - 0.47
    assert np.mean(np.abs(leans - true_lean) <= margins) == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize("judges", [1, 5])
def test_typical_error_is_that_of_simulated_judges_in_rotation(solution, judges):
    rng = np.random.default_rng(2)
    leans = 0.04 * (
        0.3**0.5 * rng.normal(size=(40_000, 1)) + 0.7**0.5 * rng.normal(size=(40_000, judges))
    )
    errors = rng.binomial(500 // judges, 0.5 + leans).sum(axis=1) / 500 - 0.5
    expected = solution(NOTEBOOK).typical_error(500, judges, 0.04, 0.3)
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(expected, rel=0.015)
