import os
import pickle
import re
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evosum.text import tokens as module
from evosum.text.english import stem_words
from evosum.text.tokens import CAPITALISED, DIGIT, UPPER, Lexicon, tokenize

PLAIN = Lexicon()


def spans(line, lexicon=PLAIN):
    tokens = tokenize([line], lexicon)
    return [line[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def terms(line, lexicon=PLAIN):
    return tokenize([line], lexicon).terms.tolist()


def test_every_array():
    tokens = tokenize(["The well-known , NATO", "", " B52s\nflew"], Lexicon(stem_words, ["THE", "fly"]))
    assert tokens.terms.tolist() == terms("the well know nato b52 fly")
    assert tokens.stop.tolist() == [True, False, False, False, False, False]
    assert tokens.words.tolist() == [0, 1, 1, 3, 0, 1]
    assert tokens.starts.tolist() == [0, 4, 9, 17, 1, 6]
    assert tokens.ends.tolist() == [3, 8, 14, 21, 5, 10]
    assert tokens.shapes.tolist() == [CAPITALISED, 0, 0, CAPITALISED | UPPER, CAPITALISED | DIGIT, 0]
    assert tokens.bounds.tolist() == [0, 4, 4, 6]
    assert tokens.lengths.tolist() == [4, 0, 2]


def test_a_long_text_is_the_same_in_pieces(monkeypatch):
    lines = ["One two", "", "a line that is longer than a piece", "x", "y", "", "The end."]
    whole = tokenize(lines, PLAIN)
    monkeypatch.setattr(module, "_PIECE_CHARACTERS", 8)
    for joined, expected in zip(tokenize(lines, PLAIN), whole, strict=True):
        assert (joined.tolist(), joined.dtype) == (expected.tolist(), expected.dtype)


def test_no_lines():
    tokens = tokenize([], PLAIN)
    assert (tokens.terms.tolist(), tokens.bounds.tolist(), tokens.lengths.tolist()) == ([], [0], [])


@given(st.text(st.characters(max_codepoint=127)))
def test_ascii_tokens_are_runs_of_letters_and_digits(line):
    assert spans(line) == re.findall("[A-Za-z0-9]+", line)


@given(st.lists(st.text(st.characters(categories=["L", "M", "N", "Z", "P", "S", "Cc", "Cf", "Cs"]))))
def test_words_are_those_of_str_split(lines):
    tokens = tokenize(lines, PLAIN)
    assert tokens.lengths.tolist() == [len(line.split()) for line in lines]
    for index, line in enumerate(lines):
        for at in range(*tokens.bounds[index : index + 2]):
            assert tokens.words[at] == len(line[: tokens.ends[at]].split()) - 1


@given(st.text())
def test_composition_does_not_matter(line):
    assert terms(unicodedata.normalize("NFD", line)) == terms(unicodedata.normalize("NFC", line))


@pytest.mark.parametrize(
    ("one", "other"),
    [("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος"), ("İzmir", "izmir"), ("ﬁne", "fine"), ("co\u00adop", "coop")],
)
def test_case_and_typography_do_not_matter(one, other):
    assert terms(one) == terms(other)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("한국어 문장", ["한국어", "문장"]),
        ("新iPhone15です。", ["新", "iPhone15", "で", "す"]),
        ("กินข้าว", ["กิ", "น", "ข้", "า", "ว"]),
        ("ok ❤\ufe0f ok", ["ok", "ok"]),
    ],
)
def test_other_scripts(line, expected):
    assert spans(line) == expected


def test_ideographs_can_stay_together():
    assert spans("我们 喜欢 猫。", Lexicon(split_ideographs=False)) == ["我们", "喜欢", "猫"]


def test_terms_are_the_same_in_another_process():
    code = "from evosum.text.tokens import *; print(tokenize(['кот cat'], Lexicon()).terms.tolist())"
    output = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "1"})
    assert output.decode().strip() == str(terms("кот cat"))


def test_a_full_table_changes_nothing_and_stays_bounded(monkeypatch):
    lines = [" ".join(f"w{start + step}" for step in range(size)) for start, size in enumerate([9, 20, 300] * 20)]
    expected = [terms(line) for line in lines]
    monkeypatch.setattr(module, "_FIRST_SLOTS", 4)
    monkeypatch.setattr(module, "_MOST_SLOTS", 64)
    lexicon = Lexicon()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda line: terms(line, lexicon), lines)) == expected
    assert len(lexicon._forms) <= 64


def test_each_form_is_stemmed_once():
    seen = []
    lexicon = Lexicon(lambda words: seen.extend(words) or words)
    tokenize(["a b A", "b c"], lexicon)
    tokenize(["c d"], lexicon)
    assert seen == ["a", "b", "c", "d"]


def test_a_failed_stemmer_leaves_nothing_behind():
    answers = [["a", "b"], ["a"]]
    lexicon = Lexicon(lambda words: answers.pop())
    with pytest.raises(ValueError, match="one stem"):
        terms("a b", lexicon)
    assert terms("a b", lexicon) == terms("a b")


def test_a_lexicon_can_be_pickled():
    lexicon = pickle.loads(pickle.dumps(Lexicon(stem_words, ["the"])))
    assert terms("cats", lexicon) == terms("cat")


def test_english_stems():
    words = "was geese goose agreement hopping hoping falling happy controlled cafés"
    assert " ".join(stem_words(words.split())) == "was goose goos agreem hop hope fall happi control café"
    assert stem_words([]) == []
