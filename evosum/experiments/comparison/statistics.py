"""The papers' arithmetic, and the significance test. A result that is not defined is None."""

from collections.abc import Mapping, Sequence

import numpy as np


def improvement(value: float | None, other: float | None) -> float | None:
    """In percent: the first paper's Eq. 32 on scores, and the second's Eq. 13 on advances."""
    if value is None or other is None or value < 0 or other <= 0:
        return None
    return 100 * (value - other) / other


def advance(value: float, random: float, topline: float) -> float | None:
    """How far a score lies from random (0) to the topline (100): the second paper's Eq. 12."""
    return 100 * (value - random) / (topline - random) if topline > random else None


def unified_rank(scores: Mapping[str, Sequence[float]]) -> dict[str, tuple[list[int], float]]:
    """Each method's place in each column and its total by the first paper's Eq. 33, best first.

    Methods that tie share the better place.
    """
    table = np.array(list(scores.values())).round(10)
    places = 1 + (table[None] > table[:, None]).sum(axis=1)
    totals = (len(table) - places + 1).sum(axis=1) / len(table)
    ranks = zip(scores, zip(places.tolist(), totals.tolist(), strict=True), strict=True)
    return dict(sorted(ranks, key=lambda each: -each[1][1]))


def paired_test(scores: np.ndarray, others: np.ndarray) -> tuple[int, int, float]:
    """Documents won, documents lost, and the two-sided p of Wilcoxon's signed-rank test."""
    from scipy.stats import wilcoxon

    # Rounded, or the noise of floating point would break ties and count equal scores as different.
    differences = (scores - others).round(10)
    differences = differences[differences != 0]
    wins = int((differences > 0).sum())
    # With so few differences and a tie, "auto" would try every permutation, which takes over a second.
    method = "exact" if len(differences) <= 13 else "auto"
    p = float(wilcoxon(differences, method=method).pvalue) if len(differences) > 1 else 1.0
    return wins, len(differences) - wins, p


def holm(p_values: Sequence[float], family: int) -> list[float]:
    """Holm's correction over `family` tests. Those that are not given count as p = 1."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.take(p_values, order) * (family - np.arange(len(order))))
    return adjusted.clip(max=1).tolist()
