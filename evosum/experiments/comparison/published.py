"""The figures that the two papers print, and which runs may stand beside them."""

from typing import NamedTuple

from evosum.experiments.comparison.loading import Run

METRICS = ("rouge-1", "rouge-2")
RANDOM, TOPLINE = "Baseline-random", "Topline"
# The DUC protocol, as `Run.flat` has it. A key that a dataset lacks is not checked.
_PROTOCOL = {
    "dataset.limit": None,
    "dataset.split": "test",
    "budget.words": 100,
    "budget.sentences": None,
    "budget.ratio": None,
    "budget.overflow": "cut",
    "rouge.stem": True,
    "rouge.stop_words": None,
    "rouge.reference": "pooled",
    "rouge.alpha": 0.5,
}


class Paper(NamedTuple):
    name: str
    measure: str
    scores: dict[str, dict[str, tuple[float | None, float | None]]]  # in percent, by dataset and method
    derived: tuple[str, ...]  # rows that are worked back from printed advances
    complete: bool  # every method has every figure, so they can be ranked
    caveat: str


MENDOZA = Paper(
    "Mendoza et al. 2014",
    "recall",
    {
        "duc01": {  # Table 2
            "MA-SingleDocSum": (44.862, 20.142),
            "DE": (47.856, 18.528),
            "UnifiedRank": (45.377, 17.646),
            "FEOM": (47.728, 18.549),
            "NetSum": (46.427, 17.697),
            "CRF": (45.512, 17.327),
            "QCS": (44.852, 18.523),
            "SVM": (44.628, 17.018),
            "Manifold Ranking": (43.359, 16.635),
        },
        "duc02": {  # Table 3
            "MA-SingleDocSum": (48.280, 22.840),
            "DE": (46.694, 12.368),
            "UnifiedRank": (48.487, 21.462),
            "FEOM": (46.575, 12.490),
            "NetSum": (44.963, 11.167),
            "CRF": (44.006, 10.924),
            "QCS": (44.865, 18.766),
            "SVM": (43.235, 10.867),
            "Manifold Ranking": (42.325, 10.677),
        },
    },
    derived=(),
    complete=True,
    caveat="Their preprocessing, and their choice of documents and references, may differ from ours.",
)
ROJAS_SIMON = Paper(
    "Rojas-Simón et al. 2018",
    "f",
    {
        "duc01": {
            TOPLINE: (59.408, 33.422),
            "NetSum": (46.427, None),
            "GA-Summarization": (None, 19.762),
            "Baseline-first": (44.273, 19.701),
            "TextRank": (41.083, 14.054),
            RANDOM: (36.587, 11.251),
        },
        "duc02": {
            TOPLINE: (62.367, 35.742),
            "UnifiedRank": (48.487, None),
            "Sentence Features": (None, 22.471),
            "Baseline-first": (47.296, 22.209),
            RANDOM: (38.818, 13.395),
        },
    },
    derived=("Baseline-first", "TextRank", RANDOM),
    complete=False,
    caveat="The paper gives the NetSum and UnifiedRank figures as F, which Mendoza et al. give as recall. "
    "On duc01 it uses two references of each document.",
)
PAPERS = (MENDOZA, ROJAS_SIMON)


def departure(run: Run) -> str | None:
    """The first setting that keeps a run from standing beside the papers' figures."""
    flat = run.flat
    if flat["dataset.name"] not in MENDOZA.scores:
        return "its dataset is not duc01 or duc02"
    return next((f"it changes {key}" for key, value in _PROTOCOL.items() if flat.get(key, value) != value), None)
