import io
import sys
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

ONE = "The harbour wall will be rebuilt next spring, the council said on Tuesday after a long debate."
TWO = "Fishing crews have moored their boats in the estuary since the storm, and catches are down."


def prose(blocks):
    return [text for kind, text in blocks if kind == "paragraph"]


def test_markdown_loses_its_markup(outline):
    title, blocks = outline(
        "a.md",
        "# The *wall*\n\nIt is **very** [old][w] &amp;\n`grey`.[^1] ![photo](a.png)\n\n```\nx = 1\n```\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n\nCosts\n-----\n\n- [x] One item.\n\n> Quoted.\n\n<!-- no -->\n\n"
        "[w]: wall.html\n\n[^1]: A note on it.\n",
    )
    assert title == "The wall"
    assert blocks == [
        ("heading", "The wall"),
        ("paragraph", "It is very old & grey."),
        ("other", "x = 1"),
        ("other", "a | b\n1 | 2"),
        ("heading", "Costs"),
        ("paragraph", "One item."),
        ("paragraph", "Quoted."),
        ("other", "A note on it."),
    ]


def test_markdown_front_matter_gives_the_title(outline):
    title, blocks = outline("a.md", '---\r\ndate: 2020\r\ntitle: "Walls: a history"\r\n---\r\n## Start\r\n\r\nText.')
    assert (title, blocks) == ("Walls: a history", [("heading", "Start"), ("paragraph", "Text.")])


def test_prose_above_the_only_heading_is_kept(outline):
    title, blocks = outline("a.md", "It rained.\n\n# Later\n\nIt cleared.")
    assert (title, prose(blocks)) == ("", ["It rained.", "It cleared."])


def test_html_keeps_only_the_article(outline):
    title, blocks = outline(
        "a.html",
        f"""<title>Wall to be rebuilt - Bugle</title><header><h1><a href="/">Bugle</a></h1></header>
        <div class="cookie-banner"><p>We use cookies to improve your experience of this site.</p></div>
        <article><h1>Wall to be rebuilt</h1><p>{ONE}<sup><a href="#n1">[1]</a></sup></p>
        <figure><img src="a.png"><figcaption>The wall at low tide.</figcaption></figure>
        <h2>Boats</h2><p>{TWO}</p><p hidden>Subscribe today for all the news.</p><pre>a = 1</pre>
        <ul><li>Nets are <b>dry</b>ing.</li></ul><table><tr><td>Boats</td><td>12</td></tr></table>
        <p>Work is due to last eighteen months, and a public meeting on the design is planned for May.</p>
        <script>let text = "Not this.";</script></article>
        <div id="comments"><p>What a waste of money this whole scheme is going to be.</p></div>
        <footer><p>Copyright The Bugle. All rights reserved.</p></footer>""",
    )
    assert title == "Wall to be rebuilt"
    assert blocks[:-1] == [
        ("heading", title),
        ("paragraph", ONE),
        ("other", "The wall at low tide."),
        ("heading", "Boats"),
        ("paragraph", TWO),
        ("other", "a = 1"),
        ("paragraph", "Nets are drying."),
        ("other", "Boats | 12"),
    ]
    assert blocks[-1][1].startswith("Work is due")


@pytest.mark.parametrize(
    "page",
    [
        f"{ONE}<br>\n<br>{TWO}",
        f"<title>Wall</title><article><p>{ONE}<p>{TWO}</article>",
        f"<div>{ONE}</div><div>{TWO.replace(' the ', '<br>the ')}</div>",
        f"<table><tr><td><a href='/'>Home</a></td><td><p>{ONE}<p>{TWO}<p>{ONE}</td></tr></table>",
        f'<?xml version="1.0" encoding="utf-8"?><html><body><p>{ONE}</p><p>{TWO}</p></body></html>',
    ],
)
def test_html_of_older_kinds(page, outline):
    assert prose(outline("a.htm", page)[1])[:2] == [ONE, TWO]


