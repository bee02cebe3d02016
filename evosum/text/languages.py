"""How each language is detected, split into sentences and words, and stemmed."""

import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pycld2

from evosum.errors import ConfigError
from evosum.text import english
from evosum.text.sentences import Splitter, find_sentence_ends
from evosum.text.tokens import Lexicon

DEFAULT = "en"

# The languages for which PyStemmer has an algorithm under the same code, English aside.
STEMMED = frozenset(
    "ar ca cs da de el eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr st sv ta tr yi".split()
)

# Codes that the detector or a locale spells otherwise than the stemmers and stop lists do.
_ALIASES = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no", "fil": "tl", "farsi": "fa", "mandarin": "zh"}


@dataclass(frozen=True, eq=False)
class Language:
    """What turns text into sentences and terms. A `preprocess` plugin may replace any part."""

    code: str  # ISO 639
    lexicon: Lexicon
    splitter: Splitter
    space_words: Callable[[list[str]], list[str]]  # puts whitespace between the words of each line


def get_language(code: str) -> Language:
    """The language with a code, locale or English name such as "de", "pt-BR" or "German"."""
    name = str(code).strip().lower()
    known = _codes_by_name()
    found = known.get(name.replace(" ", "_")) or known.get(re.split("[-_]", name)[0])
    if not found:
        raise ConfigError(f"unknown language {code!r}; give a code such as 'en' or 'pt-BR', or a name such as 'German'")
    return _load(found)


def detect_language(text: str) -> Language:
    sample = "".join(filter(str.isprintable, text[:500].replace("\n", " ")))
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True)
    return _load(_codes_by_name().get(guesses[0][1], DEFAULT) if reliable else DEFAULT)


@cache
def _codes_by_name() -> dict[str, str]:
    codes = dict(_ALIASES)
    for name, tag in pycld2.LANGUAGES:
        if not tag.startswith(("xx", "zz")):
            code = tag.split("-")[0]
            code = _ALIASES.get(code, code)
            codes |= {name.lower(): code, tag: code, code: code}
    return codes


@cache
def _load(code: str) -> Language:
    return Language(code, Lexicon(_stemmer(code), stop_words(code)), partial(find_sentence_ends, code), _already_spaced)


def _already_spaced(lines: list[str]) -> list[str]:
    return lines


def stop_words(code: str) -> Iterable[str]:
    if code == "en":  # stopwordsiso's English list holds content words such as "fire" and "world"
        return Path(__file__).with_name("smart_stop_words.txt").read_text(encoding="utf-8").split()
    import stopwordsiso

    return stopwordsiso.stopwords(code)


def _stemmer(code: str) -> Callable[[list[str]], list[str]] | None:
    if code == "en":
        return english.stem_words
    if code not in STEMMED:
        return None
    import Stemmer

    stemmer, lock = Stemmer.Stemmer(code, 0), threading.Lock()

    def stem_words(words: list[str]) -> list[str]:
        with lock:  # a Stemmer has state
            return stemmer.stemWords(words)

    return stem_words
