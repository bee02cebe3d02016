"""Datasets made of ordinary files: the packaged sample, corpus files and folders of documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from evosum.datasets.reading import Columns, Unreadable, after_trial, document_files, read_file
from evosum.datasets.rows import check_columns
from evosum.errors import ConfigError, InputError
from evosum.registry import Registry
from evosum.text.files import read_text
from evosum.text.record import Record

SAMPLE = Path(__file__).with_name("sample")


def sample(registry: Registry, path: Path | None) -> Iterator[Record | Unreadable]:
    """Model-written articles on invented subjects, with two model-written references each."""
    if path is not None:
        raise ConfigError("the sample takes no dataset.path; add dataset=jsonl or dataset=folder to read yours")
    return (replace(each, id=Path(each.id).stem) for each in folder(registry, SAMPLE))


def jsonl(registry: Registry, path: Path | None, columns: Columns | None = None) -> Iterator[Record | Unreadable]:
    """A JSON Lines or CSV corpus, or a folder of such files."""
    path = _existing(path, "jsonl", "FILE")
    check_columns(columns)
    root, files = (path, _files_in(path, registry)) if path.is_dir() else (path.parent, [path])
    found = ((file, each) for file in files for each in read_file(file, registry, columns))
    records, failures = after_trial(_unique(root, found))
    if failures:
        raise InputError(failures[0].message)
    return records


def folder(registry: Registry, path: Path | None, reference_folder: str | None = None) -> Iterator[Record | Unreadable]:
    """Every document under a folder. The references of a/b.pdf are references/a/b.txt, b.1.txt, ..."""
    root = _existing(path, "folder", "FOLDER")
    if not root.is_dir():
        raise InputError(f"{root}: not a folder; for a corpus in one file, use dataset=jsonl")
    summaries = root / "references" if reference_folder is None else Path(str(reference_folder)).expanduser()
    if reference_folder is not None and not summaries.is_dir():
        raise InputError(f"{summaries}: no such folder (dataset.reference_folder)")
    files = _files_in(root, registry, apart=summaries)
    references = _pair(files, root, summaries, registry) if summaries.is_dir() else {}

    def read() -> Iterator[tuple[Path, Record | Unreadable]]:
        for file in files:
            for item in read_file(file, registry):
                if isinstance(item, Record) and item.id == str(file) and file in references:
                    item = _with_references(item, references[file])
                yield file, item

    return _unique(root, read())


def _existing(path: Path | None, dataset: str, what: str) -> Path:
    if path is None:
        raise ConfigError(f"dataset={dataset} needs dataset.path={what}")
    if not path.exists():
        raise InputError(f"{path}: no such file or folder (dataset.path)")
    return path


def _files_in(root: Path, registry: Registry, apart: Path | None = None) -> list[Path]:
    files = list(document_files(root, registry))
    if apart is not None and apart.resolve().is_relative_to(root.resolve()):
        inside = root / apart.resolve().relative_to(root.resolve())
        files = [file for file in files if not file.is_relative_to(inside)]
    if not files:
        raise InputError(f"{root}: no documents in this folder")
    return files


def _pair(files: list[Path], root: Path, summaries: Path, registry: Registry) -> Mapping[Path, list[Path]]:
    """The reference files of each document."""
    documents = defaultdict(list)
    for file in files:
        documents[_stem(file.relative_to(root))].append(file)
    references = defaultdict(list)
    for file in document_files(summaries, registry):
        stem = _stem(file.relative_to(summaries))
        for document in documents[stem] or documents[stem.with_suffix("")]:
            references[document].append(file)
    if not references:
        raise InputError(f"{summaries}: no file here is named after a document, as NAME.txt or NAME.1.txt")
    return references


def _stem(path: Path) -> Path:
    return (path.with_suffix("") if path.suffix.lower() == ".gz" else path).with_suffix("")


def _with_references(record: Record, files: list[Path]) -> Record | Unreadable:
    try:
        texts = ["\n".join(read_text(file).strip().splitlines()) for file in files]
    except InputError as error:
        return Unreadable(record.id, str(error))
    if "" in texts:
        return Unreadable(record.id, f"{files[texts.index('')]}: the reference is empty")
    return replace(record, references=tuple(texts))


def _unique(root: Path, items: Iterable[tuple[Path, Record | Unreadable]]) -> Iterator[Record | Unreadable]:
    """Make ids independent of where the data lies, and report any that comes twice."""
    seen: Counter[str] = Counter()
    for file, item in items:
        if item.id.startswith(str(file)):
            item = replace(item, id=file.relative_to(root).as_posix() + item.id.removeprefix(str(file)))
        seen[item.id] += 1
        name = f"{item.id} ({seen[item.id]})"  # results are stored by id, so even a failure needs its own
        if seen[item.id] == 1:
            yield item
        elif isinstance(item, Unreadable):
            yield replace(item, id=name)
        else:
            yield Unreadable(name, f"{file}: an earlier record has the id '{item.id}' too; ids must be unique")
