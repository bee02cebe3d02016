"""What the network is told of each sentence."""

import math

import numpy as np
from numpy.typing import NDArray

from evosum import Indices, kernel
from evosum.text import CAPITALISED, DIGIT
from evosum_builtin.salience.gram_features import (
    DENSITY,
    FREQUENCY,
    IN_TITLE,
    ROOMINESS,
    SOURCES,
    SPREAD,
    Matrix,
    source_end,
)
from evosum_builtin.salience.punctuation import (
    AFTER_PAUSE,
    ASKS,
    BRACKETED,
    ENDS_IN_QUOTE,
    JOINED,
    QUOTED,
    STARTS_IN_QUOTE,
    UNFINISHED,
)

SENTENCE_FEATURES = 37
# The columns, each scaled to lie between 0 and about 1.
(
    # Means over its content words.
    WORD_FREQUENCY,
    WORD_DENSITY,
    NEW_WORDS,  # to its source
    NEW_FREQUENT_WORDS,
    USED_EARLIER,
    USED_LATER,
    TITLE_WORDS,
    WORD_SPREAD,
    LEAD_WORDS,  # those of its source's first sentence
    UNIQUE_WORDS,
    BIGRAM_FREQUENCY,
    FROM_PREVIOUS,
    # Means over all its tokens.
    STOP_WORDS,
    NAMES,
    NUMBERS,
    QUOTED_WORDS,
    BRACKETED_WORDS,
    PAUSES,
    JOINED_WORDS,
    # Of the sentence as a whole.
    INTO_NEXT,
    TITLE_COVERED,
    IS_FIRST,
    EARLY_BY_SENTENCES,
    IN_OPENING,
    IN_INTRODUCTION,
    DEPTH,
    NEAR_END,
    LENGTH,
    SHORTNESS,
    SPLITS_QUOTE,
    IS_QUESTION,
    IS_UNFINISHED,
    # Of its source, the text and the summary.
    SOURCE_LENGTH,
    SEVERAL_SOURCES,
    TEXT_HAS_TITLE,
    TEXT_HAS_CAPITALS,
    SUMMARY_ROOMINESS,
) = range(SENTENCE_FEATURES)

# What is remembered of each unigram: its count so far, the last sentence and source that had it, the last lead.
MEMORY = 4
_SEEN, _LAST_SENTENCE, _LAST_SOURCE, _LAST_LEAD = range(MEMORY)


@kernel
def describe_sentences(
    stop: NDArray[np.bool_],
    shapes: Indices,
    marks: Indices,
    bounds: Indices,
    endings: Indices,
    positions: Indices,
    at: Indices,
    counts: Indices,
    of_grams: Matrix,
    memory: Matrix,
    openers: Indices,
    out: Matrix,
) -> None:
    """Fills `out`, which starts at 0 as `memory` does, and `openers`: each sentence's first unigram, or -1."""
    title_words = capitals = 0.0
    for token in range(len(stop)):
        title_words += of_grams[at[0, token], IN_TITLE] * (not stop[token]) / counts[at[0, token]]
        capitals += shapes[token] & CAPITALISED
    source = origin = end = 0
    for sentence in range(len(positions)):
        first, last, position = bounds[sentence], bounds[sentence + 1], positions[sentence]
        if position == 0:
            source, origin, end = source + 1, first, source_end(positions, sentence)
        openers[sentence] = at[0, first] if last > first else -1
        content = 1
        for token in range(first, last):
            gram = np.uint32(at[0, token])
            if not stop[token]:
                content += 1
                frequency, before = of_grams[gram, FREQUENCY], memory[_SEEN, gram]
                new = memory[_LAST_SOURCE, gram] != source
                out[sentence, WORD_FREQUENCY] += frequency
                out[sentence, WORD_DENSITY] += of_grams[gram, DENSITY]
                out[sentence, NEW_WORDS] += new
                out[sentence, NEW_FREQUENT_WORDS] += new * frequency
                out[sentence, USED_EARLIER] += before / (before + 2)
                out[sentence, USED_LATER] += (counts[gram] - before - 1) / (counts[gram] - before + 1)
                out[sentence, TITLE_WORDS] += of_grams[gram, IN_TITLE]
                out[sentence, WORD_SPREAD] += of_grams[gram, SPREAD]
                out[sentence, LEAD_WORDS] += memory[_LAST_LEAD, gram] == source
                out[sentence, UNIQUE_WORDS] += counts[gram] == 1
                if at[1, token] >= 0:
                    out[sentence, BIGRAM_FREQUENCY] += of_grams[at[1, token], FREQUENCY]
                if not new and memory[_LAST_SENTENCE, gram] == sentence - 1:
                    out[sentence, FROM_PREVIOUS] += 1
                    out[sentence - 1, INTO_NEXT] += 4 / (4 + first - bounds[sentence - 1])
                memory[_SEEN, gram] += 1
                memory[_LAST_SENTENCE, gram], memory[_LAST_SOURCE, gram] = sentence, source
                if position == 0:
                    memory[_LAST_LEAD, gram] = source
            out[sentence, STOP_WORDS] += stop[token]
            out[sentence, NAMES] += shapes[token] & CAPITALISED != 0 and token > first
            out[sentence, NUMBERS] += shapes[token] & DIGIT != 0
            out[sentence, QUOTED_WORDS] += marks[token] & QUOTED != 0
            out[sentence, BRACKETED_WORDS] += marks[token] & BRACKETED != 0
            out[sentence, PAUSES] += 2 * (marks[token] & AFTER_PAUSE != 0)
            out[sentence, JOINED_WORDS] += marks[token] & JOINED != 0
        out[sentence, TITLE_COVERED] = out[sentence, TITLE_WORDS] / (title_words + 1)
        for column in range(INTO_NEXT):
            out[sentence, column] *= 2 / (content if column < STOP_WORDS else last - first + 1)
        out[sentence, IS_FIRST] = position == 0
        out[sentence, EARLY_BY_SENTENCES] = 2 / (2 + position)
        out[sentence, IN_OPENING] = 150 / (150 + first - origin)
        out[sentence, IN_INTRODUCTION] = 1000 / (1000 + first - origin)
        out[sentence, DEPTH] = (first - origin) / (bounds[end] - origin + 1)
        out[sentence, NEAR_END] = 2 / (1 + end - sentence)
        out[sentence, LENGTH] = min(last - first, 80) / 30
        out[sentence, SHORTNESS] = 6 / (3 + last - first)
        out[sentence, SPLITS_QUOTE] = endings[sentence] & (STARTS_IN_QUOTE | ENDS_IN_QUOTE) != 0
        out[sentence, IS_QUESTION] = endings[sentence] & ASKS != 0
        out[sentence, IS_UNFINISHED] = endings[sentence] & UNFINISHED != 0
        out[sentence, SOURCE_LENGTH] = min(math.log(1 + (bounds[end] - origin) / 600) / 2, 1.5)
        out[sentence, SEVERAL_SOURCES] = of_grams[0, SOURCES]
        out[sentence, TEXT_HAS_TITLE] = title_words > 0
        out[sentence, TEXT_HAS_CAPITALS] = capitals > 0
        out[sentence, SUMMARY_ROOMINESS] = of_grams[0, ROOMINESS]
