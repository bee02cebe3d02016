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


def far_decoding():
    binary = evosum.default_registry().get("encoding", "binary").function()
    return binary._replace(decode=lambda genomes, context: [[10**6]] * len(genomes))


def install(folder, name, source):
    """Lay out a distribution with one module, as an installer would."""
    (folder / f"{name}.py").write_text(source)
    (folder / f"{name}-1.dist-info").mkdir()
    (folder / f"{name}-1.dist-info/METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (folder / f"{name}-1.dist-info/entry_points.txt").write_text(f"[evosum]\n{name} = {name}\n")


def test_a_broken_plugin_is_named_and_the_rest_load(command, tmp_path, monkeypatch):
    half = "import evosum\n@evosum.hookimpl\ndef evosum_register(registry):\n registry.add('order', '{}', max_n)\n"
    half = "def max_n(extract, objective, *, n=2): return extract[:n]\n" + half
    install(tmp_path, "a_broken", half.format("halfway") + " raise RuntimeError('oops')")
    install(tmp_path, "b_misspelt", "import evosum\n@evosum.hookimpl\ndef evosum_regster(registry): pass")
    install(tmp_path, "c_sound", half.format("sound"))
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
        ("fitness", lambda problem: lambda extracts: np.full(len(extracts), np.nan), "fitness 'faulty'.*nan"),
        ("fitness", lambda problem: lambda extracts: np.full(len(extracts), -np.inf), "finite"),
        ("encoding", far_decoding, "must decode to"),
        ("feature", lambda problem: [1.0], "for each sentence"),
    ],
)
def test_conformance_catches_a_faulty_plugin(kind, function, complaint):
    evosum.register(kind, "faulty", function)
    evosum.register("crossover", "clone", lambda fathers, mothers, _: [*fathers, *mothers], encodings="faulty")
    with pytest.raises((AssertionError, evosum.PluginError), match=complaint):
        evosum.testing.check_plugin(kind, "faulty")


def search_with(step, article, algo="ma_singledoc"):
    """Run a local search that calls `step`, and leaves its agents as they are."""
    evosum.register("local_search", "probe", lambda extracts, fitness, context: step(extracts, fitness, context))
    return evosum.summarize(article, 60, algo=algo, overrides=["algo/local_search=probe", "algo.stop.limit=200"])


@pytest.mark.parametrize("algo", ["ma_singledoc", "permutation_weighted"])
@pytest.mark.parametrize(
    "recast",
    [
        lambda extracts: extracts.astype(np.int64),
        lambda extracts: extracts.astype(float),
        np.asfortranarray,
        lambda extracts: extracts.tolist(),
        lambda extracts: [row[row >= 0].tolist() for row in extracts],
        lambda extracts: np.insert(extracts, 0, -1, axis=1),
        lambda extracts: extracts[:, : evosum.count_sentences(extracts).max()],  # no room for the end mark
    ],
)
def test_a_plugin_may_hold_extracts_in_any_form(recast, algo, article):
    checked = []

    def step(extracts, fitness, context):
        if context.evaluations_left < len(extracts):
            return None
        assert context.evaluate(recast(extracts)) == pytest.approx(fitness)
        state = context.state.copy()
        moves = evosum.neighbours(extracts, 2, context)
        context.state[:] = state
        assert (evosum.neighbours(recast(extracts), 2, context) == moves).all()
        for nothing in ([], extracts[:0]):
            assert len(context.evaluate(nothing)) == len(evosum.neighbours(nothing, 2, context)) == 0
        checked.append(True)
        return recast(extracts), list(fitness)

    search_with(step, article, algo)
    assert checked


@pytest.mark.parametrize(
    "call",
    [
        lambda extracts, context: context.evaluate(extracts),
        lambda extracts, context: evosum.neighbours(extracts, 1, context),
        lambda extracts, context: context.encoding.encode(extracts, context),
    ],
)
@pytest.mark.parametrize(
    ("extracts", "complaint"),
    [
        ([[10**6]], "from context.pool"),
        ([[-2]], "from context.pool"),
        ([[2**32]], "4294967296"),
        ([[0, 0]], "distinct"),
        ([[0.5]], "0.5"),
        ([0, 1], "a row"),
        ([["a"]], "a row"),
        (np.zeros((1, 1, 1)), "a row"),
        (None, "None"),
    ],
)
def test_faulty_extracts_never_reach_a_kernel(call, extracts, complaint, article):
    with pytest.raises(evosum.PluginError, match=f"local search 'probe' must give .*{complaint}"):
        search_with(lambda _, __, context: call(extracts, context), article)


def test_an_extract_over_the_budget_cannot_become_the_summary(article):
    with pytest.raises(evosum.PluginError, match="budget"):
        search_with(lambda _, __, context: context.evaluate([context.pool.sentences]), article)


def test_neighbours_refuses_a_focus_out_of_range(article):
    with pytest.raises(evosum.EvosumError, match="focus must be a number from 0 to 1"):
        search_with(lambda extracts, _, context: evosum.neighbours(extracts, 1, context, 1e9), article)


def test_a_method_can_walk_over_neighbours():
    def walk(context):
        moves = evosum.neighbours([[]], 20, context)
        return moves[context.evaluate(moves).argmax()]

    evosum.register("method", "walk", walk)
    evosum.testing.check_plugin("method", "walk")


def test_a_signature_is_checked_at_registration():
    with pytest.raises(evosum.PluginError, match=r"must take \(genomes, context\)"):
        evosum.register("mutation", "short", lambda genomes: genomes)
    with pytest.raises(evosum.PluginError, match="'rate', needs a default"):
        evosum.register("mutation", "long", lambda genomes, context, rate: genomes)
    with pytest.raises(evosum.PluginError, match="give 'indpb' a default"):
        evosum.per_individual("mutation", lambda genes, indpb: genes)
    evosum.register("mutation", "starless", lambda genomes, context, rate=0.1: genomes)
    assert evosum.default_registry().get("mutation", "starless").defaults == {"rate": 0.1}


def test_a_function_may_change_an_individual_in_place():
    context = evosum.testing.sample_context("permutation")
    genomes = context.encoding.random(2, context)
    assert (
        evosum.per_individual("mutation", lambda genes: genes.reverse())(genomes, context) == genomes[:, ::-1].tolist()
    )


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
