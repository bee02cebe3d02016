import json
import statistics
from pathlib import Path

import pytest

import evosum

QUICK_MA = ["algo=ma_singledoc", "algo.stop.limit=200"]


def lines(folder):
    return [json.loads(line) for line in Path(folder, "summaries.jsonl").read_text().splitlines()]


def write_corpus(path, *rows):
    Path(path).write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))


def test_a_bare_run_prints_a_table_and_writes_its_files(command):
    status, output, _ = command()
    (folder,) = Path("outputs").glob("*/*")
    metrics, summaries = json.loads((folder / "metrics.json").read_text()), lines(folder)
    assert (status, metrics["format"], metrics["algo"], metrics["documents"]) == (0, 1, "salience", len(summaries))
    mean = statistics.mean(line["scores"]["rouge-2"]["f"] for line in summaries)
    low, high = metrics["intervals"]["rouge-2"]["f"]
    assert low < metrics["scores"]["rouge-2"]["f"] == pytest.approx(mean)
    assert mean < high
    assert f"{100 * metrics['scores']['rouge-2']['f']:.3f}" in output
    assert metrics["signature"] in output
    assert metrics["evaluations"] == sum(line["evaluations"] for line in summaries)


def test_cut_scores_only_up_to_the_budget(command):
    write_corpus(
        "a, é ${b}.jsonl", {"sentences": ["one two three", "four five six", "x"], "references": ["one two four six"]}
    )
    corpus = ["+algo=lead", "dataset=jsonl", "dataset.path=a, é ${b}.jsonl", "budget.words=4"]
    assert command(*corpus, "budget.overflow=cut", "hydra.run.dir=cut")[0] == 0
    assert (lines("cut")[0]["indices"], lines("cut")[0]["scores"]["rouge-1"]["f"]) == ([0, 1], 0.75)
    assert command(*corpus, "hydra.run.dir=whole")[0] == 0
    assert lines("whole")[0]["sentences"] == ["one two three", "x"]
    # The saved config repeats the run.
    assert command("--config-dir", "cut", "--config-name", "config", "hydra.run.dir=again")[0] == 0
    assert lines("again") == lines("cut")


def test_results_depend_on_the_seed_and_run_alone(tmp_path):
    def run(name, *overrides):
        evosum.run_experiment([*QUICK_MA, "runs=2", *overrides], tmp_path / name)
        return lines(tmp_path / name)

    serial = run("serial")
    assert run("parallel", "jobs=2") == serial
    assert run("fewer", "dataset.limit=3") == serial[:6]
    assert run("reseeded", "seed=1") != serial
    assert [line["fitness"] for line in serial[::2]] != [line["fitness"] for line in serial[1::2]]
    assert {line["evaluations"] for line in serial} == {200}


@pytest.mark.parametrize("algo", ["topline_ga", "topline_memetic", "topline_greedy", "topline_exact", "binary_rouge"])
@pytest.mark.parametrize("overflow", ["cut", "forbid"])
def test_a_toplines_fitness_is_its_score(algo, overflow, tmp_path):
    settings = ["dataset.limit=2", f"budget.overflow={overflow}", "algo.fitness.metrics=[rouge-1,rouge-2]"]
    evosum.run_experiment([f"algo={algo}", *settings], tmp_path)
    for line in lines(tmp_path):
        assert line["fitness"] == pytest.approx(
            (line["scores"]["rouge-1"]["f"] + line["scores"]["rouge-2"]["f"]) / 2, abs=1e-4
        )


@pytest.mark.parametrize(
    ("arguments", "messages"),
    [
        (["algo=ma_singledok"], ["did you mean 'ma_singledoc'", "topline_ga"]),
        (["dataset=duc03"], ["duc02", "sample"]),
        (["algo=ma_singledoc", "algo/mutation=flip"], ["multi_bit", "insertion"]),
        (["algo=ma_singledoc", "algo/mutation=insertion"], ["fits the permutation encoding", "multi_bit"]),
        (["algo=ma_singledoc", "algo.mutation=0.3"], ["with a slash"]),
        (["algo=ma_singledoc", "algo.mutation.rte=0.1"], ["algo.mutation.rate", "algo.mutation.bit_rate"]),
        (["algo=ma_singledoc", "algo/mutaton=multi_bit"], ["algo/mutation"]),
        (["algo=ma_singledoc", "algo.mutation.rate=1.5"], ["algo.mutation.rate must be a number from 0 to 1"]),
        (["algo=ma_singledoc", "algo.elite=30"], ["from 0 to 29"]),
        (["algo=ma_singledoc", "+algo.fitness.weights.noveltie=0.1"], ["unknown feature", "position"]),
        (["algo=topline_ga", "algo.fitness.metrics=[rouge-l]"], ["rouge-1, rouge-2"]),
        (["algo=lead", "algo/mutation=insertion"], ["algo/mutation"]),
        (["budget.overflow=trim"], ["forbid, cut"]),
        (["budget.word=50"], ["budget.words"]),
        (["runs=0"], ["runs must be"]),
        (["seed=1,2"], ["--multirun"]),
        (["dataset=duc02", "dataset.path=nowhere"], ["NIST"]),
    ],
)
def test_a_mistake_is_refused_before_the_run_with_the_choices(command, arguments, messages):
    status, output, errors = command(*arguments)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert all(message in errors for message in messages), errors
    assert not list(Path().rglob("*.json*"))


