"""Choices of sentence splitter, stemmer and stop words."""

import random
import re
from dataclasses import replace
from functools import lru_cache

from evosum import Registry
from evosum.text import Language, Lexicon, english_abbreviations


def standard(language: Language) -> Language:
    """evosum's own splitter, with the language's stemmer and stop words."""
    return language


@lru_cache(maxsize=8)
def nltk(language: Language) -> Language:
    """NLTK's Punkt and Porter, with the SMART stop list. Languages other than English stay as they are."""
    if language.code != "en":
        return language
    state = random.getstate()  # NLTK imports whatever else is installed, and some of that draws random numbers
    from nltk.stem.porter import PorterStemmer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    random.setstate(state)
    parameters = PunktParameters()  # a trained model would need a download
    parameters.abbrev_types = set(english_abbreviations())
    punkt, porter = PunktSentenceTokenizer(parameters), PorterStemmer()

    def split(text: str, paragraphs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        text = re.sub("[\x1c-\x1f]", " ", text)  # whitespace to Python, but not to Punkt
        return [
            (start + low, start + high)
            for start, end in paragraphs
            for low, high in punkt.span_tokenize(text[start:end])
        ]

    lexicon = Lexicon(lambda words: list(map(porter.stem, words)), language.lexicon.stop_words)
    return replace(language, lexicon=lexicon, splitter=split)


def register(registry: Registry) -> None:
    registry.add("preprocess", "standard", standard)
    registry.add("preprocess", "nltk", nltk)
