"""Candidates and references as flat arrays, cut to length as ROUGE-1.5.5 cuts them."""

from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from evosum.jit import kernel
from evosum.text.tokens import Tokens


class Batch(NamedTuple):
    """The terms of many texts. An item is a candidate followed by its references.

    Offsets give where each unit starts, and then where the last one ends.
    """

    terms: np.ndarray
    sentences: np.ndarray  # offsets into `terms`
    first_sentences: np.ndarray  # of each text: offsets into `sentences`
    texts: np.ndarray  # offsets into `terms`
    items: np.ndarray  # offsets into `texts`


def flatten(groups: list[list[str]]) -> tuple[list[str], np.ndarray]:
    """The members of all groups, and the offsets of the groups."""
    offsets = np.fromiter(accumulate(map(len, groups), initial=0), np.int64, len(groups) + 1)
    return list(chain.from_iterable(groups)), offsets


def cut_to_bytes(lines: list[str], limit: int, each_line: bool = False) -> list[str]:
    """The first `limit` bytes of UTF-8; line breaks are free.

    For the sentences of ROUGE-L and W the script keeps no running total, which `each_line` reproduces.
    """
    kept = []
    for line in lines:
        encoded = line.encode(errors="replace")
        if len(encoded) >= limit:
            kept.append(encoded[:limit].decode(errors="ignore"))
            break
        kept.append(line)
        if not each_line:
            limit -= len(encoded)
    return kept


def within_words(tokens: Tokens, texts: np.ndarray, limit: int) -> np.ndarray:
    """Which tokens lie in the first `limit` words of their text. `texts` holds offsets into the lines."""
    before = np.concatenate(([0], tokens.lengths.cumsum()))
    before = before[:-1] - before[texts[:-1]].repeat(texts[1:] - texts[:-1])
    return tokens.words + before.repeat(tokens.bounds[1:] - tokens.bounds[:-1]) < limit


def number_ngrams(batch: Batch, order: int = 1, known: Batch | None = None) -> np.ndarray:
    """Name the n-gram that starts at each term by its first place in the item's candidate, counting from 1.

    One that the candidate lacks is 0. With `known`, the candidates are those of that batch.
    """
    known = known or batch
    hashes = _hash_ngrams(batch.terms, order)
    known_hashes = hashes if known is batch else _hash_ngrams(known.terms, order)
    numbers = np.zeros(len(batch.terms), np.uint32)
    table = np.empty(8 * len(known.terms) + 1, np.uint32)
    _number(hashes, batch.texts, known_hashes, known.texts, batch.items, order, table, numbers)
    return numbers


def _hash_ngrams(terms: np.ndarray, order: int) -> np.ndarray:
    hashes = terms
    for last in range(1, min(order, len(terms))):
        hashes = hashes[:-1] * 0x5851F42D4C957F2D + terms[last:]
    return hashes


@kernel
def _number(
    hashes: np.ndarray,
    texts: np.ndarray,
    known_hashes: np.ndarray,
    known_texts: np.ndarray,
    items: np.ndarray,
    order: int,
    table: np.ndarray,
    numbers: np.ndarray,
) -> None:
    for item in range(len(items) - 1):
        start, end = known_texts[items[item]], known_texts[items[item] + 1]
        mask = 0
        while mask + 1 < 4 * (end - start):
            mask = 2 * mask + 1
        for slot in range(mask + 1):
            table[slot] = 0
        for at in range(start, end - order + 1):
            slot = known_hashes[at] & mask
            while table[slot] and known_hashes[start + table[slot] - 1] != known_hashes[at]:
                slot = (slot + 1) & mask
            if not table[slot]:
                table[slot] = at - start + 1
        for text in range(items[item], items[item + 1]):
            for at in range(texts[text], texts[text + 1] - order + 1):
                slot = hashes[at] & mask
                while table[slot] and known_hashes[start + table[slot] - 1] != hashes[at]:
                    slot = (slot + 1) & mask
                numbers[at] = table[slot]
