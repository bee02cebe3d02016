# @package _global_
# DUC 2002, a summary of each article.
dataset:
  name: duc02
  path: null  # null: duc2002 under $EVOSUM_DATA, or else under ./data
  limit: null  # only the first N documents
  references: null  # only the first N references of each
  sentence_breaks: true  # NIST's; false reads the raw text

budget:
  overflow: cut
