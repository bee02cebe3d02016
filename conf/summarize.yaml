# What `evosum summarize` and the Python interface compose: an algorithm alone.
defaults:
  - algo: salience
