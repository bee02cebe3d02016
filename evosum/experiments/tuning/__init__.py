"""Tuning an algorithm on one corpus and judging it on another, after section 5.4 of Mendoza et al. (2014).

`harmony` and `weights` are the two searches, and know nothing of summaries. `tuner` scores their trials.
"""
