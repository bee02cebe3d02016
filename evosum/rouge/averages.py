"""ROUGE-1.5.5's corpus average and confidence interval: a bootstrap with fixed seeds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from evosum.errors import ConfigError, InputError
from evosum.rouge.metrics import Score

_MOST_SAMPLES = 1_000_000


class Interval(NamedTuple):
    average: Score  # of the resamples' means: near the plain mean, but not equal to it
    low: Score
    high: Score


def bootstrap(
    scores: Sequence[Mapping[str, Sequence[float]]], samples: int = 1000, confidence: float = 95
) -> dict[str, Interval]:
    """Each metric's average and interval over the items that `score_many` returns, as the script prints them.

    `confidence` is a percentage. The result repeats, but depends slightly on the order of the items.
    """
    if not scores:
        raise InputError("there are no scores to average")
    if not 2 <= samples <= _MOST_SAMPLES:
        raise ConfigError(f"the number of resamples must be from 2 to {_MOST_SAMPLES:,}, not {samples}")
    if not 1 <= confidence < 100:
        raise ConfigError(f"confidence is a percentage below 100, such as 95, not {confidence}")
    metrics = list(scores[0])
    # The script numbers the items from 1, and sorts those numbers as text.
    order = sorted(range(len(scores)), key=lambda index: str(index + 1))
    values = np.array([[value for name in metrics for value in scores[index][name]] for index in order], float)

    means = np.sort(_resampled_means(values, samples), axis=0)
    tail = samples * (100 - confidence) / 200
    low, high = int(tail), int(samples - tail - 1)
    fraction = samples - tail - 1 - high
    bounds = [means[at] + fraction * (means[at + 1] - means[at]) for at in (low, high)]
    table = np.array([means.cumsum(axis=0)[-1] / samples, *bounds]).reshape(3, len(metrics), 3)
    return {
        name: Interval(*(Score(*(round(value, 5) for value in row)) for row in table[:, column].tolist()))
        for column, name in enumerate(metrics)
    }


def _resampled_means(values: np.ndarray, samples: int) -> np.ndarray:
    """Resample `s` draws rows with C's drand48, seeded with `s`. All resamples advance in step."""
    states = np.arange(samples, dtype=np.int64) << 16 | 0x330E
    sums = np.zeros((samples, values.shape[1]))
    for _ in range(len(values)):
        states = (states * 0x5DEECE66D + 11) & (1 << 48) - 1
        sums += values.take((states * (len(values) / (1 << 48))).astype(np.intp), axis=0)
    return sums / len(values)
