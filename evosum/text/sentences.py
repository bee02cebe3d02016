"""Splitting paragraphs into sentences at their punctuation."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache

from evosum.text.abbreviations import ORDINALS_TAKE_A_STOP, Abbreviation, abbreviation_kind, word_set

Span = tuple[int, int]
Splitter = Callable[[str, list[Span]], list[Span]]
"""From a text and its paragraphs, which may hold line breaks, to their sentences. Spans are trimmed."""

# Marks that mean nothing but the end of a sentence, in scripts without capitals.
FULL_STOPS = "。！？｡।॥؟۔։።፧။។"
TERMINALS = ".!?…．" + FULL_STOPS
CLOSERS = "\"'”’“‘»«›)]}」』）】》*_"
has_word = re.compile(r"[^\W_]").search

_LONGEST_WORD = 60  # how far the rules look to either side of a mark, which keeps them linear
_OPENERS = "\"'`“‘„‚«»‹([{¿¡*_—–-"
# Every terminal is first turned into a full stop, since one character is far faster to find than any of many.
_MARK = re.compile(
    r"\.(?:\.|\s\.(?!\w))*+"  # an ellipsis may be spaced
    r"(?P<closers>(?:[\"'”’»›)\]}」』）】》]|[“‘«*_]++(?!\w)|\s(?:[»”]|'')(?!\w)|\[\d[\d,–-]{0,12}\]|[²³¹⁰⁴-⁹])*+)"
    rf"(?P<gap>\s*+)(?=(?:[{re.escape(_OPENERS)}]{{1,4}}\s*+)?(?P<next>\w{{0,{_LONGEST_WORD}}}))"
)
_CLOSES_BRACKET = re.compile(rf"[^()\[\]]{{1,{_LONGEST_WORD}}}[)\]]")
_SPACED_ABBREVIATION = re.compile(r"(?<!\w)(\w)\.\s+\w$")  # "z. B"
_LABEL = re.compile(r"\W{0,3}(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z])")
_ORDINAL = re.compile(r"(?:^|[-–/])(?:\d{1,3}|[IVX]{1,5}|\d\d?\.\d\d?)$")
_ATTRIBUTION = re.compile(r"(?:\w+\s+){1,3}(?:said|asked|says|asks|cried|shouted|replied|wrote)\s*[.,]")
_CODE_CHARACTER = re.compile(r"[/\\@_=`<>#]|www\.|[a-z][A-Z]|\w\(")
_SUFFIXES = word_set("com org net edu gov pdf txt doc docx html xml csv jpg png zip exe js py")


@dataclass(frozen=True)
class RuleSplitter:
    """A `Splitter` that judges each terminal mark by the words on either side of it."""

    code: str
    openers: Collection[str]  # in small letters: words that, if capitalised, show that a sentence begins

    def __call__(self, text: str, paragraphs: list[Span]) -> list[Span]:
        code, stops = self.code, text
        for terminal in TERMINALS[1:] + (";\u037e" if code == "el" else ""):  # Greek asks with a semicolon
            stops = stops.replace(terminal, ".")
        spans = []
        for start, end in paragraphs:
            last = end - 1
            at = stops.find(".", start, last)
            while at >= 0:
                # Most marks stand between a plain word and a capital, which takes no pattern to see.
                if (
                    text[at : at + 2] == ". "
                    and (text[at + 2].isupper() or (text[at + 2] in '"“' and text[at + 3 : at + 4].isupper()))
                    and _is_plain_word(code, text[at - 20 if at - 20 > start else start : at].rpartition(" ")[2])
                ):
                    spans.append((start, at + 1))
                    start = resume = at + 2
                elif (mark := _MARK.match(stops, at, end)) and (resume := mark.end()) < end:
                    if self._ends_sentence(text, start, mark):
                        spans.append((start, mark.start("gap")))
                        start = resume
                else:
                    break
                at = stops.find(".", resume, last)
            spans.append((start, end))
        return spans

    def _ends_sentence(self, text: str, start: int, mark: re.Match[str]) -> bool:
        at = mark.start()
        terminal = text[at]
        closers, gap, following = mark.groups()
        if text[mark.end()] in ",;:，、=" or text.startswith(("--", "—"), at + 1):  # laws write "In general.--The"
            return False
        if terminal in FULL_STOPS:
            return not (closers and following.startswith(("と", "って")))  # Japanese quotes within a sentence

        before = text[max(start, at - _LONGEST_WORD) : at]
        token = before.rsplit(None, 1)[-1] if before and not before[-1].isspace() else ""
        if not gap:
            return self._ends_without_gap(text, start, token, mark)
        word = token.lstrip(_OPENERS)
        if following.islower() and following.isalpha() and not _starts_small(text, start):
            # The writer uses capitals, so this is a slip only after what cannot be an abbreviation.
            is_bare = text[at : mark.start("gap")] == "." and text[mark.end()].isalpha()
            return is_bare and self.code == "en" and len(word) > 5 and _is_plain_word(self.code, word)
        if terminal != "." or mark.start("closers") > at + 1:
            if following.islower() or following in ("I", ""):
                return terminal not in ".…" and not (closers and following.islower())
            return not (closers and _ATTRIBUTION.match(text, mark.end()))

        is_label = token == before and _LABEL.fullmatch(token)  # "1. Preheat the oven."
        return not is_label and self._stop_ends_sentence(word, before, mark)

    def _stop_ends_sentence(self, word: str, before: str, mark: re.Match[str]) -> bool:
        """Judge a lone full stop with a gap after it, which may belong to an abbreviation or an ordinal."""
        closers, _, following = mark.groups()
        kind = abbreviation_kind(self.code, word.rpartition("-")[2])
        if len(word) == 1 and kind:
            if (pair := _SPACED_ABBREVIATION.search(before)) and pair[1].islower():
                kind = abbreviation_kind(self.code, f"{pair[1]}.{word}")
            elif self.code == "en" and word.islower() and kind is Abbreviation.TRAILING:
                return following.istitle()  # a unit or a variable, not an initial
        if kind is None and len(word) < 7 and not closers and _is_in_brackets(before, mark):
            kind = Abbreviation.TRAILING  # "(Equ. 20)"
        if kind is None:
            is_ordinal = self.code in ORDINALS_TAKE_A_STOP and not closers and _ORDINAL.search(word)
            return self._opens_sentence(mark) if is_ordinal else True
        if kind is Abbreviation.NUMBERING:
            return (following.isalpha() and not _LABEL.fullmatch(following)) or self._opens_sentence(mark)
        if closers.strip(")]"):  # a quotation ends here
            return not following.islower()
        return kind is Abbreviation.TRAILING and self._opens_sentence(mark)

    def _opens_sentence(self, mark: re.Match[str]) -> bool:
        """Whether the word after `mark` shows by itself that it is the first of a sentence."""
        following = mark["next"]
        is_initial = len(following) == 1 and mark.string.startswith(".", mark.end("next"))
        return following.istitle() and following.lower() in self.openers and not is_initial

    def _ends_without_gap(self, text: str, start: int, token: str, mark: re.Match[str]) -> bool:
        """Tell "It fell.Roads shut" from decimals, initials, addresses, file names and code."""
        following = mark["next"]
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
            return is_opener and len(word) > 2 and word == token and _starts_small(text, start)
        if text[mark.start()] != ".":
            return following.istitle() or not following.isascii()
        kind = abbreviation_kind(self.code, word)
        if kind or len(following) == 1 or not (word[-1:].islower() or len(word) > 2):
            is_label = start + len(word) == mark.start() and _LABEL.fullmatch(word)
            return kind is not Abbreviation.LEADING and not is_label and self._opens_sentence(mark)
        in_dotted_name = word != token.lstrip(_OPENERS) and token.islower()  # java.util.List
        return self._opens_sentence(mark) or not (in_dotted_name or following.isupper())


@lru_cache(maxsize=1 << 14)
def _is_plain_word(code: str, word: str) -> bool:
    """Whether `word` is surely no abbreviation, initial or numeral."""
    is_long_enough = len(word) > 5 or (code == "en" and not _LABEL.fullmatch(word))
    return is_long_enough and word.isalpha() and not abbreviation_kind(code, word)


def _starts_small(text: str, start: int) -> bool:
    """Whether the sentence at `start` opens as if its writer used no capitals."""
    return text[start : start + 20].islower()


def _is_in_brackets(before: str, mark: re.Match[str]) -> bool:
    is_open = before.rfind("(") > before.rfind(")") or before.rfind("[") > before.rfind("]")
    return is_open and bool(_CLOSES_BRACKET.match(mark.string, mark.end()))
