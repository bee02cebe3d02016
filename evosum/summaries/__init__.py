"""Summaries for people: the Python interface, its results and their display."""
