import dataclasses
import pickle
import random
import tracemalloc
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evosum
from evosum.rouge import Scorer, bootstrap, score, score_many

EVERY_KIND = ("rouge-1", "rouge-2", "rouge-l", "rouge-w", "rouge-s*", "rouge-su4")


def texts(written):
    return [text.replace("/", "\n") for text in written.split("; ")]


@pytest.mark.parametrize(
    ("candidate", "references", "metric", "settings", "expected"),
    [
        ("professional", "profession", "rouge-1", {}, (1, 1, 1)),
        ("professional", "profession", "rouge-1", {"stem": False}, (0, 0, 0)),
        ("the children went", "the child goes", "rouge-1", {}, (1, 1, 1)),
        ("go go go home", "go go away", "rouge-1", {}, (0.66667, 0.5, 0.57143)),
        (".", "a cat", "rouge-1", {}, (0, 0, 0)),
        ("a b/c d", "b c", "rouge-2", {}, (1, 0.33333, 0.5)),
        ("a b", "a b", "rouge-3", {}, (0, 0, 0)),
        ("dogs bark/cats purr", "cats purr/dogs bark", "rouge-l", {}, (1, 1, 1)),
        ("dogs bark cats purr", "cats purr dogs bark", "ROUGE-L", {}, (0.5, 0.5, 0.5)),
        ("a b c d", "a b; a b c d e f", "rouge-1", {}, (0.75, 0.75, 0.75)),
        ("a b c d", "a b; a b c d e f", "rouge-1", {"reference": "best"}, (1, 0.5, 0.66667)),
        ("a b c d", "a b", "rouge-1", {"alpha": 1}, (1, 0.5, 0.5)),
        (
            "a b c d e x y z",
            "a b c d e f",
            "rouge-1",
            {},
            (0.83333, 0.625, 0.71428),
        ),  # F of the rounded values
        ("a", "a" + " b" * 63, "rouge-1", {"alpha": 0}, (0.01562, 1, 0.01562)),  # 1/64 is a tie: to even
        ("a", "a" + " b" * 319, "rouge-1", {"alpha": 0}, (0.00313, 1, 0.00313)),  # 1/320 is just above one
        ("well-known cats purr", "well known cats purr", "rouge-1", {"limit_words": 2}, (1, 0.66667, 0.8)),
        (" a b c", "a b c", "rouge-1", {"limit_words": 2}, (0.5, 1, 0.66667)),
        ("aa bb/cc dd/ee ff", "aa bb/cc dd/ee ff", "rouge-l", {"limit_bytes": 8}, (0.5, 1, 0.66667)),
        ("кот спит", "кот ест", "rouge-1", {"limit_bytes": 8}, (1, 1, 1)),  # half a letter is dropped
        ("cats and dogs", "cats or dogs", "rouge-2", {"stop_words": ["And", "or"]}, (1, 1, 1)),
        ("a b c d", "a b c d", "rouge-w-1.2", {}, (0.75786, 1, 0.86225)),
        ("a b c", "a y z", "rouge-su4", {}, (0.2, 0.2, 0.2)),
        ("a b c", "x y c", "rouge-su4", {}, (0, 0, 0)),
        ("a b c d", "a c b d", "rouge-s*", {}, (0.83333, 0.83333, 0.83333)),
        ("Кот спит", "кот спит", "rouge-2", {}, (1, 1, 1)),
        ("кот спит", "кот спит", "rouge-1", {"tokens": "perl"}, (0, 0, 0)),
        ("café", "caf", "rouge-1", {}, (0, 0, 0)),
        ("café", "caf", "rouge-1", {"tokens": "perl"}, (1, 1, 1)),
        ("café", unicodedata.normalize("NFD", "CAFÉ"), "rouge-1", {}, (1, 1, 1)),
        ("猫在睡觉", "猫在吃", "rouge-1", {}, (0.66667, 0.5, 0.57143)),
    ],
)
def test_worked_values(candidate, references, metric, settings, expected):
    assert score(texts(candidate)[0], texts(references), [metric], **settings) == {metric: expected}


def test_the_package_exports_the_scorer():
    scores = evosum.score("a b", "a c")
    assert list(scores) == ["rouge-1", "rouge-2", "rouge-l"]
    assert scores["rouge-l"] == evosum.Score(recall=0.5, precision=0.5, f=0.5)


@pytest.mark.parametrize(("candidate", "reference"), [("", ""), ("", "a b"), ("a b", ""), ("\n\n", "...")])
@pytest.mark.parametrize("settings", [{}, {"limit_words": 1}, {"limit_bytes": 1}, {"reference": "best"}])
def test_text_without_tokens_scores_zero(candidate, reference, settings):
    assert set(score(candidate, reference, EVERY_KIND, **settings).values()) == {(0, 0, 0)}


