import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, precision_recall_curve
from statsmodels.stats.proportion import proportion_confint

NOTEBOOK = "11-judges/07-calibration"


@pytest.fixture
def lesson(solution):
    return solution(NOTEBOOK)


@pytest.mark.parametrize("domain", ["films", "support"])
def test_bins_and_brier_agree_with_scikit_learn(lesson, domain):
    logits, labels = lesson.recorded(domain)
    confidence, correct = lesson.graded(logits / 3, labels)
    _, claimed, achieved = np.array(lesson.reliability_bins(confidence, correct, 10)).T
    np.testing.assert_allclose(
        [achieved, claimed], calibration_curve(correct, confidence, n_bins=10, strategy="uniform")
    )
    assert lesson.brier(confidence, correct) == pytest.approx(brier_score_loss(correct, confidence))


def test_the_temperature_is_the_inverse_of_a_logistic_slope(lesson):
    logits, labels = lesson.recorded("support")
    fitting = ~lesson.IS_TEST
    model = LogisticRegression(alpha=0, fit_intercept=False, tol=1e-8)
    slope = model.fit(np.diff(logits)[fitting], labels[fitting]).coef_.item()
    best, _ = lesson.scale_temperature(logits, labels, lesson.IS_TEST, lesson.TEMPERATURES)
    assert best == pytest.approx(1 / slope, abs=0.13)


@pytest.mark.parametrize("max_risk", [0.051, 0.101, 0.201])
def test_the_threshold_lies_on_the_precision_curve(lesson, max_risk):
    confidence, correct = lesson.graded(*lesson.recorded("films"))
    precision, _, thresholds = precision_recall_curve(correct, confidence)
    expected = thresholds[precision[:-1] >= 1 - max_risk].min()
    assert lesson.abstention_threshold(confidence, correct, max_risk) == expected


@pytest.mark.parametrize(("rate", "count"), [(0.14, 70), (0.6, 25), (0.75, 134)])
def test_the_interval_is_wilsons_and_covers_the_true_rate(lesson, rate, count):
    hits = np.random.default_rng(0).binomial(count, rate, 20_000)
    low, high = lesson.wilson(hits / count, count)
    np.testing.assert_allclose(
        [low, high], proportion_confint(hits, count, method="wilson"), atol=1e-4
    )
    assert np.mean((low <= rate) & (rate <= high)) == pytest.approx(0.95, abs=0.02)
