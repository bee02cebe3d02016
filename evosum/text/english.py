"""English stems as ROUGE-1.5.5 makes them: WordNet's irregular forms, then a variant of Porter's algorithm.

It differs from every library's Porter, mainly by removing up to three endings in a row ("agreement" becomes
"agreem"), so no library can stand in for it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from evosum.jit import kernel
from evosum.text.tokens import code_points, from_code_points


def stem_words(words: list[str]) -> list[str]:
    """The stems of lower-case tokens. Those of up to three characters stay as they are."""
    if not words:
        return []
    letters = code_points("\n".join(words) + "\n")
    stems = np.empty_like(letters)
    size = _porter(letters, _RULES, _JUMPS, stems)
    return list(map(_irregular_forms().get, words, from_code_points(stems[: size - 1]).split("\n")))


@cache
def _irregular_forms() -> dict[str, str]:
    _notice, table = Path(__file__).with_name("english_irregular.txt").read_text("ascii").rsplit("#\n", 1)
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# What a rule asks of the letters before its ending, whose "measure" counts the vowel-consonant pairs.
_ALWAYS, _MEASURE_1, _MEASURE_2, _VOWEL, _VERB, _FINAL_E, _MEASURE_2_WITH_LETTER = range(7)
# In each step only the longest ending that matches is tried.
_STEPS = (
    {_ALWAYS: "sses>ss ies>i ss>ss s>"},
    {_MEASURE_1: "eed>ee", _VERB: "ed> ing>"},
    {_VOWEL: "y>i"},
    {
        _MEASURE_1: "ational>ate ation>ate ator>ate tional>tion enci>ence anci>ance izer>ize ization>ize "
        "bli>ble biliti>ble alli>al alism>al aliti>al entli>ent eli>e ousli>ous ousness>ous iveness>ive "
        "iviti>ive fulness>ful logi>log"
    },
    {_MEASURE_1: "icate>ic iciti>ic ical>ic alize>al ative> ful> ness>"},
    {_MEASURE_2: "able> al> ance> ant> ate> ement> ence> er> ible> ic> ism> iti> ive> ize> ou> ous>"},
    {_MEASURE_2: "ment>"},
    {_MEASURE_2: "ent>", _MEASURE_2_WITH_LETTER: "sion>s tion>t"},
    {_FINAL_E: "e>"},
    {_MEASURE_2_WITH_LETTER: "ll>l"},
)
_NEWLINE, _E, _Y = b"\ney"


def _packed(ending: str) -> int:
    """An ending as one number, a byte per letter, so that a comparison tests all of it."""
    return int.from_bytes(ending.encode(), "big")


def _letter_set(letters: str) -> int:
    return sum(1 << (ord(letter) - 96) for letter in letters)


def _rule_table() -> np.ndarray:
    """A row per rule: ending, its length, replacement, its length, condition, first row of the next step."""
    rows: list[tuple[int, ...]] = []
    for step in _STEPS:
        rules = [(rule.split(">"), condition) for condition, text in step.items() for rule in text.split()]
        following = len(rows) + len(rules)
        for (old, new), condition in sorted(rules, key=lambda rule: -len(rule[0][0])):
            rows.append((_packed(old), len(old), _packed(new), len(new), condition, following))
    return np.array(rows, np.int64)


def _jump_table(rules: np.ndarray) -> np.ndarray:
    """For a row and a word's last character, the first row from there on whose ending has that character."""
    jumps = np.full((len(rules) + 1, 256), len(rules), np.uint8)
    for row in reversed(range(len(rules))):
        jumps[: row + 1, rules[row, 0] & 255] = row
    return jumps


_RULES = _rule_table()
_JUMPS = _jump_table(_RULES)
_AT, _BL, _IZ = map(_packed, ("at", "bl", "iz"))
_VOWELS, _NEVER_SHORT, _STAYS_DOUBLE = map(_letter_set, ("aeiou", "wxy", "aeiouylsz"))


@kernel
def _porter(letters: np.ndarray, rules: np.ndarray, jumps: np.ndarray, stems: np.ndarray) -> int:
    """Write the stem of each line of `letters` as a line of `stems`, and return the length written."""
    start = end = 0
    for index in range(len(letters)):
        if letters[index] != _NEWLINE:
            stems[end] = letters[index]
            end += 1
            continue
        row = 0 if end - start > 3 else len(rules)
        tail = -1
        while row < len(rules):
            if tail < 0:  # pack the last seven letters as the endings are packed
                tail = 0
                for at in range(end - 7 if end - 7 > start else start, end):
                    tail = tail << 8 | (stems[at] if stems[at] < 128 else 255)
            row = jumps[row, tail & 255]
            if row == len(rules):
                break
            if tail & ((1 << 8 * rules[row, 1]) - 1) != rules[row, 0]:
                row += 1
                continue
            cut, replacement, added, condition = (
                end - rules[row, 1],
                rules[row, 2],
                rules[row, 3],
                rules[row, 4],
            )
            before = (tail >> 8 * rules[row, 1]) & 0xFFFF
            row = rules[row, 5]

            measure = vowels = last = 0
            last_vowel = start - 1
            for at in range(start, cut + 1 if condition == _MEASURE_2_WITH_LETTER else cut):
                last = 1 << (stems[at] - 96) if 96 < stems[at] < 123 else 0
                if last & _VOWELS or (stems[at] == _Y and last_vowel != at - 1):
                    vowels += 1
                    last_vowel = at
                elif vowels and last_vowel == at - 1:
                    measure += 1
            # Consonants, one vowel and one consonant, as in "hop".
            short = vowels == 1 and start < last_vowel == cut - 2 and not last & _NEVER_SHORT

            if condition == _ALWAYS:
                applies = True
            elif condition == _MEASURE_1:
                applies = measure > 0
            elif condition == _VOWEL or condition == _VERB:  # noqa: SIM109 (slower to compile)
                applies = vowels > 0
            else:
                applies = measure > 1 or (condition == _FINAL_E and measure == 1 and not short)
            if not applies:
                continue
            if condition == _VERB:  # mend what "-ed" or "-ing" leaves: rat(e), hop(p), hop(e)
                if short or before == _AT or before == _BL or before == _IZ:  # noqa: SIM109
                    replacement, added = _E, 1
                elif cut - start > 1 and stems[cut - 1] == stems[cut - 2] and not last & _STAYS_DOUBLE:
                    cut -= 1
            end = cut + added
            for at in range(added):
                stems[end - 1 - at] = (replacement >> 8 * at) & 255
            tail = -1
        stems[end] = _NEWLINE
        start = end = end + 1
    return end
