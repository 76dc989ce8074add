"""The forms of English words: past tense, gerunds and stems. Every function takes folded text."""

import re
from functools import lru_cache

# Each group is a verb, followed by those of its past forms that no rule gives.
_IRREGULAR = """
    begin began begun, bend bent, blow blew, break broke broken, bring brought, build built, buy bought, catch caught,
    choose chose chosen, come came, deal dealt, dig dug, do did done, draw drew drawn, drive drove, eat ate, fall fell,
    feed fed, feel felt, find found, fly flew, forget forgot forgotten, freeze froze, get got, give gave given,
    go went gone, grow grew, hang hung, have had, hear heard, hold held, keep kept, know knew, lay laid, lead led,
    leave left, lend lent, lose lost, make made, meet met, overcome overcame, pay paid, rebuild rebuilt,
    redo redid redone, rerun reran, resend resent, retake retook, rewrite rewrote rewritten, ride rode, ring rang,
    rise rose, run ran, say said, see saw seen, sell sold, send sent, shrink shrank, sing sang sung, sit sat,
    sleep slept, slide slid, speak spoke spoken, spend spent, stand stood, stick stuck, sweep swept, swim swam,
    take took taken, teach taught, tear tore, tell told, think thought, throw threw thrown, understand understood,
    undo undid, wake woke, win won, withdraw withdrew, write wrote written, agree agreed, free freed
"""
IRREGULAR = [group.split() for group in _IRREGULAR.split(",")]
_BASE = {form: verb for verb, *forms in IRREGULAR for form in forms}
SAME_IN_THE_PAST = frozenset({"set", "put", "cut", "read", "shut", "reset", "split", "hit", "proofread"})
_ONLY_LOOK_PAST = frozenset({"embed", "shred", "hundred", "tired", "bored", "sacred", "naked", "wicked", "infrared"})
_ONLY_LOOK_ONGOING = frozenset(
    {"morning", "evening", "nothing", "something", "everything", "anything", "thing", "spring", "string", "during"}
)

_REGULAR_PAST = re.compile(r"[a-z][a-z'-]*[a-z][a-df-z]ed|used")
_GERUND = re.compile(r"[a-z-]*[aeiouy][a-z-]*ing")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<![su])s|e)$")
_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_FIRST_WORD = re.compile(r"\W*([a-z]+)\b")


def is_past(word: str) -> bool:
    """Return whether the word is a past tense or a past participle, such as `fixed`, `sent` or `written`."""
    return word in _BASE or (_REGULAR_PAST.fullmatch(word) is not None and word not in _ONLY_LOOK_PAST)


def is_gerund(word: str) -> bool:
    return _GERUND.fullmatch(word) is not None and word not in _ONLY_LOOK_ONGOING


def opens_in_the_past(text: str, start: int = 0) -> bool:
    """Return whether the first word from `start` on is in the past tense."""
    found = _FIRST_WORD.match(text, start)
    return found is not None and is_past(found[1])


def words_of(text: str) -> list[str]:
    """Return the English words of a text, with `didn't` and `re-sent` as one word each."""
    return _WORD.findall(text)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return one spelling for a word and its inflections. It need not be a word: `copies` gives `copi`."""
    if not (word.isascii() and word.isalpha()):
        return word
    word = _ENDING.sub("", "set" if word == "setup" else _BASE.get(word, word))
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:-1] + "i" if word.endswith("y") else word