@given(st.lists(st.tuples(st.text(), st.lists(st.text(), min_size=1, max_size=3)), max_size=5))
def test_a_batch_scores_as_its_items_do(items):
    scorer = Scorer(EVERY_KIND, limit_words=5)
    together = scorer.score_many((item[0] for item in items), (item[1] for item in items))
    assert together == [scorer.score(*item) for item in items]
    assert all(0 <= value <= 1 for scores in together for each in scores.values() for value in each)


def test_many_batches_and_threads_keep_the_order():
    candidates = [" ".join(f"w{word}" for word in range(size)) for size in range(1, 401)]
    expected = [size / 400 for size in range(1, 401)]
    with ThreadPoolExecutor(3) as pool:
        for scores in pool.map(lambda _: score_many(candidates, [candidates[-1]] * 400), range(3)):
            assert [each["rouge-l"].recall for each in scores] == expected


def test_long_texts_need_little_memory():
    words = [f"w{number}" for number in random.Random(0).choices(range(500), k=20_000)]
    metrics = ["rouge-l", "rouge-s*"]
    score("a", "a", metrics)
    tracemalloc.start()
    scores = score(" ".join(words[::2]), " ".join(words), metrics)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores["rouge-l"] == (0.5, 1, 0.66667)
    assert scores["rouge-s*"][:2] == (0.24999, 1)  # 10,000 * 9,999 of 20,000 * 19,999 pairs
    assert peak < 30e6


def test_reference_tokens_are_cut_and_without_stop_words():
    scorer = Scorer(limit_words=4, stop_words=["the"])
    first, second = scorer.reference_tokens(["The cats\nwell-known , never", "the"])
    assert first.tolist() == scorer.tokenize(["cat well known"]).terms.tolist()
    assert (len(second), second.dtype) == (0, np.int64)


def test_tokenize_counts_words_as_the_limit_does():
    tokens = Scorer(stop_words=["b"]).tokenize([" a b", "  ", "c\x1cd , e"])
    assert tokens.words.tolist() == [1, 2, 0, 0, 2]
    assert tokens.lengths.tolist() == [3, 0, 3]
    assert tokens.stop.tolist() == [False, True, False, False, False]


def test_a_scorer_is_a_value():
    scorer = Scorer(["rouge-1"], stop_words=["a"], limit_words=np.int64(3))
    assert {pickle.loads(pickle.dumps(scorer))} == {scorer}
    with pytest.raises(dataclasses.FrozenInstanceError):
        scorer.stem = False


def test_every_setting_shows_in_the_signature():
    changes = {
        "metrics": ["rouge-1"],
        "stem": False,
        "limit_words": 9,
        "limit_bytes": 9,
        "stop_words": ["a"],
        "reference": "best",
        "alpha": 0.4,
        "tokens": "perl",
    }
    assert set(changes) == {field.name for field in dataclasses.fields(Scorer)}
    scorers = [
        Scorer(),
        Scorer(stop_words=["b"]),
        *(Scorer(**{key: value}) for key, value in changes.items()),
    ]
    assert len({scorer.signature for scorer in scorers}) == len(scorers)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: score("a", []), "no reference"),
        (lambda: score("a", None), "reference must be a string"),
        (lambda: score(["a", "b"], "a"), "candidate must be a string"),
        (lambda: score("a", "a", ["rougeL"]), "did you mean 'rouge-l'.*rouge-su4"),
        (lambda: score("a", "a", ["rouge-0"]), "unknown metric"),
        (lambda: score("a", "a", ["rouge-w-0.5"]), "from 1 to 5"),
        (lambda: score("a", "a", []), "at least one metric"),
        (lambda: score("a " * 70_000, "a " * 70_000, ["rouge-w"]), "own line"),
        (lambda: score_many(["a", "b"], ["a"]), "2 candidates but 1"),
        (lambda: score_many("ab", "ab"), "two lists"),
        (lambda: score_many(["a", "b"], ["a", []]), "index 1.*no reference"),
        (lambda: Scorer(limit_words=-1), "limit_words"),
        (lambda: Scorer(limit_words=1, limit_bytes=1), "not both"),
        (lambda: Scorer(alpha=float("nan")), "alpha"),
        (lambda: Scorer(stem="no"), "true or false"),
        (lambda: Scorer(reference="max"), "best, pooled"),
        (lambda: Scorer(tokens="ascii"), "perl, unicode"),
        (lambda: Scorer(stop_words="absent.txt"), "absent.txt"),
        (lambda: bootstrap([]), "no scores"),
        (lambda: bootstrap([score("a", "a")], confidence=0.95), "percentage"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(evosum.EvosumError, match=message):
        call()


def test_the_bootstrap_depends_on_order_as_the_script_does():
    scores = [{"m": (value, value, value)} for value in (1, 0, 0.5)]
    assert bootstrap(scores)["m"].average.f == 0.50067
    assert bootstrap(scores[::-1])["m"].average.f == 0.50033
