import json
import tracemalloc
from pathlib import Path

import pytest
import yaml

from evosum import ConfigError, InputError, default_registry
from evosum.datasets import DATASETS, Unreadable, fingerprints, load_dataset, without_shared
from evosum.text import Article, Record


def load(*arguments, **keys):
    return load_dataset(default_registry(), *arguments, **keys)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def test_the_sample():
    records = list(load("sample"))
    assert len({each.id for each in records}) == 10
    for record in records:
        assert record.articles[0].title and len(record.references) == 2
        assert 350 <= len(record.articles[0].text.split()) <= 600
    assert [(each.id, each.references) for each in load("sample", limit=2, references=1)] == [
        (each.id, each.references[:1]) for each in records[:2]
    ]


@pytest.mark.parametrize("name", DATASETS)
def test_each_config_holds_keys_that_its_dataset_takes(name, tmp_path):
    config = yaml.safe_load((Path(__file__).parents[2] / "conf/dataset" / f"{name}.yaml").read_text())
    keys = config["dataset"] | {"path": tmp_path / "absent"} | ({"length": 100} if "multi" in name else {})
    assert keys["name"] == name and ("budget" in config) == name.startswith("duc")
    with pytest.raises((InputError, ConfigError), match=r"dataset\.path"):
        load(**keys)


@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("duc2", {}, "did you mean 'duc02'"),
        ("sample", {"limit": 0}, "dataset.limit must be"),
        ("sample", {"references": "two"}, "dataset.references must be"),
        ("sample", {"split": "test"}, "valid choices: limit, path, references"),
        ("jsonl", {}, "needs dataset.path"),
        ("jsonl", {"path": ".", "columns": {"txt": "a"}}, "did you mean 'text'"),
        ("duc01", {"split": "dev"}, "valid choices: test, train"),
        ("duc02", {"sentence_breaks": "nist"}, "valid choices: false, true"),
        ("duc02_multi", {"length": 400}, "10, 50, 100, 200"),
    ],
)
def test_wrong_values_are_refused_at_the_call(name, keys, message):
    with pytest.raises(ConfigError, match=message):
        load(name, **keys)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "a,b\n1,2\n", "no column 'text'"),
        ("a.jsonl", "", "empty"),
        ("a.jsonl", '{"story": "A."}\n' * 3, "line 1: no column"),
    ],
)
def test_a_corpus_that_is_unreadable_as_a_whole_is_refused_at_the_call(name, content, message, tmp_path):
    write(tmp_path, {name: content})
    with pytest.raises(InputError, match=message):
        load("jsonl", tmp_path / name)


def test_ids_are_unique_and_free_of_the_location(tmp_path):
    rows = [{"text": "A."}, {"id": "x", "text": "B."}, {"id": "x", "text": "C."}]
    write(tmp_path, {"a.jsonl": "\n".join(map(json.dumps, rows))})
    items = list(load("jsonl", tmp_path / "a.jsonl"))
    assert [each.id for each in items] == ["a.jsonl#1", "x", "x (2)"]
    assert "a.jsonl: an earlier record has the id 'x'" in items[2].message


def test_a_corpus_streams(tmp_path):
    def peak(count):
        write(tmp_path, {"a.jsonl": (json.dumps({"text": "Some words. " * 400}) + "\n") * count})
        tracemalloc.start()
        assert sum(1 for _ in load("jsonl", tmp_path / "a.jsonl")) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(500) + 1_000_000 > peak(3000)  # the larger file holds 12 MB more


def test_a_folder_with_references(tmp_path):
    documents = {"a.txt": "A.", "a.1.txt": "A1.", "b/c.md": "C.", "d.txt": "D.", "e.txt": "E."}
    references = {
        "a.txt": "Ra.",
        "a.1.txt": "Ra1.",
        "b/c.1.txt": "One.\r\nTwo.\r\n",
        "b/c.2.txt": "Rc.",
        "e.txt": "",
    }
    write(tmp_path, documents)
    write(tmp_path / "references", references)
    *records, last = load("folder", tmp_path)
    assert {each.id: each.references for each in records} == {
        "a.1.txt": ("Ra1.",),
        "a.txt": ("Ra.",),
        "b/c.md": ("One.\nTwo.", "Rc."),
        "d.txt": (),
    }
    assert "the reference is empty" in last.message


def test_references_in_another_folder_must_match(tmp_path):
    write(tmp_path, {"news/a.txt": "A.", "gold/a.txt": "R.", "other/z.txt": "Z."})
    assert next(load("folder", tmp_path / "news", reference_folder=str(tmp_path / "gold"))).references == ("R.",)
    with pytest.raises(InputError, match="named after a document"):
        load("folder", tmp_path / "news", reference_folder=str(tmp_path / "other"))


def test_shared_documents_are_found_by_content():
    split = Article.from_blocks([("sentence", 'He said "go" .'), ("sentence", "WE LEFT.")])
    whole, other = Article('He said "go." We\nleft.'), Article("He said no. We left.")
    failure = Unreadable("bad", "bad: empty")
    records = [Record("a", (whole,)), Record("b", (other,)), Record("c", (other, whole)), failure]
    known = fingerprints([Record("z", (split,)), failure])
    assert [each.id for each in without_shared(records, known)] == ["b", "bad"]
