"""First extracts for the search, built by marginal gain."""

import numpy as np

from evosum import Extracts, Floats, Indices, kernel
from evosum_builtin.fitness.grams import GramTable
from evosum_builtin.salience.coherence import ALWAYS, WITHOUT_NEXT, WITHOUT_PREVIOUS

EXACT_PICKS = 30  # after these, a pass takes every sentence that comes near the best, to stay near-linear
NEAR = 0.97


def construct(table: GramTable, penalties: Floats, overheads: Floats, sentences: Indices) -> Extracts:
    """An extract for each of `overheads`, which takes sentences by gain / (tokens + overhead)."""
    budget = table.budget
    extracts = np.full((len(overheads), min(len(sentences), budget.most) + 1), -1, np.int32)
    gains = (table.bounds, table.steady, table.marks, table.varying, table.gains, penalties)
    scratch = (np.zeros((len(overheads), len(table.gains)), np.int32), np.empty(len(sentences)))
    _take_best(sentences, overheads, budget.costs, budget.most, budget.cut, *gains, *scratch, extracts)
    return extracts


@kernel
def _take_best(
    sentences: Indices,
    overheads: Floats,
    costs: Indices,
    most: int,
    cut: bool,
    bounds: Indices,
    steady: Floats,
    marks: Indices,
    varying: Indices,
    gains: Floats,
    penalties: Floats,
    held: Indices,
    ceilings: Floats,
    extracts: Extracts,
) -> None:
    """Gains only fall, so a sentence's last rate is a ceiling, and is renewed only if it could be the best."""
    taken, unfit = -np.inf, -1e300
    for row in range(len(overheads)):
        for place in range(len(sentences)):
            ceilings[place] = np.inf
        total, picks, bar, last = 0, 0, np.inf, -1
        while total < most:
            best, best_rate = -1, unfit
            for step in range(len(sentences) + 1):
                # The pass ends by taking its best sentence.
                place = step if step < len(sentences) else best
                if place < 0 or (step == place and ceilings[place] <= min(best_rate, bar)):
                    continue
                sentence = sentences[place]
                if total >= most or (total + costs[sentence] > most and not cut):
                    ceilings[place] = unfit
                    continue
                start, end = bounds[sentence], bounds[sentence + 1]
                gain = steady[end] - steady[start] - penalties[sentence, ALWAYS] - penalties[sentence, WITHOUT_NEXT]
                if not (place and ceilings[place - 1] == taken and sentences[place - 1] == sentence - 1):
                    gain -= penalties[sentence, WITHOUT_PREVIOUS]
                for mark in range(marks[start], marks[end]):
                    gram = np.uint32(varying[mark])
                    gain += gains[gram, min(held[row, gram], gains.shape[1] - 1)]
                    held[row, gram] += 1
                rate = ceilings[place] = gain / (end - start + overheads[row] + 1e-9)
                if rate > bar or (step != place and bar == np.inf):
                    ceilings[place], total, picks = taken, total + costs[sentence], picks + 1
                    last = place
                    if place + 1 < len(sentences) and ceilings[place + 1] > unfit:
                        ceilings[place + 1] = np.inf  # the one gain that can rise: it may lean on this sentence
                    continue
                for mark in range(marks[start], marks[end]):
                    held[row, np.uint32(varying[mark])] -= 1
                if rate > best_rate:
                    best, best_rate = place, rate
            if best < 0:
                break
            if picks >= EXACT_PICKS:
                bar = best_rate - (1 - NEAR) * abs(best_rate) - 1e-9
        # Under a cut only the last sentence may run over; if another does, the last pick is given up.
        final = len(sentences) - 1
        while final and ceilings[final] != taken:
            final -= 1
        size = 0
        for place in range(len(sentences)):
            if ceilings[place] == taken and (place != last or total - costs[sentences[final]] < most):
                extracts[row, size] = sentences[place]
                size += 1
