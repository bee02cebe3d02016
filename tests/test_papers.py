"""The papers' figures, on NIST's data."""

import pytest

import evosum

pytestmark = pytest.mark.usefixtures("data_folder")


def percent(part, *overrides):
    scores = evosum.run_experiment(overrides)["scores"]
    return [100 * scores[metric][part] for metric in ("rouge-1", "rouge-2")]


@pytest.mark.parametrize(("dataset", "published"), [("duc02", (48.28, 22.84)), ("duc01", (44.86, 20.14))])
def test_ma_singledoc_is_within_0_4_of_its_table(dataset, published):
    measured = percent("recall", "algo=ma_singledoc", f"dataset={dataset}")
    assert all(ours >= theirs - 0.4 for ours, theirs in zip(measured, published, strict=True)), measured


@pytest.mark.parametrize(("dataset", "published"), [("duc02", (62.367, 35.742)), ("duc01", (59.408, 33.422))])
def test_topline_ga_reaches_its_table(dataset, published):
    measured = percent("f", "algo=topline_ga", f"dataset={dataset}", "dataset.references=2")
    assert all(ours >= theirs for ours, theirs in zip(measured, published, strict=True)), measured
