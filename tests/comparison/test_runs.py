"""What is compared, what it is called, and what is refused."""

import json
import shutil
from pathlib import Path

import pytest
from pytest import approx
from scipy.stats import wilcoxon

import evosum

LOW, HIGH = "ma_singledoc mutation.rate=0.1", "ma_singledoc mutation.rate=0.9"


def rows(table):
    return {row["name"]: row for row in table["rows"]}


def names(folder):
    return set(rows(evosum.compare(folder).results["tables"][0]))


def lines(folder):
    return [json.loads(line) for line in Path(folder, "summaries.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("measure", ["recall", "precision", "f"])
def test_scores_and_intervals_are_the_runs_own(sweep, measure):
    (table,) = evosum.compare(sweep, measure=measure).results["tables"]
    assert set(rows(table)) == {"lead", "random", LOW, HIGH, "topline_greedy"}
    for row in table["rows"]:
        own = json.loads(Path(row["path"], "metrics.json").read_text())
        for metric, score in own["scores"].items():
            assert row["scores"][metric] == approx(score[measure])
            assert row["intervals"][metric] == approx(own["intervals"][metric][measure], abs=1e-5)


def test_improvement_advance_and_test_of_a_pair(sweep):
    found = evosum.compare(sweep, method="lead", metrics=["ROUGE-1"]).results
    (table,) = found["tables"]
    score = {name: row["scores"]["rouge-1"] for name, row in rows(table).items()}
    (pair,) = (each for each in table["pairs"] if each["other"] == "topline_greedy")
    advance = 100 * (score["lead"] - score["random"]) / (score["topline_greedy"] - score["random"])
    assert rows(table)["lead"]["advance"]["rouge-1"] == approx(advance)
    assert pair["improvement"] == approx(100 * (score["lead"] / score["topline_greedy"] - 1))
    assert pair["advance_improvement"] == approx(advance - 100)
    lead, top = ([line["scores"]["rouge-1"]["f"] for line in lines(sweep / job)] for job in "04")
    assert pair["p"] == approx(wilcoxon(lead, top).pvalue)
    assert found["holm_family"] == 4
    assert pair["p_holm"] == approx(4 * pair["p"])


def test_a_method_that_is_picked_for_its_scores_pays_for_every_pair(sweep):
    picked, every = (evosum.compare(sweep, all_pairs=flag).results for flag in (False, True))
    assert picked["unified_rank"][0]["name"] == "topline_greedy"
    assert picked["method"] == picked["unified_rank"][1]["name"]
    assert picked["holm_family"] == every["holm_family"] == len(every["tables"][0]["pairs"]) == 30
    assert len(picked["tables"][0]["pairs"]) == 12


def test_no_advance_without_both_ends(sweep):
    assert "advance" not in evosum.compare([sweep / "0", sweep / "1"]).format()


def test_one_run_given_twice_is_one_row(sweep):
    assert names([sweep / "0", sweep / "1" / ".." / "0"]) == {"lead"}


def test_names_hold_only_what_tells_runs_apart(runs):
    search = "algo=ma_singledoc dataset.limit=1 "
    folder = runs(search, search + "algo/father=roulette", "algo=lead dataset.limit=1 seed=5")
    assert names(folder) == {"ma_singledoc father=rank", "ma_singledoc father=roulette", "lead"}


def test_runs_of_the_same_settings_are_told_apart_by_folder(runs):
    assert names(runs("algo=lead", "algo=lead returns=rouge-2.f")) == {f"lead ({Path('runs', n)})" for n in "01"}


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("rouge.stem=false", r"rouge.stem \(yes, no\)"),
        ("rouge.reference=best", "rouge.reference"),
        ("budget.words=50", r"budget.words \(100, 50\)"),
        ("budget.overflow=cut", "budget.overflow"),
        ("dataset.limit=3", r"dataset.limit \(null, 3\)"),
        ("dataset.references=1", "dataset.references"),
    ],
)
@pytest.mark.parametrize("algo", ["lead", "random"])
def test_other_settings_are_refused_by_name(runs, algo, change, named):
    with pytest.raises(evosum.ConfigError, match=named):
        evosum.compare(runs("algo=lead", f"algo={algo} {change}"))


