"""The states of other tools: Logseq's and Org's `DOING`, a `#todo` tag, an empty square."""

import re

from morrow.model import Kind
from morrow.notes.items.phrase import Phrase

_KEYWORD = re.compile(r"(?P<todo>(?:DOING|LATER) (?=\w)|[🔲🔳])|WAITING (?!(?i:for|on|to)\b)(?=\w)")
_TAG = re.compile(r"(?<!\S)#(?:(?P<todo>todo|待办)|waiting(?:-for)?|等待)(?!\S| (?:channel|tag|label)\b)")


def read_keyword(phrase: Phrase) -> tuple[Kind, str] | None:
    """The kind of item that the line is marked as, and the reason. The mark is cut from its text."""
    found = _KEYWORD.match(phrase.raw) or ("#" in phrase.text and _TAG.search(phrase.text))
    if not found or phrase.reading.is_document or phrase.raw.isupper():
        return None
    phrase.cut(*found.span())
    phrase.has_keyword = True
    return Kind.TODO if found["todo"] else Kind.WAITING, f'it is marked "{phrase.raw[slice(*found.span())].strip()}"'
