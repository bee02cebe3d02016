"""PDF files."""

import threading
import warnings
from collections.abc import Iterator
from pathlib import Path

from evosum import InputError, import_extra
from evosum.datasets import Columns
from evosum.text import Record, read_bytes
from evosum_builtin.readers.parts import build_record, credible_title

PDFIUM = threading.Lock()  # the library may not be entered by two threads at once
SCAN = "no text in it, or next to none: it may be a scan; run OCR on it first, for example with ocrmypdf"


def read_pdf(path: Path, columns: Columns) -> Iterator[Record]:
    """The text of a PDF, in paragraphs, without running headers, page numbers and split words."""
    from evosum_builtin.readers.page_layout import Line, parts_from_lines
    from evosum_builtin.readers.page_text import PageText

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
    if pictures > 0.2 * pages:
        warnings.warn(f"{path}: {pictures} of {pages} pages are pictures or scans, and not read", stacklevel=2)
    parts = parts_from_lines(lines)
    yield build_record(path, parts, credible_title(stated, parts))
