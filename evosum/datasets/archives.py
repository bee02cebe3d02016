"""Find files in a folder or in nested archives, without unpacking anything to disk."""

import io
import os
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from evosum.errors import InputError
from evosum.text.files import check_expansion, check_size, opened

MAX_DEPTH = 4
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)


def find_files(root: Path, wanted: Callable[[str], object], skip: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    """The path and content of each `wanted` file, loose ones first. Archives named like `skip` stay shut."""
    archives = [] if root.is_dir() else [root]
    for folder, subfolders, names in os.walk(root, followlinks=True):
        subfolders.sort()
        for name in sorted(names):
            path = f"{folder}/{name}".replace(os.sep, "/")
            if wanted(path):
                yield path, _content(Path(path))
            elif _is_archive(name, skip):
                archives.append(Path(path))
    for archive in archives:
        yield from _unpack(archive, wanted, skip)


def _is_archive(path: str, skip: re.Pattern[str]) -> bool:
    name = path.rpartition("/")[2]
    return bool(_ARCHIVE.search(name)) and not name.startswith(".") and not skip.search(name)


def _content(path: Path) -> bytes:
    with opened(path, unpack=False) as (file, size):
        check_size(size, path)
        return file.read()


def _unpack(archive: Path, wanted: Callable[[str], object], skip: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    import lzma
    import tarfile
    import zipfile

    outermost = _content(archive)
    pending, unpacked = [(archive.as_posix(), outermost, 1)], 0
    for name, data, depth in pending:
        if depth > MAX_DEPTH:
            raise InputError(f"{archive}: archives are nested more than {MAX_DEPTH} deep, which is the limit")
        try:
            for member, size, read in _members(data):
                unpacked += size + 512  # an entry costs time even when it is empty
                check_expansion(unpacked, len(outermost), archive)
                check_size(unpacked, archive)
                path = f"{name}/{member}"
                if wanted(path):
                    yield path, read()
                elif _is_archive(member, skip):
                    pending.append((path, read(), depth + 1))
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError):
            raise InputError(f"{name}: corrupt, or not a zip or tar archive; download it again") from None
        except RuntimeError as error:  # how zipfile asks for a password
            raise InputError(f"{name}: encrypted, or packed in an unusual way; unpack it first") from error


def _members(data: bytes) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    """Each file's name and size, and a function that reads it."""
    import tarfile
    import zipfile

    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as bundle:
            for info in bundle.infolist():
                yield info.filename.replace("\\", "/"), info.file_size, partial(bundle.read, info)
    else:
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            for entry in tar:
                if entry.isfile() and (file := tar.extractfile(entry)):
                    yield entry.name, entry.size, file.read
