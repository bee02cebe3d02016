"""A table as text, Markdown or LaTeX. Names come from users, so each format escapes them."""

import re
import textwrap
from itertools import islice

from evosum.experiments.comparison.tables import Table, spans

# An underscore within a word is safe, and common in names.
_MARKDOWN_MARKS = re.compile(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_LATEX_MARKS = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    # After the \\ that ends a row, [ and * would be read as its arguments.
    | {"[": "{[}", "]": "{]}", "*": "{*}", "`": r"\textasciigrave{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)


def as_text(table: Table) -> str:
    rows = [[printable(cell) for cell in row] for row in ([own for _, own in table.header], *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    upper, start = [], 0
    for heading, count in spans(table):
        room = sum(widths[start : start + count]) + 2 * (count - 1)
        upper.append(f" {printable(heading)} ".center(room, "-") if heading else " " * room)
        widths[start] += len(upper[-1]) - room
        start += count
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    notes = textwrap.wrap(printable(" ".join(table.notes)), 100, break_on_hyphens=False, break_long_words=False)
    return "\n".join([printable(table.title), "  ".join(upper).rstrip(), *lines, *notes])


def as_markdown(table: Table) -> str:
    rows = [
        [_markdown(f"{upper} {own}".strip()) for upper, own in table.header],
        [":--", *["--:"] * (len(table.header) - 1)],
        *([_markdown(name), *(cell.replace("*", r"\*") for cell in cells)] for name, *cells in table.rows),
    ]
    body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([f"### {_markdown(table.title)}", body, " ".join(map(_markdown, table.notes))])


def as_latex(table: Table) -> str:
    """A float that needs no package."""
    rows = [
        [rf"\multicolumn{{{count}}}{{c}}{{{_latex(heading)}}}" for heading, count in spans(table)],
        [_latex(own) for _, own in table.header],
        *([_latex(name), *(_latex(cell).replace("-", "$-$") for cell in cells)] for name, *cells in table.rows),
    ]
    lines = (" & ".join(row) + r" \\" for row in rows)
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
            rf"\caption{{{_latex(table.title)}. {' '.join(map(_latex, table.notes))}}}",
            rf"\smallskip\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            *(r"\hline", *islice(lines, 2), r"\hline", *lines, r"\hline"),
            r"\end{tabular}",
            r"\end{table}",
        ]
    )


def printable(text: str) -> str:
    """With line breaks and a terminal's control codes spelt out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _markdown(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", printable(text).translate(_LATEX_MARKS))


STYLES = {"text": as_text, "markdown": as_markdown, "latex": as_latex}
