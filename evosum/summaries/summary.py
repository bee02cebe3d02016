"""A summary and its sentences."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from evosum.text import Article


class Sentence(str):
    """A chosen sentence: a string that also knows its place in the document."""

    index: int  # type: ignore[assignment]  # from 0, through all sources
    source: int  # which of the summary's sources it is from
    start: int  # character offsets in that source's text
    end: int
    score: float  # its worth by the algorithm's fitness
    cut: bool  # no sentence fitted, so this is the start of one, and ends in an ellipsis

    @property
    def text(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Summary:
    id: str
    title: str
    language: str
    sentences: list[Sentence]
    fitness: float
    optimal: bool | None = None  # from a method that proves it; False if its time ran out
    bound: float | None = None  # that method's ceiling on the fitness
    query: str = ""
    sources: tuple[Article, ...] = field(default=(), repr=False, compare=False)
    # Why each sentence was chosen. Few callers ask, so it is worked out only then.
    reasons: Callable[[], list[str]] = field(default=list, repr=False, compare=False)

    @property
    def text(self) -> str:
        """A sentence on each line."""
        return "\n".join(self.sentences)

    @property
    def indices(self) -> list[int]:
        return [sentence.index for sentence in self.sentences]

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        sentences = [
            {
                "index": each.index,
                "text": each.text,
                "start": each.start,
                "end": each.end,
                "score": each.score,
            }
            | ({"source": self.sources[each.source].name} if len(self.sources) > 1 else {})
            | ({"cut": True} if each.cut else {})
            for each in self.sentences
        ]
        return {
            "id": self.id,
            "title": self.title,
            "language": self.language,
            "text": self.text,
            "sentences": sentences,
        }

    def to_html(self) -> str:
        """A self-contained page: the summary, and the document with its sentences highlighted."""
        from evosum.summaries.page import page

        return "".join(page([self]))

    def _repr_html_(self) -> str:
        from evosum.summaries.page import fragment

        return fragment(self)
