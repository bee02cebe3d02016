"""The default summarizer's ROUGE beside baselines and peers, on corpora that must lie under $EVOSUM_DATA.

python benchmarks/quality.py [duc] [genres] [unseen_genres] [flaws]
"""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import peers
from common import DATA, EVOSUM, corpus, raw_text, run_sections, table

import evosum
from evosum.rouge import bootstrap
from evosum_builtin.salience import coherence
from evosum_builtin.salience.text import read_text

METRICS = ("rouge-1", "rouge-2")
GENRES = {  # and the words of a summary
    "cnn-validation": 50,
    "duc02_multi": 100,
    "plos-test": 200,
    "billsum-test": 200,
    "klexikon-de": 200,
    "papers-ru": 100,
}


def summaries(records, algo, words, overflow, overrides=()):
    algorithm, length = evosum.load_algorithm(algo, overrides), evosum.Length(words, overflow=overflow)
    for document in map(algorithm.read, records):
        yield [document.sentences[index] for index in algorithm.prepare(document, length).run().indices]


def cell(records, extracts, words, overflow, part="f", intervals=False):
    """ROUGE-1 / ROUGE-2 in percent."""
    scorer = evosum.Scorer(METRICS, limit_words=words if overflow == "cut" else None)
    scores = scorer.score_many(["\n".join(each) for each in extracts], [record.references for record in records])
    texts = []
    for metric, (_, low, high) in bootstrap(scores).items():
        margin = f" ± {50 * (getattr(high, part) - getattr(low, part)):.2f}" if intervals else ""
        texts.append(f"{100 * np.mean([getattr(each[metric], part) for each in scores]):.2f}{margin}")
    return " / ".join(texts)


def measured(records, algo, words, overflow, overrides=(), **how):
    return cell(records, summaries(records, algo, words, overflow, overrides), words, overflow, **how)


def trained(folder, *arguments):
    """The override that names a new model."""
    file = Path(folder, "model.npz")
    subprocess.run([*EVOSUM, "train", "-o", file, "--force", *arguments], check=True, capture_output=True)
    return [f"algo.fitness.model={file}"]


def duc():
    sets, how = [corpus("duc02"), corpus("duc01")], {"part": "recall", "intervals": True}
    row = table("Recall at 100 words, with 95% intervals", "Summarizer", "DUC 2002", "DUC 2001")
    for label, algo, overflow, overrides in [
        ("salience", "salience", "cut", []),
        ("salience, `coherence=0`", "salience", "cut", ["algo.fitness.coherence=0"]),
        *((algo, algo, "cut", []) for algo in ("lead", "lexrank", "textrank")),
        *((f"{algo}, whole sentences", algo, "forbid", []) for algo in ("salience", "lead")),
    ]:
        row(label, *(cell(each, summaries(each, algo, 100, overflow, overrides), 100, "cut", **how) for each in sets))
    for peer in (peers.sumy, peers.summa, peers.lede):  # asked for more than enough, so that the cut fills the budget
        row(peer.__name__, *(cell(each, [peer(raw_text(r), 120) for r in each], 100, "cut", **how) for each in sets))
    with tempfile.TemporaryDirectory() as folder:  # `report=` removes the articles that the two years share
        model = trained(folder, "dataset=duc01", "report=duc02")
        row("salience, trained further on DUC 2001", measured(sets[0], "salience", 100, "cut", model, **how))


def genres():
    algos = ("salience", "lead", "lexrank")
    for overflow, title in (("cut", "cut at the budget"), ("forbid", "whole sentences")):
        row = table(f"F, {title}", "Corpus", "Words", *algos)
        for name, words in GENRES.items():
            records = corpus(name)
            row(name, words, *(measured(records, algo, words, overflow, intervals=algo == algos[0]) for algo in algos))


def unseen_genres():
    row = table("F at 200 words, with the genre left out of training", "Corpus", "Text", "salience", "lead")
    for test, others in (("plos-test", ["billsum-train"]), ("billsum-test", ["plos-train", "scisummnet"])):
        with tempfile.TemporaryDirectory() as folder:
            corpora = [f"dataset={DATA / name}.jsonl.gz" for name in ("cnn-train", *others)]
            model, records = trained(folder, "--from-scratch", "--no-report", *corpora), corpus(test)
            for form, each in (("as it is", records), ("lower-cased, untitled", list(map(_bare, records)))):
                for overflow, note in (("cut", ""), ("forbid", ", whole sentences")):
                    ours = measured(each, "salience", 200, overflow, model)
                    row(test, form + note, ours, measured(each, "lead", 200, overflow))


def _bare(record):
    articles = tuple(replace(each, text=each.text.lower(), title="") for each in record.articles)
    return replace(record, articles=articles)


def flaws():
    records = [*corpus("duc02"), *corpus("cnn-validation"), *corpus("plos-test")]
    names = ("Dangling opening", "Dangling anywhere", "Half a quotation", "Scrap", "Question", "Byline or boilerplate")
    row = table(f"Percent of {len(records)} summaries of 100 words", "coherence", *names)
    for weight in (0, 1, 2):
        algorithm, found = evosum.load_algorithm("salience", [f"algo.fitness.coherence={weight}"]), []
        for document in map(algorithm.read, records):
            chosen = np.array(algorithm.prepare(document, evosum.Length(100)).run().indices)
            has = coherence.find_flaws(document, read_text(document))[chosen].T > 0
            lacks_previous, lacks_next = ~np.isin(chosen - 1, chosen), ~np.isin(chosen + 1, chosen)
            dangling = (has[coherence.REFERS] | has[coherence.CONTINUES]) & lacks_previous
            halved = has[coherence.QUOTE_BEFORE] & lacks_previous | has[coherence.QUOTE_AFTER] & lacks_next
            found.append([dangling[0], dangling.any(), halved.any(), *has[coherence.FRAGMENT :].any(axis=1)])
        row(weight, *(f"{100 * share:.1f}" for share in np.mean(found, axis=0)))


if __name__ == "__main__":
    run_sections([duc, genres, unseen_genres, flaws])