def test_a_bad_document_is_recorded_and_counted(command):
    good = {"text": "Otters swim.", "references": ["Otters swim."]}
    write_corpus("c.jsonl", good, "{broken", {"text": "...", "references": ["x"]}, {"text": "No reference."})
    status, output, errors = command("algo=lead", "dataset=jsonl", "dataset.path=c.jsonl", "hydra.run.dir=run")
    metrics = json.loads(Path("run/metrics.json").read_text())
    assert (status, metrics["documents"], metrics["failed"], metrics["unscored"]) == (0, 2, 2, 1)
    assert metrics["scores"]["rouge-1"]["f"] == 1
    assert "2 failed" in output
    assert "line 2" in errors
    assert len(Path("run/failures.jsonl").read_text().splitlines()) == 2


def test_only_a_topline_sees_references(fresh_registry):
    seen = []

    def peek(problem):
        seen.append((problem.references, problem.scorer))
        return evosum.count_sentences

    evosum.register("fitness", "peek", peek)
    evosum.run_experiment(["algo=lead", "algo/fitness=peek", "dataset.limit=2"])
    assert set(seen) == {((), None)}


def test_an_algorithm_file_can_extend_its_namesake(command):
    Path("lead.yaml").write_text("defaults: [lead, override order: score, _self_]\n")
    assert command("algo=lead.yaml", "hydra.run.dir=run")[0] == 0
    algo = json.loads(Path("run/run.json").read_text())["settings"]["algo"]
    assert (algo["name"], algo["order"]) == ("lead", {"name": "score"})


def test_a_swap_drops_the_parameters_that_a_file_pins(tmp_path):
    (tmp_path / "pinned.yaml").write_text("defaults: [ma_singledoc, _self_]\nmutation: {rate: 0.9, bit_rate: 0.9}\n")
    algorithm = evosum.load_algorithm(tmp_path / "pinned.yaml", ["algo/mutation=mutFlipBit", "algo.mutation.indpb=0.2"])
    assert algorithm.settings["mutation"] == {"name": "mutFlipBit", "indpb": 0.2, "rate": 1.0}


def test_a_run_folder_of_format_1_still_opens(command):
    stored = Path(__file__).with_name("format_1")
    status, output, _ = command("compare", stored / "lead", stored / "ma_singledoc")
    assert (status, "ma_singledoc" in output) == (0, True)
    assert command("-cd", stored / "ma_singledoc", "-cn", "config", "hydra.run.dir=again")[0] == 0
    assert [line["id"] for line in lines("again")] == [line["id"] for line in lines(stored / "ma_singledoc")]


@pytest.mark.parametrize("key", ["algo.mutation", "algo.mutation.name"])
def test_an_operator_may_be_named_with_a_dot(key):
    assert evosum.load_algorithm("ma_singledoc", [f"{key}=mutFlipBit"]).settings["mutation"] == {
        "name": "mutFlipBit",
        "indpb": 0.05,
        "rate": 1.0,
    }


def test_a_misspelt_new_key_is_named(command):
    status, _, errors = command("algo=lead", "dataset.limit=1", "+sed=1")
    assert (status, "did you mean 'seed'" in errors) == (0, True)


def test_a_run_finds_its_data_from_another_directory(command, monkeypatch):
    Path("c.jsonl").write_text(json.dumps({"text": "Otters swim.", "references": ["Otters dive."]}))
    assert command("algo=lead", "dataset=jsonl", "dataset.path=c.jsonl", "hydra.run.dir=run")[0] == 0
    monkeypatch.chdir("run")
    Path("theirs.txt").write_text("Otters dive.")
    rows = evosum.compare(".", systems={"theirs": "theirs.txt"}).results["tables"][0]["rows"]
    assert {row["name"]: row["scores"]["rouge-1"] for row in rows} == {"lead": 0.5, "theirs": 1.0}
