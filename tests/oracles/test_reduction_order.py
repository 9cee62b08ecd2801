import math

import numpy as np
import pytest

NOTEBOOK = "03-inference/01-reduction-order"


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_sequential_matches_a_running_total_bit_for_bit(solution, dtype):
    lesson = solution(NOTEBOOK)
    parts = lesson.contributions(np.linspace(-1, 1, 50), dtype)
    assert np.array_equal(lesson.sequential(parts), np.add.accumulate(parts, axis=0)[-1])


def test_simulated_parts_add_up_to_their_margins(solution):
    margins = np.array([-3, 1e-7, 0.25])
    parts = solution(NOTEBOOK).contributions(margins, "float64")
    assert [math.fsum(column) for column in parts.T] == pytest.approx(margins, abs=1e-12)


def test_within_the_tolerance_every_run_settles_as_the_pinned_one_does(solution):
    lesson = solution(NOTEBOOK)
    runs = lesson.replay(np.linspace(-3, 3, 2000), lesson.split_sum)
    tolerance = np.abs(runs - runs[0]).max()
    assert lesson.audit(lesson.decide(runs, 1.5))[0] > 0
    for run in runs:
        settled = lesson.settle(run, 1.5, tolerance, runs[0].item)
        assert np.array_equal(settled, lesson.decide(runs[0], 1.5))
