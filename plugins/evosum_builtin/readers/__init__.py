"""Readers: a file in, Records out. Each imports its library only when it is used."""

from evosum import Registry
from evosum_builtin.readers.corpus import read_csv, read_jsonl
from evosum_builtin.readers.html import read_html
from evosum_builtin.readers.markdown import read_markdown
from evosum_builtin.readers.pdf import read_pdf
from evosum_builtin.readers.subtitles import read_subtitles
from evosum_builtin.readers.text import read_plain
from evosum_builtin.readers.word import read_docx


def register(registry: Registry) -> None:
    registry.add("reader", "text", read_plain, suffixes=[".txt", ".text"])
    registry.add("reader", "jsonl", read_jsonl, suffixes=[".jsonl", ".ndjson", ".json"])
    registry.add("reader", "csv", read_csv, suffixes=[".csv", ".tsv"])
    registry.add("reader", "markdown", read_markdown, suffixes=[".md", ".markdown"])
    registry.add("reader", "html", read_html, suffixes=[".html", ".htm", ".xhtml"])
    registry.add("reader", "pdf", read_pdf, suffixes=[".pdf"])
    registry.add("reader", "docx", read_docx, suffixes=[".docx"])
    registry.add("reader", "subtitles", read_subtitles, suffixes=[".srt", ".vtt"])
