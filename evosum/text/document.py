"""A record split into sentences: what every algorithm sees."""

from dataclasses import dataclass
from functools import cached_property

from evosum.text.languages import Language
from evosum.text.record import Article
from evosum.text.tokens import Tokens, tokenize


@dataclass(frozen=True, eq=False)
class Document:
    """The sentences of one or more sources. Each list has an item per sentence, through all sources.

    It holds no reference summaries, so that only toplines can see them.
    """

    id: str
    sources: tuple[Article, ...]  # with their titles and blocks filled in
    language: Language
    query: str
    sentences: list[str]  # verbatim, but on one line
    spans: list[tuple[int, int]]  # character offsets in the source's text
    source_of: list[int]
    positions: list[int]  # from 0 within the source
    paragraph_of: list[int]  # from 0 through all sources
    section_of: list[int]

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def title(self) -> str:
        return self.sources[0].title

    @cached_property
    def spaced(self) -> list[str]:
        """The sentences with whitespace between their words, even in scripts that write none."""
        return self.language.space_words(self.sentences)

    @cached_property
    def tokens(self) -> Tokens:
        """A line per sentence. `tokens.lengths` is what each costs under a word budget."""
        return tokenize(self.spaced, self.language.lexicon)

    def tokenize(self, lines: list[str]) -> Tokens:
        """Titles or a query, as terms that compare with those of the sentences."""
        return tokenize(self.language.space_words(lines), self.language.lexicon)
