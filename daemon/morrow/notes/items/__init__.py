"""From a note's outline to its mentions.

`walk` goes down the outline. `headings` says what each section means, and `scope` what it hands down. A line becomes a
`phrase` of clauses and cues; `fields`, `deadlines`, `marks` and `waits` read `facts` from it. Outside a to-do section
`prose` decides whether it is an item at all. `mentions` resolves the dates and builds the result.
"""
