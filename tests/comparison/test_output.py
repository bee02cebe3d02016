"""The formats and the report."""

import json
import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import evosum
from evosum.experiments.comparison.charts import BOTTOM, LEFT, RIGHT, TOP, Series, chart
from evosum.experiments.comparison.formats import as_latex, as_markdown, as_text, printable
from evosum.experiments.comparison.tables import Table


def table_of(name):
    return Table(name, [("", "Method"), (name, "mean")], [[name, "-1.00"]], [f"About {name}."])


@pytest.mark.parametrize("style", ["text", "markdown", "latex"])
def test_every_format_has_every_score_and_interval(sweep, command, style):
    status, out, error = command(sweep, "--format", style, "--measure", "recall")
    assert (status, error) == (0, "")
    for path in sweep.glob("*/metrics.json"):
        own = json.loads(path.read_text())
        figures = [own["scores"]["rouge-2"]["recall"], *own["intervals"]["rouge-2"]["recall"]]
        assert re.search(r"\W+".join(f"{100 * each:.2f}" for each in figures), out)


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|&~#!$:/@a1\n", "&lt;", "<b>", "www.", "a_a"]), min_size=1).map("".join))
def test_a_name_stays_text_in_markdown(name):
    page = MarkdownIt().enable(["table", "strikethrough"]).render(as_markdown(table_of(name)))
    cells = re.findall("<td[^>]*>([^<]*)</td>", page)
    assert list(map(unescape, cells)) == [printable(name), "-1.00"]
    assert set(re.findall(r"<(\w+)", page)) == {"h3", "table", "thead", "tbody", "tr", "th", "td", "p"}


def test_a_name_stays_text_in_latex():
    row = r"{[}a\_b{]} \& 5\% \$\#\{\} \textbackslash{}input \textasciitilde{}\textless{} -{}- & $-$1.00 \\"
    assert row in as_latex(table_of(r"[a_b] & 5% $#{} \input ~< --")).splitlines()


def test_control_codes_are_spelt_out_in_text():
    assert as_text(table_of("a\x1b[2J\nb")).splitlines()[3].startswith(r"a\x1b[2J\nb ")


def test_the_report_is_self_contained_and_has_its_plots(sweep, command, tmp_path):
    status, _, _ = command(sweep, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert status == 0
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', page)
    plots = {svg.get("aria-label"): svg for svg in map(ElementTree.fromstring, re.findall("(?s)<svg.*?</svg>", page))}
    assert len(plots["Diversity against evaluations"].findall("g/polyline")) == 2
    assert len(plots["ROUGE-2 F, % against mutation.rate"].findall("g/circle")) == 2
    for curve in plots["Best fitness so far against evaluations"].findall("g/polyline"):
        depths = [float(point.split(",")[1]) for point in curve.get("points").split()]
        assert depths == sorted(depths, reverse=True) and depths[0] > depths[-1]


def test_the_report_shows_the_documents_that_differ_most(sweep):
    lead, top = (map(json.loads, (sweep / job / "summaries.jsonl").read_text().splitlines()) for job in "04")
    gaps = {a["id"]: b["scores"]["rouge-1"]["f"] - a["scores"]["rouge-1"]["f"] for a, b in zip(lead, top, strict=True)}
    page = evosum.compare(sweep, method="topline_greedy").html(versus="lead")
    assert re.findall(r"sample, (\S+): topline_greedy leads", page) == sorted(gaps, key=gaps.get, reverse=True)[:3]


def test_names_ids_and_summaries_stay_text_in_the_report(runs, corpus):
    folder = runs(f"algo=lead {corpus(cats={'id': '<u>cats'})}")
    Path("other.txt").write_text("<script>alert(1)</script>\n" * 3)
    page = evosum.compare(folder, systems={"<i>{{ 7 * 7 }}": "other.txt"}).html()
    assert not re.search("<(script|u|i)>", page)
    assert all(text in unescape(page) for text in ("<u>cats", "<script>alert(1)", "<i>{{ 7 * 7 }}"))


@given(
    st.lists(st.tuples(st.integers(1, 10**6), st.floats(-1e6, 1e6).map(lambda y: round(y, 6))), min_size=1),
    st.booleans(),
)
def test_a_chart_keeps_its_points_in_order_and_within_its_frame(points, log):
    xs, ys = zip(*sorted(points), strict=True)
    drawn = chart("", "", [Series("", xs, ys)], log=log)
    ((_, placed),) = drawn["series"]
    assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in placed)
    assert [x for x, _ in placed] == sorted(x for x, _ in placed)
    assert 2 <= len(drawn["y_ticks"]) <= 8
