"""Giving each distinct unigram and bigram of a text a number."""

from typing import NamedTuple

import numpy as np

from evosum import Indices, kernel
from evosum_builtin.salience.text import Text

LONG_TEXT = 100_000  # tokens; beyond it, a bigram that occurs once is too unlikely to be worth its memory
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Grams(NamedTuple):
    """The distinct unigrams and then bigrams of a text, numbered as they first occur."""

    at: Indices  # [0, t] is token t's unigram, and [1, t] the bigram that ends there, or -1
    counts: Indices
    firsts: Indices  # the token at which each first ends
    unigrams: int  # how many there are
    echoes: Indices  # like `at`, for the other terms that were given; -1 where the text lacks the gram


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
