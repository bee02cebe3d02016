import random
from itertools import islice

import pytest

from evosum import default_registry
from evosum.datasets import load_dataset
from evosum.rouge import Scorer, bootstrap, score_many
from evosum.text.english import stem_words

WORDS = "a b c the of cat Cats running runs geese goose went go agreement U.S. well-known don't 3.14 -- , $5"
FOREIGN = "naïve café кот 猫 İstanbul Kelvin a\u00a0b a\u2028b a\x85b ß"
GAPS = [" "] * 12 + ["  ", "\t", "\n", "\n", "\n ", " \n", "\r\n", "\n\n", "\n \n", "\x1c", "\f"]
ALL = "-n 3 -w 1.2 -2 4 -U"


def random_items(seed, count, words=WORDS, gaps=GAPS, longest=40):
    rng = random.Random(seed)

    def text(vocabulary):
        return "".join(rng.choice(vocabulary) + rng.choice(gaps) for _ in range(rng.randrange(longest)))

    items = []
    for _ in range(count):
        vocabulary = rng.sample(words.split(" "), rng.randint(2, 12))
        # The script's ROUGE-W dies on a reference without a token.
        items.append((text(vocabulary), ["cat " + text(vocabulary) for _ in range(rng.randint(1, 3))]))
    return items


def assert_equal_to_script(script, items, flags, **settings):
    expected = script.scores(items, flags)
    assert expected[0]
    found = Scorer(list(expected[0]), stem="-m" in flags, **settings).score_many(*zip(*items, strict=True))
    for item, ours, theirs in zip(items, found, expected, strict=True):
        assert ours == theirs, item


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        (ALL, {}),
        (f"{ALL} -m", {}),
        (f"{ALL} -m -f B", {"reference": "best"}),
        (f"{ALL} -m -l 12", {"limit_words": 12}),
        (f"{ALL} -m -b 25", {"limit_bytes": 25}),
        (f"{ALL} -b 60 -f B -p 0.2", {"limit_bytes": 60, "reference": "best", "alpha": 0.2}),
        ("-n 1 -w 2 -2 -1 -U -p 1", {"alpha": 1}),
        ("-n 4 -w 1 -2 0 -U -p 0", {"alpha": 0}),
    ],
)
def test_random_ascii_text(script, flags, settings):
    assert_equal_to_script(script, random_items(flags, 100), flags, **settings)


def test_stop_words_from_a_file(script):
    items = random_items(1, 100)
    assert_equal_to_script(script, items, f"{ALL} -m -s -l 15", stop_words=script.stop_words, limit_words=15)


@pytest.mark.parametrize(("flags", "settings"), [("-l 9", {"limit_words": 9}), ("-b 30", {"limit_bytes": 30})])
def test_perl_tokens_on_other_scripts(script, flags, settings):
    items = random_items(2, 100, f"{WORDS} {FOREIGN}")
    assert_equal_to_script(script, items, f"{ALL} -m {flags}", tokens="perl", **settings)


def test_sentences_longer_than_a_machine_word(script):
    items = random_items(3, 25, gaps=[" "] * 150 + ["\n"], longest=260)
    assert_equal_to_script(script, items, "-n 1")


def test_stems(script):
    rng = random.Random(4)
    roots = "r tr hop hopp rat fil fall fizz sky play y yy box gener control relat adopt commun 19 troubl siz"
    endings = (
        "s ies sses eed ed ing y ational ation ator tional enci anci izer ization bli biliti alli alism "
        "aliti entli eli ousli ousness iveness iviti fulness logi icate iciti ical alize ative ful ness "
        "able al ance ant ate ement ence er ible ic ism iti ive ize ou ous ment ent ion sion e ll"
    )
    words = [
        rng.choice(roots.split()) + "".join(rng.choices(endings.split(), k=rng.randint(1, 3))) for _ in range(30_000)
    ]
    words += [form for form in script.irregular if form.isalnum()]
    words = [word for word in words if len(word) > 3]
    assert dict(zip(words, stem_words(words), strict=True)) == dict(zip(words, script.stems(words), strict=True))


def test_duc_2002_leads(script, data_folder):
    records = list(islice(load_dataset(default_registry(), "duc02", data_folder / "duc2002"), 20))
    items = [(record.articles[0].text, record.references) for record in records]
    assert_equal_to_script(script, items, "-n 2 -w 1.2 -2 4 -u -m -l 100", limit_words=100)


@pytest.mark.parametrize(("count", "samples", "confidence"), [(1, 1000, 95), (23, 1000, 95), (120, 77, 90)])
def test_corpus_average_and_interval(script, count, samples, confidence):
    items = random_items(count, count)
    found = bootstrap(score_many(*zip(*items, strict=True)), samples, confidence)
    assert found == script.averages(items, f"-n 2 -m -r {samples} -c {confidence}")
