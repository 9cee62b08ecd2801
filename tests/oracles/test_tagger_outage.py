import pandas as pd
import pytest

NOTEBOOK = "13-shipping/03-tagger-outage"
NEXT_DAY = 36 * 60


@pytest.fixture
def day(solution):
    lesson = solution(NOTEBOOK)
    calls = lesson.call_log()
    return lesson, calls, lesson.usage_export(calls)


def billed_by_hour_sent(calls, lines):
    rows = pd.DataFrame(lines).drop_duplicates()
    rows = rows.merge(pd.DataFrame(calls), left_on="call", right_on="id")
    return rows.groupby(rows.sent // 60).cents.sum().tolist()


def test_the_reconciliation_adds_up_to_the_bill(day):
    lesson, calls, lines = day
    bill = pd.DataFrame(lines).drop_duplicates().cents.sum()
    assert sum(lesson.reconcile(calls, lines, lesson.PRICE).values()) == bill


@pytest.mark.parametrize("hours", [0, 1, 5, 6])
def test_no_wait_loses_money_and_six_hours_keep_it_in_place(day, hours):
    lesson, calls, lines = day
    books = lesson.hourly_spend(calls, lines, lesson.PRICE, NEXT_DAY, 60 * hours)
    billed = billed_by_hour_sent(calls, lines)
    assert sum(books) == sum(billed)
    assert (books[:24] == billed) == (hours == 6)


def test_a_wait_of_one_hour_moves_the_outage_to_the_afternoon(day):
    lesson, calls, lines = day
    books = lesson.hourly_spend(calls, lines, lesson.PRICE, NEXT_DAY, 60)
    assert sum(books[9:11]) == 1600
    assert books.index(max(books)) == 15
