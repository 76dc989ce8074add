"""Whether a line is worded as an order: `Call the vet`, `交电费`."""

import re

from morrow.notes.items.phrase import WORD, Phrase, is_a

_THE_WRITER = re.compile("我[们得]?")
_VERSION = re.compile(r"v?\d+\.\d")


def is_imperative(phrase: Phrase, start: int = 0) -> bool:
    first = WORD.search(phrase.text, start)
    if first is None:
        return False
    if not first[0].isascii():
        cue = phrase.cue_after(first.start())
        return is_a(cue, "work", "errand") and not is_a(cue, "done", "did") and "了" not in phrase.text
    verb = phrase.reading.vocabulary.matcher("grammar.imperatives").match(phrase.text, first.start())
    if verb is None or not phrase.text.startswith(" ", verb.end):
        return False
    # "Email from Bo" and "Order was late" begin with a noun.
    following = phrase.text[verb.end :].lstrip().partition(" ")[0]
    is_a_noun = following in phrase.reading.vocabulary.words("grammar.after_a_noun") or following.endswith("ed")
    return bool(following) and not is_a_noun and not _VERSION.match(following)


def is_an_english_order(phrase: Phrase, start: int = 0) -> bool:
    """Chinese words an order and an account alike, so some readings rely on English alone."""
    return phrase.text[start : start + 3].isascii() and is_imperative(phrase, start)


def is_the_writer(subject: str) -> bool:
    return not WORD.search(_THE_WRITER.sub("", subject))
