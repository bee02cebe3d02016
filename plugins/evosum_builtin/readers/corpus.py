"""Files with a record per line or row: JSON Lines, CSV and TSV."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from evosum import InputError
from evosum.datasets import Columns, Unreadable, find_columns, record_from_row
from evosum.text import MAX_BYTES, Record, is_damaged, open_lines, read_text

SEPARATORS = ",\t;|"
HEADER_WITHIN = 30  # lines; a title and notes may stand above the header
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
            # Joining files leaves their byte order marks in the middle. Not strict: a string may hold a raw tab.
            row = json.loads(line.lstrip("\ufeff").rstrip(), strict=False)
        except (ValueError, RecursionError) as error:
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
    above, separator, header = _find_header(start, columns, path)
    for count, (number, cells) in enumerate(_rows(chain(start[above:], lines), separator, above, header), 1):
        name, place = f"{path}#{count}", f"{path}, line {number}"
        if isinstance(cells, csv.Error):
            yield Unreadable(name, f"{place}: a quoted field is not closed properly ({cells})")
        elif any(map(str.strip, cells[len(header) :])):
            problem = (
                f"{len(cells)} fields under {len(header)} columns; quote any text that holds {separator!r}"
            )
            yield Unreadable(name, f"{place}: {problem}")
        elif any(map(is_damaged, cells)):
            yield Unreadable(name, f"{place}: {DAMAGED}")
        else:
            padded = cells + [""] * (len(header) - len(cells))
            yield _record(dict(zip(header, map(_cell, padded), strict=False)), name, place, columns)


def _find_header(lines: list[str], columns: Columns, path: Path) -> tuple[int, str, list[str]]:
    """The number of lines up to and with the header, its separator, and its names.

    The header is the first line that names a text column. That also settles the separator, which counting
    could not, since prose is full of commas.
    """
    failures = []
    for number, line in enumerate(lines, 1):
        splits = {
            each: next(csv.reader([line[:50_000]], delimiter=each, skipinitialspace=True), [])
            for each in SEPARATORS
        }
        for separator, names in sorted(splits.items(), key=lambda split: -len(split[1])):
            try:
                find_columns(names, columns)
            except InputError as error:
                failures.append((number, len(names), error))
            else:
                return number, separator, names
    number, _, error = next((each for each in failures if each[1] > 1), failures[0])
    raise InputError(f"{path}, line {number}: {error}")


def _rows(
    lines: Iterator[str], separator: str, above: int, header: list[str]
) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each row that holds data, or its fault, with the line on which it starts."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = above + reader.line_num + 1
        limit = csv.field_size_limit(MAX_BYTES)  # a global, so it is put back before anyone else runs
        try:
            row: list[str] | csv.Error | None = next(reader, None)
        except csv.Error as error:
            row = error
        finally:
            csv.field_size_limit(limit)
        if row is None:
            return
        if isinstance(row, csv.Error) or (any(map(str.strip, row)) and row != header):
            yield number, row


def _cell(text: str) -> object:
    """A cell's text, or the list that it spells in JSON."""
    if re.match(r'\[\s*["{\]]', text):
        try:
            return json.loads(text)
        except ValueError:
            pass
    return text


def _record(row: object, name: str, place: str, columns: Columns) -> Record | Unreadable:
    try:
        return record_from_row(row, name, columns)
    except InputError as error:
        return Unreadable(name, f"{place}: {error}")
