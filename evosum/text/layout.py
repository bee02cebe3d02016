"""The part that each block plays, by rules that are the same for every file format.

Dropping real prose is worse than keeping a stray heading, so each rule asks for more than one sign.
"""

import re
from itertools import groupby, zip_longest

from evosum.text.lines import BULLETS, DANGLING_WORDS, SPEAKER, find_blocks, unwrap
from evosum.text.mail import mail_blocks
from evosum.text.record import Article, Block, BlockKind
from evosum.text.sentences import CLOSERS, TERMINALS, has_word

_LONGEST_HEADING = 200  # characters
_MOST_HEADING_WORDS, _MOST_TITLE_WORDS = 12, 25

_SECTION_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\.)\s+"
_NUMBERED = re.compile(rf"{_SECTION_NUMBER}(?![a-zа-я])|(?i:sec\.|section|chapter|article|title|part|§)\s+[\dIVX]+\b")
_OPENING_SECTION = re.compile(
    r"(?:[01I]\.\d?|(?:section|chapter|part) [1I]\b\.?)(?:\s|$)"
    r"|(?:\d )?(?:abstract|summary|introduction|background|contents|einleitung|zusammenfassung|résumé|resumen"
    r"|introducción|аннотация|введение|摘要|引言)$",
    re.IGNORECASE,
)
_REFERENCES = re.compile(
    rf"(?:{_SECTION_NUMBER})?(?:references?(?: and notes| list)?|bibliograph(?:y|ie)"
    r"|(?:works|literature) cited|sources"
    r"|further reading|literatur(?:verzeichnis)?|quellen|einzelnachweise|références|referencias|referências"
    r"|bibliograf[ií]a|referenties|литература|список литературы|参考文献|참고 ?문헌)\s*[:：.]?",
    re.IGNORECASE,
)
_CITATION = re.compile(
    r"^\W{0,2}\d{1,3}[\].)]|^(?:\w+ )?[\w'’-]+,? [A-ZА-Я]{1,3}[.,]"
    r"|[(,.，] ?(?:1[89]|20)\d\d[a-z]?(?:[).,;:]|$)"
    r"|https?://|\bdoi\b|\bISBN\b|\bet al\b"
)
_CAPTION = re.compile(
    r"(?:(?i:fig(?:ure|ura|uur|\.)?|tab(?:le|leau|elle|la|ela|ella|el|\.)|chart|exhibit|listing|plate|abb(?:ildung|\.)"
    r"|рис(?:унок|\.)|табл(?:ица|\.))\s*|[图圖図表] ?)(?:S?\d{1,3}(?:[.-]\d{1,2})*[A-Za-z]?|[IVX]{1,4})"
    r"(?:\s*[:：|—–]|\.\s|\.?$|\s+-\s|\s+[A-ZА-Я][a-zа-я]|\s+[\u3040-\u9fff][^。]*$)"
    r"|(?:Photo(?:graph)?|Image|Caption|Illustration):\s"
)
# Two words, the second not in capitals: no caption, list item or numbered section starts so.
_OPENS_AS_PROSE = re.compile(r"[\"“(`]{0,2}[^\W\d_]{1,30}+[,)'’-]?\s?[^\W\d_]?[a-zа-я]").match
_PROSE_ENDINGS = (".", '."', ".”", ".''")
_WORD = re.compile(r"\w+")
_MARKER = re.compile(rf"(?:[{BULLETS}]|(\d{{1,3}})[.)])\s+(?=\S)")


def lay_out(article: Article) -> Article:
    """The article with its title and blocks filled in, and only its prose left as paragraphs."""
    text, title = article.text, article.title
    if article.blocks is None:
        blocks = _with_title_apart(text, title)
    else:
        kinds = {block[0] for block in article.blocks}
        if "sentence" in kinds and "paragraph" not in kinds:
            return article
        blocks = [_trimmed(text, block) if block.kind == "paragraph" else block for block in article.blocks]

    _mark_repeated_title(text, title, blocks)
    doubtful = [
        index
        for index, (kind, start, end) in enumerate(blocks)
        if kind != "paragraph" or not (_OPENS_AS_PROSE(text, start, end) and text.endswith(_PROSE_ENDINGS, start, end))
    ]
    items = _strip_list_markers(text, blocks, doubtful) if doubtful else set()
    labels = _mark_captions_and_find_labels(text, blocks, doubtful)
    if labels:
        _mark_headings(text, blocks, labels, items, article.blocks is None)
        _mark_references(text, blocks)
    title = title or _title_on_top(text, blocks)
    if not any(block.kind in ("paragraph", "sentence") for block in blocks):
        blocks = _as_prose(text, title, blocks)
    return Article(text, title, article.name, tuple(blocks))


