# TextRank (Mihalcea and Tarau 2004).
defaults:
  - preprocess: standard
  - fitness: textrank
  - method: best_first
  - order: document
