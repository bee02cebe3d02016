"""From files to text, within stated limits. Every failure is an `InputError` that names the file."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from evosum.errors import InputError

MAX_BYTES = 250_000_000  # of one document: a file that is read whole, or a line of a corpus
MAX_EXPANSION = 200  # prose packs about 3 to 1, and markup about 30 to 1
_ALWAYS_UNPACKED = 20_000_000  # so little is harmless, however well it packs
_SAMPLE_BYTES = 2_000_000  # the start of a stream, from which its encoding is detected
_UNDECODED = re.compile("[\udc80-\udcff]")


def check_size(size: int, name: object) -> None:
    """Refuse a document of more than `MAX_BYTES`."""
    if size > MAX_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_BYTES // 10**6} MB; split it into parts")


def unpacked_limit(packed: int) -> int:
    """The most that a compressed file of `packed` bytes may unpack to."""
    return max(packed * MAX_EXPANSION, _ALWAYS_UNPACKED)


def check_expansion(unpacked: int, packed: int, name: object) -> None:
    """Refuse a compressed file that unpacks to far more than its size."""
    if unpacked > unpacked_limit(packed):
        raise InputError(f"{name}: unpacks to more than {MAX_EXPANSION} times its size, which is the limit")


def decode(data: bytes, name: object) -> str:
    """The text of `data`, in whatever encoding it has. Line ends stay as they are."""
    encoding = _encoding(data, name)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: damaged {encoding} text at byte {error.start}; save it as UTF-8") from None


def read_bytes(path: str | Path) -> bytes:
    """The content of a file, unpacked if its name ends in .gz."""
    with opened(Path(path)) as (file, size):
        check_size(size, path)
        data = file.read(min(MAX_BYTES, unpacked_limit(size)) + 1)
    check_expansion(len(data), size, path)
    check_size(len(data), path)
    return data


def read_text(path: str | Path) -> str:
    """The text of a file, unpacked if its name ends in .gz."""
    return decode(read_bytes(path), path)


def open_lines(path: str | Path, *, strict: bool = True) -> Iterator[str]:
    """The lines of a file of any length, with their line ends, one at a time.

    Bytes that don't fit the encoding are an error, unless `strict` is off: then `is_damaged` finds them.
    """
    with opened(Path(path)) as (file, size):
        start = file.read(_SAMPLE_BYTES + 1)
        encoding = _encoding(start, path, _SAMPLE_BYTES)
        if not Path(path).is_file():  # a pipe cannot be rewound
            file = io.BytesIO(start + file.read(MAX_BYTES))
            check_size(size := file.seek(0, io.SEEK_END), path)
        file.seek(0)
        with io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="") as text:
            longest, total = min(MAX_BYTES, unpacked_limit(size)) + 1, 0
            for number, line in enumerate(iter(lambda: text.readline(longest), ""), 1):
                total += len(line)
                check_expansion(total, size, path)
                check_size(len(line), f"{path}, line {number}")
                if strict and is_damaged(line):
                    raise InputError(f"{path}, line {number}: damaged {encoding} text; save it as UTF-8")
                yield line


def is_damaged(text: str) -> bool:
    """Whether `text` holds bytes that `open_lines` could not decode."""
    return not text.isascii() and _UNDECODED.search(text) is not None


def _encoding(data: bytes, name: object, examine: int = MAX_BYTES) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=examine,
        prefer_superset=not data.isascii(),  # Windows-1252 for Latin-1, which lacks curly quotes
        exclude_encodings=["utf-7", "hz"],  # nobody saves in these, and plain ASCII can pass for them
    )
    if found["encoding"] is None:
        raise InputError(f"{name}: binary data ({found['mime_type']}), not text")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]  # a stream may go on past ASCII


@contextmanager
def opened(path: Path, *, unpack: bool = True) -> Iterator[tuple[IO[bytes], int]]:
    """The open file, unpacked if its name ends in .gz, and its size on disk."""
    try:
        with gzip.open(path) if unpack and path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield cast(IO[bytes], file), path.stat().st_size
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: corrupt gzip file ({error})") from None
    except UnicodeError as error:
        raise InputError(f"{path}: damaged text ({error}); save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or str(error)).lower()}") from None
