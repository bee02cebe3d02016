"""The papers' tables from their own figures, and the significance test."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from evosum.experiments.comparison.published import MENDOZA, RANDOM, ROJAS_SIMON, TOPLINE
from evosum.experiments.comparison.statistics import advance, holm, improvement, paired_test, unified_rank

FIRST, SECOND = MENDOZA.scores, ROJAS_SIMON.scores


def gains(dataset, column, over, value):
    return [round(improvement(value, FIRST[dataset][name][column]), 2) for name in over]


def test_table_4_of_the_first_paper():
    others = ["DE", "UnifiedRank", "FEOM", "NetSum", "CRF", "QCS", "SVM", "Manifold Ranking"]
    printed = {
        "duc01": [8.71, 14.14, 8.59, 13.82, 16.25, 8.74, 18.36, 21.08],
        "duc02": [84.67, 6.42, 82.87, 104.53, 109.08, 21.71, 110.18, 113.92],
    }
    for dataset, column in printed.items():
        assert gains(dataset, 1, others, FIRST[dataset]["MA-SingleDocSum"][1]) == column


def test_table_5_of_the_first_paper():
    others = ["MA-SingleDocSum", "UnifiedRank", "FEOM", "NetSum", "CRF", "QCS", "SVM", "Manifold Ranking"]
    assert gains("duc01", 0, others, FIRST["duc01"]["DE"][0]) == [6.67, 5.46, 0.27, 3.08, 5.15, 6.7, 7.23, 10.37]


def test_table_6_of_the_first_paper_follows_from_two_swapped_digits():
    others = ["MA-SingleDocSum", "DE", "FEOM", "NetSum", "CRF", "QCS", "SVM", "Manifold Ranking"]
    assert gains("duc02", 0, others, 48.478) == [0.41, 3.82, 4.09, 7.82, 10.16, 8.05, 12.13, 14.54]
    assert gains("duc02", 0, others[:1], FIRST["duc02"]["UnifiedRank"][0]) == [0.43]


def test_table_7_of_the_first_paper():
    scores = {name: [*figures, *FIRST["duc02"][name]] for name, figures in FIRST["duc01"].items()}
    printed = {"MA-SingleDocSum": 3.33, "DE": 3.11, "FEOM": 3.11, "UnifiedRank": 2.89, "NetSum": 2.33}
    printed |= {"QCS": 2.22, "CRF": 1.67, "SVM": 0.78, "Manifold Ranking": 0.56}

    def totals():
        return [(name, round(total, 2)) for name, (_, total) in unified_rank(scores).items()]

    assert totals() == list((printed | {"SVM": 0.89, "Manifold Ranking": 0.44}).items())
    assert unified_rank(scores)["MA-SingleDocSum"][0] == [6, 1, 2, 1]
    # Table 3 gives these two each other's place.
    scores["SVM"][2], scores["Manifold Ranking"][2] = scores["Manifold Ranking"][2], scores["SVM"][2]
    assert totals() == list(printed.items())


def second_advance(dataset, column, name, figures=SECOND):
    ends = (SECOND[dataset][end][column] for end in (RANDOM, TOPLINE))
    return advance(figures[dataset][name][column], *ends)


@pytest.mark.parametrize(
    ("dataset", "column", "printed"),
    [
        ("duc01", 0, {"NetSum": 43.12, "Baseline-first": 33.68, "TextRank": 19.70}),
        ("duc01", 1, {"GA-Summarization": 38.39, "Baseline-first": 38.11, "TextRank": 12.64}),
        ("duc02", 0, {"UnifiedRank": 41.06, "Baseline-first": 36.00}),
        ("duc02", 1, {"Sentence Features": 40.61, "Baseline-first": 39.44}),
    ],
)
def test_the_advances_of_the_second_paper(dataset, column, printed):
    assert {name: second_advance(dataset, column, name) for name in printed} == approx(printed, abs=0.01)


@pytest.mark.parametrize(
    ("dataset", "column", "printed"),
    [
        ("duc01", 0, {"Manifold Ranking": 29.67}),
        ("duc01", 1, {"NetSum": 29.07, "UnifiedRank": 28.84, "CRF": 27.41, "SVM": 26.01, "Manifold Ranking": 24.28}),
        ("duc02", 1, {"NetSum": -9.97, "CRF": -11.06, "SVM": -11.31, "Manifold Ranking": -12.16}),
    ],
)
def test_its_other_advances_come_from_the_first_papers_recall(dataset, column, printed):
    assert {name: second_advance(dataset, column, name, FIRST) for name in printed} == approx(printed, abs=0.01)


def test_its_improvements_of_one_advance_over_another():
    netsum = second_advance("duc01", 0, "NetSum")
    assert improvement(netsum, second_advance("duc01", 0, "Manifold Ranking", FIRST)) == approx(45.31, abs=0.01)
    assert improvement(netsum, second_advance("duc01", 0, "TextRank")) == approx(118.86, abs=0.02)
    assert improvement(40.61, second_advance("duc02", 1, "NetSum", FIRST)) is None


def test_what_is_not_defined():
    assert improvement(1, 0) is improvement(-1, 2) is improvement(None, 2) is None
    assert advance(0.4, 0.5, 0.5) is advance(0.4, 0.5, 0.3) is None


def test_tied_methods_share_a_place():
    assert unified_rank({"c": [0.1], "a": [0.1 + 0.2], "b": [0.3]}) == {
        "a": ([1], 1),
        "b": ([1], 1),
        "c": ([3], approx(1 / 3)),
    }


def test_wilcoxon_against_counted_cases():
    zeros = np.zeros(6)
    assert paired_test(np.arange(1.0, 7), zeros) == (6, 0, approx(2 / 64))
    # Of the 32 ways to sign five ranks, 3 have a negative sum of at most 2.
    assert paired_test(np.array([0, 1, -2, 3, 4, 5.0]), zeros) == (4, 1, approx(6 / 32))
    assert paired_test(zeros + 0.1 + 0.2, zeros + 0.3) == (0, 0, 1)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6], 4) == approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.01, 0.2], 10) == approx([0.1, 1])


@given(st.lists(st.floats(0, 1), min_size=2, max_size=8))
def test_holm_on_a_part_of_a_family_is_never_bolder_than_on_all_of_it(p_values):
    part, whole = holm(p_values[1:], len(p_values)), holm(p_values, len(p_values))[1:]
    assert all(one >= other - 1e-12 for one, other in zip(part, whole, strict=True))
