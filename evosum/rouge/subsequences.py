"""ROUGE-L and W, at summary level.

Each reference sentence is aligned with each candidate sentence, and the reference terms that any alignment
uses are marked. Of equally good alignments the script takes the one found from the ends of both sentences:
a match where there is one, else a step back in the reference if that loses nothing, else in the candidate.
"""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros

from evosum.errors import InputError
from evosum.jit import kernel
from evosum.rouge.batch import Batch, number_ngrams

_BLOCK = 62  # reference terms per machine word, which leaves room for a carry
_MOST_WEIGHTED_CELLS = 1 << 32  # a bit each: 512 MB


def count_subsequences(aligned: Batch, counted: Batch, weight: float | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The hits and the total of each text: plain for ROUGE-L, or with runs raised to `weight` for ROUGE-W.

    The sentences of `aligned` are aligned, and `counted` says how often each term may hit and how long the
    candidate is. The two differ only under a byte limit.
    """
    numbers = number_ngrams(aligned)
    counted_numbers = numbers if counted is aligned else number_ngrams(counted, known=aligned)
    marked = _mark_longest(aligned, numbers) if weight is None else _mark_heaviest(aligned, numbers, weight)
    hits, totals = np.zeros(len(aligned.texts) - 1), np.zeros(len(aligned.texts) - 1)
    unused = np.empty((2, len(numbers) + 1), np.int32)
    _count_marked(numbers, *aligned[1:], marked, counted_numbers, counted.texts, weight or 0.0, unused, hits, totals)
    return hits, totals


def _mark_longest(batch: Batch, numbers: np.ndarray) -> np.ndarray:
    marked = np.zeros(len(numbers), np.bool_)
    matches, columns = np.zeros(len(numbers) + 1, np.int64), np.empty(len(numbers), np.int64)
    cursors = np.empty(len(batch.sentences), np.int64)
    carries = np.empty(len(numbers), np.uint8)
    while needed := _longest(numbers, *batch[1:], matches, columns, cursors, carries, marked):
        carries = np.empty(max(needed, 2 * len(carries)), np.uint8)
    return marked


def _mark_heaviest(batch: Batch, numbers: np.ndarray, weight: float) -> np.ndarray:
    sizes = np.diff(batch.sentences)
    longest = np.maximum.reduceat(sizes, batch.first_sentences[:-1])
    cells = int((longest[batch.items[:-1]].repeat(np.diff(batch.items)) * longest * _is_reference(batch)).max())
    if cells > _MOST_WEIGHTED_CELLS:
        raise InputError("ROUGE-W cannot align two sentences of over 65,536 words; put each sentence on its own line")
    powers = np.array([float(run) ** weight for run in range(longest.max() + 2)])
    marked = np.zeros(len(numbers), np.bool_)
    row, runs = np.empty(len(powers)), np.empty(len(powers), np.int64)
    _heaviest(numbers, *batch[1:], powers, row, runs, np.empty(cells // 8 + 1, np.uint8), marked)
    return marked


def _is_reference(batch: Batch) -> np.ndarray:
    flags = np.ones(len(batch.texts) - 1, np.bool_)
    flags[batch.items[:-1]] = False
    return flags


@kernel
def _longest(
    numbers: np.ndarray,
    sentences: np.ndarray,
    first_sentences: np.ndarray,
    texts: np.ndarray,
    items: np.ndarray,
    matches: np.ndarray,
    columns: np.ndarray,
    cursors: np.ndarray,
    carries: np.ndarray,
    marked: np.ndarray,
) -> int:
    """Mark longest common subsequences. Returns 0, or the size that `carries` must have.

    The table is bit-parallel: a column has a bit per reference term, 0 where the length grows. A long
    sentence is taken in blocks, forwards to find the carries between them and then backwards to trace the
    alignment, so only the carries are stored.
    """
    for item in range(len(items) - 1):
        candidate = items[item]
        origin = texts[candidate]
        stride = (texts[candidate + 1] - origin + 7) >> 3
        for sentence in range(first_sentences[candidate + 1], first_sentences[items[item + 1]]):
            last = (sentences[sentence + 1] - sentences[sentence] - 1) // _BLOCK
            if last * stride > len(carries):
                return last * stride
            for index in range(last * stride):
                carries[index] = 0
            for step in range(2 * last + 1):
                block = step if step < last else 2 * last - step
                start = sentences[sentence] + block * _BLOCK
                size = _BLOCK if block < last else sentences[sentence + 1] - start
                full = (1 << size) - 1
                for bit in range(size):
                    matches[numbers[start + bit]] |= 1 << bit
                used = 0
                for other in range(first_sentences[candidate], first_sentences[candidate + 1]):
                    begin = sentences[other]
                    end = sentences[other + 1] if step <= last else cursors[other]
                    column = full
                    for at in range(begin, end):
                        equal = column & matches[numbers[np.uint64(at)]]
                        total = column + equal
                        if last:
                            byte, bit = block * stride + ((at - origin) >> 3), (at - origin) & 7
                            if block:
                                total += (carries[byte - stride] >> bit) & 1
                            if step < last:
                                carries[byte] |= (total >> _BLOCK) << bit
                        column = (total | (column - equal)) & full
                        columns[np.uint64(at)] = column
                    if step < last:
                        continue
                    ahead = full  # the reference terms that the trace has not passed
                    while end > begin:
                        equal = matches[numbers[np.uint64(end - 1)]]
                        stops = (equal | ~columns[np.uint64(end - 1)]) & ahead
                        if not stops:
                            break
                        stop = 1 << (63 - leading_zeros(stops))  # type: ignore[call-arg]
                        used |= stop & equal
                        ahead = (stop - 1) | (stop & ~equal)
                        end -= 1
                    cursors[other] = end
                for bit in range(size):
                    matches[numbers[start + bit]] = 0
                    marked[start + bit] = (used >> bit) & 1
    return 0


@kernel
def _heaviest(
    numbers: np.ndarray,
    sentences: np.ndarray,
    first_sentences: np.ndarray,
    texts: np.ndarray,
    items: np.ndarray,
    powers: np.ndarray,
    row: np.ndarray,
    runs: np.ndarray,
    upwards: np.ndarray,
    marked: np.ndarray,
) -> None:
    """Mark weighted common subsequences, keeping one row of the table and a bit per cell for the trace."""
    for item in range(len(items) - 1):
        candidate = items[item]
        for sentence in range(first_sentences[candidate + 1], first_sentences[items[item + 1]]):
            start, height = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
            for other in range(first_sentences[candidate], first_sentences[candidate + 1]):
                begin, width = sentences[other], sentences[other + 1] - sentences[other]
                for j in range(width):
                    row[j] = runs[j] = 0
                for byte in range((height * width + 7) >> 3):
                    upwards[byte] = 0
                for i in range(height):
                    left = diagonal = 0.0
                    run = 0
                    for j in range(width):
                        above, run_above = row[j], runs[j]
                        runs[j] = 0
                        if numbers[start + i] == numbers[begin + j]:
                            left = diagonal + powers[run + 1] - powers[run]
                            runs[j] = run + 1
                        elif above >= left:
                            left = above
                            upwards[(i * width + j) >> 3] |= 1 << ((i * width + j) & 7)
                        row[j], diagonal, run = left, above, run_above
                i, j = height - 1, width - 1
                while i >= 0 and j >= 0:
                    if numbers[start + i] == numbers[begin + j]:
                        marked[start + i] = True
                        i, j = i - 1, j - 1
                    elif (upwards[(i * width + j) >> 3] >> ((i * width + j) & 7)) & 1:
                        i -= 1
                    else:
                        j -= 1


@kernel
def _count_marked(
    numbers: np.ndarray,
    sentences: np.ndarray,
    first_sentences: np.ndarray,
    texts: np.ndarray,
    items: np.ndarray,
    marked: np.ndarray,
    counted_numbers: np.ndarray,
    counted_texts: np.ndarray,
    weight: float,
    unused: np.ndarray,
    hits: np.ndarray,
    totals: np.ndarray,
) -> None:
    """A marked term hits while both texts have an unused one. A `weight` of 0 counts terms, not runs."""
    for item in range(len(items) - 1):
        candidate = items[item]
        totals[candidate] = counted_texts[candidate + 1] - counted_texts[candidate]
        for reference in range(candidate + 1, items[item + 1]):
            for side in range(2):
                text = reference if side else candidate
                for number in range(texts[candidate + 1] - texts[candidate] + 1):
                    unused[side, number] = 0
                for at in range(counted_texts[text], counted_texts[text + 1]):
                    unused[side, counted_numbers[at]] += 1
            for sentence in range(first_sentences[reference], first_sentences[reference + 1]):
                start, end = sentences[sentence], sentences[sentence + 1]
                run = 0.0
                for at in range(start, end):
                    if marked[at] and unused[0, numbers[at]] and unused[1, numbers[at]]:
                        unused[0, numbers[at]] -= 1
                        unused[1, numbers[at]] -= 1
                        run += 1
                        if weight and (at + 1 == end or not marked[at + 1]):
                            hits[reference] += run**weight
                            run = 0.0
                hits[reference] += 0.0 if weight else run
                totals[reference] += (end - start) ** weight if weight else end - start
