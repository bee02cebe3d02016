import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
import yaml

from evosum.cli import main
from evosum.config import load_algorithm
from evosum.config.composition import compose
from evosum.experiments import experiment
from evosum.experiments.held_out.corpora import kept_apart
from evosum.experiments.runner import run_experiment
from evosum.experiments.tuning import space, stored
from evosum.experiments.tuning.harmony import Span
from evosum.registry import default_registry, register

FORMAT_1 = Path(__file__).with_name("tuned_format_1.yaml")
QUICK = ["algo/preprocess=standard", "algo.stop.limit=100", "--trials", "4"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Whatever a test registers goes with it.
    registry = default_registry()
    monkeypatch.setattr(registry, "_entries", {kind: dict(each) for kind, each in registry._entries.items()})


@pytest.fixture
def tune(capsys):
    def run(*arguments, output="tuned.yaml"):
        assert main(["tune", "-o", output, *QUICK, *arguments]) == 0
        return capsys.readouterr().out

    return run


def corpus(name, numbers, answer=-1):
    """Articles of eight sentences of six words. The reference is the sentence at `answer`."""
    with Path(name).open("w") as file:
        for number in numbers:
            rng = random.Random(number)
            sentences = [" ".join(f"w{rng.randrange(10**6)}" for _ in range(6)) + "." for _ in range(8)]
            row = {"id": f"{name}{number}", "sentences": sentences, "references": [sentences[answer]]}
            print(json.dumps(row | {"language": "en"}), file=file)
    return name


def written(name="tuned.yaml"):
    return yaml.safe_load(Path(name).read_text())


def row(output, label):
    return re.search(rf"^{label}  +(\S+) \[(\S+), (\S+)\]", output, re.MULTILINE).groups()


def test_the_defaults_hold_out_a_part_of_the_sample(capsys):
    assert main(["tune", "-o", "tuned.yaml", "--trials", "2"]) == 0
    output = capsys.readouterr().out
    assert "ma_singledoc on sample: 7 documents" in output and "part of sample: 3 documents" in output
    assert "too few to tell" in output and load_algorithm("tuned.yaml").evolves


def test_the_report_equals_experiments_with_the_written_file(tune):
    output = tune("--method", "weights", f"dataset={corpus('a.jsonl', range(4))}", "report=sample", "runs=2")
    for label, algo in {"lead": ["algo=lead"], "tuned": ["algo=tuned.yaml"]}.items():
        metrics = run_experiment([*algo, "runs=2"])
        figures = metrics["scores"]["rouge-1"]["f"], *metrics["intervals"]["rouge-1"]["f"]
        assert row(output, label) == tuple(f"{100 * each:.2f}" for each in figures)


def test_a_third_partys_feature_wins_the_weight_where_it_helps(tune):
    register("feature", "last", lambda problem: (np.arange(len(problem.document)) == 7) * 1.0)
    corpora = f"dataset={corpus('a.jsonl', range(3))}", f"report={corpus('b.jsonl', range(10, 30))}"
    output = tune("--method=weights", "--trials=10", "+algo.fitness.weights.last=0", "budget.sentences=1", *corpora)
    weights = written()["fitness"]["weights"]
    assert sum(weights.values()) == pytest.approx(1) and weights["last"] > 0
    assert [row(output, label)[0] for label in ("lead", "untuned", "tuned")] == ["0.00", "0.00", "100.00"]
    assert row(output, "tuned - untuned") == ("+100.00",) * 3 and "tuned is better than" in output


def test_harmony_search_finds_the_value_that_helps_and_admits_when_it_does_not_carry_over(capsys):
    def nth(context, *, place: int = 0):
        return [place]

    register("method", "nth", nth)
    Path("nth.yaml").write_text("defaults: [lead, {override method: nth}]")
    corpora = f"dataset={corpus('a.jsonl', range(3), 5)}", f"report={corpus('b.jsonl', range(10, 30), 0)}"
    arguments = ["algo=nth.yaml", "budget.sentences=1", "--range=algo.method.place=0:7", "--trials=40"]
    assert main(["tune", "-o", "tuned.yaml", *arguments, *corpora]) == 0
    assert written()["method"] == {"name": "nth", "place": 5}
    assert "tuned is worse than untuned" in capsys.readouterr().out


def test_the_report_corpus_has_no_say_but_to_remove_what_it_shares(tune):
    dataset = f"dataset={corpus('a.jsonl', range(6))}", "budget.sentences=2", "--method=weights"
    output = tune(*dataset, f"report={corpus('b.jsonl', [4, 5, 6])}")
    assert "4 documents (2 shared with the report removed)" in output
    tune(
        f"dataset={corpus('c.jsonl', range(4))}",
        *dataset[1:],
        f"report={corpus('d.jsonl', [8], 0)}",
        output="other.yaml",
    )
    assert written() == written("other.yaml")


def test_a_repeated_article_is_not_on_both_sides_of_a_hold_out(capsys):
    rows = Path(corpus("a.jsonl", [1])).read_text()
    Path("a.jsonl").write_text("".join(rows.replace("a.jsonl1", f"copy{number}") for number in range(5)))
    assert main(["tune", "-o", "tuned.yaml", "dataset=a.jsonl"]) == 1
    assert "no document is left" in capsys.readouterr().err


def test_each_corpus_takes_its_own_keys(tune):
    report_file = corpus("b, ${c} d.jsonl", range(9))
    output = tune("dataset.limit=4", f"report={report_file}", "report.limit=2", "budget.words=20")
    assert "on sample: 4 documents" in output and f"on {report_file}: 2 documents, 20 words" in output


def test_a_seed_repeats_whatever_the_jobs(tune):
    first = tune("--seed", "3")
    assert tune("--seed", "3", "--jobs", "2", output="again.yaml") == first
    assert written() == written("again.yaml")
    assert tune("--seed", "4", output="other.yaml") != first.replace("seed 3", "seed 4")


def test_each_document_is_prepared_once(tune, monkeypatch):
    read, seen = experiment.Algorithm.read, []
    monkeypatch.setattr(experiment.Algorithm, "read", lambda *both: seen.append(both[1].id) or read(*both))
    tune(f"dataset={corpus('once.jsonl', range(5))}", "budget.words=12")
    assert sorted(each for each in seen if "once" in each) == [f"once.jsonl{number}" for number in range(5)]


def test_the_default_space_has_the_papers_parameters_and_keeps_the_effort():
    ranges = space.default_space(space.pinned(load_algorithm("ma_singledoc").settings))
    papers = {
        "algo.population": Span(10, 90, True),
        "algo.mutation.rate": Span(0, 1),
        "algo.local_search.rate": Span(0, 1),
        "algo.elite": Span(0, 3, True),
        "algo.restart.keep": Span(1, 3, True),
        "algo.replacement.group": Span(1, 12, True),
        "algo.local_search.regularisation": Span(0.5 / 3, 1.5),
    }
    assert papers.items() <= ranges.items() and "algo.stop.limit" not in ranges


def test_given_ranges_keep_their_types_and_may_clash(tune):
    ranges = "algo.mutation.rate=0:1", "algo.population=2:4", "algo.elite=1:3", "algo/father=tournament,roulette"
    output = tune(*(f"--range={each}" for each in ranges), "--range=algo.fitness.idf=smoothed,smoothed", "--trials=12")
    algo = load_algorithm("tuned.yaml").settings
    assert 1 <= algo["elite"] < algo["population"] <= 4 and type(algo["population"]) is int
    assert type(algo["mutation"]["rate"]) is float and algo["fitness"]["idf"] == "smoothed"
    assert algo["father"]["name"] in ("tournament", "roulette") and "bit_rate" not in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--range=algo.mutation.rate=0:2"], "from 0 to 1"),
        (["--range=algo.mutation.rate=1:0"], "lower one first"),
        (["--range=algo.mutation.rat=0:1"], "algo.mutation.rate"),
        (["--range=budget.words=10:20"], "--range takes"),
        (["--range=algo.fitness.idf=paper:smoothed"], "two numbers"),
        (["--range=algo/father=rank,roulette", "--range=algo.father.pressure=1:2"], "both"),
        (["algo=lead"], "no parameter with a range"),
        (["algo=lead", "--method=weights"], "two features"),
        (["dataset=duc1"], "duc01"),
        (["dataset=missing.jsonl"], "no such file"),
        (["dataset=bare.jsonl"], "reference summaries"),
        (["report=sample"], "no document is left"),
        (["report.limit=3"], "report=NAME"),
        (["report=sample", "report.limt=3"], "report.limit"),
        (["returns=rouge-9.f"], "rouge-1.recall"),
        (["-o", "tuned.txt"], ".yaml"),
        (["-o", "bare.jsonl/tuned.yaml"], "cannot write"),
    ],
)
def test_a_mistake_is_one_line_before_any_trial(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr("evosum.experiments.tuning.tuner.outcomes", None)
    Path("bare.jsonl").write_text('{"text": "No reference here."}\n')
    assert main(["tune", "-o", "tuned.yaml", *arguments]) == 1
    output = capsys.readouterr()
    assert cause in output.err and output.err.count("\n") == 1
    assert not output.out and not Path("tuned.yaml").exists()


def test_an_output_that_is_a_link_is_written_through(tune):
    Path("kept.yaml").write_text("mine")
    Path("tuned.yaml").symlink_to("kept.yaml")
    tune("--force")
    assert Path("tuned.yaml").is_symlink()
    assert written("kept.yaml")["format"] == 1


def test_a_file_is_replaced_only_with_force(tune, capsys):
    Path("tuned.yaml").write_text("mine")
    assert main(["tune", "-o", "tuned.yaml"]) == 1
    assert "--force" in capsys.readouterr().err
    with pytest.raises(FileExistsError):  # as when it appears during the search
        stored.write(Path("tuned.yaml"), {}, "", overwrite=False)
    assert Path("tuned.yaml").read_text() == "mine"
    tune("--force")
    assert written()["format"] == 1


@pytest.mark.parametrize("text", ["${oc.env:HOME}", "a\\${b}", "1e3", "no", "é: #x\ny"])
def test_text_stays_text(text):
    register("order", "noted", lambda extract, objective, *, note="": extract)
    algo = load_algorithm("lead").settings | {"order": {"name": "noted", "note": text}}
    stored.write(Path("tuned.yaml"), algo, f"evosum tune {text}\npool: 1", overwrite=False)
    assert load_algorithm("tuned.yaml").settings == algo | {"name": "tuned", "format": 1}


def test_defaults_that_a_config_leaves_out_are_pinned():
    algo = load_algorithm("ma_singledoc").settings | {"mutation": {"name": "multi_bit", "rate": 1}}
    assert space.pinned(algo)["mutation"] == {"name": "multi_bit", "rate": 1.0, "bit_rate": 0.3}


def test_a_file_of_format_1_opens_with_its_own_values_and_no_others():
    expected = yaml.safe_load(FORMAT_1.read_text())
    del expected["defaults"]
    assert load_algorithm(FORMAT_1).settings == expected | {"name": FORMAT_1.stem}
    assert run_experiment([f"algo={FORMAT_1}", "dataset.limit=2"])["documents"] == 2


def test_overrides_work_on_a_tuned_file():
    overrides = ["algo.mutation.rate=0.25", "algo/mother=tournament", "algo.mother.size=5"]
    algo = load_algorithm(FORMAT_1, [*overrides, "algo/restart=none"]).settings
    assert algo["mutation"]["rate"] == 0.25 and algo["restart"] == {"name": "none"}
    assert algo["mother"] == {"name": "tournament", "size": 5}


def test_duc_2001_loses_the_articles_that_duc_2002_repeats(data_folder):
    tuning, other = (
        experiment.Experiment(compose("experiment", ["algo=lead", f"dataset={name}"])) for name in ("duc01", "duc02")
    )
    apart = kept_apart(tuning, other)
    assert (len(apart.fitting), apart.shared, len(apart.report)) == (294, 14, 567)
    tuned_on, reported = ({each.id.split("/")[1] for each in part} for part in (apart.fitting, apart.report))
    assert not tuned_on & reported
