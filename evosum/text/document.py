"""A record split into sentences: what every algorithm sees."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from evosum.errors import InputError
from evosum.text.languages import Language, detect_language, get_language
from evosum.text.record import Article, Block, Record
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


def build_document(record: Record, preprocess: Callable[[Language], Language] | None = None) -> Document:
    """Split a record into sentences."""
    language = get_language(record.language) if record.language else detect_language(record.articles[0].text)
    if preprocess:
        language = preprocess(language)
    sources = tuple(
        replace(each, blocks=tuple(Block("paragraph", *m.span()) for m in re.finditer(r".+(?:\n.+)*", each.text)))
        if each.blocks is None
        else each
        for each in record.articles
    )
    document = Document(record.id, sources, language, record.query, [], [], [], [], [], [])
    paragraph = section = 0
    for source, article in enumerate(sources):
        first = len(document)
        for kind, start, end in article.blocks or ():
            section += kind == "heading"
            if kind not in ("paragraph", "sentence"):
                continue
            ends = language.splitter(article.text[start:end]) if kind == "paragraph" else [end - start]
            for low, high in zip([0, *ends], ends, strict=False):
                sentence = article.text[start + low : start + high].rstrip()
                document.positions.append(len(document) - first)
                document.sentences.append(" ".join(sentence.split()))
                document.spans.append((start + low, start + low + len(sentence)))
                document.source_of.append(source)
                document.paragraph_of.append(paragraph)
                document.section_of.append(section)
            paragraph += 1
        section += 1
    if not any(re.search(r"[^\W_]", each) for each in document.sentences):
        raise InputError(f"{record.id}: the text has no words")
    return document
