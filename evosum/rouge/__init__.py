"""ROUGE-N, L, W, S and SU, equal to ROUGE-1.5.5 to five decimals."""

from evosum.rouge.averages import Interval, bootstrap
from evosum.rouge.metrics import Metric, Score, parse_metric
from evosum.rouge.scorer import Scorer, score, score_many

__all__ = ["Interval", "Metric", "Score", "Scorer", "bootstrap", "parse_metric", "score", "score_many"]
