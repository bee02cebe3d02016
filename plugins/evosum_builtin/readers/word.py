"""Word documents (DOCX)."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evosum import InputError, import_extra
from evosum.datasets import Columns
from evosum.text import BlockKind, Record, check_expansion, check_size, read_bytes
from evosum_builtin.readers.parts import TITLE, Part, build_record, credible_title, raised

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # the container of both encrypted and old binary documents
BODY_LEVEL = "9"  # the outline level of ordinary text

# Word stores the names of its own styles in English, whatever language it shows.
NOT_PROSE = re.compile(
    r"caption|bibliograph|^toc |^index |table of"
    r"|\bcode\b|preformatted|verbatim|macro text|^(subtitle|author|date)$"
)
MONOSPACED = re.compile("courier|consolas|menlo|mono\\b", re.IGNORECASE)
CONTENTS_ENTRY = re.compile(r"[^\n]{1,100}\t\d{1,3}")  # typed by hand: a heading, a tab and a page number
BOLD_LEVEL = 10  # of a heading that is only set in bold: below all that have a style
CHARACTERS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
UNSEEN = frozenset(f"{W}{tag}" for tag in ("del", "moveFrom", "txbxContent", "rt"))


def read_docx(path: Path, columns: Columns) -> Iterator[Record]:
    """The body of a Word document, with tracked changes accepted, and without headers, notes and comments."""
    document = _open(path)
    styles = {style.style_id: _role(style) for style in document.styles}
    parts = list(_parts(document.element.body, styles))
    if _size(parts, "paragraph") < _size(parts, "other") / 10:
        # Tables that lay out the page, or a typewriter face throughout: what looked like data is the text.
        parts = [part for each in document.element.body.iter(f"{W}p") for part in _paragraph(each, styles, False)]
    yield build_record(path, parts, credible_title(document.core_properties.title or "", parts))


def _open(path: Path) -> Any:
    import zipfile

    docx = import_extra("docx", "docx", "reading DOCX")
    data = read_bytes(path)
    if data.startswith(OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("encrypted; save a copy without the password")
        raise InputError("encrypted, or an old .doc file; save it as DOCX, without a password")
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_expansion(unpacked, len(data), path)
        check_size(unpacked, path)
        return docx.Document(io.BytesIO(data))
    except InputError:
        raise
    except Exception as error:  # from the zip, the XML or a missing part
        raise InputError("corrupt, or not a Word document") from error


def _role(style: Any) -> tuple[BlockKind, int]:
    """The kind and level that a style gives, by its own name or that of a style it is based on."""
    for _ in range(10):  # styles can be based on each other in a circle
        name = (style.name or "").lower()
        outline = _setting(style.element, "outlineLvl")
        if name == "title":
            return "heading", TITLE
        if NOT_PROSE.search(name):
            return "other", 1
        if heading := re.fullmatch(r"heading (\d)", name):
            return "heading", int(heading[1])
        if outline.isdigit():
            return ("paragraph", 1) if outline == BODY_LEVEL else ("heading", int(outline) + 1)
        if (style := getattr(style, "base_style", None)) is None:
            break
    return "paragraph", 1


def _setting(element: Any, name: str) -> str:
    setting = element.find(f"{W}pPr/{W}{name}")
    return "" if setting is None else setting.get(f"{W}val", "")


def _parts(container: Any, styles: dict[str, tuple[BlockKind, int]]) -> Iterator[Part]:
    for child in container:
        if child.tag == f"{W}p":
            yield from _paragraph(child, styles, find_code=True)
        elif child.tag == f"{W}tbl":
            rows = (
                " | ".join(" ".join(_text(cell).split()) for cell in row.findall(f"{W}tc"))
                for row in child.findall(f"{W}tr")
            )
            yield Part("other", "\n".join(rows))
        elif child.tag not in UNSEEN:  # content controls wrap paragraphs
            yield from _parts(child, styles)


def _paragraph(element: Any, styles: dict[str, tuple[BlockKind, int]], find_code: bool) -> list[Part]:
    kind, level = styles.get(_setting(element, "pStyle"), ("paragraph", 1))
    outline, text = _setting(element, "outlineLvl"), _text(element).strip()
    if kind == "paragraph" and outline.isdigit() and outline != BODY_LEVEL:
        kind, level = "heading", int(outline) + 1
    elif kind == "paragraph" and ((find_code and _is_monospaced(element)) or CONTENTS_ENTRY.fullmatch(text)):
        kind = "other"
    elif kind == "paragraph" and len(text) < 100 and not text.endswith((".", "!", "。")) and _is_bold(element):
        kind, level = "heading", BOLD_LEVEL
    return [Part(kind, each, level) for each in re.split(r"\n\s*\n", text)]  # two line breaks make a paragraph


def _is_bold(paragraph: Any) -> bool:
    return all(_is_on(run.find(f"{W}rPr/{W}b")) for run in paragraph.iter(f"{W}r") if _text(run).strip())


def _is_on(switch: Any) -> bool:
    return switch is not None and switch.get(f"{W}val") not in ("0", "false", "off")


def _is_monospaced(paragraph: Any) -> bool:
    fonts = (run.find(f"{W}rPr/{W}rFonts") for run in paragraph.iter(f"{W}r"))
    return all(font is not None and MONOSPACED.search(font.get(f"{W}ascii", "")) for font in fonts)


def _text(element: Any) -> str:
    """Unlike python-docx's own `text`, this takes in tracked insertions, fields and content controls."""
    pieces, is_raised = [], False
    for child in element:
        if child.tag == f"{W}t":
            pieces.append(child.text or "")
        elif child.tag in CHARACTERS:
            pieces.append(CHARACTERS[child.tag])
        elif child.tag == f"{W}rPr":
            if _is_on(child.find(f"{W}vanish")):
                return ""
            is_raised = child.find(f"{W}vertAlign[@{W}val='superscript']") is not None
        elif child.tag != f"{W}pPr" and child.tag not in UNSEEN:
            pieces.append(" " * (child.tag == f"{W}p" and any(pieces)) + _text(child))
    return raised("".join(pieces)) if is_raised else "".join(pieces)


def _size(parts: list[Part], kind: BlockKind) -> int:
    return sum(len(part.text) for part in parts if part.kind == kind)
