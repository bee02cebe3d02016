"""The phrases that show a sentence to lean on the one before it, or to be no part of the story."""

from functools import lru_cache

import numpy as np

from evosum import Indices, kernel
from evosum.text import Lexicon, tokenize

# A REFERENCE or a CONNECTIVE counts as a sentence's first words, unless those are part of a SELF_CONTAINED phrase.
# A PRONOUN counts anywhere before a name, and BOILERPLATE anywhere.
REFERENCE, CONNECTIVE, SELF_CONTAINED, PRONOUN, BOILERPLATE = 1, 2, 4, 8, 16
LONGEST_CUE = 3  # words

_CUES = {
    "en": {
        REFERENCE: "it, its, they, their, them, this, that, these, those, such, both, neither, the other, the latter",
        CONNECTIVE: """but, and, or, nor, so, yet, still, also, then, thus, hence, however, therefore, furthermore,
            moreover, nevertheless, nonetheless, meanwhile, instead, besides, otherwise, likewise, similarly,
            conversely, consequently, accordingly, additionally, indeed, another, others, in addition, in contrast,
            by contrast, in fact, in other words, on the other, as a result, for example, for instance, even so""",
        SELF_CONTAINED: """it is, it was, it has been, in addition to, in contrast to, so far, both the, this paper,
            this study, this work, this article, this report, this chapter, this act, this bill, this year, this month,
            this week, this morning""",
        PRONOUN: "he, she, him, his, her",
        # Matched by their stems, so "reporting by" would also find "reported by".
        BOILERPLATE: """to this report, to this story, rights reserved, click here, subscribe to our, our newsletter,
            follow us on, share this article, our privacy policy, we use cookies, additional reporting by,
            staff writer, editor s note, opinions expressed in, views expressed in, http, https, www""",
    },
    "de": {REFERENCE: "er, sie", CONNECTIVE: "aber, doch, jedoch, und, außerdem, daher, deshalb, dennoch, trotzdem"},
    "es": {REFERENCE: "ella, ellos", CONNECTIVE: "pero, y, además, también, sin embargo, no obstante, por ejemplo"},
    "fr": {REFERENCE: "elle, ils", CONNECTIVE: "mais, et, cependant, toutefois, pourtant, ainsi, en outre, en effet"},
    "it": {REFERENCE: "egli, lui, lei", CONNECTIVE: "ma, però, tuttavia, inoltre, quindi, infatti, invece"},
    "nl": {REFERENCE: "hij, zij, ze", CONNECTIVE: "maar, en, toch, daarom, daarnaast, bovendien, ook"},
    "pt": {REFERENCE: "ele, ela", CONNECTIVE: "mas, porém, contudo, portanto, também, além disso, no entanto"},
    "ru": {REFERENCE: "он, она, они", CONNECTIVE: "но, однако, также, поэтому, например, кроме того, при этом"},
}
_SLOTS = 1 << 11


@lru_cache(maxsize=64)
def cue_table(code: str, lexicon: Lexicon) -> Indices:
    """A hash table for `find_cue`. A row holds a phrase's key and its kinds."""
    table = np.zeros((_SLOTS, 2), np.int64)
    for kind, phrases in _CUES.get(code, {}).items():
        tokens = tokenize(phrases.split(","), lexicon)
        for start, end in zip(tokens.bounds[:-1].tolist(), tokens.bounds[1:].tolist(), strict=True):
            key = 0
            for term in tokens.terms[start:end].tolist():
                key = extended(key, term)
            row = find_cue(table, key)
            table[row] = key, table[row, 1] | kind
    return table


@kernel
def extended(key: int, term: int) -> int:
    """The key of a phrase with one more word. That of no words is 0."""
    return key * 31 + term


@kernel
def find_cue(table: Indices, key: int) -> int:
    """The phrase's row, or an empty one."""
    row = (key >> 8) & _SLOTS - 1
    while table[row, 1] and table[row, 0] != key:
        row = (row + 1) & _SLOTS - 1
    return row
