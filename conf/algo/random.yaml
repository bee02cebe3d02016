# Random sentences, in random order.
defaults:
  - preprocess: standard
  - fitness: constant
  - method: shuffled
  - order: as_found
