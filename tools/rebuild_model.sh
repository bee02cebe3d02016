#!/bin/sh
# Rebuild the shipped salience model from the corpora that docs/salience.md names, which must lie under $EVOSUM_DATA.
set -eu
data=${EVOSUM_DATA:-data}
exec evosum train --from-scratch --no-report --force -o "$(dirname "$0")/../plugins/evosum_builtin/salience/model.npz" \
    dataset="$data/cnn-train.jsonl.gz" dataset="$data/plos-train.jsonl.gz" \
    dataset="$data/billsum-train.jsonl.gz" dataset="$data/scisummnet.jsonl.gz"
