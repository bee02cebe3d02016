"""What every algorithm promises about length, over arbitrary text."""

from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import evosum
from evosum.text import Article, Record, build_document

ALGORITHMS = ["salience", "ma_singledoc", "permutation_weighted", "lead", "random", "textrank", "lexrank"]
QUICK = {"permutation_weighted": ["algo.population=6", "algo.stop.limit=2"], "ma_singledoc": ["algo.stop.limit=120"]}

words = st.sampled_from(["otter", "The", "river", "of", "42", "naïve", "fish", "он", "--", "swims", "bank"])
prose = st.lists(st.lists(words, min_size=1, max_size=14).map(lambda each: f"Then {' '.join(each)}."), max_size=9)
texts = prose.map(" ".join) | st.text() | st.lists(st.text(max_size=8) | words | st.sampled_from(".\n ")).map(" ".join)
queries = st.none() | st.sampled_from(["otter", "where is the river bank?", "?"])
pytestmark = pytest.mark.filterwarnings("ignore:.*no word of the query")


def run(text, algo, **options):
    assume(any(map(str.isalnum, text)))
    summary = evosum.summarize(text, algo=algo, language="en", overrides=QUICK.get(algo, ()), **options)
    assert summary.sentences
    assert summary.indices == sorted(set(summary.indices))
    for sentence in summary.sentences:
        verbatim = sentence.text[:-1] if sentence.cut else sentence.text
        assert "".join(verbatim.split()) == "".join(text[sentence.start : sentence.end].split())
    return summary, summary_source(text, algo)


def summary_source(text, algo):
    return evosum.load_algorithm(algo).read(Record("text", (Article(text),), language="en")).sentences


@pytest.mark.parametrize("algo", ALGORITHMS)
@settings(max_examples=150)
@given(text=texts, budget=st.integers(1, 40), query=queries)
def test_a_word_budget_is_kept_and_filled(algo, text, budget, query):
    summary, sentences = run(text, algo, words=budget, query=query)
    used = len(summary.text.split())
    assert used <= budget
    if len(" ".join(sentences).split()) <= budget:
        assert summary.sentences == sentences
    elif len(set(summary.sentences)) < len(summary.sentences):
        assert all(each in summary.sentences for each in sentences if each.isascii() and each.startswith("Then"))
    elif used < 0.8 * budget and len(sentences) < 10 and all(each.startswith("Then") for each in sentences):
        sizes = {each.replace(" --", "").lower(): len(each.split()) for each in reversed(sentences)}.values()
        totals = {sum(each) for count in range(len(sizes) + 1) for each in combinations(sizes, count)}
        assert not any(0.8 * budget <= total <= budget for total in totals)


@pytest.mark.parametrize("algo", ALGORITHMS)
@settings(max_examples=100)
@given(text=texts, count=st.integers(1, 8), query=queries)
def test_k_sentences_means_k(algo, text, count, query):
    summary, sentences = run(text, algo, sentences=count, query=query)
    assert len(summary.sentences) == min(count, len(sentences))


@pytest.mark.parametrize("algo", ALGORITHMS)
def test_a_repeat_comes_only_when_nothing_else_is_left(algo):
    text = "Otters eat fish. " * 4 + "OTTERS EAT FISH! Herons wade. Mud dries."
    assert evosum.summarize(text, sentences=3, algo=algo).sentences == [
        "Otters eat fish.",
        "Herons wade.",
        "Mud dries.",
    ]
    assert len(evosum.summarize(text, sentences=5, algo=algo).sentences) == 5
    assert evosum.summarize(text, ratio=1, algo=algo).indices == list(range(7))


@pytest.mark.parametrize(("ratio", "expected"), [(0.001, 1), (0.07, 7), (0.071, 8), (1 / 3, 34), (1, 100)])
def test_a_ratio_is_rounded_up(ratio, expected):
    text = " ".join(f"Station {number} reported rain." for number in range(100))
    assert len(evosum.summarize(text, ratio=ratio).sentences) == expected


def test_the_only_way_to_fill_the_budget_is_found():
    # Six words and then nothing fits; only the two sentences of five reach eight.
    text = "One two three four five six. Otters swim in cold rivers. Herons wade in warm ponds."
    assert evosum.summarize(text, 10, algo="lead").indices == [1, 2]


def test_a_sentence_is_cut_only_if_none_fits():
    text = "The river rose\nby two metres overnight. The town was flooded by morning."
    (sentence,) = evosum.summarize(text, 4, algo="lead").sentences
    assert (sentence, sentence.cut, text[sentence.start : sentence.end]) == (
        "The river rose by…",
        True,
        "The river rose\nby",
    )


def test_chinese_is_cut_at_a_real_word():
    text = "我们今天在北京参观博物馆。"
    (sentence,) = evosum.summarize(text, 2, language="zh").sentences
    assert (sentence, sentence.end) == ("我们今天…", 4)
    assert build_document(Record("zh", (Article(text),), language="zh")).tokens.lengths[0] > 2
