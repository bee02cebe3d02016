# The proven optimum of ROUGE F among extracts in document order.
defaults:
  - preprocess: standard
  - fitness: rouge
  - method: branch_and_bound
  - order: document
