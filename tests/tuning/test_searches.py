import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evosum.experiments.tuning.harmony import Choice, Span, harmony_search
from evosum.experiments.tuning.weights import LEADERS, MARGIN, two_stage_search

SPACE = {"x": Span(0, 1), "y": Span(-5, 5), "n": Span(1, 40, whole=True), "kind": Choice(["a", "b", "c"])}
START = {"x": 0.9, "y": 4.0, "n": 3, "kind": "a"}


def bowl(values):
    offsets = values["x"] - 0.3, (values["y"] + 1) / 10, (values["n"] - 25) / 40
    return -sum(each**2 for each in offsets) - (values["kind"] != "c")


def best(trials):
    return max(trials, key=lambda trial: trial[0])


@pytest.mark.parametrize("seed", range(5))
def test_harmony_search_finds_the_bottom_of_a_bowl(seed):
    trials = list(harmony_search(bowl, SPACE, START, 300, np.random.default_rng(seed)))
    assert len(trials) == 300 and trials[0][1] == START
    assert all(SPACE[key].holds(value) for _, values in trials for key, value in values.items())
    assert all(type(values["n"]) is int for _, values in trials)
    # A blind draw comes this close once in some 6,000 trials.
    assert best(trials)[0] > -(0.05**2)


def test_a_start_outside_the_space_is_not_tried():
    start = START | {"x": 7.0, "n": None, "kind": "z"}
    ((_, values),) = harmony_search(bowl, SPACE, start, 1, np.random.default_rng(0))
    assert all(SPACE[key].holds(value) for key, value in values.items()) and values["y"] == 4


def test_rounding_keeps_a_tiny_range_alive():
    rng = np.random.default_rng(0)
    assert len({Span(1e-8, 1e-7).any(rng) for _ in range(20)}) > 15


@settings(max_examples=40)
@given(st.lists(st.integers(0, 9), min_size=2, max_size=12).filter(any), st.integers(1, 50), st.integers(0, 99))
def test_weights_always_sum_to_one(start, count, seed):
    start = {f"f{number}": weight for number, weight in enumerate(start)}
    trials = list(two_stage_search(lambda values: values["f0"], start, count, np.random.default_rng(seed)))
    assert len(trials) == count
    for _, weights in trials:
        assert sum(weights.values()) == pytest.approx(1, abs=1e-12) and min(weights.values()) >= 0
    total = sum(start.values())
    assert trials[0][1] == pytest.approx({name: each / total for name, each in start.items()}, abs=0.0011)


@pytest.mark.parametrize("seed", range(5))
def test_the_second_stage_closes_in_around_the_first_stages_best(seed):
    goal = {"a": 0.6, "b": 0.0, "c": 0.1, "d": 0.3}

    def closeness(weights):
        return -max(abs(weights[name] - goal[name]) for name in goal)

    trials = list(two_stage_search(closeness, dict.fromkeys(goal, 1), 200, np.random.default_rng(seed)))
    leaders = [weights for _, weights in sorted(trials[:100], key=lambda trial: -trial[0])[:LEADERS]]
    for name in goal:
        spread = [weights[name] for weights in leaders]
        low, high = min(spread) - MARGIN - 0.0011, max(spread) + MARGIN + 0.0011
        assert all(low <= weights[name] <= high for _, weights in trials[100:])
    assert best(trials)[0] > -0.03
