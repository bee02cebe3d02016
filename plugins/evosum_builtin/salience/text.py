"""A document reduced to arrays: all that the model is shown, in training and in use alike."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evosum import Document, Indices
from evosum_builtin.salience.punctuation import read_punctuation


class Text(NamedTuple):
    """It has no paragraphs or headings, which some file formats lose: a summary must not depend on the format."""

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


def read_text(document: Document) -> Text:
    tokens, (marks, endings) = document.tokens, read_punctuation(document)
    titles = [source.title for source in document.sources if source.title]
    title = document.tokenize(titles).terms if titles else tokens.terms[:0]
    return Text(
        *(tokens.terms, tokens.stop, tokens.shapes, tokens.ends - tokens.starts, marks, tokens.bounds),
        *(endings, np.array(document.positions, np.int32), title, document.language.code),
    )
