import json
import os
import random
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import evosum
import evosum.testing
from evosum.config.folders import config_files

pytestmark = pytest.mark.usefixtures("fresh_registry")


def plugin(register=None, **hooks):
    hooks |= {"evosum_register": register} if register else {}
    return SimpleNamespace(**{name: evosum.hookimpl(hook) for name, hook in hooks.items()})


def install(folder, name, source):
    """Lay out a distribution with one module, as an installer would."""
    (folder / f"{name}.py").write_text(source)
    (folder / f"{name}-1.dist-info").mkdir()
    (folder / f"{name}-1.dist-info/METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (folder / f"{name}-1.dist-info/entry_points.txt").write_text(f"[evosum]\n{name} = {name}\n")


def test_a_broken_plugin_is_named_and_the_rest_load(command, tmp_path, monkeypatch):
    half = "import evosum\n@evosum.hookimpl\ndef evosum_register(registry):\n registry.add('order', '{}', sorted)\n"
    install(tmp_path, "a_broken", half.format("halfway") + " raise RuntimeError('oops')")
    install(tmp_path, "b_misspelt", "import evosum\n@evosum.hookimpl\ndef evosum_regster(registry): pass")
    install(tmp_path, "c_sound", half.format("sound").replace("sorted", "lambda extract, objective, *, n=2: extract"))
    monkeypatch.syspath_prepend(tmp_path)
    status, output, errors = command("plugins", "order", "--format", "json")
    listed = {row["name"]: row for row in json.loads(output)}
    assert (status, listed["sound"]["package"], listed["sound"]["parameters"]) == (0, "c_sound", {"n": 2})
    assert "halfway" not in listed
    assert all(word in errors for word in ("a_broken", "oops", "b_misspelt", "evosum_regster"))


def test_a_clash_of_names_is_an_error(tmp_path):
    registry = evosum.default_registry()
    with pytest.raises(evosum.PluginError, match="evosum and other both register the mutation 'insertion'"):
        registry.load(plugin(lambda registry: registry.add("mutation", "insertion", lambda *_: None)), "other")
    (tmp_path / "algo").mkdir()
    (tmp_path / "algo/lead.yaml").touch()
    registry.load(plugin(evosum_config_folder=lambda: tmp_path), "other")
    with pytest.raises(evosum.PluginError, match="evosum and other both have the config"):
        config_files(registry)


def test_a_notebook_can_register_again_and_set_parameters(article):
    for keep in (slice(None), slice(None, None, -1)):

        def mine(extract, objective, *, shift: int = 0, keep=keep):
            return np.roll(sorted(extract)[keep], shift)

        evosum.register("order", "mine", mine)
        summary = evosum.summarize(
            article, sentences=3, algo="lead", overrides=["algo/order=mine", "algo.order.shift=1"]
        )
        assert summary.indices == ([0, 2, 1] if keep.step else [2, 0, 1])


@pytest.mark.parametrize(
    ("kind", "function", "complaint"),
    [
        ("mutation", lambda genomes, context: None, "valid genomes"),
        ("mutation", lambda genomes, context: genomes + 7, "valid genomes"),
        ("mutation", lambda genomes, context: genomes[:, 1:], "valid genomes"),
        ("mutation", lambda genomes, context: np.random.default_rng().permuted(genomes, axis=1), "two runs"),
        ("crossover", lambda fathers, mothers, context: fathers, "valid genomes"),
        ("selection", lambda population, count, context: [population.size] * count, "row numbers"),
        ("local_search", lambda extracts, fitness, context: (extracts * 0, fitness), "distinct sentences"),
        ("local_search", lambda extracts, fitness, context: context.evaluate(extracts + 10**6), "sentence"),
        ("method", lambda context: context.pool.sentences, "fit the budget"),
        ("fitness", lambda problem: lambda extracts: np.full(len(extracts), np.nan), "not NaN"),
        ("feature", lambda problem: [1.0], "for each sentence"),
    ],
)
def test_conformance_catches_a_faulty_plugin(kind, function, complaint):
    evosum.register(kind, "faulty", function)
    with pytest.raises((AssertionError, evosum.PluginError), match=complaint):
        evosum.testing.check_plugin(kind, "faulty")


def test_a_function_on_one_individual_conforms():
    def rotate(genes, most: int = 3):
        step = random.randint(0, most)
        return genes[step:] + genes[:step]

    evosum.register("mutation", "rotate", evosum.per_individual("mutation", rotate))
    assert evosum.default_registry().get("mutation", "rotate").defaults == {"most": 3, "rate": 1.0}
    evosum.testing.check_plugin("mutation", "rotate", most=2)


def test_the_example_package_installs_and_runs_in_workers(tmp_path):
    package, site = Path(__file__).parents[2] / "examples" / "plugin", tmp_path / "site"
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site, package]

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        finished = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True)
        assert finished.returncode == 0, (finished.stdout + finished.stderr).decode()

    python(*install)
    python("-m", "pytest", "-p", "no:cacheprovider", package / "test_conformance.py")
    for jobs in "12":
        python("-m", "evosum", "+algo=example", "algo.stop.limit=300", f"jobs={jobs}", f"hydra.run.dir={jobs}")
    assert (tmp_path / "1/summaries.jsonl").read_bytes() == (tmp_path / "2/summaries.jsonl").read_bytes()
    run = json.loads((tmp_path / "2/run.json").read_text())
    assert run["versions"]["evosum-example"] == "1.0"
    assert (run["settings"]["algo"]["mutation"]["name"], len(run["settings"]["algo"]["fitness"]["weights"])) == (
        "reverse",
        6,
    )
