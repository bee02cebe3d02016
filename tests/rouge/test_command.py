import io
import json
from pathlib import Path

import pytest

from evosum.cli import main

# In every layout below the two ROUGE-1 recalls are 0.5 and 1.
CANDIDATES = "a b\ncafé x\n"
REFERENCES = "a b c d\ncafé\n"


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files, arguments):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["rouge", *arguments.split()]), *capsys.readouterr()

    return run


CORPUS = jsonl(
    {"id": 2, "article": "Some text.", "highlights": "café"},
    {"id": 1, "article": "More text.", "highlights": "a b c d"},
)
FOLDER = {"r/one.1.txt": "a b\nc d", "r/one.2.txt": "a b e f", "r/two.txt": "café", "r/.hidden": "x"}


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"c": CANDIDATES, "r": REFERENCES}, "c r"),
        ({"c": "a b\r\ncafé x".encode("utf-16"), "r": "\ufeff\na b c d\r\rcafé\n\n\n"}, "c r"),
        ({"c": CANDIDATES, "r": "a b<q>c d\n<t> café </t>\n", "s": "a b e f\n\n"}, "c r --no-stem s"),
        (
            {"c.json": '[\n"a b",\n"café x"]', "r.jsonl": jsonl(["a b c d", "a b e f"], "café")},
            "c.json r.jsonl",
        ),
        (
            {"c.jsonl": '[{"id": 1.0, "text": "a b"},\n{"id": 2.0, "text": "café"}]', "r.jsonl": CORPUS},
            "c.jsonl r.jsonl",
        ),
        ({"c": "café x\na b\n", "r.jsonl": CORPUS}, "c r.jsonl"),
        (
            {"c": jsonl({"ID": "1", "Summary": "a b"}, {"ID": "2", "Summary": "café"}), "r.jsonl": CORPUS},
            "c r.jsonl",
        ),
        (
            {
                "out/summaries.jsonl": jsonl(
                    {"id": "r.jsonl#1", "run": 0, "sentences": ["a"]},
                    {"id": "r.jsonl#1", "run": 1, "sentences": ["a b", "c"]},
                    {"id": "r.jsonl#2", "run": 0, "sentences": ["café"]},
                ),
                "r.jsonl": jsonl({"text": "T.", "summary": "a b c d"}, {"text": "T.", "summary": "café"}),
            },
            "out r.jsonl",
        ),
        ({"c/two.txt": "café", "c/one.txt": "a\nb", **FOLDER}, "c r"),
        (
            {
                "c": jsonl(
                    {"id": "docs/one.pdf", "sentences": [{"text": "a"}, {"text": "b"}]},
                    {"id": "docs/two.md", "sentences": [{"text": "café"}]},
                ),
                **FOLDER,
            },
            "c r",
        ),
        ({"t.csv": "Prediction;Reference\na b;a b c d\ncafé x;café\n"}, "t.csv t.csv"),
        (
            {"t": jsonl({"mine": "a b", "text": "a b c d"}, {"mine": "café", "text": "café"})},
            "t t --candidate-column mine --reference-column text",
        ),
    ],
)
def test_layouts(run, files, arguments):
    status, out, err = run(files, f"{arguments} --format json")
    assert (status, err) == (0, "")
    report = json.loads(out)
    assert (report["documents"], report["scores"]["rouge-1"]["recall"]) == (2, 0.75)
    assert report["intervals"]["rouge-1"]["recall"] == [0.5, 1]


def test_the_table(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CANDIDATES.encode())))
    _, out, _ = run({"r": REFERENCES}, "- r --metrics rouge-1,rouge-su4 --words 100")
    lines = out.splitlines()
    assert lines[1].startswith("rouge-1     0.75000 [0.50000, 1.00000]")
    assert "metrics:rouge-1,rouge-su4|stem:yes|words:100" in lines[-1]


def test_an_empty_line_is_an_empty_summary(run):
    _, out, _ = run({"c": "\ncafé\n", "r": REFERENCES}, "c r --each --format json")
    assert [json.loads(line)["scores"]["rouge-1"]["f"] for line in out.splitlines()] == [0, 1]


def test_whole_files_and_stop_words(run):
    files = {"c": "the dogs bark\ncats purr", "r": "cats purr\n\ndogs bark\n", "stop": "The\r\n"}
    _, out, _ = run(files, "c r --whole --each --metrics rouge-l --stop-words stop")
    assert out.splitlines()[-1] == "1\trouge-l\t1.00000\t1.00000\t1.00000"


def test_references_without_a_candidate_are_reported(run):
    status, _, err = run({"c": jsonl({"id": 1, "summary": "a"}), "r.jsonl": CORPUS}, "c r.jsonl")
    assert status == 0
    assert "1 left out" in err


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"c": CANDIDATES}, "c absent", "absent: no such file"),
        ({"c": CANDIDATES, "r": ""}, "c r", "r: no references"),
        ({"c": CANDIDATES, "r": "a\nb\nc\n"}, "c r", "c has 2 summaries and r has 3"),
        ({"c": CANDIDATES, "r": "a\n\n"}, "c r", "no reference for summary 2"),
        ({"c": CANDIDATES, **FOLDER}, "c r", "cannot be paired"),
        ({"c/one.txt": "a", "c/six.txt": "a", "r/one.txt": "a"}, "c r", "no reference for 'six'"),
        ({"c/six.txt": "a", **FOLDER}, "c r", "none of its ids"),
        ({"c": jsonl(*[{"id": 1, "summary": "a"}] * 2), "r": REFERENCES}, "c r", "two summaries have the id"),
        ({"c": CANDIDATES, "r": jsonl(*[{"text": "A document."}] * 2)}, "c r", "--reference-column"),
        ({"c": '{"summary": "a"}\n{"summary"\n', "r": REFERENCES}, "c r", "c, line 2: not valid JSON"),
        ({"c": jsonl({"summary": 3}), "r": "a"}, "c r", "line 1: a summary must be a string"),
        ({"c.csv": "x,y\na,b\n", "r": "a"}, "c.csv r", "--candidate-column"),
        ({"c.csv": "id,prediction\n", "r": "a"}, "c.csv r", "no text"),
        ({"c": "a", "s": "a, an, the"}, "c c --stop-words s", "one word on each line"),
        ({"c": "a"}, "c c --metrics bleu", "valid choices"),
    ],
)
def test_mistakes_get_one_line(run, files, arguments, message):
    status, out, err = run(files, arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
