"""Counting an extract's n-grams against a table of gains. ROUGE and expected ROUGE are both of this form."""

import numpy as np

from evosum import Budget, Extracts, Floats, Indices, kernel

NO_CROSSINGS: Indices = np.empty((0, 0), np.int32)


class GramTable:
    """Scores an extract as hits / (base + slope * tokens), in time that depends only on the extract.

    `grams[k, t]` (int32) numbers the k-th gram that ends at token `t` within its sentence, or is -1.
    `gains[g, c]` is what gram `g` earns when the extract already holds it `c` times. Rows do not rise, and end in 0.
    `bounds` and `words` are as in `Tokens`. With `order` 2, the last token is not counted, as in ROUGE-2.
    `crossings[heads[a], tails[b]]` numbers the gram that joins token `a` to a token `b` in the next sentence.
    """

    def __init__(
        self,
        grams: Indices,
        gains: Floats,
        bounds: Indices,
        words: Indices,
        budget: Budget,
        base: float,
        slope: float,
        order: int = 1,
        crossings: tuple[Indices, Indices, Indices] | None = None,
    ) -> None:
        self.grams, self.gains, self.bounds, self.words, self.budget = grams, gains, bounds, words, budget
        self.base, self.slope, self.order = float(base), float(slope), order
        self.crossings, self.heads, self.tails = crossings or (NO_CROSSINGS, words, words)
        self.counts = np.zeros(len(gains), np.int32)  # scratch space, left at zero between calls
        # Most grams earn the same whatever else is chosen. Those are summed once, and only the rest are counted.
        # Both `steady` and `marks` are running totals by token; `marks` are places in `varying`.
        self.steady, self.marks = np.empty(len(words) + 1), np.empty(len(words) + 1, np.int32)
        self.varying = np.empty(grams.size, np.int32)
        _split(grams, gains, self.crossings, self.counts, self.steady, self.marks, self.varying)
        self._arguments = (
            *(bounds, words, budget.costs, budget.most if budget.cut else 2**62),
            *(self.steady, self.marks, self.varying, gains, self.crossings, self.heads, self.tails),
            *(self.base, self.slope, order, np.zeros(len(gains) + 1, np.int64)),
        )

    def evaluate(self, extracts: Extracts) -> Floats:
        fitness = np.empty(len(extracts))
        _evaluate(extracts, *self._arguments, fitness)
        return fitness


@kernel
def _split(
    grams: Indices,
    gains: Floats,
    crossings: Indices,
    counts: Indices,
    steady: Floats,
    marks: Indices,
    varying: Indices,
) -> None:
    for kind in range(len(grams)):
        for token in range(grams.shape[1]):
            if grams[kind, token] >= 0:
                counts[grams[kind, token]] += 1
    for head in range(crossings.shape[0]):
        for tail in range(crossings.shape[1]):
            if crossings[head, tail] >= 0:  # it may occur any number of times
                counts[crossings[head, tail]] = gains.shape[1]
    total, mark = 0.0, 0
    steady[0] = marks[0] = 0
    for token in range(grams.shape[1]):
        for kind in range(len(grams)):
            gram = grams[kind, token]
            if gram >= 0 and gains[gram, min(counts[gram], gains.shape[1]) - 1] == gains[gram, 0]:
                total += gains[gram, 0]
            elif gram >= 0:
                varying[mark] = gram
                mark += 1
        steady[token + 1], marks[token + 1] = total, mark
    for gram in range(len(counts)):
        counts[gram] = 0


@kernel
def _evaluate(
    extracts: Extracts,
    bounds: Indices,
    words: Indices,
    costs: Indices,
    limit: int,
    steady: Floats,
    marks: Indices,
    varying: Indices,
    gains: Floats,
    crossings: Indices,
    heads: Indices,
    tails: Indices,
    base: float,
    slope: float,
    order: int,
    tallies: Indices,
    fitness: Floats,
) -> None:
    # `tallies[g]` is `zero` plus the times that gram g was met. `zero` rises with each extract, past all the old
    # tallies, so they need no clearing. It is kept from call to call in the last place.
    zero, depth = tallies[-1], gains.shape[1]
    for row in range(len(extracts)):
        zero += depth
        hits, tokens, room, previous = 0.0, 0, limit, -1
        for place in range(extracts.shape[1]):
            if extracts[row, place] < 0 or room <= 0:
                break
            sentence = np.uint32(extracts[row, place])  # unsigned, to spare the check for a negative index
            start, end = bounds[sentence], bounds[sentence + 1]
            if costs[sentence] > room:  # tokens and words keep pace, so the cut is near this guess
                last, end = end, min(start + room, end)
                while end < last and words[end] < room:
                    end += 1
                while end > start and words[end - 1] >= room:
                    end -= 1
            room -= costs[sentence]
            if end == start:
                continue
            if len(crossings) and previous >= 0 and crossings[heads[previous], tails[start]] >= 0:
                gram = np.uint32(crossings[heads[previous], tails[start]])
                met = max(tallies[gram] - zero, 0)
                hits += gains[gram, met]
                tallies[gram] = zero + min(met + 1, depth - 1)
            earned = steady[end] - steady[start]
            for mark in range(np.uint64(marks[start]), np.uint64(marks[end])):
                gram = np.uint32(varying[mark])
                met = max(tallies[gram] - zero, 0)
                earned += gains[gram, met]
                tallies[gram] = zero + min(met + 1, depth - 1)
            hits, tokens, previous = hits + earned, tokens + end - start, end - 1
        fitness[row] = hits / (base + slope * max(tokens - order + 1, 0)) if hits else 0.0
    tallies[-1] = zero
