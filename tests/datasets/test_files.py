import gzip
import os
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evosum import InputError, Registry, default_registry
from evosum.datasets import Unreadable, read_paths, read_stream
from evosum.text import MAX_BYTES, Article, Record, decode, open_lines, read_text

WESTERN = "The café’s owner said “no” to £5 — twice.\r\nShe had a naïve idea of what the town would pay."
RUSSIAN = "Городской совет решил восстановить старую стену в гавани. Работы начнутся весной."
JAPANESE = "町の議会は港の古い壁を建て直すことを決めました。工事は春に始まります。"
CHINESE = "市议会决定重建港口的旧墙。工程将在明年春天开始，预计持续十八个月。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        *((RUSSIAN, each) for each in ("cp1251", "koi8-r")),
        (JAPANESE, "shift_jis"),
        (CHINESE, "gb18030"),
        ("Hi", "ascii"),
        ("C++ +AGE- ~{ab~}", "ascii"),
        pytest.param("Plain words. " * 30_000 + "It’s late.", "cp1252", id="late"),
    ],
)
def test_common_encodings(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"])))
def test_any_utf8_text_survives(text):
    assert decode(f"A {text}".encode(), "a") == f"A {text}"


def test_a_stream_may_leave_ascii_late(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"plain\n" * 400_000 + "café\r".encode() + b"caf\xe9\n")
    lines = open_lines(path)
    assert next(line for line in lines if line != "plain\n") == "café\r"
    with pytest.raises(InputError, match="line 400002: damaged"):
        next(lines)


@pytest.mark.parametrize("read", [read_text, lambda path: list(open_lines(path))])
def test_gzip_that_is_cut_short_or_unpacks_too_far(read, tmp_path):
    path = tmp_path / "a.gz"
    path.write_bytes(gzip.compress(b"Some words.")[:-6])
    with pytest.raises(InputError, match="corrupt gzip"):
        read(path)
    path.write_bytes(gzip.compress(b"a" * 30_000_000))
    with pytest.raises(InputError, match="200 times its size"):
        read(path)


def test_a_file_past_the_limit(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 250 MB"):
        read_text(tmp_path / "a.txt")


def test_folders_are_sorted_and_hold_only_documents(tmp_path):
    documents = ["${x}, é (1).TXT", "b/a.md", "b/z", "c.txt"]
    for name in *documents, ".hidden", ".git/x.txt", "b/photo.JPG", "~$lock.docx", "c.txt~", "site.css":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Some words.")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    records = list(read_paths([tmp_path], default_registry()))
    assert [each.id for each in records] == [str(tmp_path / name) for name in documents]
    assert all(each.articles[0].text == "Some words." for each in records)


def test_a_batch_goes_on_past_what_is_missing(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.txt").write_text("Words.")
    missing, empty, good = read_paths([tmp_path / name for name in ("no.pdf", "empty", "a.txt")], default_registry())
    assert missing.message == f"{tmp_path / 'no.pdf'}: no such file or directory"
    assert "no documents" in empty.message and isinstance(good, Record)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_given_as_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=["Piped words."], daemon=True).start()
    (record,) = read_paths([pipe], default_registry())
    assert (record.id, record.articles[0].text) == (str(pipe), "Piped words.")


def test_a_stream_is_named_in_messages():
    assert list(read_stream(b"", "stdin", default_registry())) == [Unreadable("stdin", "stdin: the file is empty")]


def test_a_later_reader_takes_over_a_suffix_and_may_fail(tmp_path):
    def fail(path, columns):
        yield Record("first", (Article("Words."),))
        raise KeyError("page")

    registry = Registry()
    registry.add("reader", "old", lambda path, columns: iter(()), suffixes=[".rtf"])
    registry.add("reader", "new", fail, suffixes=[".RTF"])
    (tmp_path / "a.rtf").write_text("x")
    first, failure = read_paths([tmp_path / "a.rtf"], registry)
    assert first.id == "first" and failure.message.endswith("a.rtf: cannot be read (KeyError: 'page')")
