"""A record split into sentences: what every algorithm sees."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from evosum.errors import InputError
from evosum.text.languages import Language, detect_language, get_language
from evosum.text.layout import lay_out
from evosum.text.lines import unwrap
from evosum.text.pieces import ALWAYS_WHOLE, cut_into_pieces
from evosum.text.record import Article, Record
from evosum.text.sentences import Span, Splitter, has_word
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
    """Find a record's language, layout and sentences. Raises InputError if it has no word."""
    if not any(has_word(article.text) for article in record.articles):
        raise InputError(f"{record.id}: there are no words to summarize")
    sources = tuple(map(lay_out, record.articles))
    language = get_language(record.language) if record.language else detect_language(sources)
    if preprocess:
        language = preprocess(language)

    sentences: list[str] = []
    spans: list[Span] = []
    source_of: list[int] = []
    positions: list[int] = []
    paragraph_of: list[int] = []
    section_of: list[int] = []
    paragraph = section = -1
    for source, article in enumerate(sources):
        text = article.text
        first = len(spans)
        opens_section = True
        for kind, start, end in article.blocks or ():
            if kind == "paragraph" or kind == "sentence":
                found = _split(text, start, end, language.splitter) if kind == "paragraph" else [(start, end)]
                spans += found
                section += opens_section
                paragraph += 1
                paragraph_of += [paragraph] * len(found)
                section_of += [section] * len(found)
                opens_section = False
            elif kind == "heading":
                opens_section = True
        sentences += [unwrap(text[start:end]) for start, end in spans[first:]]
        source_of += [source] * (len(spans) - first)
        positions += range(len(spans) - first)
    return Document(
        record.id,
        sources,
        language,
        record.query,
        sentences,
        spans,
        source_of,
        positions,
        paragraph_of,
        section_of,
    )


def _split(text: str, start: int, end: int, splitter: Splitter) -> list[Span]:
    """The sentences of a paragraph: each has a word, and none is overlong."""
    spans: list[Span] = []
    wordless_start = None  # of punctuation that waits for the paragraph's first word
    for low, high in splitter(text[start:end]):
        low += start
        high += start
        pieces = cut_into_pieces(text[low:high]) if high - low > ALWAYS_WHOLE else None
        for span in [(low + a, low + b) for a, b in pieces] if pieces else ((low, high),):
            if has_word(text, *span):
                spans.append(span if spans or wordless_start is None else (wordless_start, span[1]))
            elif spans:
                spans[-1] = spans[-1][0], span[1]
            elif wordless_start is None:
                wordless_start = span[0]
    return spans
