"""Splitting paragraphs into sentences at their punctuation."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from evosum.text.abbreviations import ORDINALS_TAKE_A_STOP, Abbreviation, abbreviation_kind

Span = tuple[int, int]
Splitter = Callable[[str, list[Span]], list[Span]]
"""From a text and its paragraphs, which may hold line breaks, to their sentences without the whitespace around."""

# Marks that mean nothing but the end of a sentence, in scripts without capitals.
FULL_STOPS = "。！？｡।॥؟۔։።፧။។"
TERMINALS = ".!?…．" + FULL_STOPS
CLOSERS = "\"'”’“‘»«›)]}」』）】》*_"
has_word = re.compile(r"[^\W_]").search

_LONGEST_WORD = 60  # how far the rules look to either side of a mark, which keeps them linear
_OPENERS = "\"'`“‘„‚«»‹([{¿¡*_—–-"
# Every terminal is first turned into a full stop, since a pattern that starts with one character is far faster.
_MARK = re.compile(
    r"\.(?!\Z)(?:\.|\s\.(?!\w))*+"  # an ellipsis may be spaced
    r"(?P<closers>(?:[\"'”’»›)\]}」』）】》]|[“‘«*_]++(?!\w)|\s(?:[»”]|'')(?!\w)|\[\d[\d,–-]{0,12}\]|[²³¹⁰⁴-⁹])*+)"
    rf"(?P<gap>\s*+)(?=(?:[{re.escape(_OPENERS)}]{{1,4}}\s*+)?(?P<next>\w{{0,{_LONGEST_WORD}}}))"
)
_CLOSES_BRACKET = re.compile(rf"[^()\[\]]{{1,{_LONGEST_WORD}}}[)\]]")
_SPACED_ABBREVIATION = re.compile(r"(?<!\w)(\w)\.\s+\w$")  # "z. B"
_LABEL = re.compile(r"\W{0,3}(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z])")
_ORDINAL = re.compile(r"(?:^|[-–/])(?:\d{1,3}|[IVX]{1,5}|\d\d?\.\d\d?)$")
_ATTRIBUTION = re.compile(r"(?:\w+\s+){1,3}(?:said|asked|says|asks|cried|shouted|replied|wrote)\s*[.,]")
_CODE_CHARACTER = re.compile(r"[/\\@_=`<>#]|www\.|[a-z][A-Z]|\w\(")
_SUFFIXES = frozenset("com org net edu gov pdf txt doc docx html xml csv jpg png zip exe js py".split())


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
            at = stops.find(".", start, end - 1)
            for mark in _MARK.finditer(stops, at, end) if at >= 0 else ():
                at = mark.start()
                gap_start, resume = mark.span("gap")
                if resume == end:
                    break
                # Most marks stand between a plain word and a capital.
                word = text[max(start, at - _LONGEST_WORD) : at].rpartition(" ")[2]
                is_plain = gap_start < resume and text[at] == "." and len(word) > 3 and word.isalpha()
                if (is_plain and mark["next"].istitle() and not abbreviation_kind(code, word)) or (
                    self._ends_sentence(text, start, mark)
                ):
                    spans.append((start, gap_start))
                    start = resume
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
            plain_stop = terminal == "." and mark.start("gap") == at + 1 and text[mark.end()].isalpha()
            return plain_stop and len(word) > 5 and word.isalpha() and not abbreviation_kind(self.code, word)
        if terminal != "." or mark.start("closers") > at + 1:
            if following.islower() or following in ("I", ""):
                return terminal not in ".…" and not (closers and following.islower())
            return not (closers and _ATTRIBUTION.match(text, mark.end()))

        if token == before and _LABEL.fullmatch(token):  # "1. Preheat the oven."
            return False
        if len(word) < 7 and not closers and _is_in_brackets(text, before, mark.end()):  # "(Equ. 20)"
            return self._opens_sentence(mark)
        kind = abbreviation_kind(self.code, word.rpartition("-")[2])
        if kind is None:
            is_ordinal = self.code in ORDINALS_TAKE_A_STOP and not closers and _ORDINAL.search(word)
            return self._opens_sentence(mark) if is_ordinal else True
        if len(word) == 1:
            if (pair := _SPACED_ABBREVIATION.search(before)) and pair[1].islower():
                kind = abbreviation_kind(self.code, f"{pair[1]}.{word}")
            elif self.code == "en" and word.islower() and kind is Abbreviation.TRAILING:
                return following.istitle()  # a unit or a variable, not an initial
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


def _starts_small(text: str, start: int) -> bool:
    """Whether the sentence at `start` opens as if its writer used no capitals."""
    return text[start : start + 20].islower()


def _is_in_brackets(text: str, before: str, at: int) -> bool:
    is_open = before.rfind("(") > before.rfind(")") or before.rfind("[") > before.rfind("]")
    return is_open and bool(_CLOSES_BRACKET.match(text, at))
