"""A document as the network sees it, in training and in use alike.

No feature rests on paragraphs or headings, which some file formats lose.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evosum import Document, Indices, kernel
from evosum.text import CAPITALISED, DIGIT, UPPER
from evosum_builtin.salience.punctuation import (
    AFTER_PAUSE,
    ASKS,
    BEFORE_PAUSE,
    BRACKETED,
    ENDS_IN_QUOTE,
    JOINED,
    QUOTED,
    STARTS_IN_QUOTE,
    UNFINISHED,
    read_punctuation,
)

Matrix = NDArray[np.float32]

GRAM_FEATURES, SENTENCE_FEATURES = 28, 36
LONG_TEXT = 100_000  # tokens; beyond it, a bigram that occurs once is too unlikely to be worth its memory
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Text(NamedTuple):
    """All that features are made from. Training varies it, to stand for texts that the corpora lack."""

    terms: Indices  # these five have an item per token
    stop: NDArray[np.bool_]
    shapes: Indices
    sizes: Indices
    marks: Indices
    bounds: Indices  # of the sentences, as in `Tokens`
    endings: Indices  # these two have an item per sentence
    positions: Indices
    title: Indices  # the terms of all titles
    language: str


class Grams(NamedTuple):
    """The distinct unigrams and then bigrams of a text, numbered as they first occur."""

    at: Indices  # [0, t] is token t's unigram, and [1, t] the bigram that ends there, or -1
    counts: Indices
    firsts: Indices  # the token at which each first ends
    unigrams: int  # how many there are
    echoes: Indices  # like `at`, for the other terms that were given; -1 where the text lacks the gram


class Features(NamedTuple):
    grams: Grams
    of_grams: Matrix
    of_sentences: Matrix
    sentence_of: Indices  # each token
    openers: Indices  # the first unigram of each sentence


def read_text(document: Document) -> Text:
    tokens, (marks, endings) = document.tokens, read_punctuation(document)
    titles = [source.title for source in document.sources if source.title]
    title = document.tokenize(titles).terms if titles else tokens.terms[:0]
    return Text(
        *(tokens.terms, tokens.stop, tokens.shapes, tokens.ends - tokens.starts, marks, tokens.bounds),
        *(endings, np.array(document.positions, np.int32), title, document.language.code),
    )


def number_grams(text: Text, others: Indices) -> Grams:
    """`others` is a further run of terms, such as a title, whose grams are looked up among the text's."""
    size = len(text.terms)
    at, echoes = np.empty((2, size), np.int32), np.empty((2, len(others)), np.int32)
    counts, firsts = np.zeros(2 * size, np.int32), np.empty(2 * size, np.int32)
    slots = np.zeros((2, 1 << (size + size // 2).bit_length()), np.int32)
    unigrams, total = _number(text.terms, text.bounds, others, slots, at, echoes, counts, firsts)
    counts, firsts = counts[:total], firsts[:total]
    if size > LONG_TEXT:
        kept = counts > 1
        kept[:unigrams] = True
        numbers = np.append(np.where(kept, kept.cumsum() - 1, -1), -1).astype(np.int32)
        at[1], echoes, counts, firsts = numbers[at[1]], numbers[echoes], counts[kept], firsts[kept]
    return Grams(at, counts, firsts, unigrams, echoes)


def describe(text: Text) -> Features:
    grams, sentences = number_grams(text, text.title), len(text.positions)
    of_grams = np.zeros((len(grams.counts), GRAM_FEATURES), np.float32)
    of_sentences = np.zeros((sentences, SENTENCE_FEATURES), np.float32)
    sentence_of, openers = np.empty(len(text.terms), np.int32), np.empty(sentences, np.int32)
    _describe_grams(*text[1:6], text.positions, *grams, sentence_of, of_grams)
    scratch = np.zeros((4, grams.unigrams), np.float32)
    _describe_sentences(*text[1:3], *text[4:8], grams.at, grams.counts, of_grams, scratch, openers, of_sentences)
    return Features(grams, of_grams, of_sentences, sentence_of, openers)


@kernel
def _number(
    terms: Indices,
    bounds: Indices,
    others: Indices,
    slots: Indices,
    at: Indices,
    echoes: Indices,
    counts: Indices,
    firsts: Indices,
) -> tuple[int, int]:
    """Returns the number of unigrams, and of all grams. A slot of the hash table holds a gram's number + 1."""
    mask, total, unigrams = slots.shape[1] - 1, 0, 0
    for kind in range(2):
        unigrams, sentence = total, 0
        for place in range(len(terms) + len(others)):
            own = place < len(terms)
            if own:
                opens = place == bounds[sentence]
                while place == bounds[sentence]:
                    sentence += 1
                term, before = terms[place], terms[place - 1] * kind
            else:
                opens = place == len(terms)
                term, before = others[place - len(terms)], others[place - len(terms) - 1] * kind
            gram = -1
            if not (kind and opens):
                slot = np.int64((np.uint64(before) * _MIXER + np.uint64(term)) >> np.uint64(8)) & mask
                while True:
                    gram = slots[kind, slot] - 1
                    if gram < 0 or (terms[firsts[gram]] == term and terms[firsts[gram] - 1] * kind == before):
                        break
                    slot = (slot + 1) & mask
                if own and gram < 0:
                    gram, firsts[total] = total, place
                    slots[kind, slot] = total = total + 1
            if own:
                at[kind, place] = gram
                if gram >= 0:
                    counts[gram] += 1
            else:
                echoes[kind, place - len(terms)] = gram
    return unigrams, total


# The columns that the sentences' features are built on.
_FREQUENCY, _IN_TITLE, _SOURCES, _LAST_SOURCE = 0, 1, 2, 3
_MEANS = 16  # from here on, a column is a mean over the gram's occurrences


@kernel
def _describe_grams(
    stop: Indices,
    shapes: Indices,
    sizes: Indices,
    marks: Indices,
    bounds: Indices,
    positions: Indices,
    at: Indices,
    counts: Indices,
    firsts: Indices,
    unigrams: int,
    echoes: Indices,
    sentence_of: Indices,
    out: Matrix,
) -> None:
    sources = origin = end = 0
    for sentence in range(len(positions)):
        first, last = bounds[sentence], bounds[sentence + 1]
        if positions[sentence] == 0:
            sources, origin, end = sources + 1, first, sentence + 1
            while end < len(positions) and positions[end]:
                end += 1
        early, through = 2 / (2 + positions[sentence]), (first - origin) / (bounds[end] - origin + 1)
        pauses = 0
        for token in range(first, last):
            sentence_of[token] = sentence
            mark, shape = marks[token], shapes[token]
            pauses += mark & AFTER_PAUSE != 0
            place, within = 8 / (8 + token - first), (token - first) / (last - first)
            for kind in range(1 + (at[1, token] >= 0)):
                gram = np.uint32(at[kind, token])
                if out[gram, _LAST_SOURCE] != sources:  # its first occurrence in this source
                    out[gram, _LAST_SOURCE] = sources
                    out[gram, _SOURCES] += 1
                    out[gram, 4] += 40 / (40 + token - origin)
                    out[gram, 5] += through
                    out[gram, 6] += place
                    out[gram, 7] += 1 / (1 + pauses)
                    if token > first and not stop[token - 1]:
                        out[gram, 8] += 1 - 1 / counts[at[0, token - 1]] / 2
                    if token + 1 < last and not stop[token + 1]:
                        out[gram, 9] += 1 - 1 / counts[at[0, token + 1]] / 2
                out[gram, 10] = through
                out[gram, 16] += early
                out[gram, 17] += within
                out[gram, 18] += stop[token]
                out[gram, 19] += shape & CAPITALISED != 0 and token > first
                out[gram, 20] += shape & DIGIT != 0
                out[gram, 21] += mark & QUOTED != 0
                out[gram, 22] += mark & BRACKETED != 0
                out[gram, 23] += mark & AFTER_PAUSE != 0
                out[gram, 24] += mark & BEFORE_PAUSE != 0
                out[gram, 25] += mark & JOINED != 0
                out[gram, 26] += token == first + kind
                out[gram, 27] += at[1, token] >= 0 and counts[at[1, token]] > 1

    length = math.log(1 + len(stop) / 600) / 3
    for gram in range(len(counts)):
        count, held, token = counts[gram], out[gram, _SOURCES], firsts[gram]
        if count > 1:
            out[gram, _FREQUENCY] = math.log(count) / 2
            for column in range(4, 10):
                out[gram, column] /= held
            for column in range(_MEANS, GRAM_FEATURES):
                out[gram, column] /= count
        out[gram, _SOURCES] = (held - 1) / sources
        out[gram, _LAST_SOURCE] = 1 - 1 / sources
        out[gram, 11] = count / (count + len(stop) / 200)
        out[gram, 12] = count == 1
        out[gram, 13] = min(sizes[token], 12) / 8
        out[gram, 14] = shapes[token] & UPPER != 0
        out[gram, 15] = min(length, 1.2)
    for kind in range(2):
        for token in range(echoes.shape[1]):
            if echoes[kind, token] >= 0:
                gram = echoes[kind, token]
                out[gram, _IN_TITLE] = min(out[gram, _IN_TITLE] + 1 / math.sqrt(sources), 1)


@kernel
def _describe_sentences(
    stop: Indices,
    shapes: Indices,
    marks: Indices,
    bounds: Indices,
    endings: Indices,
    positions: Indices,
    at: Indices,
    counts: Indices,
    of_grams: Matrix,
    scratch: Matrix,
    openers: Indices,
    out: Matrix,
) -> None:
    # For each unigram: its occurrences so far, the last sentence and source that held it, whether a lead did.
    seen, last_sentence, last_source, in_lead = 0, 1, 2, 3
    titled = capitals = 0.0
    for token in range(len(stop)):
        titled += of_grams[at[0, token], _IN_TITLE] * (not stop[token]) / counts[at[0, token]]
        capitals += shapes[token] & CAPITALISED
    source = origin = end = 0
    for sentence in range(len(positions)):
        first, last, position = bounds[sentence], bounds[sentence + 1], positions[sentence]
        if position == 0:
            source, origin, end = source + 1, first, sentence + 1
            while end < len(positions) and positions[end]:
                end += 1
        openers[sentence] = at[0, first] if last > first else -1
        content = 1
        for token in range(first, last):
            gram = np.uint32(at[0, token])
            if not stop[token]:
                content += 1
                weight, before = of_grams[gram, _FREQUENCY], scratch[seen, gram]
                new = scratch[last_source, gram] != source
                out[sentence, 0] += weight
                out[sentence, 1] += of_grams[gram, 11]
                out[sentence, 2] += new
                out[sentence, 3] += new * weight
                out[sentence, 4] += before / (before + 2)
                out[sentence, 5] += (counts[gram] - before - 1) / (counts[gram] - before + 1)
                out[sentence, 6] += of_grams[gram, _IN_TITLE]
                out[sentence, 7] += of_grams[gram, _SOURCES]
                out[sentence, 8] += scratch[in_lead, gram] == source
                out[sentence, 9] += counts[gram] == 1
                if at[1, token] >= 0:
                    out[sentence, 10] += of_grams[at[1, token], _FREQUENCY]
                if not new and scratch[last_sentence, gram] == sentence - 1:
                    out[sentence, 11] += 1
                    out[sentence - 1, 19] += 4 / (4 + first - bounds[sentence - 1])
                scratch[seen, gram] += 1
                scratch[last_sentence, gram], scratch[last_source, gram] = sentence, source
                if position == 0:
                    scratch[in_lead, gram] = source
            out[sentence, 12] += stop[token]
            out[sentence, 13] += shapes[token] & CAPITALISED != 0 and token > first
            out[sentence, 14] += shapes[token] & DIGIT != 0
            out[sentence, 15] += marks[token] & QUOTED != 0
            out[sentence, 16] += marks[token] & BRACKETED != 0
            out[sentence, 17] += 2 * (marks[token] & AFTER_PAUSE != 0)
            out[sentence, 18] += marks[token] & JOINED != 0
        out[sentence, 20] = out[sentence, 6] / (titled + 1)
        for column in range(19):
            out[sentence, column] *= 2 / (content if column < 12 else last - first + 1)
        out[sentence, 21] = position == 0
        out[sentence, 22] = 2 / (2 + position)
        out[sentence, 23] = 150 / (150 + first - origin)
        out[sentence, 24] = (first - origin) / (bounds[end] - origin + 1)
        out[sentence, 25] = 2 / (1 + end - sentence)
        out[sentence, 26] = min(last - first, 80) / 30
        out[sentence, 27] = 6 / (3 + last - first)
        out[sentence, 28] = endings[sentence] & (STARTS_IN_QUOTE | ENDS_IN_QUOTE) != 0
        out[sentence, 29] = endings[sentence] & ASKS != 0
        out[sentence, 30] = endings[sentence] & UNFINISHED != 0
        out[sentence, 31] = min(math.log(1 + (bounds[end] - origin) / 600) / 2, 1.5)
        out[sentence, 32] = of_grams[0, _LAST_SOURCE]
        out[sentence, 33] = titled > 0
        out[sentence, 34] = capitals > 0
        out[sentence, 35] = 1000 / (1000 + first - origin)
