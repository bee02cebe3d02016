import itertools
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest

import evosum


def test_a_summary_has_strings_that_know_their_place(article):
    summary = evosum.summarize(article, words=60)
    assert (summary.title, summary.language) == ("Harwick votes to repair its iron footbridge", "en")
    assert 48 <= len(summary.text.split()) <= 60
    assert summary.text == "\n".join(article[each.start : each.end] for each in summary.sentences)
    copy = pickle.loads(pickle.dumps(summary))
    assert (copy, copy.indices, copy.reasons()) == (summary, summary.indices, summary.reasons())


def test_a_path_is_read_and_a_string_is_not(article, tmp_path):
    file = tmp_path / "a, é ${b}.txt"
    file.write_text(article, encoding="utf-16")
    assert evosum.summarize(file).sentences == evosum.summarize(article).sentences
    assert evosum.summarize("notes.txt").text == "notes.txt"


@pytest.mark.parametrize("algo", ["salience", "ma_singledoc", "lead", "lexrank", "textrank"])
@pytest.mark.parametrize(
    ("query", "answer"), [("Is there a ferry?", "free ferry"), ("What happened to shopkeepers' takings?", "by a fifth")]
)
def test_a_query_brings_in_its_answer(article, algo, query, answer):
    assert answer in evosum.summarize(article, sentences=1, query=query, algo=algo).text
    assert answer in evosum.summarize(article, words=60, query=query, algo=algo).text


def test_a_query_that_matches_nothing_says_so(article):
    with pytest.warns(UserWarning, match="no word of the query"):
        assert evosum.summarize(article, query="the zeppelin").sentences == evosum.summarize(article).sentences


def test_several_texts_are_combined_without_repeats(article):
    other = "Flood closes Harwick station\n\nThe River Senn flooded Harwick station on Friday. No trains ran all day."
    summary = evosum.summarize([article, article, other], words=385)
    assert len(set(summary.sentences)) == len(summary.sentences)
    assert {each.source for each in summary.sentences} == {0, 2}
    assert all([article, article, other][each.source][each.start : each.end] == each for each in summary.sentences)


def test_many_is_lazy_ordered_and_the_same_in_workers(article):
    texts = [article[: 600 + 150 * number] for number in range(6)]
    expected = [evosum.summarize(text, 40, algo="random", seed=3).sentences for text in texts]
    for jobs in (1, 2):
        endless = evosum.summarize_many(itertools.cycle(texts), 40, algo="random", seed=3, jobs=jobs)
        assert [each.sentences for each in itertools.islice(endless, 6)] == expected
    assert evosum.summarize(article, 40, algo="random", seed=4) != evosum.summarize(article, 40, algo="random", seed=3)


def test_many_can_go_on_past_a_bad_text():
    first, bad, last = evosum.summarize_many(["One.", " ", "Three."], errors="yield")
    assert (first.text, type(bad), last.text) == ("One.", evosum.InputError, "Three.")
    with pytest.raises(evosum.InputError, match="text 1"):
        list(evosum.summarize_many(["One.", None]))


def test_threads_get_the_same_summaries(article):
    jobs = [(article[: 900 + 40 * number], algo) for number in range(12) for algo in ("salience", "ma_singledoc")]

    def run(job):
        return evosum.summarize(job[0], 50, algo=job[1]).sentences

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(run, jobs)) == list(map(run, jobs))


def test_it_works_inside_another_hydra_application_and_leaves_it_alone(article, tmp_path):
    import hydra
    from hydra.core.config_store import ConfigStore

    (tmp_path / "host.yaml").write_text("answer: 42\n")
    with hydra.initialize_config_dir(str(tmp_path), version_base=None):
        assert evosum.summarize(article, algo="ma_singledoc", overrides=["algo.stop.limit=77"]).sentences
        assert hydra.compose("host").answer == 42
    assert "algo" not in ConfigStore.instance().repo


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"words": 0}, "words must be a whole number of at least 1"),
        ({"words": 2.5}, "words must be a whole number"),
        ({"ratio": 20}, "ratio must be a number from 0 to 1"),
        ({"ratio": float("nan")}, "ratio must be"),
        ({"words": 5, "sentences": 1}, "in one way"),
        ({"algo": "leed"}, "did you mean 'lead'"),
        ({"algo": "topline_ga"}, "needs reference summaries"),
        ({"algo": "missing.yaml"}, "missing.yaml"),
        ({"language": "klingonese"}, "klingonese"),
        ({"title": 3}, "title must be text"),
        ({"overrides": ["budget.words=5"]}, "cannot set 'budget.words'"),
    ],
)
def test_a_mistake_is_named(article, arguments, message):
    with pytest.raises(evosum.EvosumError, match=message):
        evosum.summarize(article, **arguments)


def test_a_topline_reports_its_true_score(article):
    references = ["Harwick will repair its iron footbridge for 3.4 million pounds.", "A free ferry will run meanwhile."]
    for metric in ("rouge-1", "rouge-2"):
        summary = evosum.topline(article, references, 40, metrics=metric)
        assert summary.fitness == pytest.approx(evosum.score(summary.text, references)[metric].f, abs=1e-4)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.marked = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.marked += [""] * (tag == "mark")

    def handle_endtag(self, tag):
        self.tags.append("/" + tag)

    def handle_data(self, data):
        if self.tags and self.tags[-1] == "mark":
            self.marked[-1] += data


@pytest.mark.parametrize("view", ["to_html", "_repr_html_"])
def test_html_marks_the_sentences_and_keeps_text_as_text(view):
    text = 'He typed <script>alert("x")</script> & left. Nobody saw the {{ 7*7 }} <img src=x> tag. It rained.'
    summary = evosum.summarize(text, sentences=2, algo="lead", title="<script>", query='"><script> typed saw')
    page = Page(getattr(summary, view)())
    assert page.marked == summary.sentences
    assert not {"script", "img", "link"} & set(page.tags)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import evosum", {"numpy", "numba", "hydra", "pluggy"}),
        ("import evosum; evosum.summarize('Otters swim. Herons wade.', 2)", {"nltk", "hydra", "joblib", "jinja2"}),
    ],
)
def test_nothing_heavy_is_imported_unasked(code, absent):
    evosum.summarize("Otters swim. Herons wade.", 2)  # fills the caches
    report = "; import sys; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code + report], capture_output=True, text=True, check=True).stdout
    assert not absent & set(modules.split())


@pytest.mark.parametrize(("query", "verb"), [("Who pays?", "will pay"), ("Who will pay?", "pays")])
def test_a_query_finds_other_forms_of_a_short_word(query, verb):
    text = f"The wall fell in March. Boats moved away. The county {verb} for it."
    assert evosum.summarize(text, sentences=1, query=query, algo="lead").indices == [2]


def test_a_page_runs_in_the_direction_of_its_text():
    assert 'dir="rtl"' in evosum.summarize("BBC: صوّت مجلس المدينة على بناء الجدار.").to_html()
    assert 'dir="rtl"' not in evosum.summarize("قال is the Arabic for said.").to_html()
