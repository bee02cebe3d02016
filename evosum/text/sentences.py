"""Splitting a paragraph into sentences at its punctuation."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from evosum.text.abbreviations import ORDINALS_TAKE_A_STOP, Abbreviation, abbreviation_kind

Span = tuple[int, int]
Splitter = Callable[[str], Iterable[Span]]
"""From a paragraph, which may hold line breaks, to its sentences' spans, without the whitespace around them."""

# Marks that mean nothing but the end of a sentence, in scripts without capitals.
FULL_STOPS = "。！？｡।॥؟۔։።፧။។"
TERMINALS = ".!?…．" + FULL_STOPS
CLOSERS = "\"'”’“‘»«›)]}」』）】》*_"
has_word = re.compile(r"[^\W_]").search

_LONGEST_WORD = 60  # how far the rules look to either side of a mark, which keeps them linear
_OPENERS = "\"'`“‘„‚«»‹([{¿¡*_—–-"
_AFTER_MARK = (
    rf"(?:[{TERMINALS}]|\s\.(?!\w))*+"  # an ellipsis may be spaced
    rf"(?P<closers>(?:[\"'”’»›)\]}}」』）】》]|[“‘«*_]++(?!\w)|\s[»”](?!\w)|\s?''(?!\w)|\[\d[\d,–-]{{0,12}}\]|[²³¹⁰⁴-⁹])*+)"
    rf"(?P<gap>\s*+)(?=(?:[{re.escape(_OPENERS)}]{{1,4}}\s*+)?(?P<next>\w{{0,{_LONGEST_WORD}}}))"
)
_ANY_MARK = re.compile(f"[{TERMINALS}]{_AFTER_MARK}")
_ANY_GREEK_MARK = re.compile(f"[{TERMINALS};\u037e]{_AFTER_MARK}")
_STOP = re.compile(
    rf"\.{_AFTER_MARK}"
)  # a pattern that starts with one plain character is searched much faster

_LABEL = re.compile(r"\W{0,3}(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z])")
_ATTRIBUTION = re.compile(r"(?:\w+\s+){1,3}(?:said|asked|says|asks|cried|shouted|replied|wrote)\s*[.,]")
_CODE_CHARACTER = re.compile(r"[/\\@_=`<>#]|www\.|[a-z][A-Z]|\w\(")
_SUFFIXES = frozenset("com org net edu gov pdf txt doc docx html xml csv jpg png zip exe js py".split())


@dataclass(frozen=True)
class RuleSplitter:
    """A `Splitter` that judges each terminal mark by the words on either side of it."""

    code: str
    openers: Collection[str]  # in small letters: words that, if capitalised, show that a sentence begins

    def __call__(self, paragraph: str) -> list[Span]:
        spans = []
        start = 0
        for mark in self._marks(paragraph).finditer(paragraph):
            resume = mark.end()
            if resume < len(paragraph) and self._ends_sentence(paragraph, start, mark):
                spans.append((start, mark.start("gap")))
                start = resume
        spans.append((start, len(paragraph)))
        return spans

    def _marks(self, paragraph: str) -> re.Pattern[str]:
        if self.code == "el":
            return _ANY_GREEK_MARK
        if "?" in paragraph or "!" in paragraph or not paragraph.isascii():
            return _ANY_MARK
        return _STOP

    def _ends_sentence(self, text: str, start: int, mark: re.Match[str]) -> bool:
        at = mark.start()
        terminal = text[at]
        closers, gap, following = mark.groups()
        if text[mark.end()] in ",;:，、":
            return False
        if terminal in FULL_STOPS:
            return not (closers and following.startswith(("と", "って")))  # Japanese quotes within a sentence

        before = text[max(start, at - _LONGEST_WORD) : at]
        token = before.rsplit(None, 1)[-1] if before and not before[-1].isspace() else ""
        if not gap:
            return self._ends_without_gap(token, mark)
        word = token.lstrip(_OPENERS)
        if following.islower() and following.isalpha() and not _starts_small(text, start):
            # The writer uses capitals, so this is a slip only after what cannot be an abbreviation.
            plain_stop = terminal == "." and mark.start("gap") == at + 1 and text[mark.end()].isalpha()
            return plain_stop and len(word) > 5 and word.isalpha() and not abbreviation_kind(self.code, word)
        if terminal != "." or mark.start("closers") > at + 1:
            if following.islower() or following == "I":
                return terminal not in ".…" and not (closers and following.islower())
            return not (closers and _ATTRIBUTION.match(text, mark.end()))

        if token == before and _LABEL.fullmatch(token):  # "1. Preheat the oven."
            return False
        kind = abbreviation_kind(self.code, word.rpartition("-")[2])
        if kind is None:
            is_ordinal = self.code in ORDINALS_TAKE_A_STOP and _LABEL.fullmatch(word) and not closers
            return self._opens_sentence(mark) if is_ordinal else True
        if kind is Abbreviation.NUMBERING:
            return following.isalpha() and not _LABEL.fullmatch(following) or self._opens_sentence(mark)
        if closers.strip(")]"):  # a quotation ends here
            return not following.islower()
        return kind is Abbreviation.TRAILING and self._opens_sentence(mark)

    def _opens_sentence(self, mark: re.Match[str]) -> bool:
        """Whether the word after `mark` shows by itself that it is the first of a sentence."""
        following = mark["next"]
        is_initial = len(following) == 1 and mark.string.startswith(".", mark.end("next"))
        return following.istitle() and following.lower() in self.openers and not is_initial

    def _ends_without_gap(self, token: str, mark: re.Match[str]) -> bool:
        """Tell "It fell.Roads shut" from decimals, initials, addresses, file names and code."""
        text, following = mark.string, mark["next"]
        if not following.isalpha() or not token:
            return False
        if following[0] >= "\u3040" and token[-1] >= "\u3040":  # Chinese and Japanese leave no gap
            return text[mark.start()] != "…"
        word = token.rpartition(".")[2].lstrip(_OPENERS)
        rest = text[mark.end() : mark.end() + _LONGEST_WORD].split(None, 1)[0]
        if _CODE_CHARACTER.search(token) or _CODE_CHARACTER.search(rest) or following.lower() in _SUFFIXES:
            return False
        if following.islower():  # "it" and "in" are also the ends of addresses
            is_opener = len(following) > 2 and following in self.openers
            return is_opener and len(word) > 2 and word == token and _starts_small(text, 0)
        if text[mark.start()] != ".":
            return following.istitle() or not following.isascii()
        kind = abbreviation_kind(self.code, word)
        if kind or len(following) == 1 or not (word[-1:].islower() or len(word) > 2):
            is_label = word == text[: mark.start()] if mark.start() < 4 else False
            return kind is not Abbreviation.LEADING and not is_label and self._opens_sentence(mark)
        in_dotted_name = word != token.lstrip(_OPENERS) and token.islower()  # java.util.List
        return self._opens_sentence(mark) or not (in_dotted_name or following.isupper())


def _starts_small(text: str, start: int) -> bool:
    """Whether the sentence at `start` opens as if its writer used no capitals."""
    return text[start : start + 20].islower()
