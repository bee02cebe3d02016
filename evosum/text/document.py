"""A record split into sentences: what every algorithm sees."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from evosum.errors import InputError
from evosum.text.languages import Language, detect_language, get_language
from evosum.text.layout import lay_out
from evosum.text.lines import unwrap_all
from evosum.text.pieces import cut_into_pieces, may_be_overlong
from evosum.text.record import Article, Block, Record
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
    for source, article in enumerate(sources):
        prose, sections = _prose(article, section_of[-1] + 1 if section_of else 0)
        texts, found = _sentences(article.text, prose, language.splitter)
        starts = [start for _, start, _ in prose]
        blocks = range(len(found)) if len(found) == len(prose) else [bisect_right(starts, at) - 1 for at, _ in found]
        first_paragraph = paragraph_of[-1] + 1 if paragraph_of else 0
        sentences += texts
        spans += found
        source_of += [source] * len(found)
        positions += range(len(found))
        paragraph_of += [first_paragraph + block for block in blocks]
        section_of += [sections[block] for block in blocks]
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


def _prose(article: Article, first_section: int) -> tuple[list[Block], list[int]]:
    """The blocks that hold sentences, and the section of each."""
    prose: list[Block] = []
    sections: list[int] = []
    section = first_section
    for block in article.blocks or ():
        if block[0] in ("paragraph", "sentence"):
            prose.append(block)
            sections.append(section)
        elif block[0] == "heading" and sections:
            section = sections[-1] + 1
    return prose, sections


def _sentences(text: str, prose: list[Block], splitter: Splitter) -> tuple[list[str], list[Span]]:
    """The sentences and their spans: at least one for each block."""
    paragraphs = [(start, end) for kind, start, end in prose if kind == "paragraph"]
    spans = splitter(text, paragraphs) if paragraphs else []
    sentences = unwrap_all(text, spans)
    overlong = set(may_be_overlong(sentences))
    if overlong or not all(map(has_word, sentences)):
        spans = _mended(text, spans, overlong, {start for start, _ in paragraphs})
    elif len(paragraphs) == len(prose):
        return sentences, spans
    if len(paragraphs) < len(prose):
        spans = sorted(spans + [(start, end) for kind, start, end in prose if kind == "sentence"])
    return unwrap_all(text, spans), spans


def _mended(text: str, spans: list[Span], overlong: set[int], paragraph_starts: set[int]) -> list[Span]:
    """Cut overlong sentences, and join whatever has no word to a neighbour in its paragraph."""
    mended: list[Span] = []
    lacks_word = False
    for index, (start, end) in enumerate(spans):
        for low, high in cut_into_pieces(text[start:end]) if index in overlong else ((0, end - start),):
            low, high = start + low, start + high
            is_worded = bool(has_word(text, low, high))
            if not mended or low in paragraph_starts or (is_worded and not lacks_word):
                mended.append((low, high))
                lacks_word = not is_worded
            else:
                mended[-1] = mended[-1][0], high
                lacks_word = lacks_word and not is_worded
    return mended
