"""Running an algorithm over a corpus, and comparing, tuning and reporting on runs."""
