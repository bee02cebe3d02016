import gzip
import io
import json
import re
import shutil
import tarfile
import zipfile
from collections import Counter

import pytest

from evosum import InputError, default_registry
from evosum.datasets import fingerprints, load_dataset, without_shared
from evosum.datasets.newswire import parse_article


def load(*arguments, **keys):
    return list(load_dataset(default_registry(), *arguments, **keys))


def blocks(article):
    return [article.text[start:end] for _, start, end in article.blocks]


def document(name, body):
    return f"<DOC>\n<DOCNO> {name} </DOCNO>\n<HEAD>Title</HEAD>\n<TEXT>\n{body}\n</TEXT>\n</DOC>"


def summary(cited, text, end="</SUM>"):
    return f'<SUM\r\nTYPE="PERDOC"\r\nDOCREF="{cited}"\r\nSELECTOR="B">\r\n{text}{end}\r\n'


def tar(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


DUC01 = {
    "test/docs/d04b/AP900101-0001": document("AP900101-0001", "Rain fell."),
    "test/docs/d04b/AP900101-0001~": document("AP900101-0009", "A backup."),
    "test/docs/d04b/FBIS-45908": document("FBIS4-45908", "Snow fell."),
    "test/original.summaries/d04bb/perdocs": summary("AP900101-0001", "Original\r\nrain.", end="</SUM")
    + summary("FBIS4-35908", "Snow.")
    + summary("AP900101-0777", "Of an absent document."),
    "test/original.summaries/d04bb/50": summary("AP900101-0001 FBIS4-45908", "Weather."),
    "test/duplicate.summaries/d04ba/perdocs": summary(" AP900101-0001", "Second rain."),
    "training/d01a/docs/AP900101-0002": document("AP900101-0002", "Hail fell."),
    "training/d01a/d01aa/perdocs": summary("AP900101-0002", "Hail."),
}
DOCUMENTS02 = {
    "docs/d061j/AP900101-0001": document("AP900101-0001", "   Rain fell. It\nstopped."),
    "docs.with.sentence.breaks/d061j/AP900101-0001.S": document(
        '<s num="1"> AP900101-0001</s>', '<s num="2"> Rain fell.</s>\n<s num="3"> It stopped .</s>'
    ),
}
SUMMARIES02 = {"summaries/d061jb/perdocs": summary("AP900101-0001", "Rain.")}


@pytest.mark.parametrize("packing", ["loose", "archive", "both"])
def test_2001(packing, tmp_path):
    renamed = {name.replace("FBIS-", "FBIS4-"): content for name, content in DUC01.items()}
    write(
        tmp_path,
        {"loose": DUC01, "archive": {"all.tgz": tar(DUC01)}, "both": DUC01 | {"a.tgz": tar(renamed)}}[packing],
    )
    assert [(each.id, each.references) for each in load("duc01", tmp_path)] == [
        ("d04b/AP900101-0001", ("Original rain.", "Second rain.")),
        ("d04b/FBIS4-45908", ("Snow.",)),
    ]
    assert [(each.id, each.references) for each in load("duc01", tmp_path, split="train")] == [
        ("d01a/AP900101-0002", ("Hail.",))
    ]
    (cluster,) = load("duc01_multi", tmp_path, length=50)
    assert (cluster.id, cluster.references) == ("d04b", ("Weather.",))
    assert [each.text for each in cluster.articles] == ["Rain fell.", "Snow fell."]
    with pytest.raises(InputError, match="summaries of 200 words"):
        load_dataset(default_registry(), "duc01_multi", tmp_path, length=200)


def test_2002_from_nested_archives_under_the_data_folder(tmp_path, monkeypatch):
    root = write(tmp_path / "duc2002", {"outer.tgz": tar({"x/inner.tar.gz": tar(DOCUMENTS02)})})
    with zipfile.ZipFile(root / "summaries.ZIP", "w") as archive:
        archive.writestr(*next(iter(SUMMARIES02.items())))
    monkeypatch.setenv("EVOSUM_DATA", str(tmp_path))
    (split,), (raw,) = load("duc02"), load("duc02", sentence_breaks=False)
    assert (split.id, split.references) == ("d061j/AP900101-0001", ("Rain.",))
    assert blocks(split.articles[0]) == ["Rain fell.", "It stopped ."]
    assert blocks(raw.articles[0]) == ["Rain fell. It stopped."]
    assert [each.articles[0].blocks[0].kind for each in (split, raw)] == ["sentence", "paragraph"]
    shutil.rmtree(root)
    assert load("duc02") == [split]  # one process reads it once


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no such file.*duc.nist.gov.*EVOSUM_DATA/duc2002"),
        (SUMMARIES02 | DUC01, "found no documents.*duc.nist.gov"),
        (DOCUMENTS02, "not their summaries.*duc.nist.gov"),
        ({"a.tgz": tar(DOCUMENTS02)[:150]}, "a.tgz: corrupt"),
        ({"a.tgz": tar({"blank": bytes(25_000_000)})}, "200 times its size"),
    ],
)
def test_missing_or_damaged_data_is_refused_at_the_call(files, message, tmp_path):
    with pytest.raises(InputError, match=message):
        load_dataset(default_registry(), "duc02", write(tmp_path / "duc", files))


