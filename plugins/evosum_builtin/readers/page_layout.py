"""Recover paragraphs and headings from lines on pages, which is all that a PDF holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from evosum_builtin.readers.parts import TITLE, Part

SENTENCE_END = re.compile(r"[.!?:。！？؟।…][\"'”’»)\]」]*\d{0,2}$")
PAGE_NUMBER = re.compile(r"(?i)\W*(?:page |p\. ?|seite )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of|von) ?\d+)?\W*")
BULLET = re.compile(r"[•◦▪■●‣]")
NUMBERED = re.compile(r"(?:\[\d{1,3}\]|\d{1,2}[.)]|[-–*])\s")
CAPTION = re.compile(r"(?i:fig(?:ure|\.)|table) ?\d+(?:[.:]| [A-Z]|$)")
CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\w+$")
UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]")  # scripts without spaces between words
WORD = re.compile(r"[^\W\d_]+")


class Line(NamedTuple):
    """Lengths are in points."""

    text: str
    page: int
    left: float
    right: float
    y: float  # of the baseline, from the top
    depth: float  # the same, as a share of the page's height
    size: float
    is_bold: bool
    is_code: bool
    is_row: bool  # of a table


def parts_from_lines(lines: list[Line]) -> list[Part]:
    """The parts of a document, from its lines in reading order."""
    lines = list(_whole_lines(lines))
    lines = _without_running_text(lines, _body_type(lines)[0]) or lines
    size, is_bold, is_code = _body_type(lines)
    # A face that the body has throughout sets nothing apart.
    lines = [
        line._replace(is_bold=line.is_bold and not is_bold, is_code=line.is_code and not is_code) for line in lines
    ]
    blocks = _blocks(lines)
    body = _by_page([line for line in lines if line.size > 0.93 * size])
    joiner = Joiner(lines)
    parts = [_part(block, joiner.join([line.text for line in block]), size, body) for block in blocks]
    _extend_tables(parts, blocks)
    _mark_title(parts, blocks, size)
    return _rejoin(parts, blocks, joiner)


def _whole_lines(pieces: list[Line]) -> Iterator[Line]:
    """Join the pieces into which superscripts and changes of font cut a line."""
    line = pieces[0]
    for piece in pieces[1:]:
        size, gap = max(line.size, piece.size), piece.left - line.right
        if piece.page == line.page and abs(piece.y - line.y) < 0.6 * size and gap > -0.5 * size:
            line = max(line, piece, key=lambda each: len(each.text))._replace(
                text=line.text + " " * (gap > 0.15 * size) + piece.text,
                left=line.left,
                right=piece.right,
                is_row=line.is_row or piece.is_row or (gap > 1.5 * size and len(line.text) > 5),
            )
        else:
            yield line
            line = piece
    yield line


def _body_type(lines: list[Line]) -> tuple[float, bool, bool]:
    characters: Counter[tuple[float, bool, bool]] = Counter()
    for line in lines:
        characters[line.size, line.is_bold, line.is_code] += 1 if line.is_row else len(line.text)
    return characters.most_common(1)[0][0]


def _by_page(lines: list[Line]) -> dict[int, list[Line]]:
    return {page: list(group) for page, group in groupby(lines, key=lambda line: line.page)}


def _without_running_text(lines: list[Line], body_size: float) -> list[Line]:
    """Drop the lines at a page's edge that recur, are small, or are just a number."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", line.text), round(line.size)

    edges = [line for page in _by_page(lines).values() for line in _edge_lines(page, body_size)]
    recurring = Counter((pattern(line), round(line.y / 6)) for line in edges)
    running = {
        line
        for line in edges
        if PAGE_NUMBER.fullmatch(line.text)
        or (
            line.size < 1.35 * body_size
            and sum(recurring[pattern(line), round(line.y / 6) + n] for n in (-1, 0, 1)) > 1
        )
        or (line.size < 0.93 * body_size and not 0.07 < line.depth < 0.93)
    }
    # A header that changes with each section still stands where the others do.
    places = Counter((round(line.y), line.size) for line in running)
    running.update(line for line in edges if places[round(line.y), line.size] > max(2, lines[-1].page / 3))
    return [line for line in lines if line not in running]


