"""Edits a note's text, minimally and in the note's own dialect.

An edit to an item is a series of attempts, the most natural first. `readback` takes the first that the reader
understands as intended, so morrow never writes what it cannot read.
"""
