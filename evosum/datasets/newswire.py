"""Parse the SGML of the six news sources in DUC: AP, FBIS, FT, LA, SJMN and WSJ."""

import html
import re

from evosum.text.record import Article, BlockKind

# SJMN's and some of WSJ's lead paragraphs lie outside <TEXT>, of which AP may have several.
_BODY = re.compile(r"<(LEADPARA|LP|TEXT)>(.*?)</\1>", re.DOTALL)
_HEADLINE = re.compile(r"<(HEAD|HL|HEADLINE|TI)>(.*?)</\1>", re.DOTALL)
_SENTENCE = re.compile(r"<s [^>]*>([^<]*(?:<(?!/s>)[^<]*)*)</s>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# What AP puts in a <HEAD> for editors: a priority, an embargo, or where a correction goes.
_WIRE_NOTE = re.compile(
    r"URGENT|BULLETIN|AGENCIES AND RADIO|From AP |(With )?(AM|PM|BC)-"
    r"|(?i:\$adv|eds?[.:]|laserphoto|precede\b|for release)"
    r"|[A-Z ]+: [a-z]"
)
_PARAGRAPH_BREAK = re.compile(r"</?P>|\n[ \t]{2,}|\n\s*\n")
_SJMN_BREAK = re.compile(r";\s{3,}|(?<=[.?!\"]);(?:\s|$)")
_FBIS_PREAMBLE = re.compile(r"^.{0,600}?\[(?:Text|Excerpts?)\]", re.DOTALL)
_FT_LINE = 74  # FT marks no paragraphs, but wraps its lines at this width


def parse_article(sgml: str, name: str, sentence_breaks: bool) -> Article:
    """The title and body of a document, which with `sentence_breaks` is one of NIST's .S files."""
    sgml = sgml.replace("\r\n", "\n")
    bodies = [body for _, body in _BODY.findall(sgml)]
    kind: BlockKind = "sentence" if sentence_breaks else "paragraph"
    if sentence_breaks:
        parts = [sentence for body in bodies for sentence in _SENTENCE.findall(body)]
        if name.startswith("FBIS"):  # no whole sentence is dropped, so that indices count NIST's sentences
            parts = [_FBIS_PREAMBLE.sub("", part).strip() or part for part in parts]
    else:
        parts = [paragraph for body in bodies for paragraph in _paragraphs(body, name)]
    return Article.from_blocks(((kind, text) for text in map(plain, parts) if text), _title(sgml), name)


def plain(sgml: str) -> str:
    """The text on one line, without tags and entities."""
    return " ".join(html.unescape(_TAG.sub(" ", sgml)).split())


def _paragraphs(body: str, name: str) -> list[str]:
    if name.startswith("SJMN"):
        return _SJMN_BREAK.split(body)
    if name.startswith("FBIS"):
        body = _FBIS_PREAMBLE.sub("", body)
    if name.startswith("FT"):
        body = re.sub(r"(?m)^(.*[.?!]'?)\n(?=(\S+))", _end_short_line, body)
    return _PARAGRAPH_BREAK.split(body)


def _end_short_line(match: re.Match[str]) -> str:
    return match[0] + "\n" * (len(match[1]) + len(match[2]) < _FT_LINE)


def _title(sgml: str) -> str:
    for tag, content in _HEADLINE.findall(sgml):
        title = re.sub(r" \.$", ".", plain(content))  # NIST's splitter sets a last full stop apart
        if tag == "HL":  # @ marks a new line, and dashes set off subheadings and the byline
            title = plain(
                re.sub(
                    r"(-{3,} (By|This article|A Wall Street Journal) .*|-{3,})",
                    " ",
                    plain(title.replace("@", " ")),
                )
            )
        title = re.sub(r"^FT \d+ \w+ \d+ / ", "", title)
        if title and not (tag == "HEAD" and _WIRE_NOTE.match(title)):
            return title
    return ""
