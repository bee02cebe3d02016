"""Sentence splitting against NIST's breaks in DUC 2002, which must lie under $EVOSUM_DATA.

    python benchmarks/splitting.py

Each distinct article is split twice: as NIST's sentences joined into one line, and in its own paragraphs.
A break is right if it stands where NIST's does. The end of an article is not counted.
"""

from collections.abc import Iterable
from itertools import accumulate

from evosum import EvosumError, default_registry
from evosum.datasets import load_dataset
from evosum.text import Article, Document, Record, build_document


def articles(sentence_breaks: bool) -> dict[str, Article]:
    records = load_dataset(default_registry(), "duc02", sentence_breaks=sentence_breaks)
    return {each.id.partition("/")[2]: each.articles[0] for each in records if isinstance(each, Record)}


def letters(text: str) -> int:
    """Places are counted in letters and digits, since NIST's two copies differ in spaces and punctuation."""
    return sum(map(str.isalnum, text))


def breaks(text: str, ends: Iterable[int]) -> set[int]:
    letters_before = [0, *accumulate(map(str.isalnum, text))]
    return {letters_before[end] for end in ends} - {0, letters_before[-1]}


def split(article: Article, preprocess: str) -> Document:
    function = default_registry().get("preprocess", preprocess).function
    return build_document(Record(article.name, (article,), language="en"), function)


def measure(pairs: list[tuple[Article, Article]], preprocess: str) -> tuple[float, float, float]:
    """Precision, recall and F1 over all breaks. Each pair is NIST's article and the same text unsplit."""
    right = found = wanted = 0
    for nist, unsplit in pairs:
        theirs = breaks(nist.text, (block.end for block in nist.blocks or ()))
        ours = breaks(unsplit.text, (end for _, end in split(unsplit, preprocess).spans))
        right, found, wanted = right + len(ours & theirs), found + len(ours), wanted + len(theirs)
    return right / found, right / wanted, 2 * right / (found + wanted)


def main() -> None:
    nist, raw = articles(sentence_breaks=True), articles(sentence_breaks=False)
    inputs = {
        "one line": [(each, Article(" ".join(each.text.split()))) for each in nist.values()],
        "paragraphs": [
            (each, raw[name]) for name, each in nist.items() if letters(each.text) == letters(raw[name].text)
        ],
    }
    print(f"{'preprocess':12}{'input':12}{'articles':>9}{'precision':>11}{'recall':>8}{'F1':>7}")
    for preprocess in ("standard", "nltk"):
        for name, pairs in inputs.items():
            precision, recall, f1 = measure(pairs, preprocess)
            print(f"{preprocess:12}{name:12}{len(pairs):9}{precision:11.3f}{recall:8.3f}{f1:7.3f}")


if __name__ == "__main__":
    try:
        main()
    except EvosumError as error:
        raise SystemExit(error) from None