def test_html_in_its_declared_encoding(outline):
    page = '<meta charset="windows-1251"><p>Кот спит.</p>'.encode("cp1251")
    assert outline("a.html", page)[1] == [("paragraph", "Кот спит.")]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def test_docx_styles_tables_and_tracked_changes(outline):
    document = docx.Document()
    document.core_properties.title = "Letter template"
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.styles.add_style("Kapitel", 1).base_style = document.styles["Heading 2"]
    document.add_heading("The wall", 1)
    document.add_paragraph("Costs", "Kapitel")
    edited = document.add_paragraph("It costs ")
    for tag, inner, text in ("del", "delText", "little."), ("ins", "t", "a lot."):
        edited._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{text}</w:{inner}></w:r></w:{tag}>"))
    edited.add_run(" Secret.").font.hidden = True
    document.add_paragraph("The wall today.", "Caption")
    document.add_paragraph().add_run("x = 1").font.name = "Consolas"
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, "ab", strict=True):
        cell.text = text
    assert outline("a.docx", saved(document)) == (
        "The wall",
        [
            ("heading", "The wall"),
            ("heading", "Costs"),
            ("paragraph", "It costs a lot."),
            ("other", "The wall today."),
            ("other", "x = 1"),
            ("other", "a | b"),
        ],
    )


def test_docx_laid_out_in_a_table(outline):
    document = docx.Document()
    document.core_properties.title = "Letter template"
    document.add_table(1, 1).cell(0, 0).text = ONE
    assert outline("a.docx", saved(document)) == ("", [("paragraph", ONE)])


def test_docx_that_unpacks_to_far_more_than_its_size(refusal):
    file = io.BytesIO(saved(docx.Document()))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("word/media/blank.bin", bytes(30_000_000))
    assert "200 times its size" in refusal("a.docx", file.getvalue())


def test_pdf_mends_words_and_paragraphs(outline, make_pdf):
    first = [
        (72, 90, 18, "B", "The Wall"),
        (72, 120, 10, "R", "The harbour wall, which is old, has a part-time keeper. The har-"),
        (72, 132, 10, "R", "bour is shallow, and so its keeper has only ever been a part-"),
        (72, 144, 10, "R", "time one."),
        (90, 156, 10, "R", "Engineers who looked at the stones have now recom-"),
        (72, 168, 10, "R", "mended that the whole of it should be taken down before the"),
        (72, 700, 8, "R", "1 A footnote about the stones."),
        (300, 760, 10, "R", "1"),
    ]
    second = [
        (72, 90, 9, "R", "Figure 1: The wall at low tide."),
        (72, 120, 10, "R", "winter comes."),
        (72, 150, 10, "B", "Costs"),
        (72, 170, 10, "M", "total = stones * 3"),
        *((x, y, 10, "R", text) for y in (200, 212) for x, text in ((72, "Granite"), (200, "12"))),
        (300, 760, 10, "R", "2"),
    ]
    assert outline("a.pdf", make_pdf([first, second])) == (
        "The Wall",
        [
            ("heading", "The Wall"),
            (
                "paragraph",
                "The harbour wall, which is old, has a part-time keeper. The harbour is shallow, "
                "and so its keeper has only ever been a part-time one.",
            ),
            (
                "paragraph",
                "Engineers who looked at the stones have now recommended that the whole of it "
                "should be taken down before the winter comes.",
            ),
            ("other", "1 A footnote about the stones."),
            ("other", "Figure 1: The wall at low tide."),
            ("heading", "Costs"),
            ("other", "total = stones * 3"),
            ("other", "Granite 12\nGranite 12"),
        ],
    )


@pytest.mark.parametrize("font", "RBM")
def test_pdf_in_one_face_from_edge_to_edge_loses_nothing(font, outline, make_pdf):
    texts = [
        [f"Line {line} of page {page} says much the same as all the others." for line in range(60)] for page in (1, 2)
    ]
    pages = [[(40, 40 + 12 * line, 10, font, text) for line, text in enumerate(page)] for page in texts]
    assert " ".join(prose(outline("a.pdf", make_pdf(pages))[1])) == " ".join(texts[0] + texts[1])


def test_a_scan_says_so(refusal, outline, make_pdf):
    import pypdfium2
    from PIL import Image

    scan, mixed = io.BytesIO(), io.BytesIO()
    Image.new("L", (60, 80), 200).save(scan, "PDF")
    assert "scan" in refusal("a.pdf", scan.getvalue())

    with pypdfium2.PdfDocument(make_pdf([[(72, 90, 10, "R", ONE)]])) as document:
        with pypdfium2.PdfDocument(scan.getvalue()) as picture:
            document.import_pages(picture)
        document.save(mixed)
    with pytest.warns(UserWarning, match="1 of 2 pages are pictures"):
        assert prose(outline("b.pdf", mixed.getvalue())[1]) == [ONE]


