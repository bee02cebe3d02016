# The first paper's search with the second paper's fitness.
defaults:
  - ma_singledoc
  - override preprocess: standard
  - override fitness: rouge
  - _self_
