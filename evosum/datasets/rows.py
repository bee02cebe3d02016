"""From a corpus's row, a JSON object or a line of a table, to a Record."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from evosum.datasets.reading import Columns
from evosum.errors import ConfigError, InputError, unknown
from evosum.text.record import Article, Record

# The names under which each field is found unless `columns` gives another. The first that a row has is taken.
USUAL_NAMES = {
    "id": ("id", "doc_id", "document_id", "article_id"),
    "title": ("title", "headline"),
    "text": (
        "text",
        "article",
        "document",
        "body",
        "content",
        "article_text",
        "full_text",
        "report",
        "dialogue",
    ),
    "sentences": ("sentences",),
    "documents": ("documents",),
    "references": (
        *("references", "reference", "reference_summary", "summaries", "summary"),
        *("highlights", "abstract", "abstract_text"),
    ),
    "language": ("language", "lang"),
    "query": ("query",),
}
_CONTENT = ("documents", "sentences", "text")
# A list under one of these names is the sentences of one reference. Under any other it is several references.
_ONE_REFERENCE = ("summary", "referencesummary", "highlights", "abstract", "abstracttext")
_SURROGATE = re.compile("[\ud800-\udfff]")


def check_columns(columns: object) -> None:
    """Refuse a mapping of columns that could fit no file."""
    if not isinstance(columns, Mapping | None):
        raise ConfigError(f"dataset.columns must map fields to names, as in {{text: article}}, not {columns!r}")
    for field, name in (columns or {}).items():
        if field not in USUAL_NAMES:
            raise unknown("field in dataset.columns", field, USUAL_NAMES)
        if not (isinstance(name, str | int | None) or (field == "references" and isinstance(name, list | tuple))):
            raise ConfigError(f"dataset.columns.{field} must be a column's name, not {name!r}")


def find_columns(names: Iterable[str], columns: Columns) -> dict[str, list[str]]:
    """The names, among a row's, that hold each field. Letter case and spacing don't matter."""
    names = list(names)
    spelt = {_plain(name): name for name in reversed(names)}
    found = {}
    for field, given in columns.items():
        if given is not None:
            wanted = [str(each) for each in (given if isinstance(given, list | tuple) else [given])]
            for name in wanted:
                if _plain(name) not in spelt:
                    raise InputError(f"no column '{name}'; there are: {_listed(names)}")
            found[field] = [name if name in names else spelt[_plain(name)] for name in wanted]
    mapped_content = any(field in found for field in _CONTENT)
    free = {plain: name for plain, name in spelt.items() if not any(name in each for each in found.values())}
    for field, usual in USUAL_NAMES.items():
        if field in found or (mapped_content and field in _CONTENT):
            continue
        for candidate in map(_plain, usual):
            # Several references may have a column each: summary_1, summary_2.
            numbered = field == "references"
            if matches := [
                free[each] for each in free if (each.rstrip("0123456789") if numbered else each) == candidate
            ]:
                found[field] = sorted(matches, key=names.index)
                break
    if not any(field in found for field in _CONTENT):
        raise InputError(
            f"no column 'text' among: {_listed(names)}; name one with --column text=NAME, or in an "
            "experiment dataset.columns.text=NAME"
        )
    return found


def record_from_row(row: object, default_id: str, columns: Columns) -> Record:
    """The record that `row` describes. An `InputError` gives the cause, but not the place, of a fault."""
    fields = _fields(row, columns)
    name = _string(fields, "id") or default_id
    if parts := _value(fields, "documents"):
        if not isinstance(parts, list):
            raise InputError("'documents' must be a list")
        sources = [_fields({"text": part} if isinstance(part, str) else part, {}) for part in parts]
        articles = [_article(each, _string(each, "id") or f"{name}/{n}") for n, each in enumerate(sources, 1)]
    else:
        articles = [_article(fields, name)]
    joined = ("\n".join(_strings(each, "references")) for each in fields["references"])
    references = ["\n".join(each.strip().splitlines()) for each in joined]
    language = _string(fields, "language") or None
    return Record(name, tuple(articles), tuple(filter(None, references)), language, _string(fields, "query"))


def _fields(row: object, columns: Columns) -> dict[str, list[Any]]:
    if not isinstance(row, dict):
        raise InputError('a record must be an object, such as {"text": "..."}')
    found = find_columns(row, columns)
    fields = {field: [row[name] for name in names] for field, names in found.items()}
    fields["references"] = [
        reference
        for name in found.get("references", ())
        for reference in (
            row[name] if isinstance(row[name], list) and _plain(name) not in _ONE_REFERENCE else [row[name]]
        )
    ]
    return fields


def _article(fields: dict[str, list[Any]], name: str) -> Article:
    title = " ".join(_string(fields, "title").split())
    text = _value(fields, "sentences") or _value(fields, "text")
    parts = _strings(text, "text")
    if not any(part.strip() for part in parts):
        raise InputError("the record has no text")
    if isinstance(text, list):
        return Article.from_blocks((("sentence", part.strip()) for part in parts if part.strip()), title, name)
    return Article(parts[0], title, name)


def _value(fields: dict[str, list[Any]], field: str) -> Any:
    return fields[field][0] if field in fields else None


def _string(fields: dict[str, list[Any]], field: str) -> str:
    value = _value(fields, field)
    if type(value) is float and value.is_integer():  # a table with a gap in its ids exports them all as floats
        value = int(value)
    return " ".join(_strings(str(value) if type(value) in (int, float) else value, field)).strip()


def _strings(value: object, field: str) -> list[str]:
    values: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
    for each in values:
        if not isinstance(each, str):
            raise InputError(f"'{field}' must be a string or a list of strings, not {each!r:.40}")
    # JSON can spell half a character, as when an emoji is cut in two, and that cannot be written out.
    return [each if each.isascii() else _SURROGATE.sub("\ufffd", each) for each in values]


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff]+", "", name).casefold()


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:30]) for name in names[:12]) or "none"
