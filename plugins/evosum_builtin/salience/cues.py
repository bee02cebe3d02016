"""The phrases that show a sentence to lean on the one before it, or to be no part of the story."""

from functools import lru_cache

import numpy as np

from evosum import Indices, kernel
from evosum.text import Lexicon, tokenize

# A sentence leans if it begins with a LINK that is no part of a longer SELF_CONTAINED phrase, or has a PRONOUN
# before any name.
LINK, SELF_CONTAINED, PRONOUN, BOILERPLATE = 1, 2, 4, 8
LONGEST_CUE = 3  # words

_CUES = {
    "en": {
        LINK: """it, its, they, their, them, this, that, these, those, such, both, neither, another, others, the other,
            the latter, but, and, or, nor, so, yet, still, also, then, thus, hence, however, therefore,
            furthermore, moreover, nevertheless, nonetheless, meanwhile, instead, besides, otherwise, likewise,
            similarly, conversely, consequently, accordingly, additionally, indeed, in addition, in contrast,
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
    "de": {LINK: "er, sie, aber, doch, jedoch, und, außerdem, daher, deshalb, dennoch, trotzdem, zudem, dabei, dazu"},
    "es": {LINK: "ella, ellos, pero, y, además, también, sin embargo, no obstante, por eso, por tanto, por ejemplo"},
    "fr": {LINK: "elle, ils, mais, et, cependant, toutefois, pourtant, ainsi, donc, en outre, en effet, par exemple"},
    "it": {LINK: "egli, lui, lei, ma, però, tuttavia, inoltre, quindi, infatti, invece, per esempio"},
    "nl": {LINK: "hij, zij, ze, maar, en, toch, daarom, daarnaast, bovendien, ook, bijvoorbeeld"},
    "pt": {LINK: "ele, ela, mas, porém, contudo, portanto, também, além disso, no entanto, por exemplo"},
    "ru": {LINK: "он, она, они, но, однако, также, поэтому, например, кроме того, при этом, таким образом"},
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
