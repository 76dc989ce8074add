"""Finds out who the owner is. Agents write many notes, and what they wait for is often the owner's to give."""

import re

from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import read_outline
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary


def owner_names(profile: str, vocabulary: Vocabulary) -> set[str]:
    """Return every folded name for the owner, given the text of USER.md."""
    names = set(vocabulary.words("owner.titles"))
    unused_fields = set(vocabulary.words("owner.name_fields"))
    for block in read_outline(profile).blocks:
        field = ":".join(plain(cell.text) for cell in block.cells[:2]) or block.plain
        label, _, value = fold(field).partition(":")
        # Further down, the same field names the owner's family and colleagues.
        if label.strip() in unused_fields:
            unused_fields.remove(label.strip())
            for name in filter(None, map(str.strip, re.split(r"[(),/、或\"]| or ", value))):
                names |= {name, name.split()[0]}
    return names
