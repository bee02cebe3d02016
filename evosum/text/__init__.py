"""From files to Documents: decoding, layout, languages, sentences and terms."""

from evosum.text.abbreviations import english_abbreviations
from evosum.text.document import Document, build_document
from evosum.text.files import (
    MAX_BYTES,
    check_expansion,
    check_size,
    decode,
    is_damaged,
    open_lines,
    read_bytes,
    read_text,
)
from evosum.text.languages import Language, get_language
from evosum.text.record import Article, Block, BlockKind, Record
from evosum.text.tokens import CAPITALISED, DIGIT, UPPER, Lexicon, Tokens, tokenize

__all__ = [
    "CAPITALISED",
    "DIGIT",
    "MAX_BYTES",
    "UPPER",
    "Article",
    "Block",
    "BlockKind",
    "Document",
    "Language",
    "Lexicon",
    "Record",
    "Tokens",
    "build_document",
    "check_expansion",
    "check_size",
    "decode",
    "english_abbreviations",
    "get_language",
    "is_damaged",
    "open_lines",
    "read_bytes",
    "read_text",
    "tokenize",
]
