"""Turning what a caller hands in into Records."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from evosum.datasets import Unreadable, read_paths
from evosum.errors import InputError
from evosum.registry import default_registry
from evosum.text import MAX_BYTES, Article, Record

# Text, a file (as a Path: a string is always text), or several of those for one summary of them all.
Source = str | os.PathLike[str] | Record | Sequence[str | os.PathLike[str] | Record]


def as_record(source: Source, name: str = "text") -> Record:
    if isinstance(source, str):
        if len(source) > MAX_BYTES:
            raise InputError(f"{name} has {len(source):,} characters, and the limit is {MAX_BYTES:,}")
        return Record(name, (Article(source, name=name),))
    if isinstance(source, Record):
        return source
    if isinstance(source, os.PathLike):
        records = []
        for each in read_paths([Path(source)], default_registry()):
            if isinstance(each, Unreadable):
                raise InputError(each.message)
            records.append(each)
        return combined(records)
    if isinstance(source, list | tuple):
        return combined(as_record(each, f"{name} {number}") for number, each in enumerate(source, 1))
    raise InputError(f"{name} must be a string, a Path or a list of those, not {type(source).__name__}")


def combined(records: Iterable[Record]) -> Record:
    """One record with the articles of all, each named so that a sentence's source can be shown."""
    records = list(records)
    if len(records) == 1:
        return records[0]
    if not records:
        raise InputError("there is nothing to summarize")
    articles = tuple(
        replace(article, name=record.id if len(record.articles) == 1 else article.name or f"{record.id} #{number}")
        for record in records
        for number, article in enumerate(record.articles, 1)
    )
    languages, queries = {record.language for record in records}, {record.query for record in records}
    return Record(
        "combined",
        articles,
        (),
        languages.pop() if len(languages) == 1 else None,
        queries.pop() if len(queries) == 1 else "",
    )


def described(record: Record, title: str | None, query: str | None, language: str | None) -> Record:
    """The record, with what the caller knows in place of what its file says."""
    if title:
        record = replace(record, articles=tuple(replace(article, title=title) for article in record.articles))
    if query or language:
        record = replace(record, query=query or record.query, language=language or record.language)
    return record
