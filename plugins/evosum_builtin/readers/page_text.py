"""The lines of a PDF's page, with their places and type, from PDFium."""

import ctypes
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from evosum_builtin.readers.page_layout import Line
from evosum_builtin.readers.parts import raised

LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium turns a hyphen that ends a line into a mark
ATTACHED_DIGIT = re.compile(r"(?<=\S)[0-9]")
BOLD = re.compile(rb"bold|black|demi|-medi|cmbx|sfbx|\.B$", re.IGNORECASE)
MONOSPACED = re.compile(rb"courier|consolas|menlo|mono(?!type)|nimbusmon|cmtt|sftt", re.IGNORECASE)
CHARACTERS = {
    **dict.fromkeys(range(32), " "),
    **dict.fromkeys(map(ord, "\x02\ufffe"), "-"),
    **dict.fromkeys(map(ord, "\uf0b7\uf0a7"), "•"),  # Word's bullets, from the Symbol and Wingdings fonts
    **dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00)),
}


class PageText:
    """Asks PDFium about a few characters of each line only, since each call is slow."""

    def __init__(self, page: Any, number: int, raw: Any) -> None:
        self.number, self.raw = number, raw
        _, self.bottom, _, self.top = page.get_bbox()
        self.characters = page.get_textpage()
        self.handle = self.characters.raw
        self.text = self.characters.get_text_range(errors="replace")
        self.is_wide = max(self.text, default="") > "\uffff"

    def lines(self) -> Iterator[Line]:
        lines = [self._line(match.start(), match[0].rstrip()) for match in LINE.finditer(self.text)]
        upright = [line for line, is_upright in lines if is_upright]
        # Stamps in the margin and watermarks are turned; if most lines are, the page itself is.
        yield from (line for line in (upright if 2 * len(upright) > len(lines) else dict(lines)) if line.text)

    def _line(self, start: int, text: str) -> tuple[Line, bool]:
        words = [word.span() for word in re.finditer(r"\S+", text)]
        probes = [self._index(start + at) for at in (0, words[len(words) // 2][0], max(words[-1][0], len(text) - 3))]
        # The middle size, since a drop capital may open a line and a footnote's mark may end it.
        size, is_upright, typical = sorted((*self._size(index), index) for index in probes)[1]
        fonts = [self._font(index) for index in probes]
        x, y = ctypes.c_double(), ctypes.c_double()
        self.raw.FPDFText_GetCharOrigin(self.handle, typical, x, y)
        ends = self._span(start), self._span(start + len(text) - 1)
        left, right = min(ends)[0], max(ends)[1]
        is_sparse = right - left > 0.5 * size * len(text)
        shown = self._with_superscripts(start, text, size, y.value) if is_upright else text
        line = Line(
            text=shown.translate(CHARACTERS).strip(),
            page=self.number,
            left=left,
            right=right,
            y=self.top - y.value,
            depth=(self.top - y.value) / (self.top - self.bottom or 1),
            size=size,
            is_bold=all(BOLD.search(font) for font in fonts),
            is_code=all(MONOSPACED.search(font) for font in fonts),
            is_row=is_sparse and self._has_columns(start, words, size),
        )
        return line, is_upright

    def _with_superscripts(self, start: int, text: str, size: float, baseline: float) -> str:
        """Exponents and footnote marks, which would otherwise change a number or hide a sentence's end."""
        x, y = ctypes.c_double(), ctypes.c_double()

        def digit(match: re.Match[str]) -> str:
            self.raw.FPDFText_GetCharOrigin(self.handle, self._index(start + match.start()), x, y)
            return raised(match[0]) if 0.2 * size < y.value - baseline < 0.7 * size else match[0]

        return ATTACHED_DIGIT.sub(digit, text)

    def _has_columns(self, start: int, words: list[tuple[int, int]], size: float) -> bool:
        """Whether wide gaps part the line into cells. Justified prose has wide gaps too, but equal ones."""
        if words[0][1] <= 5 and len(words) > 2 and not self.text[start : start + 2].isalpha():
            words = words[1:]  # a tab follows a bullet or a number
        gaps = [
            self._span(start + after)[0] - self._span(start + end - 1)[1] for (_, end), (after, _) in pairwise(words)
        ]
        if not gaps or max(gaps) < 1.2 * size:
            return False
        # TeX stretches the space after a full stop more than the others.
        return len(gaps) == 1 or max(gaps) > (1.1 if len(gaps) < 4 else 2.2) * min(gaps)

    def _index(self, offset: int) -> int:
        """PDFium's number for the character at `offset`. It counts text in UTF-16 units."""
        if self.is_wide:
            offset = len(self.text[:offset].encode("utf-16-le")) // 2
        return max(self.raw.FPDFText_GetCharIndexFromTextIndex(self.handle, offset), 0)

    def _span(self, offset: int) -> tuple[float, float]:
        box = self.raw.FS_RECTF()
        self.raw.FPDFText_GetLooseCharBox(self.handle, self._index(offset), box)
        return box.left, box.right

    def _size(self, index: int) -> tuple[float, bool]:
        matrix = self.raw.FS_MATRIX()
        self.raw.FPDFText_GetMatrix(self.handle, index, matrix)
        size = abs(self.raw.FPDFText_GetFontSize(self.handle, index) * (matrix.d or matrix.c))
        return round(size, 1) or 1.0, abs(matrix.b) <= 0.2 * abs(matrix.a)

    def _font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        self.raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
        return name.value
