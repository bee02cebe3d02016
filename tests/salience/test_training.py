"""Training, its command, and the model's file."""

import io
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

import evosum
from evosum.text import Article, Record
from evosum_builtin.salience.features import describe
from evosum_builtin.salience.model import SHIPPED, load_model
from evosum_builtin.salience.text import read_text
from evosum_builtin.salience.training.examples import read_examples
from evosum_builtin.salience.training.gradients import Differentiated
from evosum_builtin.salience.training.learning import loss
from evosum_builtin.salience.training.trainer import train

FORMAT_1 = Path(__file__).with_name("format_1.npz")


def document_of(text, language="en", title=""):
    return evosum.load_algorithm().read(Record("test", (Article(text, title),), language=language))


def predictions(model, document):
    text = read_text(document)
    return model.predict(text, describe(text, 100))


def write_corpus(name, count=80):
    """Articles of eight sentences, whose last is the summary: the opposite of news."""
    with Path(name).open("w") as file:
        for number in range(count):
            rng = random.Random(number)
            sentences = [" ".join(f"w{rng.randrange(10**6)}" for _ in range(6)) + "." for _ in range(8)]
            print(json.dumps({"sentences": sentences, "references": [sentences[-1]], "language": "en"}), file=file)


def test_gradients_agree_with_finite_differences(article):
    (example,) = read_examples([(document_of(article), ["Harwick will repair the bridge, and the bridge will open."])])
    model, features = load_model(), describe(example.text, 70)
    network = Differentiated({name: each.copy() for name, each in model.weights.items()})

    def forward():
        outputs = network.forward(features, model.entries(example.text, features))
        return outputs, *loss(np.concatenate(outputs), features.grams, example)

    outputs, _, slopes = forward()
    network.backward(outputs, np.split(slopes, [features.grams.unigrams]))
    for name, gradient in network.gradients.items():
        size = np.linalg.norm(gradient)
        step = 1e-3 * gradient / size
        network.weights[name] += step
        above = forward()[1]
        network.weights[name] -= 2 * step
        below = forward()[1]
        network.weights[name] += step
        assert (above - below) / 2e-3 == pytest.approx(size, rel=0.05), name


def test_it_learns_a_corpus_unlike_news_and_reports_on_unseen_documents(command):
    write_corpus("my ${corpus}.jsonl")
    arguments = "train", "-o", "my model.npz", "dataset=my ${corpus}.jsonl", "budget.words=6", "--passes", "30"
    status, output, errors = command(*arguments)
    assert status == 0, errors
    assert "56 documents" in output
    assert "24 documents" in output
    scores = dict(re.findall(r"^(lead|shipped|trained) +([\d.]+) ", output, re.MULTILINE))
    assert float(scores["trained"]) > 90
    assert float(scores["shipped"]) < 30
    assert "trained is better than shipped" in output

    text = "Aa bb cc dd ee ff. Gg hh ii jj kk ll. Mm nn oo pp qq rr. Ss tt uu vv ww xx."
    summary = evosum.summarize(text, 6, language="en", overrides=["algo.fitness.model=my model.npz"])
    assert summary.text == "Ss tt uu vv ww xx."


def test_a_seed_repeats_and_nothing_is_overwritten_unasked(command):
    arguments = "train", "--from-scratch", "--no-report", "--passes", "2", "-o"
    for name, seed in (("a.npz", 1), ("b.npz", 1), ("c.npz", 2)):
        assert command(*arguments, name, "--seed", seed)[0] == 0
    a, b, c = (load_model(f"{name}.npz").weights["unigram"] for name in "abc")
    assert (a == b).all()
    assert (a != c).any()
    before = Path("a.npz").read_bytes()
    assert "--force" in command(*arguments, "a.npz")[2]
    assert Path("a.npz").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["algo=lead"], "has no model to train"),
        (["dataset=absent.jsonl"], "absent.jsonl"),
        (["dataset=bare.jsonl"], "reference summaries"),
        (["algo.fitness.model=absent.npz"], "no such model file"),
        (["algo.fitness.model=out.npz"], "must not be the model to start from"),
        (["--passes", "0"], "--passes"),
    ],
)
def test_a_mistake_gets_one_line_and_no_file(command, arguments, message):
    Path("bare.jsonl").write_text('{"text": "Otters swim."}\n')
    status, output, errors = command("train", "-o", "out.npz", *arguments)
    assert (bool(status), output, errors.count("\n")) == (True, "", 1)
    assert message in errors
    assert not Path("out.npz").exists()


@pytest.mark.parametrize("language", ["en", "de"])
def test_new_words_change_nothing_until_they_are_trained(language):
    document = document_of("Zorbel quaffs the blim. The blim is a snerg.", language)
    model = train([[(document, ["Zorbel quaffs."])] * 10], load_model(), passes=0, seed=0)
    assert model.language == language
    assert np.isin(document.tokens.terms, model.vocabulary).all()
    assert predictions(model, document) == pytest.approx(predictions(load_model(), document))


def test_a_word_of_few_documents_stays_out_of_the_model():
    common, secret = document_of("The vault is shut."), document_of("The vault opens to xyzzy.")
    model = train([[(common, ["Shut."])] * 10 + [(secret, ["Xyzzy."])] * 9], None, passes=1, seed=0)
    assert np.isin(secret.tokens.terms, model.vocabulary).tolist() == [True, True, False, False, False]


def test_a_title_on_top_of_a_reference_is_not_learnt():
    (example,) = read_examples([(document_of("Otters swim well.", title="On otters"), ["On Otters\nThey swim."])])
    assert example.length == 2


def test_the_shipped_model_is_small_and_holds_only_numbers():
    assert SHIPPED.stat().st_size < 1_000_000
    with np.load(SHIPPED, allow_pickle=False) as arrays:
        assert [name for name in arrays if arrays[name].dtype.kind not in "if"] == ["language"]


def test_a_model_of_format_1_predicts_as_it_did():
    text = 'The "iron" bridge (1887) is shut. Will it open? The bridge, NATO said, opens in May'
    stored = np.loadtxt(FORMAT_1.with_suffix(".txt"))
    assert predictions(load_model(FORMAT_1), document_of(text, title="Bridge shut")) == pytest.approx(stored, abs=1e-3)


def rewritten(**changes):
    with np.load(FORMAT_1) as arrays:
        np.savez(file := io.BytesIO(), **{**arrays, **changes})
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "damaged"),
        (lambda: FORMAT_1.read_bytes()[:5000], "damaged"),
        (lambda: rewritten(context=np.zeros((2, 2))), "damaged"),
        (lambda: rewritten(language=np.array([{}])), "damaged"),  # a pickle
        (lambda: rewritten(format=2), "upgrade evosum"),
    ],
)
def test_a_bad_model_file_is_refused(tmp_path, article, content, message):
    (tmp_path / "bad.npz").write_bytes(content())
    with pytest.raises(evosum.ConfigError, match=message):
        evosum.summarize(article, overrides=[f"algo.fitness.model='{tmp_path / 'bad.npz'}'"])