def test_a_full_grid_gets_a_table_each_and_one_ranking(runs, corpus):
    folder = runs(*(f"algo={algo} {data}" for algo in ("lead", "topline_greedy") for data in ("", corpus())))
    found = evosum.compare(folder).results
    assert [(each["name"], each["documents"]) for each in found["tables"]] == [("sample", 10), ("jsonl", 3)]
    assert found["unified_rank"] == [
        {"name": "topline_greedy", "places": [1] * 6, "total": 6},
        {"name": "lead", "places": [2] * 6, "total": 3},
    ]
    with pytest.raises(evosum.ConfigError, match=r"dataset.name \(sample, jsonl\).*jsonl lacks random"):
        evosum.compare(runs("algo=random"))


def test_tables_of_one_dataset_are_named_by_what_varies(runs):
    folder = runs(*(f"algo={algo} budget.words={words}" for algo in ("lead", "random") for words in (30, 60)))
    assert [each["name"] for each in evosum.compare(folder).results["tables"]] == ["sample words=30", "sample words=60"]


def test_the_same_data_at_another_path_is_the_same_data(runs, corpus):
    assert names(runs(f"algo=lead {corpus()}", f"algo=random {corpus('copy.jsonl')}")) == {"lead", "random"}


def test_data_that_changed_between_runs_is_refused(runs, corpus):
    runs(f"algo=lead {corpus()}")
    with pytest.raises(evosum.InputError, match="the text or references of dogs differ"):
        evosum.compare(runs(f"algo=random {corpus(dogs={'references': ['Dogs bark.']})}"))


@pytest.mark.filterwarnings("ignore:left out")
def test_a_failed_document_is_refused_or_left_out_of_every_run(runs, corpus):
    runs(f"algo=lead {corpus()}")
    folder = runs(f"algo=random {corpus(dogs={'text': '...'})}")
    with pytest.raises(
        evosum.InputError, match=r"random lacks 1 of the others' documents \(it failed on 1\); --common"
    ):
        evosum.compare(folder)
    with pytest.warns(UserWarning, match="Only the 2 documents"):
        comparison = evosum.compare(folder, common=True)
    kept = [line["scores"]["rouge-1"]["f"] for line in lines("runs/0") if line["id"] != "dogs"]
    assert rows(comparison.results["tables"][0])["lead"]["scores"]["rouge-1"] == approx(sum(kept) / 2)
    assert "Only the 2 documents" in comparison.format("latex")


def test_only_the_metrics_that_all_have(runs):
    folder = runs("algo=lead", "algo=random rouge.metrics=[rouge-l,rouge-2]")
    with pytest.warns(UserWarning, match="not every run has it: rouge-1"):
        (table,) = evosum.compare(folder).results["tables"]
    own = json.loads(Path("runs/1/metrics.json").read_text())["scores"]
    assert rows(table)["random"]["scores"] == approx({metric: own[metric]["f"] for metric in own})


def test_unfinished_and_damaged_runs_are_refused(sweep, tmp_path, command):
    copy = shutil.copytree(sweep, tmp_path / "copy")
    summaries = copy / "1" / "summaries.jsonl"
    summaries.write_text("".join(summaries.read_text().splitlines(keepends=True)[:-1]))
    assert "has 29 lines, not 30" in command(copy)[2]
    (copy / "1" / "metrics.json").unlink()
    status, out, error = command(copy)
    assert (status, out) == (1, "")
    assert f"unfinished: {copy / '1'}; finish with resume=true" in error


def test_mistakes_get_one_line(sweep, tmp_path, command):
    summaries = sweep / "0" / "summaries.jsonl"
    for arguments, cause in [
        ([tmp_path / "none"], "no such folder"),
        ([tmp_path], "holds no run"),
        ([summaries], "--system"),
        ([sweep, "--method", "led"], "did you mean 'lead'"),
        ([sweep, "--metrics", "rouge-3"], "rouge-1, rouge-2, rouge-l"),
        ([sweep, "--published"], "not duc01 or duc02"),
        ([sweep, "--html", summaries], "would overwrite"),
        ([sweep, "--html", tmp_path / "a.html", "--versus", "none"], "valid choices"),
        ([sweep, "--system", f"lead={summaries}"], "already named lead"),
    ]:
        status, out, error = command(*arguments)
        assert status and not out and error.count("\n") == 1 and cause in error


