"""Putting spaces between the words of scripts that write none, so that budgets and terms count words."""

import re
from collections.abc import Callable

from evosum.text.sentences import has_word

# Ranges for a character class.
_HAN = "々〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HIRAGANA = "ぁ-ゖゝゞ\u3099\u309a"
_KATAKANA = "ァ-ヺー-ヾｦ-ﾟ\u3099\u309a"
HAN_AND_KANA = _HAN + _HIRAGANA + _KATAKANA
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer

_CHINESE = f"[{_HAN}]+"
# Japanese changes script at most word boundaries, and builds its compounds from pairs of kanji.
_JAPANESE = f"[{_HAN}]{{1,2}}(?:[{_HAN}](?![{_HAN}]))?|[{_KATAKANA}]+|を|(?:(?!を)[{_HIRAGANA}]){{1,4}}"
# A written syllable: a leading vowel, a consonant or cluster, its signs, and a consonant that has none.
_THAI_SIGNS = "\u0e30-\u0e3a\u0e45-\u0e4e"
_THAI = (
    f"[เ-ไ]?(?:ห[งญนมยรลว]|[กขคตปพ][รลว]|[ก-ฮ])[{_THAI_SIGNS}]*"
    f"(?:[อยว](?![\u0e31-\u0e3a\u0e47-\u0e4e])[ะ]?)?(?:(?<![ะำ])[ก-ฮ](?![{_THAI_SIGNS}]))?(?:[ก-ฮ][ิุ]?์)?"
)
# A letter with its signs and the letters stacked under it, and a bare or silenced letter after it.
_CLUSTER = r"[ເ-ໄ]?(?=\w)[\u0e80-\u0eff\u1000-\u109f\u1780-\u17ff](?:[\u1039\u17d2]\w|[^\w\s!-~။។]|[ະາຳ])*"
_SYLLABLES = f"(?:{_CLUSTER}){{1,2}}"
_PATTERNS = {
    "zh": _CHINESE,
    "ja": _JAPANESE,
    "th": _THAI,
    "lo": _SYLLABLES,
    "km": _SYLLABLES,
    "my": _SYLLABLES,
}

UNSPACED_LANGUAGES = frozenset(_PATTERNS)


def space_words(code: str, lines: list[str]) -> list[str]:
    """The lines with whitespace between their words. Punctuation stays attached to a word."""
    if code not in UNSPACED_LANGUAGES:
        return lines
    pattern = re.compile(_PATTERNS[code])
    set_apart: Callable[[re.Match[str]], str] = _segment_chinese if code == "zh" else _pad
    return [_attach_punctuation(pattern.sub(set_apart, line).split()) for line in lines]


def _pad(word: re.Match[str]) -> str:
    return f" {word[0]} "


def _segment_chinese(run: re.Match[str]) -> str:
    import rjieba  # loads its dictionary

    return f" {' '.join(rjieba.cut(run[0]))} "


def _attach_punctuation(parts: list[str]) -> str:
    spaced, after_word = [], False
    for part in parts:
        if has_word(part):
            if after_word:
                spaced.append(" ")
            after_word = True
        spaced.append(part)
    return "".join(spaced)
