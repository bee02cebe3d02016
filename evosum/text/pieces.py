"""Cutting unpunctuated text and overlong sentences into pieces that fit the usual budgets."""

import re

from evosum.text.sentences import CLOSERS, TERMINALS, Span
from evosum.text.words import HAN_AND_KANA, SOUTHEAST_ASIAN

ALWAYS_WHOLE = 160  # characters: nothing this short is cut

# In words: the longest run that stays whole, and the longest piece of one that does not.
_SENTENCE_LIMITS = 80, 40
_UNPUNCTUATED_LIMITS = 40, 25

# About a word, in any script, with the punctuation that follows it.
_UNSPACED = HAN_AND_KANA + SOUTHEAST_ASIAN
_WORD = re.compile(
    rf"[{HAN_AND_KANA}]{{1,2}}[^\w\s]{{0,9}}"
    rf"|[{SOUTHEAST_ASIAN}]{{1,4}}(?:[^\w\s]|[ะาำๆ]|(?<=[เ-ไ])\w){{0,9}}"
    rf"|[^\s{_UNSPACED}]{{1,200}}"
)
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]").search
_CLAUSE_OPENERS = frozenset("and but because which while when then although however or if".split())
_SPOKEN_OPENERS = frozenset("okay ok so well now anyway alright".split())


def cut_into_pieces(sentence: str) -> list[Span] | None:
    """The spans of the pieces, or None if `sentence` may stay whole."""
    is_closed = sentence.rstrip(CLOSERS)[-1:] in TERMINALS
    has_clauses = "," in sentence or ";" in sentence or "，" in sentence or "、" in sentence
    longest_whole = (_SENTENCE_LIMITS if is_closed or has_clauses else _UNPUNCTUATED_LIMITS)[0]
    longest_piece = (_SENTENCE_LIMITS if has_clauses else _UNPUNCTUATED_LIMITS)[1]
    if len(sentence) <= 2 * longest_whole:
        return None
    spaces = sentence.count(" ")
    if len(sentence) // 12 < spaces < longest_whole and sentence.isprintable():
        return None  # the common case, settled without finding the words

    pieces: list[Span] = []
    words: list[re.Match[str]] = []  # those not yet in a piece
    shortest = longest_piece // 3
    for word in _WORD.finditer(sentence):
        words.append(word)
        if len(words) > (longest_piece + shortest if pieces else longest_whole):
            while len(words) > longest_piece + shortest:
                _take_piece(words, pieces, shortest, longest_piece)
    if not pieces:
        return None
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
    if before[-1] in ";:；：.!?":
        return 6
    if before[-1] in ",，、،—" or before.endswith("--"):
        return 5 if after in _CLAUSE_OPENERS else 4
    if before in _CLAUSE_OPENERS or before in _SPOKEN_OPENERS:
        return 0
    if after in _SPOKEN_OPENERS:
        return 3
    # Thai marks the ends of clauses with a space.
    return 2 if after in _CLAUSE_OPENERS or (left.end() < right.start() and _HAS_UNSPACED(before)) else 1
