"""Web pages. Trafilatura tells which text is the article; its structure is read from the page itself.

Trafilatura's own output would not do: on a page with no <article> or the like, it loses headings and lists.
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evosum import InputError, import_extra
from evosum.datasets import Columns
from evosum.text import Record, read_text
from evosum_builtin.readers.parts import TITLE, Part, build_record, raised

# Never part of the article, however little else the page holds.
CLUTTER = (
    "//nav | //footer | //aside | //script | //style | //template | //noscript | //svg | //button | //select"
    " | //rt | //annotation | //*[@hidden or @role='navigation' or contains(@class, 'mw-editsection')"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
    " | //a[starts-with(@href, '#')][sup or normalize-space()='¶' or normalize-space()='#']"
    " | //sup[.//a[starts-with(@href, '#')]]"  # the marks of footnotes
)
HEADINGS = {f"h{level}": level for level in range(1, 7)}
NOT_PROSE = {"pre", "table", "figure", "figcaption", "address"}
NOT_PROSE_CLASS = re.compile(r"caption|footnotes?\b|\breferences\b|bibliograph|byline")
GROUPS = {"ul", "ol", "li", "dl", "dt", "dd", "blockquote"}
BLOCKS = {"p", "div", "section", "article", "main", "header", "form", "center", "details", "summary", "hr"}
BLOCKS |= {"tr", "td", "th", *HEADINGS, *NOT_PROSE, *GROUPS}
TITLE_SEPARATOR = re.compile(r"\s+[|–—·•»-]+\s+")


@dataclass
class Passage:
    """The text between two block tags."""

    element: Any
    is_prose: bool = True
    pieces: list[str] = field(default_factory=list)
    linked: int = 0  # characters inside links

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def read_html(path: Path, columns: Columns) -> Iterator[Record]:
    """The main text of a page, without menus, comments and the like."""
    with warnings.catch_warnings(action="ignore"):  # about proxies, which are never used
        trafilatura = import_extra("trafilatura", "html", "reading HTML")
    page = _parse(read_text(path))
    title = _title(page)
    passages = [each for each in _passages(page.find("body")) if each.text.strip()]
    if not passages:
        raise InputError("no text in this page; if scripts fill it, print it to PDF from a browser")
    article = trafilatura.extract(page, include_comments=False, include_formatting=False) or ""
    yield build_record(path, (_part(each, title) for each in _main(passages, article) or passages), title)


def _parse(markup: str) -> Any:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = html.document_fromstring(markup.encode(), parser, ensure_head_body=True)
    except etree.ParserError:
        raise InputError("no text in it") from None
    if any("Excessive depth" in error.message for error in parser.error_log):
        raise InputError("tags are nested too deeply; print the page to PDF from a browser")
    # Where <body> is left out, lxml does not know that a tag such as <article> ends the head.
    page.find("body")[:0] = [each for each in page.find("head") if each.tag not in ("title", "meta", "link")]
    for element in page.xpath(CLUTTER):
        if element.tag not in ("html", "body"):
            element.drop_tree()
    for element in page.iter("sup"):
        element.text = raised(element.text or "")
    return page


def _title(page: Any) -> str:
    """The headline. <title> often adds the site's name, and the first <h1> may be just that name."""
    stated = [" ".join(each.split()) for each in page.xpath("//meta[@property='og:title']/@content")]
    stated = [each for each in (*stated, *map(_line, page.xpath("/html/head/title"))) if each]
    pieces = [piece for each in stated for piece in (each, *TITLE_SEPARATOR.split(each))]
    if agreed := [heading for heading in map(_line, page.iter("h1", "h2")) if heading in pieces]:
        return max(agreed, key=len)
    if len(headings := list(page.iter("h1"))) == 1:
        return _line(headings[0])
    return max(TITLE_SEPARATOR.split(stated[0]), key=len) if stated else ""


def _line(element: Any) -> str:
    return " ".join(element.text_content().split())


def _passages(body: Any) -> list[Passage]:
    from lxml import etree

    page_size = len(body.text_content())
    passages, open_blocks, links = [Passage(body)], [body], 0
    walk = etree.iterwalk(body, events=("start", "end"))
    for event, element in walk:
        tag, is_start = element.tag, event == "start"
        text = (element.text if is_start else element.tail) or ""
        if tag == "a" and "href" in element.attrib:
            links += 1 if is_start else -1
        elif tag == "br" and is_start:
            if passages[-1].pieces[-1:] == ["\n"]:  # two line breaks make a paragraph
                passages.append(Passage(open_blocks[-1]))
            text = "\n"
        elif tag in BLOCKS and is_start:
            open_blocks.append(element)
            passages.append(Passage(element, is_prose=not _is_data(element, page_size)))
            if not passages[-1].is_prose:
                walk.skip_subtree()
                rows = [" | ".join(map(_line, row)) for row in element.iter("tr")]
                text = "\n".join(rows) or element.text_content()
        elif tag in BLOCKS:
            open_blocks.pop()
            passages.append(Passage(open_blocks[-1]))
        if text.strip() or (text and passages[-1].pieces[-1:] != ["\n"]) or (tag == "br" and is_start):
            passages[-1].pieces.append(text)
            passages[-1].linked += len(text.strip()) * (links > 0)
    return passages


def _is_data(element: Any, page_size: int) -> bool:
    if element.tag == "table":  # unless it lays out the page
        longest = max((len(cell.text_content()) for cell in element.iter("td")), default=0)
        return element.get("role") != "presentation" and (longest < 200 or 2 * len(element.text_content()) < page_size)
    return element.tag in NOT_PROSE or bool(
        NOT_PROSE_CLASS.search(element.get("class", "")) and 2 * len(element.text_content()) < page_size
    )


def _main(passages: list[Passage], article: str) -> list[Passage]:
    """The passages that are in `article`, with the headings, lists and tables that stand among them."""
    known = _trigrams(article)
    chosen = [2 * len((grams := _trigrams(each.text)) & known) > len(grams) for each in passages]
    homes = {_home(each) for each, is_chosen in zip(passages, chosen, strict=True) if is_chosen}
    kept: list[Passage] = []
    is_above_kept = False
    for passage, is_chosen in zip(passages[::-1], chosen[::-1], strict=True):
        size, tag = len(passage.text.strip()), passage.element.tag
        is_links = 2 * passage.linked > size and not passage.text.rstrip().endswith(".")
        if tag in HEADINGS:
            is_kept = is_chosen or (is_above_kept and not is_links)
        elif is_chosen:
            is_kept = not is_links
        else:
            # Trafilatura drops what it knows for clutter by its class, and a plain paragraph only by mistake.
            is_plain = tag in GROUPS or not passage.is_prose or (tag == "p" and not passage.element.attrib)
            is_kept = is_plain and not is_links and _home(passage) in homes
        is_above_kept = is_kept
        if is_kept:
            kept.append(passage)
    return kept[::-1] if any(chosen) else []


def _trigrams(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+", text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _home(passage: Passage) -> Any:
    """The container in which a passage stands, looking through plain lists and quotations."""
    element = passage.element if passage.element.tag == "body" else passage.element.getparent()
    while element.tag in GROUPS and not (element.get("class") or element.get("id")):
        element = element.getparent()
    return element


def _part(passage: Passage, title: str) -> Part:
    if level := HEADINGS.get(passage.element.tag):
        return Part("heading", passage.text, TITLE if passage.text.split() == title.split() else level)
    return Part("paragraph" if passage.is_prose else "other", passage.text)
