"""One article gives the same title and sentences in every form."""

import csv
import gzip
import html
import io
import json
import textwrap

import docx
import pytest

from evosum import default_registry
from evosum.datasets import load_dataset, read_stream
from evosum.text import build_document

SAMPLE = {record.id: record for record in load_dataset(default_registry(), "sample")}


def as_text(parts, width=10**6):
    return "\n\n".join(textwrap.fill(text, width, break_on_hyphens=False) for _, text in parts)


def as_markdown(parts):
    marks = {"title": "# ", "heading": "## ", "paragraph": ""}
    return "\n\n".join(marks[kind] + text for kind, text in parts)


def as_html(parts):
    tags = {"title": "h1", "heading": "h2", "paragraph": "p"}
    body = "".join(f"<{tags[kind]}>{html.escape(text)}</{tags[kind]}>\n" for kind, text in parts)
    return f"<!doctype html><title>{parts[0][1]} | The Bugle</title><nav><a href='/'>Home</a></nav>{body}"


def as_docx(parts):
    document, file = docx.Document(), io.BytesIO()
    for kind, text in parts:
        document.add_paragraph(text, {"title": "Title", "heading": "Heading 1"}.get(kind))
    document.save(file)
    return file.getvalue()


def as_pages(parts, columns):
    """Short pages, so that paragraphs run over their ends, each with a header and a number."""
    pages, column, y = [], columns - 1, 1000
    for kind, text in parts:
        size, font = {"title": (16, "B"), "heading": (12, "B"), "paragraph": (10, "R")}[kind]
        for line in textwrap.wrap(text, 1000 // size // columns, break_on_hyphens=False):
            if y > 330:
                column, y = (column + 1) % columns, 90
                if column == 0:
                    pages.append([(72, 40, 10, "R", "The Bugle"), (290, 760, 10, "R", f"Page {len(pages) + 1}")])
            pages[-1].append((72 + 250 * column, y, size, font, line))
            y += 1.2 * size
        y += 9
    return pages


def as_csv(parts):
    file = io.StringIO()
    csv.writer(file).writerows([("Title", "Text"), (parts[0][1], as_text(parts[1:]))])
    return file.getvalue()


FORMS = {
    "lines.txt": lambda parts, _: as_text(parts),
    "wrapped.txt": lambda parts, _: as_text(parts, 72).replace("\n", "\r\n").encode("utf-16"),
    "packed.txt.gz": lambda parts, _: gzip.compress(as_text(parts).encode()),
    "a.md": lambda parts, _: as_markdown(parts),
    "a.HTML": lambda parts, _: as_html(parts),
    "a.docx": lambda parts, _: as_docx(parts),
    "one.pdf": lambda parts, make_pdf: make_pdf(as_pages(parts, 1)),
    "two.pdf": lambda parts, make_pdf: make_pdf(as_pages(parts, 2)),
    "a.jsonl": lambda parts, _: json.dumps({"title": parts[0][1], "text": as_text(parts[1:])}),
    "a.csv": lambda parts, _: as_csv(parts),
}


def parts_of(record):
    (article,) = record.articles
    return [(kind if start else "title", article.text[start:end]) for kind, start, end in article.blocks]


def content(record):
    document = build_document(record)
    return document.title, list(document.sentences)


@pytest.mark.parametrize("article", SAMPLE)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_sentences(form, article, read, make_pdf):
    parts = parts_of(SAMPLE[article])
    (record,) = read(form, FORMS[form](parts, make_pdf))
    title, sentences = content(record)
    assert title == parts[0][1]
    assert " ".join(sentences) == " ".join(text for kind, text in parts if kind == "paragraph")
    assert sentences == content(SAMPLE[article])[1]


@pytest.mark.parametrize("form", FORMS)
def test_a_stream_shows_its_kind(form, make_pdf):
    data = FORMS[form](parts_of(SAMPLE["moths"]), make_pdf)
    (record,) = read_stream(data.encode() if isinstance(data, str) else data, "stdin", default_registry())
    assert record.id in ("stdin", "stdin#1")
    assert content(record) == content(SAMPLE["moths"])