def _trimmed(text: str, block: Block) -> Block:
    content = text[block.start : block.end]
    stripped = content.strip()
    if len(stripped) == len(content):
        return block
    start = block.start + content.find(stripped[:1])
    return Block(block.kind, start, start + len(stripped))


def _mark(blocks: list[Block], index: int, kind: BlockKind) -> None:
    blocks[index] = Block(kind, blocks[index].start, blocks[index].end)


def _is_title(text: str, start: int, end: int, title: str) -> bool:
    if not len(title) // 2 <= end - start <= 2 * len(title):
        return False
    pairs = zip_longest(_WORD.finditer(text[start:end].casefold()), _WORD.finditer(title.casefold()))
    return all(ours and theirs and ours[0] == theirs[0] for ours, theirs in pairs)


def _with_title_apart(text: str, title: str) -> list[Block]:
    """The blocks of plain text, where a first line that repeats the title may have run into the next."""
    blocks = mail_blocks(text) or find_blocks(text)
    if title and blocks and blocks[0].kind == "paragraph":
        _, start, end = blocks[0]
        cut = start + len(text[start : min(end, start + 2 * len(title) + 1)].splitlines()[0].rstrip())
        if cut < end and _is_title(text, start, cut, title) and text[cut].isspace():
            blocks[:1] = Block("heading", start, cut), _trimmed(text, Block("paragraph", cut, end))
    return blocks


def _mark_repeated_title(text: str, title: str, blocks: list[Block]) -> None:
    for index, (kind, start, end) in enumerate(blocks[:3] if title else ()):
        if kind == "paragraph" and _is_title(text, start, end, title):
            _mark(blocks, index, "heading")


def _strip_list_markers(text: str, blocks: list[Block], doubtful: list[int]) -> set[int]:
    """Leave out bullets and numbers, as formats with real lists do, and return the items' indices."""
    markers = {
        index: marker
        for index in doubtful
        if blocks[index].kind == "paragraph" and (marker := _MARKER.match(text, *blocks[index][1:]))
    }
    # A number alone may be a heading's, or an ordinal.
    items = {
        index for index, marker in markers.items() if not marker[1] or index - 1 in markers or index + 1 in markers
    }
    for index in items:
        blocks[index] = Block("paragraph", markers[index].end(), blocks[index].end)
    return items


def _mark_captions_and_find_labels(text: str, blocks: list[Block], doubtful: list[int]) -> list[int]:
    """Set captions and wordless blocks aside, and return the indices of all that may be headings."""
    labels = []
    for index in doubtful:
        kind, start, end = blocks[index]
        if kind == "heading":
            labels.append(index)
        elif kind != "paragraph":
            continue
        elif not has_word(text, start, end) or (end - start < 3000 and _CAPTION.match(text, start, end)):
            _mark(blocks, index, "other")
        elif end - start <= _LONGEST_HEADING:
            label = text[start:end]
            if _has_heading_shape(label, is_first=index == 0) or (len(label) < 30 and _REFERENCES.fullmatch(label)):
                labels.append(index)
    return labels


def _has_heading_shape(label: str, is_first: bool) -> bool:
    last = label.rstrip(CLOSERS)[-1:]
    if last in TERMINALS or last in ",;:，；：、-—":
        if last == "?" and is_first:
            return _is_capitalised(label.split())
        return _is_legal_heading(label)
    words = label.split()
    if words[0].islower() or label[0] in "–—[" or words[-1] in DANGLING_WORDS or "。" in label:
        return False
    if len(words) < 3 and not label.isascii():  # a script without spaces
        return len(label) <= 40
    if is_first or _is_capitalised(words) or _NUMBERED.match(label):
        return len(words) <= _MOST_TITLE_WORDS and not _has_two_sentences(label)
    return len(words) <= _MOST_HEADING_WORDS and not _has_two_sentences(label)


def _is_legal_heading(label: str) -> bool:
    """Laws end their headings with a full stop: "SEC. 2. FINDINGS." and "(a) Exclusions.--"."""
    if label.isupper():
        return bool(_NUMBERED.match(label.lstrip("`“")))
    return label.endswith((".--", ".—")) and label.lstrip("`“")[0] == "("


