# The second paper's search with the first paper's fitness.
defaults:
  - topline_ga
  - override preprocess: nltk
  - override fitness: weighted
  - override order: document
  - _self_
