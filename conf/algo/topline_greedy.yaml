# The usual oracle: append the sentence that raises ROUGE F most.
defaults:
  - preprocess: standard
  - fitness: rouge
  - method: greedy
  - order: as_found
