"""Read the files that hold any system's summaries, and pair each with its references or its document."""

import io
import json
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, tee
from pathlib import Path
from typing import Any, NamedTuple

from evosum.datasets import Unreadable, find_columns, load_dataset
from evosum.datasets.reading import document_files
from evosum.datasets.rows import USUAL_NAMES
from evosum.errors import InputError
from evosum.registry import default_registry
from evosum.text.files import decode, open_lines, read_text

# The first that a record has is taken, so a system's output comes before the document that it summarizes.
CANDIDATE_COLUMNS = (
    *("candidate", "prediction", "predicted_summary", "generated_summary", "hypothesis", "summary_text"),
    *("output", "summary", "sentences", "text"),
)
_SENTENCE_MARK = re.compile("<q>|<n>|</?t>")
_ONE_VALUE = re.compile(r"\s*(\[\s*(\{|$)|\{\s*$)")  # a first line that cannot be a record by itself
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')


class Layout(NamedTuple):
    whole: bool = False  # a text file is one summary
    dataset: str | None = None
    candidate_column: str | None = None
    reference_column: str | None = None


class Entry(NamedTuple):
    texts: Sequence[str]  # a candidate, or some references; none for a blank
    id: str | None = None
    run: str | None = None


def read_pairs(candidate_path: Path, reference_paths: list[Path], layout: Layout) -> list[tuple[str, str, list[str]]]:
    """An id, a candidate and its references, for each candidate."""
    candidates = read_candidates(candidate_path, layout)
    references: list[list[str]] = [[] for _ in candidates]
    for path in reference_paths:
        entries = _read(path, layout, is_reference=True)
        by_name = path.is_dir() and not layout.dataset
        # A corpus without ids gets made-up ones, which only an experiment's summaries share.
        made_up = entries[0].id == f"{path.name}#1" and not str(candidates[0].id).startswith(f"{path.name}#")
        if candidates[0].id is not None and entries[0].id is not None and not made_up:
            found = _by_id(candidates, entries, path, by_name)
        elif by_name or candidate_path.is_dir():
            raise InputError(
                f"{candidate_path} and {path} cannot be paired: a folder needs a folder, or records with ids"
            )
        else:
            found = _in_order(candidates, entries, candidate_path, path)
        for gathered, texts in zip(references, found, strict=True):
            gathered += texts

    pairs = []
    for number, (candidate, texts) in enumerate(zip(candidates, references, strict=True), 1):
        if texts:
            pairs.append((candidate.id or str(number), "\n".join(candidate.texts), texts))
        elif candidate.texts or candidate.id is not None:
            which = f"summary {number}" if candidate.id is None else f"'{candidate.id}'"
            raise InputError(f"{candidate_path}: no reference for {which} in {', '.join(map(str, reference_paths))}")
    if not pairs:
        raise InputError(f"{candidate_path}: no summaries in it")
    return pairs


def read_candidates(path: Path, layout: Layout) -> list[Entry]:
    if (path / "summaries.jsonl").is_file():
        path /= "summaries.jsonl"
    candidates = _read(path, layout, is_reference=False)
    _check_unique(path, candidates)
    return candidates


def by_document(candidates: list[Entry], ids: Sequence[str], path: Path) -> dict[str, list[str]]:
    """The summaries of each of a corpus's documents that has any: by id, or without ids, in order."""
    if candidates[0].id is None:
        if len(candidates) != len(ids):  # then a blank is mere spacing
            candidates = [each for each in candidates if each.texts]
        if len(candidates) != len(ids):
            raise InputError(
                f"{path} has {len(candidates)} summaries for {len(ids)} documents, so they cannot be paired "
                "in order; give each its document's id"
            )
        return {name: ["\n".join(each.texts)] for name, each in zip(ids, candidates, strict=True)}
    owners = _owners(set(ids), by_name=True)
    found: dict[str, list[str]] = defaultdict(list)
    for texts, name, _ in candidates:
        if name in owners:
            found[owners[name]].append("\n".join(texts))
    if not found:
        raise InputError(
            f"{path}: none of its ids, such as '{candidates[0].id}', is that of a document, such as '{ids[0]}'"
        )
    return found


