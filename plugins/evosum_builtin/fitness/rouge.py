"""The toplines' fitness: the scorer's F for the extract's text, before rounding."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np

from evosum import ConfigError, Extracts, Floats, Indices, Objective, Problem, Registry, Scorer, kernel
from evosum_builtin.fitness.grams import GramTable


class RougeObjective(Objective):
    """The mean of one table's F for each metric."""

    def __init__(self, tables: list[GramTable]) -> None:
        def mean(extracts: Extracts) -> Floats:
            return np.add.reduce([table.evaluate(extracts) for table in tables]) / len(tables)

        def explain(extract: list[int]) -> list[str]:
            return [f"ROUGE F {value:.2f} on its own" for value in Objective(mean).alone(extract)]

        super().__init__(tables[0].evaluate if len(tables) == 1 else mean, explain=explain)
        self.tables = tables


def rouge(problem: Problem, *, metrics: Sequence[Literal["rouge-1", "rouge-2"]] = ("rouge-1",)) -> Objective:
    """The mean F of `metrics` against all the references, pooled."""
    scorer = problem.scorer or _usual_scorer(problem.budget.most if problem.budget.cut else None)
    if not metrics:
        raise ConfigError("algo.fitness.metrics is empty; valid choices: rouge-1, rouge-2")
    if scorer.reference != "pooled" or scorer.limit_bytes:
        raise ConfigError("a topline needs rouge.reference=pooled, and no byte limit")
    tokens = scorer.tokenize(problem.document.spaced)
    terms, words, bounds = tokens.terms, tokens.words, tokens.bounds
    if scorer.stop_words:
        kept = np.flatnonzero(~tokens.stop)
        terms, words, bounds = terms[kept], words[kept], kept.searchsorted(bounds)
    # Terms are renumbered in the references' vocabulary; any other is -1, and can match nothing.
    references, terms, vocabulary = _numbered(scorer.reference_tokens(problem.references), terms)

    tables = []
    for order in sorted({int(metric[-1]) for metric in metrics}):
        if order == 1:
            streams, grams, count, crossings = references, terms, vocabulary, None
        else:
            streams, grams, count, crossings = _bigrams(references, terms, bounds, vocabulary)
        counts = np.array([np.bincount(stream, minlength=count) for stream in streams])
        gains = np.add.reduce(counts[:, :, None] > np.arange(counts.max(initial=0) + 1), 0, float)
        # F = hits / ((1 - alpha) * reference grams + alpha * references * candidate grams)
        base, slope = (1 - scorer.alpha) * sum(map(len, streams)), scorer.alpha * len(references)
        tables.append(GramTable(grams[None], gains, bounds, words, problem.budget, base, slope, order, crossings))
    return RougeObjective(tables)


@lru_cache(maxsize=8)
def _usual_scorer(limit_words: int | None) -> Scorer:
    return Scorer(limit_words=limit_words)


def _bigrams(
    references: list[Indices], terms: Indices, bounds: Indices, vocabulary: int
) -> tuple[list[Indices], Indices, int, tuple[Indices, Indices, Indices]]:
    """As `_numbered`, for bigrams, and then those that one sentence's last token can form with another's first."""

    def joined(former: Indices, latter: Indices) -> Indices:
        return (former + np.int64(1)) * (vocabulary + 1) + latter + 1

    before = np.concatenate(([-1], terms))
    before[bounds] = -1
    filled = np.flatnonzero(np.diff(bounds))
    lasts, firsts = np.unique(terms[bounds[filled + 1] - 1]), np.unique(terms[bounds[filled]])
    keys = np.concatenate((joined(before[:-1], terms), joined(lasts[:, None], firsts).ravel()))
    streams, numbers, count = _numbered([joined(each[:-1], each[1:]) for each in references], keys)
    across = numbers[len(terms) :].reshape(len(lasts), len(firsts))
    heads, tails = lasts.searchsorted(terms).astype(np.int32), firsts.searchsorted(terms).astype(np.int32)
    return streams, numbers[: len(terms)], count, (across, heads, tails)


def _numbered(references: list[Indices], keys: Indices) -> tuple[list[Indices], Indices, int]:
    """The references with their distinct keys numbered from 0, the numbers of `keys` or -1, and how many there are."""
    edges = [0, *accumulate(map(len, references))]
    numbers, slots = np.empty(edges[-1] + len(keys), np.int32), np.zeros(4 << edges[-1].bit_length(), np.int32)
    count = _number(np.concatenate((*references, keys)), edges[-1], slots, numbers)
    return [numbers[start:end] for start, end in pairwise(edges)], numbers[edges[-1] :], count


@kernel
def _number(keys: Indices, known: int, slots: Indices, numbers: Indices) -> int:
    """Only the first `known` keys get new numbers. `slots` is a hash table of their places, counted from 1."""
    count, mask = 0, len(slots) - 1
    for place in range(len(keys)):
        slot = (keys[place] * 0x2545F4914F6CDD1D >> 32) & mask
        while slots[slot] and keys[slots[slot] - 1] != keys[place]:
            slot = (slot + 1) & mask
        if slots[slot]:
            numbers[place] = numbers[slots[slot] - 1]
        elif place < known:
            slots[slot], numbers[place], count = place + 1, count, count + 1
        else:
            numbers[place] = -1
    return count


def register(registry: Registry) -> None:
    registry.add("fitness", "rouge", rouge, needs_references=True, trusted=True)
