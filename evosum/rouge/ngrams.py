"""ROUGE-N, S and SU: clipped counts of n-grams and of skip-bigrams, across sentence breaks.

Each function returns, for every text of the batch, its hits (0 for a candidate) and its total.
"""

import numpy as np

from evosum.jit import kernel
from evosum.rouge.batch import Batch, number_ngrams


def count_ngrams(batch: Batch, order: int) -> tuple[np.ndarray, np.ndarray]:
    return _clipped(batch, order, trim=order - 1)


def count_skip_bigrams(batch: Batch, gap: int | None, unigrams: bool) -> tuple[np.ndarray, np.ndarray]:
    """Count ordered pairs with at most `gap` terms between them, or any number."""
    reach = len(batch.terms) if gap is None else min(gap + 1, len(batch.terms))
    hits = np.zeros(len(batch.texts) - 1)
    heads, pending = np.zeros((2, len(batch.terms) + 1), np.int64), np.zeros(len(batch.terms) + 1, np.int64)
    following = np.empty(len(batch.terms), np.int64)
    _skip_hits(number_ngrams(batch), batch.texts, batch.items, reach, heads, following, pending, hits)
    sizes = batch.texts[1:] - batch.texts[:-1]
    distances = np.minimum(reach, sizes)
    totals = distances * sizes - distances * (distances + 1) / 2
    if unigrams:  # the script leaves out each text's last term
        unigram_hits, unigram_totals = _clipped(batch, 1, trim=1)
        return hits + unigram_hits, totals + unigram_totals
    return hits, totals


def _clipped(batch: Batch, order: int, trim: int) -> tuple[np.ndarray, np.ndarray]:
    hits, totals = np.zeros(len(batch.texts) - 1), np.zeros(len(batch.texts) - 1)
    unused = np.empty(len(batch.terms) + 1, np.int32)
    _clipped_hits(number_ngrams(batch, order), batch.texts, batch.items, trim, unused, hits, totals)
    return hits, totals


@kernel
def _clipped_hits(
    numbers: np.ndarray,
    texts: np.ndarray,
    items: np.ndarray,
    trim: int,
    unused: np.ndarray,
    hits: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Match each number of a candidate at most once in each reference, ignoring a text's last `trim`."""
    for text in range(len(totals)):
        if texts[text + 1] - texts[text] > trim:
            totals[text] = texts[text + 1] - texts[text] - trim
    for item in range(len(items) - 1):
        start, end = texts[items[item]], texts[items[item] + 1]
        for reference in range(items[item] + 1, items[item + 1]):
            for number in range(end - start + 1):
                unused[number] = 0
            for at in range(start, end - trim):
                unused[numbers[at]] += 1
            found = 0
            for at in range(texts[reference], texts[reference + 1] - trim):
                found += unused[numbers[at]] > 0
                unused[numbers[at]] -= 1
            hits[reference] = found


@kernel
def _skip_hits(
    numbers: np.ndarray,
    texts: np.ndarray,
    items: np.ndarray,
    reach: int,
    heads: np.ndarray,
    following: np.ndarray,
    pending: np.ndarray,
    hits: np.ndarray,
) -> None:
    """Take the pairs one first term at a time, so that memory is linear although their number is not."""
    for item in range(len(items) - 1):
        candidate = items[item]
        size = texts[candidate + 1] - texts[candidate]
        for reference in range(candidate + 1, items[item + 1]):
            for side in range(2):  # chain the places of each term, in the candidate and in the reference
                text = reference if side else candidate
                for number in range(size + 1):
                    heads[side, number] = texts[text + 1]
                for at in range(texts[text + 1] - 1, texts[text] - 1, -1):
                    following[at] = heads[side, numbers[at]]
                    heads[side, numbers[at]] = at

            for first in range(1, size + 1):
                if heads[1, first] == texts[reference + 1]:
                    continue
                for sweep in range(3):  # count the candidate's pairs, match the reference's, clear the rest
                    end = texts[(reference if sweep == 1 else candidate) + 1]
                    at = entering = leaving = heads[sweep % 2, first]
                    in_reach = 0  # how many of `first` stand at most `reach` places before `at`
                    while at < end:
                        second = numbers[at]
                        if sweep == 0:
                            pending[second] += in_reach
                        elif sweep == 1:
                            matched = in_reach if in_reach < pending[second] else pending[second]
                            pending[second] -= matched
                            hits[reference] += matched
                        else:
                            pending[second] = 0
                        if at == entering:
                            in_reach += 1
                            entering = following[entering]
                        if at == leaving + reach:
                            in_reach -= 1
                            leaving = following[leaving]
                        at = at + 1 if in_reach else entering
