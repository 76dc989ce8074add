"""Reviews: the owner's own model reads the new lines of the notes, as a second reader after the rules.

`prompt` asks, `answer` reads the reply, `checks` turns it into verdicts, and `actions` does these in turn.
`features/refresh/verdicts.py` lays the stored verdicts over the items.
"""
