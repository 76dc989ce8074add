"""Turns a note's outline into its mentions.

`walk` goes down the outline. `scope` says what each heading hands down to its lines, and `subheadings`, `labels`,
`entries` and `tables` whether a line is an item by its place. `forms` reads such a line, with the help of
`notes.sentences`, which also decides about any other line. `mentions` resolves the dates and builds the result, and
`revisions` applies what the note takes back further down.
"""