def _owners(ids: set[str], by_name: bool) -> dict[str, str]:
    """Each id under the names that it goes by. It may be the path of a document, whose file is `by_name`."""
    owners = {name: name for name in ids}
    if by_name:
        for short in ({_stem(name): name for name in ids}, {_stem(Path(name).name): name for name in ids}):
            owners = short | owners if len(short) == len(ids) else owners
    return owners


def _in_order(candidates: list[Entry], entries: list[Entry], candidate_path: Path, path: Path) -> list[Sequence[str]]:
    """A blank is an empty summary if the counts agree, and otherwise mere spacing."""
    if len(candidates) == len(entries):
        return [entry.texts for entry in entries]
    written = [entry.texts for entry in entries if entry.texts]
    count = sum(bool(candidate.texts) for candidate in candidates)
    if count != len(written):
        raise InputError(
            f"{candidate_path} has {count} summaries and {path} has {len(written)}, so they cannot be paired "
            "in order; if each file is one summary, add --whole"
        )
    remaining = iter(written)
    return [next(remaining) if candidate.texts else () for candidate in candidates]


def _by_id(candidates: list[Entry], entries: list[Entry], path: Path, by_name: bool) -> list[Sequence[str]]:
    owners = _owners({str(candidate.id) for candidate in candidates}, by_name)
    found: dict[str, list[str]] = defaultdict(list)
    unused = set()
    for entry in entries:
        name = str(entry.id)
        owner = owners.get(name) or (owners.get(name.rpartition(".")[0]) if by_name else None)
        if owner is None:
            unused.add(name)
        else:
            found[owner].extend(entry.texts)
    if not found:
        raise InputError(
            f"{path}: none of its ids, such as '{entries[0].id}', is that of a candidate, such as "
            f"'{candidates[0].id}'" + ("; to read it as an experiment does, add --dataset NAME" if by_name else "")
        )
    if unused:
        warnings.warn(f"{path}: {len(unused)} left out for want of a candidate, such as '{min(unused)}'", stacklevel=1)
    return [found[str(candidate.id)] for candidate in candidates]


def _check_unique(path: Path, candidates: list[Entry]) -> None:
    seen = set()
    for _, name, run in candidates:
        if name is not None and (name, run) in seen:
            raise InputError(f"{path}: two summaries have the id '{name}'")
        seen.add((name, run))


def _read(path: Path, layout: Layout, is_reference: bool) -> list[Entry]:
    column = layout.reference_column if is_reference else layout.candidate_column
    names = [column] if column else USUAL_NAMES["references"] if is_reference else CANDIDATE_COLUMNS
    option = "--reference-column" if is_reference else "--candidate-column"
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if is_reference and layout.dataset:
        settings = {"columns": {"references": column}} if column else {}
        entries = _corpus(layout.dataset, path, **settings)
    elif path.is_dir():
        entries = [
            Entry(_written([_whole(read_text(file))]), _stem(file.relative_to(path).as_posix()))
            for file in document_files(path, default_registry())
        ]
    elif suffix in (".csv", ".tsv"):
        entries = _table(path, names, option, is_reference)
    else:
        lines, ahead = tee(_lines(path))
        first = next(filter(str.strip, ahead), "")
        del ahead  # or `tee` would keep every line for it
        if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(first):
            rows = _rows(lines, path)
            start = next(rows, None)
            if is_reference and start and path.is_file() and _is_corpus(start[1], column):
                entries = _corpus("jsonl", path, columns={"references": column})
            else:
                every = chain([start], rows) if start else ()
                entries = [_entry(row, place, names, option, is_reference) for place, row in every]
        elif layout.whole:
            entries = [Entry(_written([_whole("".join(lines))]))]
        else:
            entries = [Entry(_written([_unmarked(line)])) for line in lines]
    if not any(entry.texts for entry in entries):
        raise InputError(f"{path}: no {'references' if is_reference else 'summaries'} in it")
    if len({entry.id is None for entry in entries}) > 1:
        raise InputError(f"{path}: some records have an id and some have none")
    return entries


def _lines(path: Path) -> Iterator[str]:
    if str(path) == "-":
        return io.StringIO(decode(sys.stdin.buffer.read(), "standard input"), newline="")
    return open_lines(path)


