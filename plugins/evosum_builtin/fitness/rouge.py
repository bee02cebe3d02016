"""The toplines' fitness: the scorer's F for the extract's text, before rounding."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from evosum import ConfigError, Extracts, Floats, Indices, Objective, Problem, Registry, Scorer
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
    scorer = problem.scorer or Scorer(limit_words=problem.budget.most if problem.budget.cut else None)
    if not metrics:
        raise ConfigError("algo.fitness.metrics is empty; valid choices: rouge-1, rouge-2")
    if scorer.reference != "pooled" or scorer.limit_bytes:
        raise ConfigError("a topline needs rouge.reference=pooled, and no byte limit")
    tokens = scorer.tokenize(problem.document.spaced)
    kept = np.flatnonzero(~tokens.stop)
    bounds, words = kept.searchsorted(tokens.bounds), tokens.words[kept]

    # Terms are renumbered from 1 in the references' vocabulary; any other is 0, and can match nothing.
    references = scorer.reference_tokens(problem.references)
    vocabulary = np.unique(np.concatenate(references))
    terms = _look_up(tokens.terms[kept], vocabulary) + 1
    references = [vocabulary.searchsorted(reference) + 1 for reference in references]
    radix = len(vocabulary) + 1

    tables = []
    for order in sorted({int(metric[-1]) for metric in metrics}):
        streams = [stream if order == 1 else stream[:-1] * radix + stream[1:] for stream in references]
        known = np.unique(np.concatenate(streams))
        counts = np.array([np.bincount(known.searchsorted(stream), minlength=len(known)) for stream in streams])
        gains = (counts[:, :, None] > np.arange(counts.max(initial=0) + 1)).sum(axis=0, dtype=float)
        if order == 1:
            grams, crossings = terms - 1, None
        else:
            before = np.concatenate(([0], terms))
            before[bounds] = 0
            grams, crossings = (
                _look_up(before[:-1] * radix + terms, known),
                _crossings(terms, bounds, known, radix),
            )
        # F = hits / ((1 - alpha) * reference grams + alpha * references * candidate grams)
        base, slope = (1 - scorer.alpha) * counts.sum(), scorer.alpha * len(references)
        grams = grams.astype(np.int32)[None]
        tables.append(GramTable(grams, gains, bounds, words, problem.budget, base, slope, order, crossings))
    return RougeObjective(tables)


def _look_up(keys: Indices, known: Indices) -> Indices:
    """Each key's place in the sorted `known`, or -1."""
    places = known.searchsorted(keys)
    return np.where(np.append(known, -1)[places] == keys, places, -1)


def _crossings(terms: Indices, bounds: Indices, known: Indices, radix: int) -> tuple[Indices, Indices, Indices]:
    """The bigrams that one sentence's last token can form with another's first."""
    filled = np.flatnonzero(np.diff(bounds))
    lasts, firsts = np.unique(terms[bounds[filled + 1] - 1]), np.unique(terms[bounds[filled]])
    table = _look_up(np.add.outer(lasts * radix, firsts), known)
    heads, tails = lasts.searchsorted(terms), firsts.searchsorted(terms)
    return table.astype(np.int32), heads.astype(np.int32), tails.astype(np.int32)


def register(registry: Registry) -> None:
    registry.add("fitness", "rouge", rouge, needs_references=True, trusted=True)
