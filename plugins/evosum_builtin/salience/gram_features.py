"""What the network is told of each unigram and bigram. A bigram takes the looks of its second word."""

import math

import numpy as np
from numpy.typing import NDArray

from evosum import Indices, kernel
from evosum.text import CAPITALISED, DIGIT, UPPER
from evosum_builtin.salience.punctuation import AFTER_PAUSE, BEFORE_PAUSE, BRACKETED, JOINED, QUOTED

Matrix = NDArray[np.float32]

GRAM_FEATURES = 29
# The columns, each scaled to lie between 0 and about 1.
(
    FREQUENCY,  # the log of its count
    DENSITY,  # its count against the text's length
    ONCE,
    IN_TITLE,
    SPREAD,  # over the sources
    LETTERS,
    ACRONYM,
    LAST_DEPTH,  # how far through its source it last occurs
    # The same for every gram.
    SOURCES,
    TEXT_LENGTH,
    ROOMINESS,
    # Means over its first occurrence in each source.
    EARLY_IN_SOURCE,
    FIRST_DEPTH,
    EARLY_IN_SENTENCE,
    EARLY_CLAUSE,
    AFTER_CONTENT,  # follows a content word, the more so if that is a frequent one
    BEFORE_CONTENT,
    # Means over all its occurrences.
    IN_EARLY_SENTENCES,
    DEPTH_IN_SENTENCE,
    IS_STOP_WORD,
    IS_NAME,
    HAS_DIGIT,
    IS_QUOTED,
    IS_BRACKETED,
    OPENS_CLAUSE,
    CLOSES_CLAUSE,
    IS_JOINED,
    OPENS_SENTENCE,
    ENDS_REPEATED_BIGRAM,
) = range(GRAM_FEATURES)


@kernel
def describe_grams(
    stop: NDArray[np.bool_],
    shapes: Indices,
    sizes: Indices,
    marks: Indices,
    bounds: Indices,
    positions: Indices,
    at: Indices,
    counts: Indices,
    firsts: Indices,
    echoes: Indices,
    roominess: float,
    sentence_of: Indices,
    out: Matrix,
) -> None:
    """Fills `out`, which starts at 0, and `sentence_of` each token. `echoes` are the titles' grams."""
    sources = origin = end = 0
    for sentence in range(len(positions)):
        first, last = bounds[sentence], bounds[sentence + 1]
        if positions[sentence] == 0:
            sources, origin, end = sources + 1, first, source_end(positions, sentence)
        early, depth = 2 / (2 + positions[sentence]), (first - origin) / (bounds[end] - origin + 1)
        pauses = 0
        for token in range(first, last):
            sentence_of[token] = sentence
            mark, shape = marks[token], shapes[token]
            pauses += mark & AFTER_PAUSE != 0
            place, within = 8 / (8 + token - first), (token - first) / (last - first)
            for kind in range(1 + (at[1, token] >= 0)):
                gram = np.uint32(at[kind, token])
                if out[gram, SOURCES] != sources:  # until the end, this column holds the last source that had it
                    out[gram, SOURCES] = sources
                    out[gram, SPREAD] += 1
                    out[gram, EARLY_IN_SOURCE] += 40 / (40 + token - origin)
                    out[gram, FIRST_DEPTH] += depth
                    out[gram, EARLY_IN_SENTENCE] += place
                    out[gram, EARLY_CLAUSE] += 1 / (1 + pauses)
                    if token > first and not stop[token - 1]:
                        out[gram, AFTER_CONTENT] += 1 - 1 / counts[at[0, token - 1]] / 2
                    if token + 1 < last and not stop[token + 1]:
                        out[gram, BEFORE_CONTENT] += 1 - 1 / counts[at[0, token + 1]] / 2
                out[gram, LAST_DEPTH] = depth
                out[gram, IN_EARLY_SENTENCES] += early
                out[gram, DEPTH_IN_SENTENCE] += within
                out[gram, IS_STOP_WORD] += stop[token]
                out[gram, IS_NAME] += shape & CAPITALISED != 0 and token > first
                out[gram, HAS_DIGIT] += shape & DIGIT != 0
                out[gram, IS_QUOTED] += mark & QUOTED != 0
                out[gram, IS_BRACKETED] += mark & BRACKETED != 0
                out[gram, OPENS_CLAUSE] += mark & AFTER_PAUSE != 0
                out[gram, CLOSES_CLAUSE] += mark & BEFORE_PAUSE != 0
                out[gram, IS_JOINED] += mark & JOINED != 0
                out[gram, OPENS_SENTENCE] += token == first + kind
                out[gram, ENDS_REPEATED_BIGRAM] += at[1, token] >= 0 and counts[at[1, token]] > 1

    length = min(math.log(1 + len(stop) / 600) / 3, 1.2)
    for number in range(len(counts)):
        gram = np.uint32(number)
        count, holders, token = counts[gram], out[gram, SPREAD], firsts[gram]
        if count > 1:
            out[gram, FREQUENCY] = math.log(count) / 2
            for column in range(EARLY_IN_SOURCE, IN_EARLY_SENTENCES):
                out[gram, column] /= holders
            for column in range(IN_EARLY_SENTENCES, GRAM_FEATURES):
                out[gram, column] /= count
        out[gram, DENSITY] = count / (count + len(stop) / 200)
        out[gram, ONCE] = count == 1
        out[gram, SPREAD] = (holders - 1) / sources
        out[gram, LETTERS] = min(sizes[token], 12) / 8
        out[gram, ACRONYM] = shapes[token] & UPPER != 0
        out[gram, SOURCES] = 1 - 1 / sources
        out[gram, TEXT_LENGTH] = length
        out[gram, ROOMINESS] = roominess
    for kind in range(2):
        for token in range(echoes.shape[1]):
            if echoes[kind, token] >= 0:
                gram = np.uint32(echoes[kind, token])
                out[gram, IN_TITLE] = min(out[gram, IN_TITLE] + 1 / math.sqrt(sources), 1)


@kernel
def source_end(positions: Indices, opening: int) -> int:
    """The sentence after the last of the source that begins with `opening`."""
    end = opening + 1
    while end < len(positions) and positions[end]:
        end += 1
    return end
