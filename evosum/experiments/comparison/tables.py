"""A comparison's figures laid out as tables of plain text, which every output format shares."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from evosum.experiments.comparison.results import Plain

MEASURES = {"recall": "recall", "precision": "precision", "f": "F"}
SIGNIFICANT = 0.05


class Table(NamedTuple):
    """The first column holds names, and the others hold figures."""

    title: str
    header: list[tuple[str, str]]  # of each column: a heading that neighbours may share, and its own
    rows: list[list[str]]
    notes: list[str]


def tables(results: Plain) -> list[Table]:
    found = []
    for table in results["tables"]:
        found.append(_scores(table, results))
        if table["pairs"]:
            found.append(_tests(table, results))
        if table["scale"]:
            found.append(_advances(table, results))
    if len(results["unified_rank"]) > 1:
        found.append(_ranks(results, ""))
    for paper in results["published"]:
        found += [_beside(table, paper, results["method"]) for table in paper["tables"]]
        if paper["unified_rank"]:
            found.append(_ranks(paper, f" with the rows of {paper['paper']}"))
    return found


def _scores(table: Plain, results: Plain) -> Table:
    rows = []
    for row in table["rows"]:
        rows.append([row["name"]])
        for metric, score in row["scores"].items():
            rows[-1] += [_percent(score), "[{}, {}]".format(*map(_percent, row["intervals"][metric]))]
    scoring = ", ".join(f"{key} {value}" for key, value in table["rouge"].items())
    return Table(
        f"{table['name']}: {MEASURES[results['measure']]} in percent",
        _header("Method", results["metrics"], ["mean", "95% interval"]),
        rows,
        [f"Documents: {table['documents']}. Budget: {table['budget']}. ROUGE: {scoring}.", *table["notes"]],
    )


def _tests(table: Plain, results: Plain) -> Table:
    rows = []
    one_method = {pair["method"] for pair in table["pairs"]} == {results["method"]}
    for (method, other), pairs in groupby(table["pairs"], lambda pair: (pair["method"], pair["other"])):
        rows.append([other if one_method else f"{method} over {other}"])
        for pair in pairs:
            p = "<0.0001" if pair["p_holm"] < 0.0001 else f"{pair['p_holm']:.4f}"
            star = "*" * (pair["p_holm"] < SIGNIFICANT)
            rows[-1] += [_signed(pair["improvement"]), f"{pair['wins']}/{pair['losses']}", p + star]
    subject = f"{results['method']} over the others" if one_method else "each method over another"
    return Table(
        f"{table['name']}: improvement of {subject}",
        _header("Over" if one_method else "Pair", results["metrics"], ["gain %", "won/lost", "p"]),
        rows,
        [
            f"Gain: relative improvement in mean {MEASURES[results['measure']]}. Won/lost: documents. "
            f"p: Wilcoxon's signed-rank test, with Holm's correction for {results['holm_family']} tests; "
            f"* marks p below {SIGNIFICANT}."
        ],
    )


def _advances(table: Plain, results: Plain) -> Table:
    method = results["method"]
    gains = {
        (each["other"], each["metric"]): each["advance_improvement"]
        for each in table["pairs"]
        if each["method"] == method
    }
    rows = []
    for row in table["rows"]:
        rows.append([row["name"]])
        for metric, advance in row["advance"].items():
            rows[-1] += [_fixed(advance), _signed(gains.get((row["name"], metric)))]
    ends = "; ".join(f"{metric.upper()}: {each['topline_name']}" for metric, each in table["scale"].items())
    return Table(
        f"{table['name']}: advance from random (0) to the topline (100)",
        _header("Method", results["metrics"], ["advance", "gain %"]),
        rows,
        [
            f"The scale runs from the mean of the random runs to the best topline ({ends}).",
            f"Gain: relative improvement of the advance of {method} over the row's, where that is positive.",
        ],
    )


def _ranks(results: Plain, scope: str) -> Table:
    columns = [(table["name"], metric.upper()) for table in results["tables"] for metric in results["metrics"]]
    ranking = results["unified_rank"]
    return Table(
        f"Unified rank by {MEASURES[results['measure']]}{scope}",
        [("", "Method"), *columns, ("", "total")],
        [[each["name"], *map(str, each["places"]), _fixed(each["total"])] for each in ranking],
        [f"Place r among the {len(ranking)} methods adds ({len(ranking) + 1} - r) / {len(ranking)} to the total."],
    )


def _beside(table: Plain, paper: Plain, method: str) -> Table:
    def cells(row: Plain) -> Iterator[str]:
        for metric, score in row["scores"].items():
            yield _percent(score, 3)  # as the papers print it
            yield _signed(None if row["name"] == method else row["improvement"][metric])
            if table["scale"]:
                yield _fixed(row["advance"][metric])

    notes = [
        f"Rows marked (published) are quoted from the paper, not measured here. {paper['caveat']}",
        f"Gain: relative improvement of {method} over the row.",
    ]
    if table["scale"]:
        notes.append(
            "Rows marked (derived) are worked back from the advances that the paper prints. "
            "Advances here are on the paper's own scale, so measured rows have none."
        )
    return Table(
        f"{table['name']} beside {paper['paper']}: {MEASURES[paper['measure']]} in percent",
        _header("Method", paper["metrics"], ["mean", "gain %", *["advance"] * bool(table["scale"])]),
        [[row["name"], *cells(row)] for row in table["rows"]],
        [*notes, *table["notes"]],
    )


def spans(table: Table) -> list[tuple[str, int]]:
    """The upper line of the header: each shared heading, and how many columns it covers."""
    return [(heading, len(list(same))) for heading, same in groupby(upper for upper, _ in table.header)]


def _header(first: str, metrics: Iterable[str], columns: Sequence[str]) -> list[tuple[str, str]]:
    return [("", first), *((metric.upper(), column) for metric in metrics for column in columns)]


def _percent(score: float | None, decimals: int = 2) -> str:
    return "-" if score is None else f"{100 * score:.{decimals}f}"


def _fixed(value: float | None) -> str:
    return "-" if value is None else f"{value:z.2f}"


def _signed(value: float | None) -> str:
    return "-" if value is None else f"{value:+z.2f}"
