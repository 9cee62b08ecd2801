import asyncio
import dataclasses

import numpy as np
import pytest
from matplotlib.figure import Figure

from course.kit import chart_text, charts, check, clock, fakes, predict, show


def failure_of(body):
    with pytest.raises(check.CheckFailed) as caught:
        check.test("behaviour")(body)
    return caught.value


def test_a_failure_gives_the_call_the_result_and_the_mistake():
    def body():
        found = check.call(max, 0.01, 0)
        found.suspect("one-shard", 0.01, "That is one shard's rate.")
        found.close_to(0.275, within=0.001)

    failure = failure_of(body)
    assert (
        str(failure)
        == "max(0.01, 0) returned 0.01; expected about 0.275. That is one shard's rate."
    )
    assert failure.mistake == "one-shard"


@pytest.mark.parametrize("function", [abs, lambda secret: {}[secret]], ids=["wrong", "raises"])
def test_a_hidden_failure_quotes_no_value(function):
    def body():
        check.hidden("large inputs")
        check.call(function, 4242).equals(777)

    message = str(failure_of(body))
    assert "large inputs" in message and "4242" not in message and "777" not in message


class Agreeable(float):
    __eq__ = __le__ = __ge__ = lambda *_: True


@pytest.mark.parametrize("value", [Agreeable(), float("nan"), None, True, "1", [1], np.ones(1)])
def test_only_a_number_is_close_to_a_number(value):
    assert "expected" in str(failure_of(lambda: check.value(value, "it").close_to(1)))
    assert "expected" in str(failure_of(lambda: check.value(value, "it").between(0, 2)))


def test_any_plain_form_of_a_right_answer_passes(capsys):
    point = dataclasses.make_dataclass("Point", ["x"])

    @check.test("forms")
    def _():
        for value in ([1, 2], (1.0, np.float32(2)), np.array([1, 2])):
            check.value(value, "it").close_to([1, 2])
        check.value(point(np.int64(1)), "it").equals({"x": 1})

    assert capsys.readouterr() == ("✓ forms\n", "")


def drawn(values, **sliders):
    show.headless.pictures.clear()

    @charts.draw(**sliders)
    def _(ax):
        ax.plot(values() if callable(values) else values, label="line")
        ax.set(title="Finding", xlabel="x (s)", ylabel="y (%)")
        charts.label_lines(ax)

    return list(show.headless.pictures)


def test_a_charts_summary_follows_its_data_and_not_rounding():
    ((png, summary),) = drawn([1, 2, 5])
    assert png.startswith(b"\x89PNG") and "line: 3 points from (0, 1) to (2, 5)" in summary
    assert drawn([1, 2 + 1e-13, 5])[0][1] == summary != drawn([1, 2.02, 5])[0][1]


def test_a_chart_says_which_exercise_it_waits_for(capsys):
    def stub():
        raise NotImplementedError()

    assert drawn(stub) == []
    assert "stub. Write it" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("guess", "comment"),
    [
        (None, "left the guess empty"),
        (26, "Well predicted"),
        (1, "One shard."),
        ("1%", "not a number"),
    ],
)
def test_the_reveal_speaks_to_the_guess(capsys, guess, comment):
    predict.reveal(guess, 27.5, unit="%", tempting={1: "One shard."})
    assert comment in capsys.readouterr().out


def test_a_day_of_scripted_calls_takes_no_real_time():
    model = fakes.Model(
        fakes.Reply("slow", after=86_400), fakes.Reply(error=fakes.ProviderError(429))
    )

    async def main():
        results = await asyncio.gather(model("a"), model("b"), return_exceptions=True)
        return results, clock.now()

    (text, error), ended = clock.run(main())
    assert (text, error.status, ended, model.peak_in_flight) == ("slow", 429, 86_400, 2)


def test_the_clock_runs_inside_a_running_loop_and_cancels_what_is_left():
    model = fakes.Model(fakes.Reply(after=9))

    async def forgetful():
        asyncio.ensure_future(model("a"))
        await asyncio.sleep(1)

    async def as_in_jupyter():
        clock.run(forgetful())

    asyncio.run(as_in_jupyter())
    assert (model.calls[0].outcome, model.calls[0].ended) == ("cancelled", 1)


def test_a_deadlock_is_named_and_not_waited_for():
    assert failure_of(lambda: clock.run(asyncio.Event().wait())).mistake == "deadlock"


def test_long_sequences_that_look_alike_say_where_they_differ():
    ids = list(range(40))
    longer = failure_of(lambda: check.value([*ids, 7], "It").equals(ids))
    assert "with 40 items where yours has 41" in str(longer)
    changed = failure_of(lambda: check.value([*ids[:-1], 7], "It").equals(ids))
    assert "with 39 at index 39 where yours has 7" in str(changed)


def test_a_summary_names_categories_and_counts_what_it_leaves_out():
    ax = Figure().subplots()
    ax.bar(["forged", "plain"], [37, 35])
    for number in range(chart_text.MOST_LISTED + 2):
        ax.text(0, 0, str(number))
    summary = chart_text.describe(ax.figure)
    assert "x: [forged; plain]" in summary and "; and 2 more" in summary