@pytest.mark.parametrize(
    ("name", "sgml"),
    [
        (
            "AP",
            "<HEAD>URGENT</HEAD><HEAD>$Adv 20</HEAD><HEAD>Big\nNews</HEAD><BYLINE>By A</BYLINE>"
            "<TEXT>\n   One &amp;\nall.</TEXT><NOTE>More</NOTE><TEXT>\n   Two.\n</TEXT>",
        ),
        (
            "WSJ",
            "<HL> Big\n@ News\n@ ----\n@ By A B</HL><LP>\n   One &amp; all.\n</LP><TEXT>\n   Two.</TEXT>",
        ),
        ("LA", "<HEADLINE><P>Big News</P></HEADLINE><TEXT><P>One &amp; all.</P><P>Two.</P></TEXT>"),
        ("FT", "<HEADLINE>\nFT  02 SEP 92 / Big News</HEADLINE><TEXT>\nOne &amp;\nall.\nTwo.\n</TEXT>"),
        (
            "SJMN",
            "<LEADPARA> One &amp; all.;    Two.  </LEADPARA><HEADLINE> Big News </HEADLINE><TEXT></TEXT>",
        ),
        (
            "FBIS",
            "<TI> Big News </TI><TEXT>\nBFN\n<F P=106>[By A]</F>\n  [Text] One &amp; all.\n  Two.</TEXT>",
        ),
    ],
)
def test_each_source(name, sgml):
    article = parse_article(sgml, f"{name}900101-0001", sentence_breaks=False)
    assert (article.title, blocks(article)) == ("Big News", ["One & all.", "Two."])


def real(data_folder, name, **keys):
    path = data_folder / f"duc20{name[3:5]}"
    if not path.exists():
        pytest.skip(f"{path.name} is not in EVOSUM_DATA")
    return load(name, path, **keys)


def test_the_counts_of_the_real_data(data_folder):
    test, train, two = (
        real(data_folder, "duc01"),
        real(data_folder, "duc01", split="train"),
        real(data_folder, "duc02"),
    )
    counts = [Counter(len(each.references) for each in records) for records in (test, train, two)]
    assert counts == [{3: 306, 2: 2}, {1: 299}, {2: 545, 1: 22}]
    assert sum(len(each.articles[0].blocks) for each in two) == 16_272
    known = fingerprints(two)
    assert len(known) == 533
    assert [len(each) - len(list(without_shared(each, known))) for each in (test, train)] == [14, 4]
    raw = real(data_folder, "duc02", sentence_breaks=False)
    assert all("FBIS" in each.id for each in without_shared(raw, known))  # whose preambles NIST split
    assert [len(real(data_folder, name)) for name in ("duc01_multi", "duc02_multi")] == [30, 59]


@pytest.mark.parametrize("name", ["duc01", "duc02"])
def test_against_an_independent_parse(name, data_folder):
    path = data_folder / "parsed" / f"{name}.jsonl.gz"
    if not path.exists():
        pytest.skip("no independent parse in EVOSUM_DATA")
    expected = {row["id"]: row for row in map(json.loads, gzip.decompress(path.read_bytes()).splitlines())}
    records = real(data_folder, name)
    assert {each.id for each in records} == set(expected)
    for record in records:
        row, (article,) = expected[record.id], record.articles
        assert list(record.references) == row["references"]
        ours, theirs = (re.findall(r"\w+", text) for text in (article.text, row["text"]))
        # That parse keeps the preamble of some FBIS reports.
        start = -len(theirs) + 40 if "FBIS" in record.id else 0
        assert ours[start:] == theirs[start:]