def _rows(lines: Iterator[str], path: Path) -> Iterator[tuple[str, Any]]:
    """The place and the value of each record of JSON Lines, or of one JSON array or object."""
    numbered = ((number, line.lstrip("\ufeff")) for number, line in enumerate(lines, 1) if line.strip())
    for count, (number, line) in enumerate(numbered):
        is_whole = count == 0 and (
            _ONE_VALUE.match(line) or (path.suffix.lower() == ".json" and line.lstrip()[0] == "[")
        )
        try:
            value = json.loads(line + "".join(lines) if is_whole else line.rstrip(), strict=False)
        except (ValueError, RecursionError) as error:
            number += getattr(error, "lineno", 1) - 1
            raise InputError(f"{path}, line {number}: not valid JSON ({getattr(error, 'msg', error)})") from None
        if is_whole and isinstance(value, list):
            yield from ((f"{path}, record {index}", row) for index, row in enumerate(value, 1))
        else:
            yield f"{path}, line {number}", value


def _entry(row: Any, place: str, names: Sequence[str], option: str, is_reference: bool) -> Entry:
    if not isinstance(row, dict):
        row = {names[0]: row}
    fields = {_plain(key): value for key, value in row.items()}
    # References may have a field each: summary_1, summary_2.
    digits = "0123456789" if is_reference else ""
    for name in map(_plain, names):
        if values := [value for key, value in fields.items() if name in (key, key.rstrip(digits))]:
            break
    else:
        raise InputError(f"{place}: no field '{names[0]}' among {', '.join(row) or 'none'}; name one with {option}")
    if is_reference:
        values = [each for value in values for each in (value if isinstance(value, list) else [value])]
    found = [fields[key] for key in map(_plain, USUAL_NAMES["id"]) if fields.get(key) not in (None, "")]
    # A table with a gap in its ids is exported with all of them as floats.
    found = [int(each) if isinstance(each, float) and each.is_integer() else each for each in found]
    texts = _written(_text(value, place) for value in values)
    return Entry(texts, str(found[0]).strip() if found else None, str(fields.get("run")))


def _text(value: Any, place: str) -> str:
    """A summary that is given as a string or as a list of sentences."""
    parts = value if isinstance(value, list) else [] if value is None else [value]
    parts = [part.get("text") if isinstance(part, dict) else part for part in parts]
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f"{place}: a summary must be a string or a list of sentences, not {value!r:.40}")
    return "\n".join(parts)


def _is_corpus(row: Any, column: str | None) -> bool:
    """Whether the record holds a document as well as its references."""
    try:
        return isinstance(row, dict) and "references" in find_columns(row, {"references": column})
    except InputError:
        return False


def _corpus(dataset: str, path: Path, **settings: Any) -> list[Entry]:
    entries = []
    for record in load_dataset(default_registry(), dataset, path, **settings):
        if isinstance(record, Unreadable):
            raise InputError(record.message)
        entries.append(Entry(record.references, record.id))
    return entries


def _table(path: Path, names: Sequence[str], option: str, is_reference: bool) -> list[Entry]:
    """The corpus reader takes the table, with the column of summaries standing in for the documents."""
    problems = []
    layouts: list[dict[str, str]] = [{"text": name, "references": name} for name in names]
    for columns in [{}, *layouts] if is_reference and len(names) > 1 else layouts:
        try:
            load_dataset(default_registry(), "jsonl", path, columns=columns)  # refuses a header that lacks them
        except InputError as error:
            problems.append(error)
            continue
        entries = _corpus("jsonl", path, columns=columns)
        made_up = not is_reference and entries[0].id == f"{path.name}#1"
        return [Entry(entry.texts) for entry in entries] if made_up else entries
    if other := next((error for error in problems if "no column" not in str(error)), None):
        raise other
    raise InputError(f"{problems[-len(names)]}; name the column of summaries with {option}")


def _unmarked(line: str) -> str:
    return "\n".join(filter(None, map(str.strip, _SENTENCE_MARK.split(line))))


def _whole(text: str) -> str:
    return re.sub("\r\n?", "\n", text).strip()


def _written(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if text.strip()]


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _stem(name: str) -> str:
    return re.sub(r"(\.[A-Za-z]{2,8})?(\.gz)?$", "", name, count=1)
