"""Cutting unpunctuated text and overlong sentences into pieces that fit the usual budgets."""

import re

from evosum.text.abbreviations import word_set
from evosum.text.sentences import CLOSERS, TERMINALS, Span
from evosum.text.words import HAN_AND_KANA, SOUTHEAST_ASIAN

# In words: the most that stays whole, and the longest piece of what does not, with commas and without.
_LONGEST_SENTENCE, _LONGEST_UNPUNCTUATED = 80, 40
_LONGEST_CLAUSES, _LONGEST_RUN = 40, 25

# About a word, in any script, with the punctuation that follows it. It is compiled only when needed.
_UNSPACED = HAN_AND_KANA + SOUTHEAST_ASIAN
_WORD = (
    rf"[{HAN_AND_KANA}]{{1,2}}[^\w\s]{{0,9}}"
    rf"|[{SOUTHEAST_ASIAN}]{{1,4}}(?:[^\w\s]|[ะาำๆ]|(?<=[เ-ไ])\w){{0,9}}"
    rf"|[^\s{_UNSPACED}]{{1,200}}"
)
_CLAUSE_OPENERS = word_set("and but because which while when then although however or if")
_SPOKEN_OPENERS = word_set("okay ok so well now anyway alright")


def may_be_overlong(sentences: list[str]) -> list[int]:
    """The indices of the few sentences, each on one line, whose words are worth counting properly."""
    return [
        index
        for index, each in enumerate(sentences)
        if len(each) > 160 and not len(each) // 12 < each.count(" ") < _limits(each)[0]
    ]


def _limits(sentence: str) -> tuple[int, int]:
    if "," in sentence or ";" in sentence or "，" in sentence or "、" in sentence:
        return _LONGEST_SENTENCE, _LONGEST_CLAUSES
    is_closed = sentence.rstrip(CLOSERS)[-1:] in TERMINALS
    return _LONGEST_SENTENCE if is_closed else _LONGEST_UNPUNCTUATED, _LONGEST_RUN


def cut_into_pieces(sentence: str) -> list[Span]:
    """The spans of the pieces, or only that of `sentence` if it may stay whole."""
    longest_whole, longest_piece = _limits(sentence)
    pieces: list[Span] = []
    words: list[re.Match[str]] = []  # those not yet in a piece
    shortest = longest_piece // 3
    for word in re.finditer(_WORD, sentence):
        words.append(word)
        if len(words) > (longest_piece + shortest if pieces else longest_whole):
            while len(words) > longest_piece + shortest:
                _take_piece(words, pieces, shortest, longest_piece)
    if not pieces:
        return [(0, len(sentence))]
    if len(words) > longest_piece:
        _take_piece(words, pieces, shortest, min(longest_piece, len(words) - shortest))
    pieces.append((words[0].start(), words[-1].end()))
    return pieces


def _take_piece(words: list[re.Match[str]], pieces: list[Span], shortest: int, longest: int) -> None:
    """Move the first of `words` into a new piece, up to the best and latest place for a cut."""
    count = max(range(longest, shortest - 1, -1), key=lambda at: _merit(words[at - 1], words[at]))
    pieces.append((words[0].start(), words[count - 1].end()))
    del words[:count]


def _merit(left: re.Match[str], right: re.Match[str]) -> int:
    """How natural a cut between two words is."""
    before, after = left[0], right[0]
    if before[-1] in ";:；：":
        return 6
    if before[-1] in ",，、،—" or before.endswith("--"):
        return 5 if after in _CLAUSE_OPENERS else 4
    if before in _CLAUSE_OPENERS or before in _SPOKEN_OPENERS or before[-1] == ".":  # an abbreviation
        return 0
    if after in _SPOKEN_OPENERS:
        return 3
    is_thai_gap = left.end() < right.start() and re.match(f"[{_UNSPACED}]", before)  # it ends a clause
    return 2 if after in _CLAUSE_OPENERS or is_thai_gap else 1
