# @package _global_
# DUC 2001, a summary of each article.
dataset:
  name: duc01
  path: null  # null: duc2001 under $EVOSUM_DATA, or else under ./data
  limit: null  # only the first N documents
  references: null  # only the first N references of each
  split: test  # or train

budget:
  overflow: cut
