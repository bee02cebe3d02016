import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evosum.datasets import Unreadable

ROWS = [("a", 'The café is "open"; come, sit.\nIt’s warm.', "Open."), ("b", "Rain fell.", "Wet.")]


def table(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def rows_of(records):
    return [(each.id, each.articles[0].text, *each.references) for each in records]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", [[], [("Report", "", ""), ()], [("Exported", "2020")]])
def test_tables_as_people_save_them(separator, encoding, above, read):
    rows = [*above, ("ID", " Article Text", "SUMMARY"), ROWS[0], ("", "", ""), (), ROWS[1]]
    assert rows_of(read("a.csv", table(rows, separator).encode(encoding))) == ROWS


@given(st.lists(st.text('ab ,;"\t\r\n|').map(lambda text: f"x{text}"), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_survives(read, texts, separator):
    records = read("a.csv", table([("id", "text"), *enumerate(texts)], separator))
    assert [each.articles[0].text for each in records] == texts


def test_a_long_field_leaves_the_global_limit_alone(read):
    before, text = csv.field_size_limit(), "Long, long. " * 50_000
    assert read("a.csv", table([("text",), (text,)]))[0].articles[0].text == text
    assert csv.field_size_limit() == before


def test_tsv_without_quoting(read):
    records = read("a.tsv", 'id\ttext\na\t"Go," she said.\nb\t"Never closed.\nc\tPlain.\n')
    assert rows_of(records) == [("a", '"Go," she said.'), ("b", '"Never closed.'), ("c", "Plain.")]


def test_bad_rows_are_reported_with_their_lines(read):
    items = read("a.csv", 'id,text\na,"Two\nlines."\nb,One, two.\nc,\nd,Fine.\ne,"Cut sh')
    assert [isinstance(each, Unreadable) for each in items] == [False, True, True, False, True]
    assert "line 4: 3 fields under 2 columns" in items[1].message
    assert "line 5: the record has no text" in items[2].message
    assert "line 7: a quoted field is not closed" in items[4].message


def test_a_table_without_a_text_column_lists_its_columns(refusal):
    message = refusal("a.csv", f"Stories\nkind;story\nreport;{'Long enough to be a story. ' * 4}\n")
    assert "line 2: no column 'text' among: 'kind', 'story'" in message


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        (["summary_1", "summary_2"], ["A.", "B."]),
        (["references"], ['["A.", "B."]']),
        (["references"], ["['A.', 'B.']"]),
    ],
)
def test_several_references_in_a_table(header, cells, read):
    assert read("a.csv", table([["text", *header], ["Words.", *cells]]))[0].references == ("A.", "B.")


def test_every_field_of_json_lines(read):
    rows = [
        {"id": 0, "title": "T", "text": "A b.", "references": ["C.\nD."], "language": "en", "query": "Q"},
        {"sentences": ["One. Whole", " ", "Two"], "highlights": ["E.", "F."]},
        {"id": "m", "documents": [{"text": "X.", "title": "x"}, "Y."], "abstract": "G."},
    ]
    first, second, third = read("a.JSONL.gz", gzip.compress("\r\n\r\n".join(map(json.dumps, rows)).encode()))
    assert (first.id, first.references, first.language, first.query) == ("0", ("C.\nD.",), "en", "Q")
    assert (first.articles[0].title, first.articles[0].blocks) == ("T", None)
    assert second.id.endswith("a.JSONL.gz#2") and second.references == ("E.\nF.",)
    assert second.articles[0].blocks == (("sentence", 0, 10), ("sentence", 12, 15))
    assert [(each.name, each.title, each.text) for each in third.articles] == [
        ("m/1", "x", "X."),
        ("m/2", "", "Y."),
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(indent, read):
    content = json.dumps([dict(zip(("id", "text", "summary"), row, strict=True)) for row in ROWS], indent=indent)
    assert rows_of(read("a.json", content)) == ROWS


def test_mapped_columns_win_over_the_usual_names(read):
    row = json.dumps({"id": "a", "text": "No.", "abstract": "Yes.", "title": "Short."})
    (record,) = read("a.jsonl", row, {"text": "abstract", "references": ["title"], "id": None})
    assert rows_of([record]) == [("a", "Yes.", "Short.")] and record.articles[0].title == ""
    assert "no column 'story'" in read("a.jsonl", row, {"text": "story"})[0].message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "Cut', "not valid JSON"),
        ("[1]", "must be an object"),
        ('{"text": 5}', "'text' must be a string"),
        ('{"text": null}', "no text"),
        ('{"story": "A."}', "no column 'text'"),
        ('{"text": "A.", "references": [{}]}', "'references' must be"),
        ('{"documents": "A."}', "must be a list"),
    ],
)
def test_a_bad_line_does_not_stop_the_rest(line, cause, read):
    _, bad, last = read("a.jsonl", f'{{"text": "A."}}\n\n{line}\n{{"text": "Z."}}\n')
    assert "a.jsonl, line 3: " in bad.message and cause in bad.message
    assert last.articles[0].text == "Z."


def test_half_a_character_is_replaced(read):
    assert read("a.jsonl", r'{"text": "Hi \ud83d"}')[0].articles[0].text == "Hi \ufffd"


def test_a_json_file_is_one_value_however_its_lines_break(read, refusal):
    (record,) = read("a.json", '{"id": 7.0,\n "text": "Otters swim."}')
    assert (record.id, record.articles[0].text) == ("7", "Otters swim.")
    assert "line 1: not valid JSON" in refusal("a.json", '// exported\n[\n{"text": "Otters swim."}\n]')


def test_a_corpus_that_is_wrong_as_a_whole_gets_one_line(read, refusal):
    assert "line 1: no column 'text' among: 'story'" in refusal("a.jsonl", '{"story": "Otters swim."}\n' * 500)
    assert len(read("a.jsonl", '{"text": "Otters swim."}\n' + "{}\n" * 500)) == 501
