"""Summaries as HTML: each beside its document, with the chosen sentences highlighted and explained."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

import jinja2

from evosum.summaries.summary import Sentence, Summary
from evosum.text import Article, Block


class Piece(NamedTuple):
    text: str
    number: int | None = None  # its place in the summary, if it was chosen


def page(summaries: Iterable[Summary]) -> Iterator[str]:
    """One self-contained page, in parts, so that a corpus can stream through it."""
    views = map(_view, summaries)
    if first := next(views, None):
        yield from _templates().get_template("page.html").generate(first=first, others=views)


def fragment(summary: Summary) -> str:
    """For a notebook: the same view, with styles that touch nothing else."""
    return _templates().get_template("summary.html").render(view=_view(summary), styled=True)


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("evosum.summaries", "templates")
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)


def _view(summary: Summary) -> dict[str, Any]:
    chosen: list[list[tuple[int, Sentence]]] = [[] for _ in summary.sources]
    for number, sentence in sorted(enumerate(summary.sentences), key=lambda each: each[1].start):
        chosen[sentence.source].append((number, sentence))
    return {
        "summary": summary,
        "anchor": hashlib.sha256(ascii((summary.id, summary.text)).encode()).hexdigest()[:8],
        "direction": _direction(summary.text),
        "names": _short_names([source.name for source in summary.sources]),
        "reasons": summary.reasons() or [""] * len(summary.sentences),
        "sources": [(source, _blocks(source, own)) for source, own in zip(summary.sources, chosen, strict=True)],
    }


def _direction(text: str) -> str:
    """That of most letters. A browser would go by the first, which may be a label's or a Latin name's."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _short_names(names: list[str]) -> list[str]:
    """Without their folders, if that keeps them apart."""
    short = [PurePath(name).name for name in names]
    return short if len(set(short)) == len(set(names)) else names


def _blocks(source: Article, chosen: list[tuple[int, Sentence]]) -> Iterator[tuple[str, list[Piece]]]:
    """Each block's kind and text, split where a chosen sentence begins or ends."""
    waiting = chosen[::-1]
    for kind, start, end in source.blocks or [Block("paragraph", 0, len(source.text))]:
        pieces = []
        while waiting and waiting[-1][1].start < end:
            number, sentence = waiting[-1]
            opens, closes = max(sentence.start, start), min(sentence.end, end)
            pieces += [Piece(source.text[start:opens]), Piece(source.text[opens:closes], number)]
            start = closes
            if sentence.end > end:  # it goes on in the next block
                break
            waiting.pop()
        if pieces or source.text[start:end].split() != source.title.split():
            yield kind, [*pieces, Piece(source.text[start:end])]
