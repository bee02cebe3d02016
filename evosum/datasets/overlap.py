"""Keep a test corpus apart from a training corpus, by content."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from typing import TypeVar

from evosum.datasets.reading import Unreadable
from evosum.text.record import Article, Record

Item = TypeVar("Item", bound=Record | Unreadable)


def fingerprints(records: Iterable[Record | Unreadable]) -> set[bytes]:
    """A short digest of each article, blind to letter case, punctuation, spacing and sentence breaks."""
    return {_fingerprint(each) for record in records if isinstance(record, Record) for each in record.articles}


def without_shared(records: Iterable[Item], fingerprints: Set[bytes]) -> Iterator[Item]:
    """The records that have no article among `fingerprints`, lazily."""
    for record in records:
        if not (isinstance(record, Record) and any(_fingerprint(each) in fingerprints for each in record.articles)):
            yield record


def _fingerprint(article: Article) -> bytes:
    letters = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", article.text).casefold())
    return hashlib.blake2b(letters.encode(), digest_size=12).digest()
