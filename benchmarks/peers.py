"""Other summarizers, each as a function from raw text to its sentences.

As a script, this does what `sumy lex-rank --file FILE` does. sumy's own command needs NLTK's trained sentence
splitter, which is a download; an untrained one takes its place here, and loads faster.
"""

import sys
from functools import cache
from itertools import pairwise


def lede(text, words=100):
    import lede

    return lede.summarize(text, max_length=6 * words).summary.splitlines()  # its budget is in characters


def summa(text, words=100):
    from summa.summarizer import summarize

    return summarize(text, words=words, split=True)


def sumy(text, words=100):
    from sumy.parsers.plaintext import PlaintextParser

    tokenizer, summarizer = _sumy_parts()
    return list(map(str, summarizer(PlaintextParser(text, tokenizer).document, max(1, words // 20))))


@cache
def _sumy_parts():
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Offline(Tokenizer):
        def _get_sentence_tokenizer(self, language):
            return PunktSentenceTokenizer()

        def _get_word_tokenizer(self, language):
            return NLTKWordTokenizer()

    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return Offline("english"), summarizer


def greedy_oracle(sentences, reference, count=5):
    """The usual source of training labels (Nallapati et al. 2017; Liu and Lapata 2019), from its description.

    It adds the sentence that most raises ROUGE-1 F plus ROUGE-2 F over sets of unstemmed n-grams.
    """

    def grams(text):
        words = "".join(filter(lambda each: each.isalnum() or each.isspace(), text.lower())).split()
        return set(words), set(pairwise(words))

    wanted, offered = grams(reference), list(map(grams, sentences))
    chosen, held, best = [], (set(), set()), 0.0
    for _ in range(count):
        trials = [(held[0] | unigrams, held[1] | bigrams) for unigrams, bigrams in offered]
        scores = [sum(2 * len(a & b) / (len(a) + len(b) or 1) for a, b in zip(t, wanted, strict=True)) for t in trials]
        if max(scores) <= best:
            break
        best = max(scores)
        chosen.append(scores.index(best))
        held = trials[chosen[-1]]
    return [sentences[index] for index in sorted(chosen)]


def ea_simple(evaluations=30_000):
    """DEAP's stock loop on 30 bits, with a fitness that costs nothing. Returns the evaluations that it made."""
    import random

    from deap import algorithms, base, tools

    class Fitness(base.Fitness):
        weights = (1.0,)

    class Individual(list):
        def __init__(self, genes):
            super().__init__(genes)
            self.fitness = Fitness()

    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda individual: (0.0,))
    toolbox.register("select", tools.selTournament, tournsize=3)
    toolbox.register("mate", tools.cxOnePoint)
    toolbox.register("mutate", tools.mutFlipBit, indpb=0.05)
    random.seed(0)
    population = [Individual(random.choices((0, 1), k=30)) for _ in range(100)]
    # Every child is changed, and so evaluated, which gives eaSimple its best rate.
    _, logbook = algorithms.eaSimple(population, toolbox, 1.0, 0.2, evaluations // 100, verbose=False)
    return sum(logbook.select("nevals"))


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:  # noqa: PTH123
        print("\n".join(sumy(file.read())))
