"""How each language is detected, split into sentences and words, and stemmed."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pycld2

from evosum.errors import ConfigError
from evosum.text import english
from evosum.text.abbreviations import ENGLISH_OPENERS, word_set
from evosum.text.record import Article
from evosum.text.sentences import RuleSplitter, Splitter
from evosum.text.tokens import Lexicon
from evosum.text.words import UNSPACED_LANGUAGES, space_words

DEFAULT = "en"

# The languages for which PyStemmer has an algorithm under the same code, English aside.
STEMMED = word_set("ar ca cs da de el eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr st sv ta tr yi")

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


def detect_language(articles: Sequence[Article]) -> Language:
    """The language of most of the text. Where the Latin alphabet leaves it unsure, that is English."""
    texts = [article.text for article in articles[:: len(articles) // 8 + 1]]
    return _load(DEFAULT if all(map(_is_plainly_english, texts)) else _guess(_sample(texts)))


def _is_plainly_english(text: str) -> bool:
    """The detector is a tenth of a summary's time. English has a "the" in about every 110 characters, all through."""
    quarter = len(text) // 4
    counts = [text.count(" the ", part * quarter, (part + 1) * quarter) for part in range(4)]
    return 200 * sum(counts) > len(text) and 500 * min(counts) > quarter


def _sample(texts: list[str]) -> str:
    """Stretches from all through each text, since an abstract or a menu may be in another language."""
    windows, size, parts = 8, 250, []
    for text in texts:
        step = len(text) // windows
        parts += [text] if step <= size else [text[at : at + size] for at in range(step // 3, step * windows, step)]
    sample = " ".join(parts).replace("\n", " ")
    # The detector refuses control characters, surrogates and non-characters.
    return sample if sample.isprintable() else "".join(each if each.isprintable() else " " for each in sample)


def _guess(sample: str) -> str:
    is_latin = len(sample.encode()) < 1.4 * len(sample)  # other scripts take two bytes a letter or more
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True, bestEffort=not is_latin)
    for _, tag, share, _ in guesses:  # these lose most if a few English terms outvote them
        if tag[:2] in ("zh", "ja", "th") and share >= 30:
            return tag[:2]
    code = _codes_by_name().get(guesses[0][1])
    # A few English words are easily taken for a rare language.
    is_credible = code == DEFAULT or code in STEMMED or len(sample) > 100 or not sample.isascii()
    return DEFAULT if code is None or (is_latin and not (reliable and is_credible)) else code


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
    lexicon = Lexicon(_stemmer(code), _stop_words(code), split_ideographs=code not in UNSPACED_LANGUAGES)
    splitter = RuleSplitter(code, ENGLISH_OPENERS if code == "en" else lexicon.stop_words)
    return Language(code, lexicon, splitter, partial(space_words, code))


def _stop_words(code: str) -> Iterable[str]:
    if code == "en":  # stopwordsiso's English list holds content words such as "fire" and "world"
        return Path(__file__).with_name("smart_stop_words.txt").read_text(encoding="utf-8").split()
    import stopwordsiso

    return stopwordsiso.stopwords(code)


def _stemmer(code: str) -> Callable[[list[str]], list[str]] | None:
    if code == "en":
        return english.stem_words
    return partial(_snowball, code) if code in STEMMED else None


def _snowball(code: str, words: list[str]) -> list[str]:
    import Stemmer

    # A Stemmer cannot be shared by threads, and a new one costs next to nothing without its cache.
    stems: list[str] = Stemmer.Stemmer(code, 0).stemWords(words)
    return [stem or word for stem, word in zip(stems, words, strict=True)]
