"""The metrics' names, and the step from counts to recall, precision and F."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from evosum.errors import ConfigError, unknown
from evosum.jit import kernel
from evosum.rouge.batch import Batch
from evosum.rouge.ngrams import count_ngrams, count_skip_bigrams
from evosum.rouge.subsequences import count_subsequences

_NAME = re.compile(r"rouge-(?:([1-9][0-9]?)|(l)|(w)(?:-([0-9]+(?:\.[0-9]+)?))?|(su?)(?:([0-9]+)|\*?))")
_EXAMPLES = ("rouge-1", "rouge-2", "rouge-3", "rouge-l", "rouge-w-1.2", "rouge-s4", "rouge-su4", "rouge-su*")


class Score(NamedTuple):
    """Each from 0 to 1, rounded to five decimals."""

    recall: float
    precision: float
    f: float


class Metric(NamedTuple):
    kind: Literal["n", "l", "w", "s", "su"]
    order: int = 1  # of ROUGE-N
    weight: float = 1.0  # of ROUGE-W
    gap: int | None = None  # the most terms between the two of a skip-bigram; None for any number


@lru_cache(maxsize=256)
def parse_metric(name: str) -> Metric:
    """What a name such as "rouge-2", "rouge-l", "rouge-w-1.2" or "rouge-su4" means, in either letter case."""
    match = _NAME.fullmatch(str(name).lower())
    if not match:
        raise unknown("metric", name, _EXAMPLES)
    order, longest, weighted, weight, skip, gap = match.groups()
    if order:
        return Metric("n", order=int(order))
    if longest:
        return Metric("l")
    if weighted:
        if not 1 <= float(weight or 1.2) <= 5:
            raise ConfigError(f"the weight in '{name}' must be from 1 to 5; the usual one is 1.2")
        return Metric("w", weight=float(weight or 1.2))
    return Metric("su" if skip == "su" else "s", gap=int(gap) if gap else None)


def measure(metric: Metric, counted: Batch, aligned: Batch, best: bool, alpha: float) -> np.ndarray:
    """A row of recall, precision and F for each item. See `count_subsequences` for the two batches."""
    if metric.kind == "n":
        hits, totals = count_ngrams(counted, metric.order)
    elif metric.kind in ("s", "su"):
        hits, totals = count_skip_bigrams(counted, metric.gap, unigrams=metric.kind == "su")
    else:
        hits, totals = count_subsequences(aligned, counted, metric.weight if metric.kind == "w" else None)
    scores = np.zeros((len(counted.items) - 1, 3))
    _combine(hits, totals, counted.items, metric.weight, best, metric.kind not in ("l", "w"), alpha, scores)
    return scores


@kernel
def _rounded(value: float) -> float:
    """To five decimals exactly as C's printf rounds, which `value * 1e5` alone gets wrong near a half."""
    below = int(value * 1e5)
    head = np.float64(np.float32(value))  # both parts are short enough to be multiplied without error
    excess = (head * 1e5 - (below + 0.5)) + (value - head) * 1e5
    return (below + 1 if excess > 0 or (excess == 0 and below & 1) else below) / 1e5


@kernel
def _combine(
    hits: np.ndarray,
    totals: np.ndarray,
    items: np.ndarray,
    weight: float,
    best: bool,
    round_ranks: bool,
    alpha: float,
    scores: np.ndarray,
) -> None:
    """Pool the counts of each item's references, or take the first reference of highest recall."""
    for item in range(len(items) - 1):
        candidate = items[item]
        first, end = candidate + 1, items[item + 1]
        if best:
            highest = -1.0
            for reference in range(candidate + 1, items[item + 1]):
                rank = (hits[reference] / totals[reference]) ** (1 / weight) if totals[reference] else 0.0
                rank = _rounded(rank) if round_ranks else rank
                if rank > highest:
                    highest, first, end = rank, reference, reference + 1
        found = wanted = offered = 0.0
        for reference in range(first, end):
            found += hits[reference]
            wanted += totals[reference] ** weight
            offered += totals[candidate] ** weight
        recall = _rounded((found / wanted) ** (1 / weight)) if wanted else 0.0
        precision = _rounded((found / offered) ** (1 / weight)) if offered else 0.0
        divisor = (1 - alpha) * precision + alpha * recall  # the script takes F from the rounded values
        scores[item, 0], scores[item, 1] = recall, precision
        scores[item, 2] = _rounded(precision * recall / divisor) if divisor else 0.0
