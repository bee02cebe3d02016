"""The one tokenizer, for the scorer and the summarizer.

A token is a run of letters, digits and combining marks; on ASCII text that is ROUGE-1.5.5's rule. One
compiled pass finds the tokens and looks each up in the lexicon's table, so only new forms reach Python.
"""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from evosum.jit import kernel

Stemmer = Callable[[list[str]], list[str]]

# The flags in `Tokens.shapes`: starts with a capital; has capitals and no small letter; has a digit.
CAPITALISED, UPPER, DIGIT = 1, 2, 4


class Tokens(NamedTuple):
    """Those of line `i` are at `bounds[i]:bounds[i + 1]` in the first six arrays."""

    terms: np.ndarray  # int64, not negative: a hash of the stem, the same in every process and lexicon
    stop: np.ndarray  # bool
    words: np.ndarray  # int32: which whitespace-separated word of its line holds the token
    starts: np.ndarray  # int32: character offsets within the line
    ends: np.ndarray
    shapes: np.ndarray  # uint8
    bounds: np.ndarray  # int64, one more than there are lines
    lengths: np.ndarray  # int64: the whitespace-separated words in each line


class Lexicon:
    """Turns forms into terms, and remembers the answers in bounded memory. Threads may share one.

    `stem` maps a list of folded tokens (see `fold`) to their stems. `stop_words` are matched before stemming.
    With `split_ideographs`, each character of a script written without spaces is a token.
    """

    def __init__(
        self, stem: Stemmer | None = None, stop_words: Iterable[str] = (), split_ideographs: bool = True
    ) -> None:
        self.stem = stem
        self.stop_words = frozenset(map(fold, stop_words))
        self.split_ideographs = split_ideographs
        self._lock = threading.Lock()
        self._forget(_FIRST_SLOTS)

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.stem, self.stop_words, self.split_ideographs)

    def _forget(self, slots: int) -> None:
        """Start an empty hash table. A slot holds a form's hash (0 if free), its term and its stop flag."""
        self._forms = np.zeros(slots, np.uint64)
        self._terms = np.empty(slots, np.int64)
        self._stop = np.zeros(slots, np.bool_)
        self._room = slots // 2

    def _learn(self, spellings: np.ndarray, slots: np.ndarray) -> None:
        forms = fold(from_code_points(spellings)).split()
        if self.stop_words:
            self._stop[slots] = np.frombuffer(bytes(map(self.stop_words.__contains__, forms)), np.bool_)
        stems = self.stem(forms) if self.stem else forms
        spelled = "\n".join(stems) + "\n"
        if spelled.count("\n") != len(slots):
            raise ValueError("a stemmer must return one stem, with no line break, for each word")
        _store_terms(code_points(spelled), slots, self._terms)
        self._room -= len(slots)