@pytest.mark.parametrize("form", ["system.jsonl", "system.txt", "system"])
def test_an_outside_system_is_scored_as_a_run_is(runs, command, form):
    folder = runs("algo=lead budget.overflow=cut budget.words=30 rouge.stem=false dataset.references=1")
    own = lines("runs/0")
    Path("system.jsonl").write_text(
        "\n".join(json.dumps({"id": x["id"], "summary": x["sentences"]}) for x in own[::-1])
    )
    Path("system.txt").write_text("\n".join("<q>".join(x["sentences"]) for x in own), encoding="utf-8")
    Path("system").mkdir()
    for line in own:
        Path("system", line["id"]).with_suffix(".txt").write_text("\n".join(line["sentences"]), encoding="utf-8")
    (table,) = json.loads(command(folder, "--system", form, "--format", "json")[1])["tables"]
    assert rows(table)["system"]["scores"] == rows(table)["lead"]["scores"]
    assert {(pair["wins"], pair["losses"], pair["p"]) for pair in table["pairs"]} == {(0, 0, 1)}


def test_an_outside_system_in_chinese_is_cut_where_a_run_is(runs, corpus):
    chinese = {"text": "今天北京的天气非常好，很多人去公园散步，孩子们在湖边放风筝。晚上下雨了。"}
    chinese["references"] = ["北京天气好，孩子们放风筝。"]
    folder = runs(f"algo=lead {corpus(cats=chinese)} budget.overflow=cut")
    (table,) = evosum.compare(folder, systems={"again": "runs/0"}).results["tables"]
    assert rows(table)["again"]["scores"] == rows(table)["lead"]["scores"]


def test_an_outside_system_that_skips_documents_or_runs_long_is_told(runs, corpus):
    folder = runs(f"algo=lead {corpus()}")
    Path("some.jsonl").write_text(json.dumps({"id": "cats", "summary": "word " * 9}))
    with pytest.raises(evosum.InputError, match="some lacks 2 of the others' documents"):
        evosum.compare(folder, systems={"some": "some.jsonl"})
    with pytest.warns(UserWarning) as told:
        evosum.compare(folder, systems={"some": "some.jsonl"}, common=True)
    assert "over the budget" in str(told[-1].message)
    Path("two.txt").write_text("one\ntwo\n")
    with pytest.raises(evosum.InputError, match="2 summaries for 3 documents"):
        evosum.compare(folder, systems={"two": "two.txt"})
    corpus(owls={"references": ["Owls hoot."]})
    with pytest.raises(evosum.InputError, match="owls has changed"):
        evosum.compare(folder, systems={"some": "some.jsonl"})


def test_published_rows_stand_beside_runs_in_each_papers_own_measure(data_folder, runs):
    folder = runs("algo=lead dataset=duc02")
    own = json.loads(Path("runs/0/metrics.json").read_text())["scores"]["rouge-2"]
    found = evosum.compare(folder, published=True, measure="precision").results
    assert set(rows(found["tables"][0])) == {"lead"}
    first, second = (rows(paper["tables"][0]) for paper in found["published"])
    assert first["lead"]["scores"]["rouge-2"] == approx(own["recall"])
    assert second["lead"]["scores"]["rouge-2"] == approx(own["f"])
    assert first["DE (published)"]["improvement"]["rouge-2"] == approx(100 * (own["recall"] / 0.12368 - 1))
    assert second["UnifiedRank (published)"]["advance"] == {"rouge-1": approx(41.06, abs=0.01), "rouge-2": None}
    assert [len(paper["unified_rank"]) for paper in found["published"]] == [10, 0]
    runs("algo=lead dataset=duc02 dataset.limit=5")
    with pytest.raises(evosum.ConfigError, match=r"it changes dataset\.limit"):
        evosum.compare("runs/1", published=True)
