# The first sentences.
defaults:
  - preprocess: standard
  - fitness: earliness
  - method: opening
  - order: document
