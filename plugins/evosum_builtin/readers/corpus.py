"""Files with a record per line or row: JSON Lines, CSV and TSV."""

import ast
import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

from evosum import InputError
from evosum.datasets import Columns, Unreadable, find_columns, record_from_row
from evosum.text import MAX_BYTES, Record, is_damaged, open_lines, read_text

SEPARATORS = ",\t;|"
HEADER_WITHIN = 30  # lines; a title and notes may stand above the header
LONGEST_NAME = 60  # characters; a line with a longer cell is data
DAMAGED = "bytes that don't fit the file's encoding; save it as UTF-8"


def read_jsonl(path: Path, columns: Columns) -> Iterator[Record | Unreadable]:
    """JSON Lines, or one JSON object or array of objects."""
    lines = ((number, line) for number, line in enumerate(open_lines(path, strict=False), 1) if line.strip())
    for count, (number, line) in enumerate(lines, 1):
        if count == 1 and re.match(r"\s*(\[\s*(\{|$)|\{\s*$)", line):
            yield from _read_json(path, columns)
            return
        name, place = f"{path}#{count}", f"{path}, line {number}"
        if is_damaged(line):
            yield Unreadable(name, f"{place}: {DAMAGED}")
            continue
        try:
            # Joined files have byte order marks in the middle, and a string may hold a raw tab.
            row = json.loads(line.lstrip("\ufeff").rstrip(), strict=False)
        except (ValueError, RecursionError) as error:
            if count == 1 and ".json" in map(str.lower, path.suffixes):  # one value over several lines
                yield from _read_json(path, columns)
                return
            yield Unreadable(name, f"{place}: {_not_json(error)}")
        else:
            yield _record(row, name, place, columns)


def _read_json(path: Path, columns: Columns) -> Iterator[Record | Unreadable]:
    try:
        content = json.loads(read_text(path), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: {_not_json(error)}") from None
    for count, row in enumerate(content if isinstance(content, list) else [content], 1):
        yield _record(row, f"{path}#{count}", f"{path}, record {count}", columns)


def _not_json(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at').lower()})"
    return "JSON that is nested too deeply, or has too long a number"


def read_csv(path: Path, columns: Columns) -> Iterator[Record | Unreadable]:
    """A table with a header row, separated by commas, tabs, semicolons or bars."""
    lines = open_lines(path, strict=False)
    start = list(islice(lines, HEADER_WITHIN))
    if not start:
        return
    above, separator, header = _find_header(start, columns, path)
    for count, (number, cells) in enumerate(_rows(chain(start[above:], lines), separator, above + 1, header), 1):
        name, place = f"{path}#{count}", f"{path}, line {number}"
        if cells is None:
            yield Unreadable(name, f'{place}: a quoted field is not closed, or holds a " that is not doubled')
        elif any(map(str.strip, cells[len(header) :])):
            problem = f"{len(cells)} fields under {len(header)} columns; quote any text that holds {separator!r}"
            yield Unreadable(name, f"{place}: {problem}")
        elif any(map(is_damaged, cells)):
            yield Unreadable(name, f"{place}: {DAMAGED}")
        else:
            padded = cells + [""] * (len(header) - len(cells))
            yield _record(dict(zip(header, map(_cell, padded), strict=False)), name, place, columns)


def _find_header(lines: list[str], columns: Columns, path: Path) -> tuple[int, str, list[str]]:
    """The number of lines up to and with the header, its separator, and its names.

    The header is the line that names the most fields, a text among them. That also settles the separator,
    which counting could not, since prose is full of commas.
    """
    headers, failures = [], []
    for number, line in enumerate(lines, 1):
        for separator in SEPARATORS:
            names = next(csv.reader([line[:50_000]], delimiter=separator, skipinitialspace=True), [])
            try:
                fields = find_columns(names, columns)
            except InputError as error:
                failures.append(((sum(map(bool, names)) < 2, number, -len(names)), error))
            else:
                if number == 1 or max(map(len, names)) <= LONGEST_NAME:
                    headers.append(((-len(fields), -sum(map(bool, names)), number), (number, separator, names)))
    if not headers:
        (_, number, _), failure = min(failures, key=itemgetter(0))
        raise InputError(f"{path}, line {number}: {failure}")
    return min(headers, key=itemgetter(0))[1]


def _rows(
    lines: Iterator[str], separator: str, number: int, header: list[str]
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row that holds data, with the line on which it starts. A row with broken quoting is None."""
    again: list[str] = []  # lines to read once more, last first
    taken: list[str] = []  # the lines of the present row

    def take() -> str:
        taken.append(again.pop() if again else next(lines, ""))
        return taken[-1]

    while True:
        limit = csv.field_size_limit(MAX_BYTES)  # a global, so it is put back before anyone else runs
        row: list[str] | None
        try:
            row = next(csv.reader(iter(take, ""), delimiter=separator, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            row = taken[0].rstrip("\r\n").split("\t")
            if separator == "\t" and len(row) == len(header):  # much TSV has no quoting, and speech opens with "
                again += taken[:0:-1]
                del taken[1:]
            else:
                row = None
        finally:
            csv.field_size_limit(limit)
        if row is None or (any(map(str.strip, row)) and row != header):
            yield number, row
        number += len(taken)
        taken.clear()


def _cell(text: str) -> object:
    """A cell's text, or the list that it spells, as JSON or as pandas writes it."""
    if re.match(r"""\[\s*["'{\]]""", text):
        for parse in json.loads, ast.literal_eval:
            with suppress(ValueError, SyntaxError, RecursionError):
                return parse(text)
    return text


def _record(row: object, name: str, place: str, columns: Columns) -> Record | Unreadable:
    try:
        return record_from_row(row, name, columns)
    except InputError as error:
        return Unreadable(name, f"{place}: {error}")
