"""Documents with their reference summaries, as training holds them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from evosum import Document, Indices
from evosum_builtin.salience.text import Text, read_text

Corpus = Iterable[tuple[Document, Sequence[str]]]


class Example(NamedTuple):
    text: Text
    references: Sequence[Indices]  # the terms of each
    length: float  # in words, of the summary that they stand for


def read_examples(corpus: Corpus) -> list[Example]:
    """Those that have a word in both the text and a reference."""
    examples = []
    for document, references in corpus:
        lines = [_without_title(each, document.title) for each in references]
        tokens = document.tokenize(lines)
        terms = [each for each in np.split(tokens.terms, tokens.bounds[1:-1]) if len(each)]
        if terms and len(document.tokens.terms):
            examples.append(Example(read_text(document), terms, tokens.lengths.sum() / len(terms)))
    return examples


def _without_title(reference: str, title: str) -> str:
    """Some corpora put the title on top of each summary, which would teach that a summary is its title."""
    first, _, rest = reference.partition("\n")
    return rest if rest.strip() and first.strip().casefold() == title.casefold() else reference
