"""Recognises lines of a template that nobody has filled in, and lines that say that a list is empty."""

import re

from morrow.notes.sentences.phrase import OPAQUE, WORD, Phrase

_BRACKETED = re.compile(r"[\[<{][^\[\]<>{}]*[\]>}]+|[\W_x]")
_SLOT = re.compile(r"[\[<{【(]([^\[\]<>{}【】()]{1,30})[\]>}】)]|_{3,}|yyyy\W?mm\W?dd|mm\Wdd")
_SLOT_SIGN = re.compile(r"[\[<{【(]|___|mm\W?dd")  # much quicker to look for
_FRAME = ("due", "by", "expected", "review", "since", "period", "status", "who", "field", "wait", "wait_if_reply")


def is_placeholder(phrase: Phrase) -> bool:
    """Return whether, with its fields cut, it is only `None`, `暂无（都做完了）` or `[事项]`."""
    nothing = phrase.opens_with("nothing")
    is_empty = nothing is not None and (phrase.ends_clause(nothing.end) or nothing.word.startswith(("no", "暂无")))
    return is_empty or not _BRACKETED.sub("", phrase.remainder())


def is_unfilled(phrase: Phrase, start: int = 0) -> bool:
    """Return whether from `start` on it has only slots and the cues that frame them: `Due: [date]`."""
    text = phrase.text
    if _is_a_blank_date(phrase):
        return True
    if not _SLOT_SIGN.search(text, start) or text[start:].lstrip().startswith(OPAQUE):
        return False
    slots = [slot.span() for slot in _SLOT.finditer(text, start) if _is_a_slot(phrase, slot)]
    if not slots:
        return False
    frame = [(cue.start, cue.end) for cue in phrase.each(*_FRAME, "reply", "open", "on", "after_a_date")]
    covered = {at for first, end in slots + frame for at in range(first, end)}
    return all(word.start() in covered for word in WORD.finditer(text, start))


def _is_a_blank_date(phrase: Phrase) -> bool:
    """Return whether it is `Due:`, `Due: TBD` or `截止：待定`."""
    cue = phrase.find("due", "expected")
    if cue is None or WORD.search(phrase.text, 0, cue.start):
        return False
    before, colon, value = phrase.text[cue.end :].partition(":")
    is_blank = not value.strip() or value.strip() in phrase.vocabulary.words("grammar.slots")
    return bool(colon) and not before.strip() and is_blank


def _is_a_slot(phrase: Phrase, slot: re.Match[str]) -> bool:
    """Return whether the brackets say what belongs in them. Others were filled in: `Waiting on [Ines]`."""
    if slot[1] is None:
        return True
    names = list(phrase.vocabulary.matcher("grammar.slots").finditer(slot[1]))
    return 2 * sum(name.end - name.start for name in names) > len(slot[1].strip())
