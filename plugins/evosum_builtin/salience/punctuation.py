"""What the characters between tokens say: quotations, brackets, clauses and how a sentence ends."""

import numpy as np

from evosum import Document, Indices, kernel

# The flags of a token.
QUOTED, BRACKETED, AFTER_PAUSE, BEFORE_PAUSE, JOINED = 1, 2, 4, 8, 16
# The flags of a sentence.
STARTS_IN_QUOTE, ENDS_IN_QUOTE, ASKS, UNFINISHED = 1, 2, 4, 8

LONGEST_QUOTE = 5  # sentences; after that, its closing mark is taken to be missing

_SPACE, _PAUSE, _QUOTE, _APOSTROPHE, _BACKTICK, _OPEN, _CLOSE, _STOP, _QUESTION = range(1, 10)
_CLASSES = np.zeros(256, np.uint8)
for _class, _members in enumerate((" \n\t\xa0", ",;:", '"«»', "'", "`", "([", ")]", ".", "?!"), _SPACE):
    _CLASSES[list(_members.encode("latin-1"))] = _class
# Typography varies with a file's format and language, so each of these counts as its plain form.
_PLAIN = dict(zip("“”„「」‘’—–，、；：（）。।…؟？！", '"""""\'\',-,,;:()...??!', strict=True))


def read_punctuation(document: Document) -> tuple[Indices, Indices]:
    """The flags of each token, and of each sentence."""
    tokens, text = document.tokens, "\n".join(["", *document.spaced, ""])
    if not text.isascii():
        for fancy, plain in _PLAIN.items():
            text = text.replace(fancy, plain)
    characters = np.frombuffer(text.encode("latin-1", "replace"), np.uint8)
    sizes = np.array(list(map(len, document.spaced)))
    of_tokens, of_sentences = np.zeros(len(tokens.terms), np.uint8), np.zeros(len(sizes), np.uint8)
    _read_gaps(characters, _CLASSES, sizes, tokens.bounds, tokens.starts, tokens.ends, of_tokens, of_sentences)
    return of_tokens, of_sentences


@kernel
def _read_gaps(
    text: Indices,
    classes: Indices,
    sizes: Indices,
    bounds: Indices,
    starts: Indices,
    ends: Indices,
    of_tokens: Indices,
    of_sentences: Indices,
) -> None:
    origin, quoted = 1, 0  # `quoted` counts down the sentences that an open quotation may still last
    for sentence in range(len(sizes)):
        first, last = bounds[sentence], bounds[sentence + 1]
        at, depth, continues, ending = origin, 0, quoted > 0, 0
        flags = 0
        for token in range(first, last + 1):
            end = origin + (starts[token] if token < last else sizes[sentence])
            pause, spaced, ending = False, False, UNFINISHED
            while at < end:
                kind = classes[text[at]]
                if kind == _SPACE:
                    spaced = True
                elif kind == _PAUSE or text[at] == text[at + 1] == 45:  # two hyphens are a dash
                    pause = True
                elif kind == _QUOTE or (_APOSTROPHE <= kind <= _BACKTICK and text[at + 1] == text[at]):
                    before = classes[text[at - 1]]
                    at += kind != _QUOTE
                    after = classes[text[at + 1]]
                    if kind != _QUOTE:
                        opens = kind == _BACKTICK
                    elif (before in (_SPACE, _OPEN)) == (after == _SPACE):
                        opens = quoted == 0
                    else:
                        opens = after != _SPACE
                    if continues and not opens:
                        flags |= STARTS_IN_QUOTE
                    quoted, continues = LONGEST_QUOTE * opens, False
                elif kind == _OPEN:
                    depth += 1
                elif kind == _CLOSE:
                    depth = max(depth - 1, 0)
                elif kind >= _STOP:
                    ending = ASKS if kind == _QUESTION else 0
                at += 1
            if token > first and (pause or token == last):
                of_tokens[token - 1] |= BEFORE_PAUSE
            if token < last:
                of_tokens[token] = (
                    QUOTED * (quoted > 0)
                    + BRACKETED * (depth > 0)
                    + AFTER_PAUSE * pause
                    + JOINED * (token > first and not spaced)
                )
                at = origin + ends[token]
        of_sentences[sentence] = flags | ending | STARTS_IN_QUOTE * continues | ENDS_IN_QUOTE * (quoted > 0)
        origin, quoted = origin + sizes[sentence] + 1, max(quoted - 1, 0)
