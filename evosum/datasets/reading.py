"""Hand each file to the reader plugin for its kind. A file that fails is reported in place."""

import mimetypes
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from evosum.errors import EvosumError, InputError
from evosum.registry import Entry, Registry
from evosum.text.files import opened, read_bytes
from evosum.text.record import Record

Columns = Mapping[str, str | Sequence[str] | None]  # from a record's fields to a corpus's own names
TRIAL = 100  # if this many records fail before one is read, the file or its columns are wrong as a whole

# Documents that no built-in reader takes, and what to save them as. Some would pass for plain text.
_UNSUPPORTED = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages", ".wpd"), "save it as DOCX"),
    **dict.fromkeys((".epub", ".mobi", ".djvu", ".ps", ".ppt", ".pptx", ".odp", ".tex"), "convert it to PDF"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".parquet"), "save it as CSV"),
    **dict.fromkeys((".xml", ".eml", ".msg", ".mht", ".mhtml", ".ipynb"), "save it as plain text or HTML"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst"), "unpack it first"),
}
_NOT_DOCUMENTS = re.compile(  # besides the media that `mimetypes` knows
    r"\.(webp|avif|psd|mkv|flac|ogg|m4a|woff2?|[to]tf|eot|css|m?js|map|pyc?|sh|exe|dll|so|o|bin|db|sqlite"
    r"|np[yz]|pkl|ini|ya?ml|toml|lock|lnk|tmp|bak)"
)
# How a file with no known suffix, or a stream, shows its kind.
_SIGNATURES = {
    rb"%PDF-": ".pdf",
    rb"PK\x03\x04": ".docx",
    rb"\{\\rtf": ".rtf",
    rb"WEBVTT|\d+\s+[\d:,]+ --> ": ".vtt",
    rb"(?is)(<\?xml[^>]*>\s*|<!--.*?-->\s*){0,5}+"
    rb"<(!doctype html|html|head|body|article|div|h1|p)[\s>]": ".html",
    rb'(\[\s*)?\{\s*"[^"\n]*"\s*:': ".json",
    rb'(?i)(?=[^\n]*[,;\t])(["\w]*[,;\t])*"?(text|article)"?([,;\t]["\w]*)*\r?\n': ".csv",
    rb"(?s)(---\r?\n.*?\n---\s+)?#{1,3} \S": ".md",
}


@dataclass(frozen=True)
class Unreadable:
    """Stands in for a file or record that cannot be used, so that a batch goes on."""

    id: str
    message: str  # one line that names the file, the line where there is one, and the cause


def read_paths(
    paths: Iterable[str | Path], registry: Registry, columns: Columns | None = None
) -> Iterator[Record | Unreadable]:
    """The records of files and folders, lazily and in order."""
    for name in paths:
        if name == "":  # as from a shell variable that is not set; Path would take it for this folder
            yield Unreadable("", "a file's name is empty")
            continue
        path = Path(name)
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            yield from read_file(path, registry, columns)
            continue
        empty = True
        for file in document_files(path, registry):
            empty = False
            yield from read_file(file, registry, columns)
        if empty:
            yield Unreadable(str(path), f"{path}: no documents in this folder")


def document_files(folder: Path, registry: Registry) -> Iterator[Path]:
    """The files under `folder` that may be documents, sorted. A locked folder is among them."""
    try:
        children = sorted(folder.iterdir())
    except OSError:
        yield folder
        return
    for child in children:
        if child.name.startswith((".", "~$", "__MACOSX")) or child.name.endswith("~"):
            continue  # hidden files, Word's locks and editors' backups
        if child.is_dir():
            if not (child.is_symlink() and _leads_back(child)):
                yield from document_files(child, registry)
        elif (child.is_file() or not child.exists()) and _may_be_document(child, registry):
            yield child


