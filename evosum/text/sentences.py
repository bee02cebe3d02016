"""Where sentences end."""

from collections.abc import Callable
from itertools import accumulate

import sentencex

Splitter = Callable[[str], list[int]]
"""From text to the rising offsets at which its sentences end."""


def find_sentence_ends(code: str, text: str) -> list[int]:
    masked = text.encode(errors="replace").decode().replace("\n", " ").replace("\r", " ")
    return list(accumulate(map(len, sentencex.segment(code, masked))))