def test_an_encrypted_pdf_says_so(refusal, make_pdf):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    assert "encrypted" in refusal("a.pdf", make_pdf([[(72, 90, 10, "R", ONE)]], lock))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *((f"a.{suffix}", b"", "empty") for suffix in ("txt", "md", "html", "pdf", "docx", "csv", "jsonl")),
        *((f"a.{suffix}", bytes(range(256)), "binary") for suffix in ("txt", "md", "html", "csv", "jsonl", "x")),
        ("a.txt", " \r\n".encode("utf-16"), "no text"),
        ("a.csv", "".encode("utf-16"), "no text"),
        ("a.html", "<html><script>run()</script></html>", "no text"),
        pytest.param("a.html", "Start" + "<div>" * 3000 + "End", "nested too deeply", id="deep"),
        ("a.pdf", "%PDF-1.7\n1 0 obj", "corrupt"),
        ("a.docx", b"PK\x03\x04 cut short", "corrupt"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.txt.gz", b"not packed", "corrupt"),
        ("a.RTF", r"{\rtf1 Words.}", ".rtf files are not supported"),
        ("letter", r"{\rtf1 Words.}", ".rtf files are not supported"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as DOCX"),
        ("a.epub", b"PK\x03\x04", ".epub files are not supported"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_cause(name, content, cause, refusal):
    assert cause in refusal(name, content)


@pytest.mark.parametrize(("module", "extra"), [("pypdfium2", "pdf"), ("docx", "docx"), ("trafilatura", "html")])
def test_a_missing_extra_is_named(module, extra, refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"pip install '.[{extra}]'" in refusal(f"a.{extra}", "anything")


def test_a_superscript_does_not_change_a_number(outline, make_pdf):
    word = docx.Document()
    paragraph = word.add_paragraph("It weighs 10")
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run(" kg.")
    word.save(saved := io.BytesIO())
    files = {
        "a.md": "It weighs 10<sup>3</sup> kg.",
        "a.html": "<p>It weighs 10<sup>3</sup> kg.</p>",
        "a.docx": saved.getvalue(),
        "a.pdf": make_pdf(
            [[(72, 99, 12, "R", "It weighs 10"), (132.5, 95, 8, "R", "3"), (136.5, 99, 12, "R", " kg.")]]
        ),
    }
    assert {name: prose(outline(name, each)[1]) for name, each in files.items()} == {
        name: ["It weighs 10³ kg."] for name in files
    }


def test_a_word_document_that_is_formatted_by_hand(outline):
    word = docx.Document()
    word.add_paragraph("Costs\t2")
    word.add_paragraph().add_run("What happens next?").bold = True
    word.add_paragraph(f"{ONE}\n\n{TWO}")
    word.add_paragraph().add_run("Nobody may enter.").bold = True
    word.save(saved := io.BytesIO())
    kinds, texts = zip(*outline("a.docx", saved.getvalue())[1], strict=True)
    assert kinds == ("other", "heading", "paragraph", "paragraph", "paragraph")
    assert texts[1:] == ("What happens next?", ONE, TWO, "Nobody may enter.")


def test_a_readme_loses_its_contents_and_keeps_its_warnings(outline):
    title, blocks = outline("a.md", f"#\xa0Wall\n\n- [Use](#use)\n\n!!! warning\n\n    {ONE}\n\n    {TWO}\n\nEnd.")
    assert (title, prose(blocks)) == ("Wall", [ONE, TWO, "End."])


@pytest.mark.parametrize("name", ["talk.srt", "talk"])
@pytest.mark.parametrize("gap", ["\r\n", " \r\n"])
def test_subtitles_lose_their_numbers_and_times(outline, name, gap):
    cues = ["Work starts\r\nin April, if", "<i>the permit comes.</i>", "{\\an8}42"]
    content = "".join(f"{n}\r\n00:00:0{n},000 --> 00:00:0{n},900\r\n{cue}\r\n{gap}" for n, cue in enumerate(cues, 1))
    assert prose(outline(name, content)[1]) == ["Work starts in April, if the permit comes. 42"]


def test_a_meetings_transcript_has_a_paragraph_for_each_turn(outline):
    cues = ["<v Ann Berg>Nets &amp; ropes</v>", "<v Ann Berg>Nets &amp; ropes\nare dry.</v>", "<v Joe>Good.</v>"]
    content = "WEBVTT\n\nNOTE by a machine\n\n" + "".join(f"id\n00:01.000 --> 00:02.000 line:0\n{c}\n\n" for c in cues)
    assert prose(outline("a.vtt", content)[1]) == ["Ann Berg: Nets & ropes are dry.", "Joe: Good."]
