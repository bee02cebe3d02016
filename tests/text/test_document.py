"""What holds for every Document."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evosum import InputError, default_registry
from evosum.text import Article, Block, Record, build_document

FRAGMENTS = [
    *".!?…。,;:\"'“”()[]|#-*=`\t\r\n\x00\x1f\x85\ufeff\ud800",
    " ",
    " ",
    "\n\n",
    ". ",
    "```\n",
    "- ",
    "1. ",
    "   ",
]
FRAGMENTS += ["The", "boat", "Dr", "U.S", "References", "Table 1", "x = 1", "船", "เรือ", "and so on " * 15]
TEXTS = st.text(st.characters()) | st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=40).map("".join)
NLTK = default_registry().get("preprocess", "nltk").function


def has_word(text):
    return any(map(str.isalnum, text))


@settings(max_examples=600)
@given(TEXTS, st.sampled_from([None, "en", "de", "zh", "ja", "th"]), st.booleans(), st.sampled_from([None, NLTK]))
def test_any_text_gives_verbatim_sentences_in_order(text, language, as_block, preprocess):
    article = Article(text, blocks=(Block("paragraph", 0, len(text)),) if as_block else None)
    record = Record("test", (article,), language=language)
    if not has_word(text):
        with pytest.raises(InputError, match="no words"):
            build_document(record, preprocess)
        return
    document = build_document(record, preprocess)
    assert document.positions == list(range(len(document))) != []
    assert len(document.paragraph_of) == len(document.section_of) == len(document)
    assert document.tokens.lengths.min() > 0
    offsets = [offset for span in document.spans for offset in span]
    assert offsets == sorted(offsets)
    for sentence, (start, end) in zip(document.sentences, document.spans, strict=True):
        lines = text[start:end].splitlines()
        assert has_word(sentence)
        assert sentence.splitlines() == [sentence.strip()]
        assert "".join(sentence.split()) == "".join(text[start:end].split())
        assert all(line.strip() in sentence for line in lines)
    for kind, start, end in document.sources[0].blocks:
        if kind == "paragraph":  # nothing of a paragraph is lost
            covered = "".join(text[low:high] for low, high in document.spans if start <= low < end)
            assert "".join(covered.split()) == "".join(text[start:end].split())


def test_given_sentences_are_taken_as_they_stand():
    sentences = ["The Title", "One. Two.", "...", "Figure 1: A map.", "References", "word " * 200 + "end"]
    article = Article.from_blocks((("sentence", each) for each in sentences), title="The Title")
    assert build_document(Record("test", (article,))).sentences == sentences


def test_given_sentences_and_paragraphs_mix():
    article = Article.from_blocks([("paragraph", "We ran. It fell."), ("sentence", "One. Two."), ("paragraph", "Go.")])
    document = build_document(Record("test", (article,)))
    assert document.sentences == ["We ran.", "It fell.", "One. Two.", "Go."]
    assert document.paragraph_of == [0, 0, 1, 2]


def test_several_sources():
    texts = ["Rain\n\nIt rained all day. We stayed in.\n\nThen it stopped.", " ... ", "The sun came out."]
    document = build_document(Record("test", tuple(map(Article, texts)), query="sun"))
    assert [source.title for source in document.sources] == ["Rain", "", ""]
    assert document.source_of == [0, 0, 0, 2]
    assert document.positions == [0, 1, 2, 0]
    assert document.paragraph_of == [0, 0, 1, 2]
    assert document.section_of == [0, 0, 0, 1]


def test_nltk_splits_with_punkt_and_stems_with_its_porter():
    record = Record("test", (Article("Dr. Hale was dying. The skies die."),), language="en")
    document = build_document(record, NLTK)
    assert document.sentences == ["Dr. Hale was dying.", "The skies die."]
    dying, die, sky, skies = document.tokenize(["dying die sky skies"]).terms
    assert (dying, sky) == (die, skies)
    assert document.tokens.stop.tolist() == [False, False, True, False, True, False, False]
    assert build_document(record, NLTK).language is document.language


def test_nltk_leaves_other_languages_alone():
    record = Record("test", (Article("Die Häuser sind alt."),), language="de")
    assert build_document(record, NLTK).language is build_document(record).language
