import numpy as np
import pytest
from sklearn import metrics

NOTEBOOK = "08-reliable-agents/06-multi-agent-evaluation"


@pytest.mark.parametrize("first", [5, 3000])
def test_routing_report_agrees_with_scikit_learn(solution, first):
    lesson = solution(NOTEBOOK)
    runs = lesson.simulate()[:first]
    labels = [run.needed for run in runs], [run.routed for run in runs]
    matrix, precision, recall = lesson.routing_report(runs, lesson.DESKS)
    expected = metrics.precision_recall_fscore_support(
        *labels, labels=lesson.DESKS, average=None, zero_division=0
    )
    np.testing.assert_array_equal(matrix, metrics.confusion_matrix(*labels, labels=lesson.DESKS))
    np.testing.assert_allclose([precision, recall], expected[:2])