def _edge_lines(page: list[Line], body_size: float) -> Iterator[Line]:
    """The few lines at the top and at the bottom that a gap or their type sets off from the rest."""
    ordered = sorted(page, key=lambda line: line.y)
    for inward in ordered, ordered[::-1]:
        count = 0
        for index, line in enumerate(inward[:4]):
            if 0.15 < line.depth < 0.8:
                break
            is_last = index + 1 == len(inward)
            is_apart = is_last or abs(inward[index + 1].y - line.y) > 1.7 * body_size
            if is_apart or line.size < 0.93 * body_size or PAGE_NUMBER.fullmatch(line.text):
                count = index + 1
            elif len(line.text) > 60 and not line.is_row:
                break
        yield from (line for line in inward[:count] if line.depth < 0.15 or inward is not ordered)


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Group lines into paragraphs, headings and the like. None crosses a column or a page."""
    steps: dict[float, Counter[int]] = defaultdict(Counter)
    for above, line in pairwise(lines):
        if _is_below(above, line) and above.size == line.size and not SENTENCE_END.search(above.text):
            steps[line.size][round(line.y - above.y)] += len(above.text) > 30
    blocks = [[lines[0]]]
    for index, (above, line) in enumerate(pairwise(lines)):
        usual = [step for step, count in steps[line.size].most_common(1) if count and step < 2.6 * line.size]
        near = [
            each
            for each in lines[max(index - 5, 0) : index + 7]
            if each.page == line.page and (each is line or _same_type(each, line))
        ]
        margin = max(each.right for each in near if each is line or abs(each.left - above.left) < 3 * line.size)
        if _continues(blocks[-1], line, usual[0] if usual else 1.3 * line.size, margin):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _is_below(above: Line, line: Line) -> bool:
    return line.page == above.page and line.y > above.y and line.left < above.right and above.left < line.right


def _same_type(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * one.size


def _continues(block: list[Line], line: Line, leading: float, margin: float) -> bool:
    above = block[-1]
    if not (_is_below(above, line) and _same_type(above, line)) or line.y - above.y > 1.2 * leading + 0.5:
        return False
    if BULLET.match(line.text) or CONTENTS_ENTRY.search(above.text):
        return False
    # The first word of this line would have fitted on the one above, so that was ended on purpose.
    word = 1 if UNSPACED.match(line.text) else len(line.text.split()[0])
    room = margin - above.right - (word + 2) * 1.2 * (line.right - line.left) / len(line.text)
    has_ended = SENTENCE_END.search(above.text)
    if (above.is_bold, above.is_code, above.is_row) != (line.is_bold, line.is_code, line.is_row):
        return room < 0 and not has_ended and not above.is_row
    if line.is_code or line.is_row:
        return True
    shift = line.left - above.left
    if has_ended:
        is_indented = shift > 0.7 * line.size or (len(block) > 1 and shift < -0.7 * line.size)
        return not (room > 0 or is_indented or NUMBERED.match(line.text))
    is_centred = abs(line.left + line.right - above.left - above.right) < line.size
    is_short = room > 0.25 * (margin - above.left) and not is_centred
    return not is_short or line.text[0].islower() or above.text.endswith((",", "-"))


def _part(block: list[Line], text: str, body_size: float, body: dict[int, list[Line]]) -> Part:
    first = block[0]
    if len(text) < 250 and len(block) <= 4 and WORD.search(text) and not CAPTION.match(text):
        is_large = first.size > 1.1 * body_size and not (text.endswith(".") and len(text) > 60)
        is_bold = all(line.is_bold for line in block) and not first.is_row and not text.endswith(".")
        if (is_large or is_bold) and not CONTENTS_ENTRY.search(text):
            return Part("heading", text, 2)
    if 2 * sum(line.is_code or line.is_row for line in block) > len(block):
        return Part("other", "\n".join(line.text for line in block))
    is_footnote = (
        first.size < 0.93 * body_size
        and first.depth > 0.65
        and first.page in body
        and not any(_is_below(first, line) for line in body[first.page])
    )
    is_label = first.size < 0.93 * body_size and len(text) < 80 and not SENTENCE_END.search(text)
    is_formula = "=" in text and sum(map(len, re.findall(r"[^\W\d_]{3,}", text))) < 0.35 * len(text)
    is_aside = is_footnote or is_label or is_formula or CAPTION.match(text) or CONTENTS_ENTRY.search(text)
    return Part("other" if is_aside else "paragraph", text)


def _extend_tables(parts: list[Part], blocks: list[list[Line]]) -> None:
    """A row whose cells touch looks like a short line of prose, but it lies against other rows."""
    forward = list(pairwise(range(len(blocks))))
    rows = {index for index, block in enumerate(blocks) if block[0].is_row and parts[index].kind == "other"}
    for known, index in (*forward, *(pair[::-1] for pair in reversed(forward))):
        above, below = blocks[min(known, index)][-1], blocks[max(known, index)][0]
        is_against = _is_below(above, below) and _same_type(above, below) and below.y - above.y < 2.5 * below.size
        if known in rows and is_against and len(blocks[index]) == 1 and not SENTENCE_END.search(parts[index].text):
            parts[index] = parts[index]._replace(kind="other")
            rows.add(index)


def _mark_title(parts: list[Part], blocks: list[list[Line]], body_size: float) -> None:
    """The title is the largest heading of the first page, if no later heading is as large."""
    sizes = {index: block[0].size for index, block in enumerate(blocks) if parts[index].kind == "heading"}
    first_page = [index for index in sizes if blocks[index][0].page == blocks[0][0].page]
    if first_page:
        largest = max(first_page, key=sizes.__getitem__)
        if sizes[largest] > 1.1 * body_size and sum(sizes[each] == sizes[largest] for each in first_page) == 1:
            parts[largest] = parts[largest]._replace(level=TITLE)


def _rejoin(parts: list[Part], blocks: list[list[Line]], joiner: "Joiner") -> list[Part]:
    """Mend the paragraphs that a new column or page, a figure or a footnote cut in two."""
    joined: list[Part] = []
    pieces: dict[int, list[str]] = {}  # of each paragraph, by its place in `joined`
    place, last = 0, None  # of the latest paragraph, and its last line
    for part, block in zip(parts, blocks, strict=True):
        first = block[0]
        if part.kind == "paragraph" and last and _same_type(last, first) and not BULLET.match(part.text):
            is_cut = not _is_below(last, first) and len(last.text) > 0.6 * len(first.text)
            if not SENTENCE_END.search(last.text) and (is_cut or part.text[0].islower()):
                pieces[place].append(part.text)
                last = block[-1]
                continue
        if part.kind == "paragraph":
            place, last = len(joined), block[-1]
            pieces[place] = [part.text]
        elif part.kind == "heading":
            last = None
        joined.append(part)
    return [part._replace(text=joiner.join(pieces[n])) if n in pieces else part for n, part in enumerate(joined)]


class Joiner:
    """Joins lines. The document's other words tell whether a last hyphen splits a word or belongs to it."""

    def __init__(self, lines: list[Line]) -> None:
        text = "\n".join(line.text for line in lines).lower()
        split = re.compile(r"\b([^\W\d_]+)[-‐\xad]\n([^\W\d_]+)")
        whole = split.sub(" ", text)
        self.words = set(WORD.findall(whole))
        self.compounds = set(re.findall(r"\b(\w+)[-‐](?=(\w+))", whole))
        self.splits_words = any(head + tail in self.words for head, tail in split.findall(text))

    def join(self, texts: list[str]) -> str:
        pieces = []
        for text, following in pairwise(texts):
            if text.endswith(("-", "‐", "\xad")) and text[-2:-1].strip():
                pieces.append(text[:-1] if self._is_split(text, following) else text)
            elif UNSPACED.match(text[-1]) or UNSPACED.match(following) or re.search(r"\S[–—]$", text[-2:]):
                pieces.append(text)
            else:
                pieces.append(text + " ")
        return "".join(pieces) + texts[-1]

    def _is_split(self, text: str, following: str) -> bool:
        before, after = re.search(r"(-?)([^\W\d_]+).$", text[-40:]), WORD.match(following)
        if not (before and after) or (after[0][0].isupper() and not before[2].isupper()):
            return False
        head, tail = before[2].lower(), after[0].lower()
        if (head, tail) in self.compounds:
            return False
        if head + tail in self.words or text[-1] != "-":  # a typesetter's own hyphen is often another character
            return True
        are_words = [len(half) > 2 and half in self.words for half in (head, tail)]
        return not (before[1] or (all(are_words) if self.splits_words else any(are_words)))
