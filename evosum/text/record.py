"""What readers and datasets produce: text with its layout, not yet split into sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

BlockKind = Literal["paragraph", "sentence", "heading", "other"]


class Block(NamedTuple):
    """A span of an article's text.

    A paragraph is split into sentences, a sentence is taken as it stands, and a heading opens a section.
    Code, tables, captions and reference lists are "other": they are shown, but never summarized.
    """

    kind: BlockKind
    start: int
    end: int


@dataclass(frozen=True)
class Article:
    """One source text. Without `blocks` it is plain text, whose layout is inferred."""

    text: str
    title: str = ""
    name: str = ""
    blocks: tuple[Block, ...] | None = None

    @classmethod
    def from_blocks(cls, parts: Iterable[tuple[BlockKind, str]], title: str = "", name: str = "") -> "Article":
        """An article whose text is the given parts, with a blank line between them."""
        texts, blocks, start = [], [], 0
        for kind, text in parts:
            texts.append(text)
            blocks.append(Block(kind, start, start + len(text)))
            start += len(text) + 2
        return cls("\n\n".join(texts), title, name, tuple(blocks))


@dataclass(frozen=True)
class Record:
    """Everything that goes into one summary, and the human summaries to score it against."""

    id: str
    articles: tuple[Article, ...]
    references: tuple[str, ...] = ()  # a newline separates sentences
    language: str | None = None  # None: detect it
    query: str = ""
