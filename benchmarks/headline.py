"""The README's plot: each summarizer's ROUGE-1 recall on DUC 2002 against its time, both from raw text.

python benchmarks/headline.py
"""

import statistics
from functools import partial
from pathlib import Path

import matplotlib as mpl
import peers
from common import corpus, fastest, raw_text
from matplotlib.figure import Figure

import evosum

records = corpus("duc02", sentence_breaks=False)
texts, references = list(map(raw_text, records)), [record.references for record in records]
# Each is asked for 120 words, so that all fill the 100 at which DUC cuts.
methods = {
    "evosum": lambda text, words: evosum.summarize(text, words).sentences,
    "evosum, MA-SingleDocSum": lambda text, words: evosum.summarize(text, words, algo="ma_singledoc").sentences,
    "evosum, lead": lambda text, words: evosum.summarize(text, words, algo="lead").sentences,
    **{peer.__name__: peer for peer in (peers.lede, peers.summa, peers.sumy)},
}


def summaries(method):
    return ["\n".join(method(text, 120)) for text in texts]


figure = Figure(figsize=(6.4, 3.2), layout="constrained")
axes = figure.add_subplot(xscale="log", xlabel="Milliseconds for a document", ylabel="ROUGE-1 recall, %")
times = fastest(*(partial(summaries, method) for method in methods.values()))
for (name, method), seconds in zip(methods.items(), times, strict=True):
    scores = evosum.score_many(summaries(method), references, ["rouge-1"], limit_words=100)
    point = 1000 * seconds / len(texts), 100 * statistics.mean(each["rouge-1"].recall for each in scores)
    axes.scatter(*point, color="tab:blue" if name.startswith("evosum") else "gray")
    axes.annotate(name, point, (6, -3), textcoords="offset points", weight="bold" if name == "evosum" else None)
    print(f"{name}: {point[0]:.2f} ms, {point[1]:.2f}")
axes.margins(0.15)
axes.xaxis.set_major_formatter("{x:g}")
axes.spines[["top", "right"]].set_visible(False)
with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "evosum"}):
    figure.savefig(Path(__file__).parents[1] / "docs/headline.svg", metadata={"Date": None})