def _has_two_sentences(label: str) -> bool:
    return bool(re.search(r"\s[a-z]{4,}[.!]\s+\w", label))


def _is_capitalised(words: list[str]) -> bool:
    return len(words) > 2 and not any(word.islower() and len(word) > 4 for word in words) and words[-1][0].isupper()


def _mark_headings(text: str, blocks: list[Block], labels: list[int], items: set[int], is_plain: bool) -> None:
    """Make headings of the labels that stand above prose, and not in a list, a poem or a chat."""
    unmarked = [index for index in labels if blocks[index].kind == "paragraph" and index not in items]
    label_size = sum(blocks[index].end - blocks[index].start for index in unmarked)
    is_mostly_prose = 2 * label_size < sum(end - start for kind, start, end in blocks if kind == "paragraph")
    # A format that marks its headings hardly leaves two in a row unmarked; those are a list.
    longest_run = 2 if is_plain or all(block.kind != "heading" for block in blocks) else 1
    for _, pairs in groupby(enumerate(unmarked), key=lambda pair: pair[1] - pair[0]):
        run = [index for _, index in pairs]
        first, last = run[0], run[-1]
        is_above_prose = last + 1 in items or (
            last + 1 < len(blocks) and _can_follow_heading(text, *blocks[last : last + 2])
        )
        is_introduced = first > 0 and first - 1 not in items and _runs_on(text, blocks[first - 1])
        is_under_title = first == 1 and blocks[0].kind == "heading"  # a byline and a date may follow a title
        is_short = len(run) <= (2 * longest_run if first == 0 or is_under_title else longest_run)
        stands_out = is_mostly_prose and is_above_prose and is_short and not is_introduced
        for index in run:
            label = text[blocks[index].start : blocks[index].end]
            is_section = _is_legal_heading(label) or (index == last and is_above_prose and _NUMBERED.match(label))
            if stands_out or is_section or (_REFERENCES.fullmatch(label) and index + 1 < len(blocks)):
                _mark(blocks, index, "heading")


def _runs_on(text: str, block: Block) -> bool:
    """Whether a block introduces the next, or is a line of verse like it."""
    if block.kind != "paragraph":
        return False
    last = text[max(block.start, block.end - 5) : block.end].rstrip(CLOSERS)[-1:]
    return last in ":,：" or (last not in TERMINALS and block.end - block.start < 60)


def _can_follow_heading(text: str, label: Block, block: Block) -> bool:
    if block.kind != "paragraph":
        return True
    if SPEAKER.match(text, label.start, label.end) and SPEAKER.match(text, block.start, block.end):
        return False
    content = text[block.start : block.end]
    return len(content) > 80 or content.rstrip(CLOSERS)[-1:] in TERMINALS + ":："


def _mark_references(text: str, blocks: list[Block]) -> None:
    """Set aside what stands under a heading such as "References", if it reads like citations."""
    headings = [index for index, block in enumerate(blocks) if block.kind == "heading"]
    for heading, end in zip(headings, [*headings[1:], len(blocks)], strict=False):
        if _REFERENCES.fullmatch(text, blocks[heading].start, blocks[heading].end):
            entries = [index for index in range(heading + 1, end) if blocks[index].kind == "paragraph"]
            cited = [index for index in entries if _CITATION.search(text[blocks[index].start : blocks[index].end])]
            if 2 * len(cited) >= len(entries):
                for index in entries:
                    _mark(blocks, index, "other")


def _title_on_top(text: str, blocks: list[Block]) -> str:
    if not blocks or blocks[0].kind != "heading":
        return ""
    heading = unwrap(text[blocks[0].start : blocks[0].end])
    return "" if _OPENING_SECTION.match(heading) else heading


def _as_prose(text: str, title: str, blocks: list[Block]) -> list[Block]:
    """For text that seems to lack prose: all that has a word in it, but the title only as a last resort."""
    worded = [index for index, (_, start, end) in enumerate(blocks) if has_word(text, start, end)]
    if not worded:
        return [_trimmed(text, Block("paragraph", 0, len(text)))] if has_word(text) else blocks
    if len(worded) > 1 and _is_title(text, blocks[worded[0]].start, blocks[worded[0]].end, title):
        del worded[0]
    for index in worded:
        blocks[index] = _trimmed(text, Block("paragraph", blocks[index].start, blocks[index].end))
    return blocks
