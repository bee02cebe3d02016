"""DUC 2001 and 2002, from NIST's files, unpacked or as archives.

Files are known by the end of their path alone, since users keep them under many different folders.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from evosum.datasets.archives import find_files
from evosum.datasets.newswire import parse_article, plain
from evosum.datasets.reading import Unreadable
from evosum.errors import ConfigError, InputError, unknown
from evosum.registry import Registry
from evosum.text.record import Article, Record

LENGTHS = {2001: (50, 100, 200, 400), 2002: (10, 50, 100, 200)}  # of the abstracts of a whole cluster

# A cluster is d, a number and the letter of its selector. A folder of summaries adds that of their author.
_NUMBER = {2001: r"\d\d", 2002: r"\d\d\d"}
_SUMMARIES = r"/(?P<cluster>d{number}[a-z])(?P<author>[a-z])/(?P<name>perdocs|10|50|100|200|400)$"
_DOCUMENT = r"/(?P<cluster>d{number}[a-z])/{folder}(?P<name>[A-Z]+\d*-\d+){suffix}$"
_OTHER_ARCHIVES = re.compile("trial|testtraining", re.IGNORECASE)
_SUMMARY = re.compile(r"<SUM\b([^>]*)>(.*?)(?=</SUM|<SUM\b|\Z)", re.DOTALL)  # one end tag lacks its >
_DOCREF = re.compile(r'DOCREF="\s*([^"]*?)\s*"')
_DOCNO = re.compile(r"<DOCNO>(.*?)</DOCNO>", re.DOTALL)

# Slips in the summaries of 2001, and the documents that were meant.
_MISTYPED = {
    "FBIS4-35908": "FBIS4-45908",
    "LA081489-0225": "LA081489-0025",
    "SMN91-06154062": "SJMN91-06154062",
    "AP870611-0085": "WSJ870611-0085",
    "SJMN91-0605144": "SJMN91-06015144",
    "APP890515-0232": "AP890515-0232",
    "WSJ891125-0090": "AP891125-0090",
    "FT931-100514": "FT931-10514",
    "FB153-57782": "FBIS3-57782",
}


@dataclass
class Cluster:
    """Articles on one topic, with the references of each by its name, and of all by their length."""

    name: str
    articles: list[Article]
    references: dict[str | int, list[str]] = field(default_factory=lambda: defaultdict(list))


def duc01(registry: Registry, path: Path | None, split: str = "test") -> Iterator[Record | Unreadable]:
    return _singles(_clusters(2001, path, split, False))


def duc02(
    registry: Registry, path: Path | None, split: str = "test", sentence_breaks: bool = True
) -> Iterator[Record | Unreadable]:
    return _singles(_clusters(2002, path, split, sentence_breaks))


def duc01_multi(
    registry: Registry, path: Path | None, split: str = "test", length: int = 100
) -> Iterator[Record | Unreadable]:
    _check_length(2001, length)
    return _wholes(_clusters(2001, path, split, False), length)


def duc02_multi(
    registry: Registry,
    path: Path | None,
    split: str = "test",
    sentence_breaks: bool = True,
    length: int = 100,
) -> Iterator[Record | Unreadable]:
    _check_length(2002, length)
    return _wholes(_clusters(2002, path, split, sentence_breaks), length)


def _singles(clusters: list[Cluster]) -> Iterator[Record | Unreadable]:
    for cluster in clusters:
        for article in cluster.articles:
            yield _record(f"{cluster.name}/{article.name}", [article], cluster.references[article.name])


def _wholes(clusters: list[Cluster], length: int) -> Iterator[Record | Unreadable]:
    if not any(cluster.references[length] for cluster in clusters):
        raise InputError(f"this copy of DUC lacks the clusters' summaries of {length} words, the files named {length}")
    return (_record(cluster.name, cluster.articles, cluster.references[length]) for cluster in clusters)


def _record(name: str, articles: list[Article], references: list[str]) -> Record | Unreadable:
    for article in articles:
        if not article.text:
            return Unreadable(name, f"{article.name}: no <TEXT> in this file of DUC; unpack it again")
    if not references:
        return Unreadable(name, f"{name}: this copy of DUC has no summary of it")
    return Record(name, tuple(articles), tuple(references), "en")


def _check_length(year: int, length: int) -> None:
    if length not in LENGTHS[year]:
        choices = ", ".join(map(str, LENGTHS[year]))
        raise ConfigError(f"DUC {year} has no summaries of {length} words; set budget.words to one of: {choices}")


def _clusters(year: int, path: Path | None, split: str, sentence_breaks: bool) -> list[Cluster]:
    splits = ("test", "train") if year == 2001 else ("test",)
    if split not in splits:
        raise unknown(f"split of DUC {year}", split, splits)
    if not isinstance(sentence_breaks, bool):
        raise unknown("dataset.sentence_breaks", sentence_breaks, ["true", "false"])
    path = path or Path(os.environ.get("EVOSUM_DATA") or "data", f"duc{year}").expanduser()
    return _read(year, path.absolute(), split, sentence_breaks)


@lru_cache(maxsize=4)  # the jobs of a sweep share one reading
def _read(year: int, root: Path, split: str, sentence_breaks: bool) -> list[Cluster]:
    if not root.exists():
        raise _missing(year, root, "no such file or folder")
    folder, suffix = "docs/" if split == "train" else "", r"\.S" if sentence_breaks else ""
    document = re.compile(_DOCUMENT.format(number=_NUMBER[year], folder=folder, suffix=suffix))
    summary = re.compile(_SUMMARIES.format(number=_NUMBER[year]))

    # Keyed by name, because a file often lies both in an archive and unpacked beside it.
    documents: dict[str, dict[str, str]] = defaultdict(dict)
    summaries: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
    for path, data in find_files(root, lambda path: document.search(path) or summary.search(path), _OTHER_ARCHIVES):
        text = data.decode("cp1252", "replace")
        if match := document.search(path):
            documents[match["cluster"]].setdefault(match["name"], text)
        elif match := summary.search(path):
            summaries[match["cluster"]].setdefault((match["author"], match["name"]), text)

    if not documents:
        what = "documents with sentence breaks" if sentence_breaks else f"{split} documents"
        raise _missing(year, root, f"found no {what}")
    if not documents.keys() & summaries.keys():
        raise _missing(year, root, "found the documents, but not their summaries (files named perdocs)")
    return [_cluster(name, documents[name], summaries[name], sentence_breaks) for name in sorted(documents)]


def _cluster(
    name: str, documents: dict[str, str], summaries: dict[tuple[str, str], str], sentence_breaks: bool
) -> Cluster:
    # A few files are named otherwise than the document inside, and summaries cite either name.
    names = {file: plain(match[1]) if (match := _DOCNO.search(sgml)) else file for file, sgml in documents.items()}
    distinct = {names[file]: sgml for file, sgml in reversed(documents.items())}
    articles = [parse_article(distinct[each], each, sentence_breaks) for each in sorted(distinct)]
    cluster = Cluster(name, articles)
    # The summary by the cluster's selector, the "original", comes first.
    for author, file in sorted(summaries, key=lambda key: (key[0] != name[-1], key)):
        for attributes, sgml in _SUMMARY.findall(summaries[author, file]):
            if not (text := plain(sgml)):
                continue
            if file != "perdocs":
                cluster.references[int(file)].append(text)
            elif cited := _DOCREF.search(attributes):
                meant = cited[1] if cited[1] in names else _MISTYPED.get(cited[1], cited[1])
                cluster.references[names.get(meant, meant)].append(text)
    return cluster


def _missing(year: int, root: Path, problem: str) -> InputError:
    return InputError(
        f"{root}: {problem}. NIST gives out DUC {year} under a signed agreement: ask at "
        f"https://duc.nist.gov/data.html, then put its documents and summaries, unpacked or as archives, in "
        f"data/duc{year} or $EVOSUM_DATA/duc{year}, or set dataset.path"
    )
