"""Running either search against ROUGE on the tuning corpus."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from evosum.errors import ConfigError
from evosum.experiments.experiment import Experiment
from evosum.experiments.held_out.scoring import outcomes, table_of, variant
from evosum.experiments.tuning.harmony import Space, Trial, Values, harmony_search
from evosum.experiments.tuning.space import WEIGHTS, Settings, feature_weights, pinned, value_at, with_values
from evosum.experiments.tuning.weights import two_stage_search
from evosum.progress import with_progress
from evosum.rouge import Score
from evosum.text import Record


class Tuned(NamedTuple):
    algo: Settings
    values: Values  # of the keys that were tuned
    score: float  # on the tuning corpus, and so too kind
    untuned_score: float


class Tuner:
    """Holds the tuning corpus alone, so no search can see the report's."""

    def __init__(self, experiment: Experiment, records: Sequence[Record], trials: int) -> None:
        metric, self._part = experiment.target
        self._experiment = variant(experiment, rouge=experiment.settings["rouge"] | {"metrics": [metric]})
        self._algo, self._records, self._trials = pinned(experiment.settings["algo"]), records, trials
        self._rng = np.random.default_rng(experiment.seed % 2**64)
        self._scores: dict[str, float] = {}

    def parameters(self, space: Space) -> Tuned:
        start = {key: value_at(self._algo, key) for key in space}
        return self._best(harmony_search(self._score, space, start, self._trials, self._rng))

    def weights(self) -> Tuned:
        start = {f"{WEIGHTS}.{name}": weight for name, weight in feature_weights(self._algo).items()}
        return self._best(two_stage_search(self._score, start, self._trials, self._rng))

    def _best(self, trials: Iterator[Trial]) -> Tuned:
        untuned = self._score({})
        # Of equals the first wins, so nothing changes without a gain.
        score, values = max(with_progress(trials, self._trials, " trials"), key=lambda trial: trial[0])
        if score == -math.inf:
            raise ConfigError("no trial had values that fit together; narrow the ranges")
        return Tuned(pinned(with_values(self._algo, values)), values, score, untuned)

    def _score(self, values: Values) -> float:
        algo = with_values(self._algo, values)
        key = json.dumps(algo)
        if key not in self._scores:
            try:
                trial = variant(self._experiment, algo=algo)
                trial.warm_up()
            except ConfigError:  # values that are each valid may clash, as an elite above the population does
                return -math.inf
            scores = table_of(trial, outcomes(trial, self._records))[:, 0, Score._fields.index(self._part)]
            # A document that fails counts as 0, so that no trial gains by losing the hard ones.
            self._scores[key] = float(np.nan_to_num(scores).mean())
        return self._scores[key]
