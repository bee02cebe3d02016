# @package _global_
# DUC 2001, a summary of each cluster of articles.
dataset:
  name: duc01_multi
  path: null  # null: duc2001 under $EVOSUM_DATA, or else under ./data
  limit: null  # only the first N documents
  references: null  # only the first N references of each
  split: test  # or train
  length: ${budget.words}  # of the references: 50, 100, 200 or 400

budget:
  overflow: cut