def tokenize(lines: Sequence[str], lexicon: Lexicon) -> Tokens:
    """Find the tokens of each line. A line break within a line is whitespace like any other."""
    sizes = list(map(len, lines))
    if sum(sizes) <= _PIECE_CHARACTERS:
        return _tokenize_piece(lines, np.array(sizes, np.int64), lexicon)
    size_array = np.array(sizes, np.int64)
    cuts = np.flatnonzero(np.diff(size_array.cumsum() // _PIECE_CHARACTERS)) + 1
    edges = pairwise([0, *cuts.tolist(), len(lines)])
    pieces = [_tokenize_piece(lines[start:end], size_array[start:end], lexicon) for start, end in edges]
    counts = np.concatenate([[0], *(np.diff(piece.bounds) for piece in pieces)])
    return Tokens(*map(np.concatenate, zip(*pieces, strict=True)))._replace(bounds=counts.cumsum())


def _tokenize_piece(lines: Sequence[str], sizes: np.ndarray, lexicon: Lexicon) -> Tokens:
    codes = code_points("\n".join(lines) + "\n")
    bounds, lengths = np.zeros(len(lines) + 1, np.int64), np.empty(len(lines), np.int64)
    # Room for the worst case, a token per character: the pages that are never written cost nothing.
    found = np.empty((6, len(codes)), np.int32)
    spellings = np.empty(2 * len(codes), np.uint32)
    joining = _LETTER | _MARK if lexicon.split_ideographs else _LETTER | _MARK | _IDEOGRAPH

    with lexicon._lock:
        try:
            while True:
                forms, room = lexicon._forms, lexicon._room
                new, spelled = _scan(codes, sizes, _classes, joining, forms, room, found, spellings, bounds, lengths)
                if new == _TABLE_FULL:
                    too_small = len(forms) < _MOST_SLOTS or room == len(forms) // 2
                    lexicon._forget(4 * len(forms) if too_small else len(forms))
                elif new == _UNCLASSIFIED:
                    _classify(codes)
                else:
                    break
            if new:
                lexicon._learn(spellings[:spelled], found[_NEW_SLOT, :new])
        except BaseException:  # Ctrl-C too: the table would hold forms that have no term
            lexicon._forget(_FIRST_SLOTS)
            raise
        count = bounds[-1]
        slots = found[_SLOT, :count].astype(np.intp)
        terms, stop = lexicon._terms.take(slots), lexicon._stop.take(slots)
        if len(lexicon._forms) > _MOST_SLOTS:
            lexicon._forget(_MOST_SLOTS)

    places = found[:_SHAPE, :count].copy()
    shapes = found[_SHAPE, :count].astype(np.uint8)
    return Tokens(terms, stop, places[_WORD], places[_START], places[_END], shapes, bounds, lengths)


def fold(text: str) -> str:
    """The spelling by which tokens are compared: case-folded, composed, and without invisible characters."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFD", _INVISIBLE.sub("", text)).casefold()
    return unicodedata.normalize("NFC", text.replace("i\u0307", "i"))  # Turkish İ folds to a twice-dotted i


def code_points(text: str) -> np.ndarray:
    """A read-only uint32 array, which is how kernels take text."""
    return np.frombuffer(text.encode("utf-32", "surrogatepass"), np.uint32, -1, 4)


def from_code_points(codes: np.ndarray) -> str:
    return str(codes.data, "utf-32", "surrogatepass")


# A lexicon's table starts at 1 MB and stops growing at 18 MB, when it holds half a million forms.
_FIRST_SLOTS, _MOST_SLOTS = 1 << 16, 1 << 20
_PIECE_CHARACTERS = 1 << 20  # a longer text is taken in pieces, to keep the working arrays small
_WORD, _START, _END, _SHAPE, _SLOT, _NEW_SLOT = range(6)  # the rows that `_scan` fills
_TABLE_FULL, _UNCLASSIFIED = -1, -2
_NEWLINE = 10
_SEED, _MULTIPLIER = np.uint64(0xCBF29CE484222325), np.uint64(0x9E3779B97F4A7C15)

_SPACE, _SYMBOL, _LETTER, _MARK, _IDEOGRAPH, _CAPITAL, _SMALL, _NUMERAL = (1 << bit for bit in range(8))
# Soft hyphens, joiners and variation selectors stand inside words and change only their look.
_INVISIBLE = re.compile("[\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_UNSPACED_SCRIPTS = (
    *("CJK ", "IDEOGRAPHIC ", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA"),
    *("THAI ", "LAO ", "KHMER ", "MYANMAR "),
)
# Filled as characters are met, since classifying all of Unicode takes a second.
_classes = np.zeros(0x110000, np.uint8)


def _classify(codes: np.ndarray) -> None:
    for code in set(codes[_classes[codes] == 0].tolist()):
        _classes[code] = _class_of(chr(code))


def _class_of(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] == "M" or _INVISIBLE.match(character):
        return _MARK
    if category[0] not in "LN":
        return _SPACE if character.isspace() else _SYMBOL
    if category != "Nd" and unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
        return _IDEOGRAPH
    if category[0] == "N":
        return _LETTER | _NUMERAL
    return _LETTER | {"Lu": _CAPITAL, "Lt": _CAPITAL, "Ll": _SMALL}.get(category, 0)


_classify(np.arange(256))


@kernel
def _scan(
    codes: np.ndarray,
    sizes: np.ndarray,
    classes: np.ndarray,
    joining: int,
    forms: np.ndarray,
    room: int,
    found: np.ndarray,
    spellings: np.ndarray,
    bounds: np.ndarray,
    lengths: np.ndarray,
) -> tuple[int, int]:
    """Fill `found`, `bounds` and `lengths`; enter new forms in `forms` and spell them out in `spellings`.

    In `codes` a newline follows each line. Returns the numbers of new forms and of characters spelled, or
    the reason why the caller must try again.
    """
    mask = len(forms) - 1
    count = new = spelled = at = 0
    for line in range(len(sizes)):
        origin = at
        end = at + sizes[line]
        words = 0
        after_space = 1
        while at < end:
            kind = classes[codes[np.uint64(at)]]  # an unsigned index spares the test for a negative one
            if kind == _SPACE:
                after_space = 1
                at += 1
                continue
            words += after_space
            after_space = 0
            if not kind & (_LETTER | _IDEOGRAPH):
                if kind == 0:
                    for index in range(new):
                        forms[found[_NEW_SLOT, index]] = 0
                    return _UNCLASSIFIED, 0
                at += 1
                continue

            start = at
            shape = CAPITALISED if kind & _CAPITAL else 0
            follows = joining if kind & joining else _MARK
            kinds = 0
            form = _SEED
            while True:
                code = codes[np.uint64(at)]
                form = (form ^ np.uint64(code + 32 if 65 <= code <= 90 else code + 0)) * _MULTIPLIER
                kinds |= kind
                at += 1
                kind = classes[codes[np.uint64(at)]]
                if not kind & follows:
                    break
            shape |= UPPER if kinds & (_CAPITAL | _SMALL) == _CAPITAL else 0
            shape |= DIGIT if kinds & _NUMERAL else 0

            slot = np.int64(form >> np.uint64(32)) & mask
            while forms[slot] != form and forms[slot] != 0:
                slot = (slot + 1) & mask
            if forms[slot] == 0:
                if new == room:
                    return _TABLE_FULL, 0
                forms[slot] = form
                found[_NEW_SLOT, new] = slot
                new += 1
                for index in range(start, at):
                    spellings[spelled] = codes[index]
                    spelled += 1
                spellings[spelled] = _NEWLINE
                spelled += 1

            token = np.uint64(count)
            found[_WORD, token] = words - 1
            found[_START, token] = start - origin
            found[_END, token] = at - origin
            found[_SHAPE, token] = shape
            found[_SLOT, token] = slot
            count += 1
        at += 1
        bounds[line + 1] = count
        lengths[line] = words
    return new, spelled


@kernel
def _store_terms(stems: np.ndarray, slots: np.ndarray, terms: np.ndarray) -> None:
    """Hash each line of `stems` into its slot, so well mixed that any bits of a term can index a table."""
    done = 0
    term = _SEED
    for index in range(len(stems)):
        term = (term ^ np.uint64(stems[index])) * _MULTIPLIER
        term ^= term >> np.uint64(32)
        if stems[index] == _NEWLINE:
            terms[slots[done]] = term >> np.uint64(1)
            done += 1
            term = _SEED
