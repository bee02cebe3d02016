"""PDF: the lines of each page, with their places and type, from PDFium."""

import ctypes
import re
import threading
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from evosum import InputError, import_extra
from evosum.datasets import Columns
from evosum.text import Record, read_bytes
from evosum_builtin.readers.page_layout import Line, parts_from_lines
from evosum_builtin.readers.parts import build_record, credible_title

PDFIUM = threading.Lock()  # the library may not be entered by two threads at once
LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium turns a hyphen that ends a line into a mark
BOLD = re.compile(rb"bold|black|demi|-medi|cmbx|sfbx|\.B$", re.IGNORECASE)
MONOSPACED = re.compile(rb"courier|consolas|menlo|mono(?!type)|nimbusmon|cmtt|sftt", re.IGNORECASE)
CHARACTERS = {
    **dict.fromkeys(range(32), " "),
    **dict.fromkeys(map(ord, "\x02\ufffe"), "-"),
    **dict.fromkeys(map(ord, "\uf0b7\uf0a7"), "•"),  # Word's bullets, from the Symbol and Wingdings fonts
    **dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00)),
}
SCAN = "no text in it, or next to none: it may be a scan; run OCR on it first, for example with ocrmypdf"


def read_pdf(path: Path, columns: Columns) -> Iterator[Record]:
    """The text of a PDF, in paragraphs, without running headers, page numbers and split words."""
    pdfium = import_extra("pypdfium2", "pdf", "reading PDF")
    data = read_bytes(path)
    lines: list[Line] = []
    pictures = 0  # pages that hold an image, and at most a stamp or a page number
    with PDFIUM:
        try:
            with pdfium.PdfDocument(data) as document:
                stated, pages = document.get_metadata_value("Title"), len(document)
                for number, page in enumerate(document):
                    found = list(PageText(page, number, pdfium.raw).lines())
                    if sum(len(line.text) for line in found) < 60:
                        pictures += any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                    lines += found
                    page.close()
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise InputError("encrypted; save a copy without the password") from None
            raise InputError("corrupt, or not a PDF") from None
    if not lines or pictures > 0.8 * pages:
        raise InputError(SCAN)
    parts = parts_from_lines(lines)
    yield build_record(path, parts, credible_title(stated, parts))


class PageText:
    """Asks PDFium about a few characters of each line, since a call for every one would take most of the time."""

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
        probes = [
            self._index(start + at) for at in (0, words[len(words) // 2][0], max(words[-1][0], len(text) - 3))
        ]
        # The middle size, since a drop capital may open a line and a footnote's mark may end it.
        size, is_upright, typical = sorted((*self._size(index), index) for index in probes)[1]
        fonts = [self._font(index) for index in probes]
        x, y = ctypes.c_double(), ctypes.c_double()
        self.raw.FPDFText_GetCharOrigin(self.handle, typical, x, y)
        ends = self._span(start), self._span(start + len(text) - 1)
        left, right = min(ends)[0], max(ends)[1]
        is_sparse = right - left > 0.5 * size * len(text)
        line = Line(
            text=text.translate(CHARACTERS).strip(),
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

    def _has_columns(self, start: int, words: list[tuple[int, int]], size: float) -> bool:
        """Whether wide gaps part the line into cells. Justified prose has wide gaps too, but equal ones."""
        if words[0][1] <= 5 and len(words) > 2:
            words = words[1:]  # a tab follows a bullet or a number
        gaps = [
            self._span(start + after)[0] - self._span(start + end - 1)[1]
            for (_, end), (after, _) in pairwise(words)
        ]
        return bool(gaps) and max(gaps) > 1.2 * size and (len(gaps) < 3 or max(gaps) > 2.2 * min(gaps))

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
