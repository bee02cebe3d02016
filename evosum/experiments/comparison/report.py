"""The HTML report: the tables, curves of the search, a sweep's parameters, and telling documents."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

import jinja2
import numpy as np

from evosum.errors import unknown
from evosum.experiments.comparison.charts import Series, chart
from evosum.experiments.comparison.grouping import Group
from evosum.experiments.comparison.loading import Run
from evosum.experiments.comparison.naming import varying, written
from evosum.experiments.comparison.results import Plain
from evosum.experiments.comparison.tables import MEASURES, spans, tables

COLOURS = 8  # in the style sheet, and so the most curves of one chart
EXAMPLES = 3  # documents in each method's favour
CURVES = {"best": "Best fitness so far", "mean": "Mean fitness", "diversity": "Diversity"}


def report(groups: list[Group], results: Plain, versus: str | None) -> str:
    ranked = [each["name"] for each in results["unified_rank"]]
    sections = []
    for group, table in zip(groups, results["tables"], strict=True):
        runs = sorted(group.runs, key=lambda run: ranked.index(run.name))
        method = runs[ranked.index(results["method"])]
        rival = _rival(method, runs, versus)
        sections.append(
            {
                "name": group.name,
                "searches": list(_searches(runs)),
                "parameters": list(_parameters(group, table, results)),
                "pair": (method, rival),
                "documents": _differing(group, method, rival, results) if rival else [],
            }
        )
    loader = jinja2.PackageLoader("evosum.experiments.comparison", "templates")
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return templates.get_template("report.html").render(
        tables=[(table, spans(table)) for table in tables(results)],
        sections=sections,
        method=results["method"],
        score=f"{results['metrics'][0].upper()} {MEASURES[results['measure']]}",
    )


def _searches(runs: list[Run]) -> Iterator[Plain]:
    """Runs share charts only if they share a fitness, since each fitness has its own scale."""
    by_fitness: dict[str, list[Run]] = {}
    for run in runs:
        if run.histories:
            by_fitness.setdefault(run.settings["algo"]["fitness"]["name"], []).append(run)
    for fitness, traced in by_fitness.items():
        shown = traced[:COLOURS]
        charts = []
        for key, title in CURVES.items():
            series = [Series(run.name, *_mean_curve(run, key), colour=at) for at, run in enumerate(shown)]
            if series := [each for each in series if each.x]:
                charts.append(chart(title, "evaluations", series, log=True))
        mixed = any(run.settings["algo"]["fitness"] != shown[0].settings["algo"]["fitness"] for run in shown)
        yield {"fitness": fitness, "runs": shown, "hidden": len(traced) - len(shown), "mixed": mixed, "charts": charts}


def _mean_curve(run: Run, key: str) -> tuple[list[float], list[float]]:
    """The mean over documents. Each notes its own counts of evaluations, so they meet on one grid."""
    traces = [
        (np.log(np.maximum(each["evaluations"], 1)), each[key])
        for each in run.histories
        if np.isfinite(each[key]).all()
    ]
    if not traces:
        return [], []
    grid = np.linspace(np.median([x[0] for x, _ in traces]), max(x[-1] for x, _ in traces), 60)
    return np.exp(grid).tolist(), np.mean([np.interp(grid, *each) for each in traces], axis=0).tolist()


def _parameters(group: Group, table: Plain, results: Plain) -> Iterator[Plain]:
    scores = {row["name"]: row["scores"] for row in table["rows"]}
    swept: dict[tuple[str, str], dict[str, Any]] = {}  # by algo and setting: each run's value
    for run, settings in varying([run for run in group.runs if run.kind != "outside"]).items():
        for key, value in settings.items():
            swept.setdefault((run.totals["algo"], key), {})[run.name] = value
    for (algo, key), values in swept.items():
        if key == "seed":  # it has no trend to show; its spread is among the dots of the other settings
            continue
        numeric = all(type(value) in (int, float) for value in values.values())
        categories = [] if numeric else list(dict.fromkeys(map(written, values.values())))
        xs = [value if numeric else categories.index(written(value)) for value in values.values()]
        levels, charts = sorted(set(xs)), []
        for metric in results["metrics"]:
            ys = [100 * scores[name][metric] for name in values]
            means = [fmean(y for x, y in zip(xs, ys, strict=True) if x == level) for level in levels]
            series = [Series("mean", levels, means)]
            series += [Series(name, [x], [y], dots=True) for name, x, y in zip(values, xs, ys, strict=True)]
            title = f"{metric.upper()} {MEASURES[results['measure']]}, %"
            log = numeric and 0 < 30 * levels[0] < levels[-1]
            charts.append(chart(title, key, series, log=log, categories=categories))
        yield {"algo": algo, "key": key, "charts": charts}


def _rival(method: Run, runs: list[Run], name: str | None) -> Run | None:
    """By default, the best run that is neither a topline nor of the method's own algo."""
    others = {run.name: run for run in runs if run is not method}
    if name is None:
        algo = method.totals.get("algo")
        return min(
            others.values(), key=lambda run: (run.kind == "topline", run.totals.get("algo") == algo), default=None
        )
    if name not in others:
        raise unknown(f"method to set against {method.name}:", name, others)
    return others[name]


def _differing(group: Group, method: Run, rival: Run, results: Plain) -> list[Plain]:
    ours, theirs = (100 * group.column(run, results["metrics"][0], results["measure"]) for run in (method, rival))
    gaps = (ours - theirs).round(8)
    order = np.argsort(-gaps, kind="stable").tolist()
    chosen = [at for at in order[:EXAMPLES] if gaps[at] > 0] + [at for at in order[::-1][:EXAMPLES] if gaps[at] < 0]
    return [
        {
            "id": method.documents[group.keys[at]].id,
            "gap": gaps[at],
            "sides": [
                (run, scores[at], run.documents[group.keys[at]].summary)
                for run, scores in ((method, ours), (rival, theirs))
            ],
        }
        for at in chosen
    ]
