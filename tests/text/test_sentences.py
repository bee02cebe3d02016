"""Sentence splitting. The sample texts are model-written; `|` marks each right break."""

import subprocess
import sys
from pathlib import Path

import pytest

from evosum.text import Article, Record, build_document


def split(text, language="en"):
    return build_document(Record("test", (Article(text),), language=language)).sentences


ENGLISH = [
    "The tide rose. |Did it stop? |It did not! |We left.",
    "Dr. Rao met Mr. J. R. Hale and Gov. Lin at St. Anne's. |They talked.",
    "She moved to the U.S. |Her brother joined the U.S. Navy.",
    "He works at Alder Inc. |The firm bought Birch Corp. of Ohio.",
    "It opens at 9 a.m. Monday and shuts at 5 p.m. |Then we eat.",
    "It cost $3.50 in 1999. |200 people paid.",
    "See Fig. 3 and No. 12. |I said no. |Nobody minded.",
    "Hale et al. (2019) tried oils, e.g. Argan, i.e. the dear ones. |None worked.",
    '"Stop. |Come back," she said. |"Why?" he asked. |"Is it late?" Tom asked. |It was.',
    "``We won.'' |``They lost,'' he said.",
    "He left (for good). |(Nobody knew.) |The house was sold.",
    "We waited... and waited . . . for hours. |Then it came... |Nobody moved.",
    "The comet is periodic.[4] |It returns in May.",
    "Cells grew for 48 h. |Samples of E. coli were taken. |mRNA was extracted.",
    "The proof is short (Eqs. 4 and Th. 2). |It ends here.",
    "They like Yahoo! and use it daily. |We do not.",
    "(a) In general.--The fee is waived. |It may return.",
    "The road flooded.|Crews came at once.|A pump was found!|Nobody was hurt.",
    "It opened in 1990.|The mayor came from Leeds.|Crowds cheered.",
    "Visit www.example.com or https://example.org/A.Page?Id=3 today. |Mail Ann.Lee@example.org too.",
    "Open notes.txt, Report.Pdf and ASP.NET v2.1.3 now. |Call os.path.Join or items.Count() with `a.Value`.",
    "the boat sank. |nobody was hurt. |did mr. hale see it? |he was in the u.s. at the time.",
    "the boat sank . |nobody was hurt .",
    "THE BOAT SANK. |MR. HALE SWAM HOME.",
]
OTHERS = [
    (
        "de",
        "Am 3. Mai kam z. B. Dr. Weber. |Im 19. Jahrhundert war es kalt. |Er wurde 2. |Das war 1999. |Gut.",
    ),
    ("de", "Er rief: „Komm her.“ |Sie brachte Obst bzw. Gemüse mit."),
    ("fr", "M. Roux est arrivé. |« Il pleut ! » |Nous restons ici."),
    ("es", "La Sra. Ruiz llegó. |¿Dónde está? |¡Aquí!"),
    ("ru", "А. С. Петров приехал в 1990 г. из Твери, т.е. давно. |См. рис. 2. |Это всё [4. С. 12]."),
    ("pl", "Mieszka przy ul. Długiej. |Lubi to miejsce."),
    ("el", "Τι κάνεις; |Είμαι καλά."),
    ("hi", "आज बारिश हुई। |हम घर पर रहे।"),
    ("ar", "هل وصل القطار؟ |نعم وصل. |ذهبنا إلى البيت."),
    ("zh", "这台B型机器很快。|他说：“真好！”|价格是3.5元吗?|是的。"),
    ("ja", "雨が降った。|「寒い。」と彼は言った。|家に帰ろう。"),
    ("ko", "비가 왔다. |우리는 집에 있었다."),
]


@pytest.mark.parametrize(("language", "marked"), [("en", each) for each in ENGLISH] + OTHERS)
def test_breaks(language, marked):
    assert split(marked.replace("|", ""), language) == [each.strip() for each in marked.split("|")]


def test_unpunctuated_speech_becomes_short_pieces_that_start_at_its_turns():
    turns = [f"okay so in week {n} we sand the hull and paint the deck of the old boat in the yard" for n in range(9)]
    assert split(" ".join(turns)) == turns


def test_an_overlong_sentence_is_cut_at_its_clauses():
    text = "We packed " + ", ".join(f"crate number {n} of apples" for n in range(60)) + "."
    pieces = split(text)
    assert " ".join(pieces) == text
    assert all(piece[-1] in ",." and 10 <= len(piece.split()) <= 40 for piece in pieces)


def test_a_long_sentence_stays_whole():
    text = "We packed " + ", ".join(f"crate number {n} of apples" for n in range(14)) + "."
    assert split(text) == [text]


@pytest.mark.parametrize(("language", "clause"), [("zh", "今天我们去市场买菜"), ("th", "วันนี้เราไปซื้อผักที่ตลาด ")])
def test_unpunctuated_text_without_spaces_is_cut_too(language, clause):
    document = build_document(Record("test", (Article(clause * 100),), language=language))
    assert 0 < document.tokens.lengths.max() <= 50


def test_punctuation_alone_is_no_sentence():
    assert split("?! The end came. *** !!! It was late.") == ["?! The end came. *** !!!", "It was late."]


def test_nists_breaks_are_found(data_folder):
    script = Path(__file__).parents[2] / "benchmarks" / "splitting.py"
    rows = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout.splitlines()
    scores = [float(row.split()[-1]) for row in rows if row.startswith("standard")]
    assert len(scores) == 2
    assert min(scores) >= 0.96