def read_file(path: Path, registry: Registry, columns: Columns | None = None) -> Iterator[Record | Unreadable]:
    """The records of one file, of which there is always one at least."""
    empty = True
    try:
        if path.is_fifo():  # such as the shell's <(command)
            items = read_stream(read_bytes(path), str(path), registry, columns)
        else:
            items = _reader(path, registry).function(path, columns or {})
        items, failures = after_trial(items)
        if len(failures) == TRIAL:  # as with a misnamed column: one line, and not one for each record
            raise InputError(f"{failures[0].message} (the first {TRIAL} records all fail, so the rest is not read)")
        for item in items:
            empty = False
            if isinstance(item, Record) and not any(each.text.strip() for each in item.articles):
                item = Unreadable(item.id, f"{path}: no text in it")
            yield item
        if empty:
            raise InputError("no text in it")
    except Exception as error:  # a parser may fail in any way on a damaged file
        cause = str(error) if isinstance(error, EvosumError) else f"cannot be read ({type(error).__name__}: {error})"
        message = cause if cause.startswith(str(path)) else f"{path}: {cause}"
        yield Unreadable(str(path), " ".join(message.splitlines()))


def after_trial(items: Iterable[Record | Unreadable]) -> tuple[Iterator[Record | Unreadable], list[Unreadable]]:
    """All the items; and, if no Record comes within the first `TRIAL`, the failures among those."""
    items, failures = iter(items), list[Unreadable]()
    for item in islice(items, TRIAL):
        if isinstance(item, Record):
            return chain(failures, [item], items), []
        failures.append(item)
    return chain(failures, items), failures


def read_stream(
    data: bytes, name: str, registry: Registry, columns: Columns | None = None
) -> Iterator[Record | Unreadable]:
    """The records in `data`, such as standard input. Its first bytes show its kind."""
    with tempfile.TemporaryDirectory(prefix="evosum-") as folder:  # readers take paths
        path = Path(folder, "stream.gz" if data.startswith(b"\x1f\x8b") else "stream")
        path.write_bytes(data)

        def named(text: str) -> str:
            return text.replace(str(path), name)

        for item in read_file(path, registry, columns):
            if isinstance(item, Unreadable):
                yield Unreadable(named(item.id), named(item.message))
            else:
                articles = tuple(replace(each, name=named(each.name)) for each in item.articles)
                yield replace(item, id=named(item.id), articles=articles)


def _reader(path: Path, registry: Registry) -> Entry:
    with opened(path) as (file, _):
        start = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
        if not start and not file.read(1):
            raise InputError("the file is empty")
    name = _plain_name(path)
    if not (_claimant(name, registry) or Path(name).suffix in _UNSUPPORTED):
        name += next((suffix for pattern, suffix in _SIGNATURES.items() if re.match(pattern, start)), "")
    if reader := _claimant(name, registry):
        return reader
    if (suffix := Path(name).suffix) in _UNSUPPORTED:
        raise InputError(f"{suffix} files are not supported; {_UNSUPPORTED[suffix]}")
    return registry.get("reader", "text")


def _claimant(name: str, registry: Registry) -> Entry | None:
    """The reader with the longest suffix that fits. The last of equals wins: a plugin, over a built-in."""
    claims = {
        len(suffix): reader
        for reader in registry.entries("reader")
        for suffix in ("." + each.lower().lstrip(".") for each in reader.suffixes)
        if name.endswith(suffix)
    }
    return claims[max(claims)] if claims else None


def _plain_name(path: Path) -> str:
    return path.name.lower().removesuffix(".gz")


def _may_be_document(path: Path, registry: Registry) -> bool:
    name = _plain_name(path)
    suffix = Path(name).suffix
    is_media = mimetypes.types_map.get(suffix, "").startswith(("image/", "audio/", "video/", "font/"))
    return _claimant(name, registry) is not None or not (is_media or _NOT_DOCUMENTS.fullmatch(suffix))


def _leads_back(link: Path) -> bool:
    """Whether a link points at a folder that is being walked."""
    target = link.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in link.parents)
