"""Summaries from Python: of a length, on a question, and of several texts together."""

from pathlib import Path

import evosum

article = Path(__file__).with_name("article.txt")

summary = evosum.summarize(article, words=60)
print(f"{summary.title}\n{summary.text}\n")

for sentence in evosum.summarize(article, sentences=2, query="What will the repairs cost?").sentences:
    print(f"characters {sentence.start}-{sentence.end}: {sentence.text}")

update = "The council approved the footbridge repairs on Monday. Work begins in March."
print(f"\n{evosum.summarize([article, update], words=50)}")
