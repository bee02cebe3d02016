"""Markdown: CommonMark with tables and front matter."""

import html
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from evosum.datasets import Columns
from evosum.text import Record, read_text
from evosum_builtin.readers.parts import Part, build_record, raised

if TYPE_CHECKING:
    from markdown_it.token import Token

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n([\w-]+[ \t]*[:=].*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
FRONT_TITLE = re.compile(r"""^title[ \t]*[:=][ \t]*(["']?)(\w.*?)\1[ \t]*$""", re.MULTILINE | re.IGNORECASE)
FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]:?")
NOT_PROSE = re.compile(r"\[\^[^\]\s]+\]:|\$\$|:::")  # a footnote, a formula, a directive
LONE_LINK = re.compile(r"\[[^\[\]]*[^\[\].!?]\]\([^\s()]*\)")  # as in a table of contents
ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?) \w.*\n((?:\n*    .*\n?)+)", re.MULTILINE)  # MkDocs's; it indents prose
INLINE_MARKUP = re.compile(r"[\\`*_~\[<&]")


def read_markdown(path: Path, columns: Columns) -> Iterator[Record]:
    """Markdown, without its markup."""
    source, title = re.sub(r"\r\n?", "\n", read_text(path)), ""
    if front := FRONT_MATTER.match(source):
        source = source[front.end() :]
        title = stated[2] if (stated := FRONT_TITLE.search(front[2])) else ""
    source = re.sub(r"(?m)^(#{1,6})\xa0", r"\1 ", source)  # a no-break space, from a paste or a Mac's keyboard
    source = ADMONITION.sub(lambda match: "\n" + textwrap.dedent(match[1]), source)
    yield build_record(path, _parts(source), title)


def _parts(source: str) -> Iterator[Part]:
    from markdown_it import MarkdownIt

    # Most paragraphs have no markup inside, and parsing them for it would take most of the time.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    layout = MarkdownIt("commonmark").enable("table").disable("inline")
    links: dict[str, object] = {}
    tokens = layout.parse(source, links)
    table: list[list[str]] = []
    for position, token in enumerate(tokens):
        if token.type in ("fence", "code_block"):
            yield Part("other", token.content)
        elif token.type == "html_block":
            yield _html_part(token.content)
        elif token.type == "tr_open":
            table.append([])
        elif token.type == "table_close":
            yield Part("other", "\n".join(" | ".join(row) for row in table))
            table = []
        elif token.type == "inline":
            text, opener = token.content, tokens[position - 1]
            if INLINE_MARKUP.search(text):
                text = _plain(parser.parseInline(text, links)[0])
            if table:
                table[-1].append(text)
            elif opener.type == "heading_open":
                yield Part("heading", re.sub(r"\{#[\w-]+\}$", "", text), int(opener.tag[1]))
            else:
                is_apart = NOT_PROSE.match(token.content) or LONE_LINK.fullmatch(token.content)
                yield Part("other" if is_apart else "paragraph", text)


def _plain(inline: "Token") -> str:
    pieces, children = [], inline.children or []
    for place, child in enumerate(children):
        if child.type == "text":
            is_raised = place and children[place - 1].content == "<sup>"
            pieces.append(raised(child.content) if is_raised else FOOTNOTE_MARK.sub("", child.content))
        elif child.type == "code_inline":
            pieces.append(child.content)
        elif child.type.endswith("break") or (child.type == "html_inline" and child.content.startswith("<br")):
            pieces.append(" ")
    return re.sub(r"^\[(?:[ xX]|![A-Z]+)\] ", "", "".join(pieces))  # a task's box, or the label of an alert


def _html_part(markup: str) -> Part:
    text = html.unescape(re.sub(r"(?s)<!--.*?(?:-->|$)|<(script|style)\b.*?(?:</\1>|$)|<[^<>]*>", "", markup))
    if heading := re.fullmatch(r"\s*<h([1-6])\b[^\n]*</h\1>\s*", markup):
        return Part("heading", text, int(heading[1]))
    return Part("paragraph" if re.match(r"\s*<(p|div|blockquote)>", markup) else "other", text)
