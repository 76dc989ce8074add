"""Reads what a sentence says: that something is awaited, promised, still to do, finished or chased.

A sentence is first made a `Phrase`, which normalises it and finds its cue words, dates and clauses. The other modules
each add to the `Facts` about it, and `statement` weighs them. `read_sentence` does all of that for a caller that has
only the text.
"""

from morrow.notes.sentences.statement import Statement, read_sentence

__all__ = ["Statement", "read_sentence"]
