import numpy as np
import pytest
from scipy import stats

NOTEBOOK = "11-judges/02-tagger-evidence"


def test_the_forecast_matches_what_the_fixes_leave_on_average(solution):
    lesson = solution(NOTEBOOK)
    share_of = dict(zip(lesson.TOOLS, lesson.popularity(1.0), strict=True))
    forecasts, left = [], []
    for seed in range(300):
        causes = lesson.causes_in(lesson.traffic(100, seed))
        fixed = {name for names in causes for name in names}
        forecasts.append(lesson.left_after_fixes(causes))
        left.append(lesson.UNKNOWN_SHARE - sum(share_of[name] for name in fixed))
    assert np.mean(forecasts) == pytest.approx(np.mean(left), abs=0.005)


def test_the_teams_sample_is_as_the_scenario_says(solution):
    lesson = solution(NOTEBOOK)
    sample, fixed = lesson.after_fixes()
    assert len(lesson.failing_cases(lesson.build(set()), sample)) == 12
    assert lesson.failing_cases(fixed, sample + lesson.REGRESSIONS) == []
    assert lesson.upper_bound(0, len(sample)) < 0.03


@pytest.mark.parametrize(("failures", "trials"), [(0, 20), (1, 100), (3, 10), (6, 120)])
def test_the_bound_is_the_exact_one_sided_one(solution, failures, trials):
    expected = stats.binomtest(failures, trials, alternative="less").proportion_ci().high
    assert solution(NOTEBOOK).upper_bound(failures, trials) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("rate", "trials"), [(0.14, 20), (0.05, 59), (0.05, 200)])
def test_the_bound_covers_the_true_rate(solution, rate, trials):
    seen = np.random.default_rng(0).binomial(trials, rate, 20_000)
    bounds = np.array([solution(NOTEBOOK).upper_bound(k, trials) for k in range(seen.max() + 1)])
    assert 0.945 < np.mean(bounds[seen] >= rate) < 0.985


@pytest.mark.parametrize(("failures", "enough"), [(0, 59), (1, 93)])
def test_the_sample_sizes_in_the_debrief_are_the_smallest(solution, failures, enough):
    bound = solution(NOTEBOOK).upper_bound
    assert bound(failures, enough) <= 0.05 < bound(failures, enough - 1)
