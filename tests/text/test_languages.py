"""Naming, detecting and stemming languages. The sample texts are model-written."""

import pickle

import pytest

from evosum import ConfigError
from evosum.text import Article, Record, build_document, get_language, tokenize

# A sentence, a stop word, and two forms of one word.
SAMPLES = {
    "ar": ("وصل القطار إلى المدينة في الصباح وكان الركاب متعبين.", "في", "الكتاب كتاب"),
    "ca": ("El tren va arribar a la ciutat al matí i els viatgers estaven molt cansats.", "els", "gat gats"),
    "cs": ("Vlak přijel do města ráno a cestující byli velmi unavení.", "byli", "hrad hradu"),
    "da": ("Toget kom til byen om morgenen, og de rejsende var meget trætte.", "og", "hus huset"),
    "de": ("Der Zug kam am Morgen in der Stadt an, und die Reisenden waren müde.", "und", "Haus Häuser"),
    "el": ("Το τρένο έφτασε στην πόλη το πρωί.", "και", "δρόμος δρόμοι"),
    "en": (
        "The train reached the city in the morning, and the travellers were tired.",
        "the",
        "train trains",
    ),
    "es": ("El tren llegó a la ciudad por la mañana y los viajeros estaban cansados.", "los", "gato gatos"),
    "fi": ("Juna saapui kaupunkiin aamulla, ja matkustajat olivat väsyneitä.", "ja", "talo talossa"),
    "fr": ("Le train est arrivé en ville le matin et les voyageurs étaient fatigués.", "les", "chat chats"),
    "hi": ("रेलगाड़ी सुबह शहर पहुँची और यात्री बहुत थके हुए थे।", "और", "लड़का लड़के"),
    "hu": ("A vonat reggel érkezett a városba, és az utasok fáradtak voltak.", "és", "ház házban"),
    "id": (
        "Kereta itu tiba di kota pada pagi hari karena para penumpang tidak bisa menunggu.",
        "dan",
        "makan makanan",
    ),
    "it": ("Il treno è arrivato in città la mattina e i viaggiatori erano stanchi.", "il", "gatto gatti"),
    "lt": ("Traukinys atvyko į miestą ryte, o keleiviai buvo labai pavargę.", "ir", "namas namai"),
    "nl": ("De trein kwam in de ochtend in de stad aan en de reizigers waren moe.", "het", "boek boeken"),
    "no": (
        "Toget kom til byen om morgenen, og de reisende var veldig slitne etter turen.",
        "og",
        "hus huset",
    ),
    "pl": ("Pociąg przyjechał do miasta rano, a podróżni byli bardzo zmęczeni.", "się", "domy domami"),
    "pt": ("O comboio chegou à cidade de manhã e os viajantes não estavam cansados.", "os", "gato gatos"),
    "ro": ("Trenul a ajuns în oraș dimineața, iar călătorii erau foarte obosiți.", "în", "tren trenul"),
    "ru": ("Поезд прибыл в город утром, и пассажиры очень устали.", "и", "книга книги"),
    "sv": ("Tåget kom till staden på morgonen och resenärerna var mycket trötta.", "och", "bil bilar"),
    "tr": ("Tren sabah şehre vardı ve yolcular çok yorgundu.", "ve", "kitap kitaplar"),
}


def build(text):
    return build_document(Record("test", (Article(text),)))


@pytest.mark.parametrize("code", SAMPLES)
def test_detection_splitting_stop_words_and_stems(code):
    sentence, stop_word, forms = SAMPLES[code]
    document = build(f"{sentence} {sentence}")
    assert document.language.code == code
    assert document.sentences == [sentence, sentence]
    assert document.tokenize([stop_word]).stop.all()
    one, other = document.tokenize([forms]).terms
    assert one == other


@pytest.mark.parametrize("name", ["en", "EN", " en-US", "en_GB.UTF-8", "english", "English"])
def test_names_of_english(name):
    assert get_language(name) is get_language("en")


@pytest.mark.parametrize(("name", "code"), [("zh-TW", "zh"), ("Chinese", "zh"), ("nb", "no"), ("Hebrew", "he")])
def test_other_names(name, code):
    assert get_language(name).code == code


@pytest.mark.parametrize("name", ["", "klingonese", "xx", "12"])
def test_an_unknown_language_is_refused(name):
    with pytest.raises(ConfigError, match="unknown language"):
        get_language(name)


def test_a_language_without_a_stemmer_works_unstemmed():
    first, second, third = tokenize(["kitabu Kitabu vitabu"], get_language("sw").lexicon).terms
    assert first == second != third


def test_english_keeps_content_words():
    assert build("The world fire research").tokens.stop.tolist() == [True, False, False, False]


@pytest.mark.parametrize("text", ["Harbour", "ok", "12 34", "Ann met Bo.", "a\x00b\x7f\ud800\uffff c"])
def test_unsure_text_is_english(text):
    assert build(text).language.code == "en"


def test_an_abstract_in_another_language_does_not_decide():
    assert build(f"{SAMPLES['en'][0]} " * 8 + f"{SAMPLES['de'][0]} " * 60).language.code == "de"


def test_chinese_with_many_english_terms():
    assert build("我们用 Python 和 NumPy 写了一个新的 machine learning framework。").language.code == "zh"


def test_chinese_budgets_count_words_and_no_punctuation():
    document = build("“我们喜欢音乐，也喜欢电影。”")
    assert document.language.code == "zh"
    assert document.spaced == ["“我们 喜欢 音乐， 也 喜欢 电影。”"]
    terms = document.tokens.terms
    assert (len(terms), terms[1]) == (6, terms[4])


@pytest.mark.parametrize(
    ("text", "code", "spaced"),
    [
        ("私は東京大学でコーヒーを飲みます。", "ja", "私 は 東京 大学 で コーヒー を 飲 みます。"),
        ("วันนี้เราไปกินข้าว", "th", "วัน นี้ เรา ไป กิน ข้าว"),
    ],
)
def test_other_scripts_without_spaces(text, code, spaced):
    document = build(text)
    assert (document.language.code, document.spaced) == (code, [spaced])


def test_a_document_can_go_to_another_process():
    document = build(SAMPLES["de"][0])
    assert pickle.loads(pickle.dumps(document)).tokens.terms.tolist() == document.tokens.terms.tolist()
