# Continuous LexRank (Erkan and Radev 2004).
defaults:
  - preprocess: standard
  - fitness: lexrank
  - method: best_first
  - order: document
