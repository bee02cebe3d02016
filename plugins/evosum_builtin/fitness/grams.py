"""Counting an extract's n-grams against a table of gains. ROUGE and expected ROUGE are both of this form."""

import numpy as np

from evosum import Budget, Extracts, Floats, Indices, copy_items, kernel

NO_CROSSINGS: Indices = np.empty((0, 0), np.int32)
BLOCK = 32  # grams; a copy of a fixed size has no branch, and few sentences have more that vary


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
        # Most grams earn the same whatever else is chosen. Those are summed once, and only the rest are counted.
        # Both `steady` and `marks` are running totals by token; `marks` are places in `varying`.
        self.steady, self.marks = np.empty(len(words) + 1), np.empty(len(words) + 1, np.int32)
        self.varying = np.empty(grams.size + BLOCK, np.int32)
        _split(grams, gains, self.crossings, np.zeros(len(gains), np.int32), self.steady, self.marks, self.varying)
        held = np.zeros(len(gains), np.min_scalar_type(gains.shape[1]))  # bytes are the quickest to clear
        self._arguments = (
            *_cut_points(bounds, words, budget),
            *(self.steady, self.marks, self.varying, self.crossings, self.heads, self.tails),
            *(gains.ravel(), gains.shape[1], self.base, self.slope, order),
            *(held, np.empty(grams.size + len(bounds) + BLOCK, np.int32)),
        )

    def evaluate(self, extracts: Extracts) -> Floats:
        fitness = np.empty(len(extracts))
        _evaluate(extracts, *self._arguments, fitness)
        return fitness


def _cut_points(bounds: Indices, words: Indices, budget: Budget) -> tuple[Indices, Indices, int]:
    """Sentence `s` has the words `firsts[s]:firsts[s + 1]`, and word `w` begins at the token `cuts[w]`."""
    if not budget.cut:  # a sentence might as well be one word, and all of them fit
        return np.arange(len(bounds)), bounds, len(bounds)
    firsts = np.concatenate(([0], budget.costs.cumsum()))
    following = (firsts[:-1] + 1).repeat(bounds[1:] - bounds[:-1]) + words
    return firsts, np.bincount(following, minlength=firsts[-1] + 1).cumsum(), budget.most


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


@kernel
def _evaluate(
    extracts: Extracts,
    firsts: Indices,
    cuts: Indices,
    limit: int,
    steady: Floats,
    marks: Indices,
    varying: Indices,
    crossings: Indices,
    heads: Indices,
    tails: Indices,
    gains: Floats,
    depth: int,
    base: float,
    slope: float,
    order: int,
    held: Indices,
    listed: Indices,
    fitness: Floats,
) -> None:
    """An extract's grams are listed first, and then counted: one long loop is faster than one for each sentence.

    Indices are made unsigned to spare the check for a negative one. `held` is left at zero.
    """
    for row in range(len(extracts)):
        hits, tokens, room, previous, count = 0.0, 0, limit, -1, 0
        for place in range(extracts.shape[1]):
            if extracts[row, place] < 0 or room <= 0:
                break
            sentence = np.uint32(extracts[row, place])
            first = firsts[sentence]
            words = min(firsts[sentence + 1] - first, room)
            start, end = np.uint32(cuts[np.uint32(first)]), np.uint32(cuts[np.uint32(first + words)])
            mark, length = marks[start], marks[end] - marks[start]
            room -= words
            if end == start or count + length + BLOCK >= len(listed):  # only repeated sentences could fill it
                continue
            if len(crossings) and previous >= 0:
                listed[count] = crossings[heads[previous], tails[start]]
                count += listed[count] >= 0
            copy_items(varying, mark, listed, count, BLOCK)
            if length > BLOCK:
                copy_items(varying, mark, listed, count, length)
            hits += steady[end] - steady[start]
            tokens, previous, count = tokens + int(end) - int(start), int(end) - 1, count + length
        for place in range(count):
            gram = np.uint32(listed[place])
            times = held[gram]
            hits += gains[np.uint64(gram * depth + times)]
            held[gram] = times + (times < depth - 1)
        if len(held) < 32 * count:
            for place in range(len(held)):
                held[place] = 0
        else:
            for place in range(count):
                held[np.uint32(listed[place])] = 0
        fitness[row] = hits / (base + slope * max(tokens - order + 1, 0)) if hits else 0.0
