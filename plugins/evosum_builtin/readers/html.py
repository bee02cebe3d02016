"""Web pages."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evosum import InputError, import_extra
from evosum.datasets import Columns
from evosum.text import Record, read_text
from evosum_builtin.readers.parts import Part, build_record

# Never part of the article, however little else the page holds.
CLUTTER = (
    "//nav | //script | //style | //template | //rt | //*[@hidden] | //*[@role='navigation']"
    " | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //sup[.//a[starts-with(@href, '#')]] | //a[starts-with(@href, '#')][sup]"  # the marks of footnotes
    " | //a[contains(@class, 'headerlink')] | //*[contains(@class, 'mw-editsection')]"
)
TITLE_SEPARATOR = re.compile(r"\s+[|–—·•»-]+\s+")
BLOCKS = frozenset(("p", "head", "list", "item", "quote", "table", "div", "body"))


def read_html(path: Path, columns: Columns) -> Iterator[Record]:
    """The main text of a page, without menus, comments and the like."""
    trafilatura = import_extra("trafilatura", "html", "reading HTML")
    page = _parse(read_text(path))
    title = _title(page)
    found = trafilatura.bare_extraction(page, include_comments=False)
    if found is None:
        raise InputError("no article in this page; if scripts fill it, print it to PDF from a browser")
    yield build_record(path, _parts(found.body), title)


def _parse(markup: str) -> Any:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = html.document_fromstring(markup.encode(), parser)
    except etree.ParserError:
        raise InputError("no text in it") from None
    for element in page.xpath(CLUTTER):
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()
    return page


def _title(page: Any) -> str:
    """The headline. The page's own title often adds the site's name, and a first heading may be just that name."""
    stated = [" ".join(each.split()) for each in page.xpath("//meta[@property='og:title']/@content")]
    stated += [" ".join(each.text_content().split()) for each in page.xpath("/html/head/title")]
    headings = [text for each in page.iter("h1") if (text := " ".join(each.text_content().split()))]
    if agreed := [heading for heading in headings if any(heading in each for each in stated)]:
        return max(agreed, key=len)
    if len(headings) == 1:
        return headings[0]
    return max(TITLE_SEPARATOR.split(stated[0]), key=len) if stated else ""


def _parts(element: Any) -> Iterator[Part]:
    """Flatten trafilatura's tree, in which text may stand both inside and between blocks."""
    if element.tag == "head":
        level = element.get("rend", "")[1:]
        yield Part("heading", " ".join(element.itertext()), int(level) if level.isdigit() else 6)
    elif element.tag == "table":
        rows = (" | ".join(" ".join("".join(cell.itertext()).split()) for cell in row) for row in element)
        yield Part("other", "\n".join(rows))
    elif element.tag == "code":
        yield Part("other", "".join(element.itertext()))
    else:
        run = element.text or ""
        for child in element:
            if child.tag in BLOCKS or (child.tag == "code" and element.tag == "body"):
                yield Part("paragraph", run)
                yield from _parts(child)
                run = ""
            else:
                run += " " if child.tag == "lb" else "".join(child.itertext())
            run += child.tail or ""
        yield Part("paragraph", run)
