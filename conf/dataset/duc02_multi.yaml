# @package _global_
# DUC 2002, a summary of each cluster of articles.
dataset:
  name: duc02_multi
  path: null  # null: duc2002 under $EVOSUM_DATA, or else under ./data
  limit: null  # only the first N documents
  references: null  # only the first N references of each
  sentence_breaks: true  # NIST's; false reads the raw text
  length: ${budget.words}  # of the references: 10, 50, 100 or 200

budget:
  overflow: cut
