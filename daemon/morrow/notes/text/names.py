"""What the name of a person or party looks like."""

import re

from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

# For character classes: Latin letters, with their accents composed or apart.
UPPER = "A-ZÀ-ÖØ-ÞĀĆČĎĐĒİĽŁŐŘŚŞŠŢŤŪŹŻŽȘȚ"
LOWER = "a-zß-öø-ɏ\u0300-\u036f\u1e00-\u1eff"

SHORT_NAME = re.compile(rf"(?P<latin>[{UPPER}{LOWER}@][{UPPER}{LOWER} .-]{{0,24}})|[^\W\d]{{2,7}}")
FAMILIAR = re.compile(rf"[{UPPER}{LOWER}@]|[老小阿].$|.{{1,2}}(?:总|總|经理|經理|老师|老師|姐|哥)$")
_CAPITALISED = re.compile(rf"[{UPPER}][{LOWER}]*")
_FULL_NAME = re.compile(rf"[{UPPER}][{UPPER}{LOWER}-]*[{LOWER}](?: [{UPPER}][{LOWER}]+)?")
_LONGEST_PARTY = 6


def is_a_name(words: str) -> bool:
    """One capitalised word, or a Chinese form of address such as 老马 or 王总."""
    is_chinese = not words.isascii() and words.isalpha() and FAMILIAR.fullmatch(words) is not None
    return is_chinese or _CAPITALISED.fullmatch(words) is not None


def speaker_in(subject: str, vocabulary: Vocabulary) -> str | None:
    """The name that a clause's whole subject is: `Zoë Müller`, `张伟`, `工程部那边`."""
    if _FULL_NAME.fullmatch(subject):
        return None if fold(subject.split()[0]) in vocabulary.words("grammar.before_to") else subject
    folded = fold(subject)
    for word in vocabulary.words("grammar.after_a_name"):
        folded = folded.removesuffix(word)
    name = subject[: len(folded)].rpartition("的")[2].strip()  # 包车的马师傅
    if len(name) > 2 and name[-2] in "老小" and folded[-1] in vocabulary.words("grammar.surnames"):  # 旁白老严
        return name[-2:]
    if titled := _titled(name, vocabulary):
        return titled
    if not name.isalpha() or len(name) not in range(2, 8):
        return None
    has_surname = len(name) <= 3 and folded.startswith(vocabulary.words("grammar.surnames"))
    return name if has_surname or is_a_name(name) or folded.endswith(vocabulary.words("grammar.bodies")) else None


def _titled(subject: str, vocabulary: Vocabulary) -> str | None:
    """The surname and title that a subject ends in: `第二封推荐信葛老师`."""
    tail = fold(subject[-3:])
    is_titled = len(subject) > 4 and tail[0] in vocabulary.words("grammar.surnames")
    return subject[-3:] if is_titled and tail[1:] in vocabulary.words("grammar.bodies") else None


def party_opening(words: str, vocabulary: Vocabulary) -> str | None:
    """The person or body that Chinese words begin with: `吴厂长那边发过来`, `编辑部外审意见`."""
    body = vocabulary.matcher("grammar.bodies").search(fold(words[:_LONGEST_PARTY]))
    if body and words[: body.end].isalpha() and body.end > 1:
        named = words[body.end : body.end + 2]  # 设计师小孟
        return named if named[:1] in ("老", "小") and is_a_name(named) else words[: body.end]
    return next((words[:end] for end in (2, 3) if not words[:end].isascii() and is_a_name(words[:end])), None)


def unless_a_product(name: str | None, vocabulary: Vocabulary) -> str | None:
    """A reply on LinkedIn is not LinkedIn's."""
    return None if name is None or fold(name) in vocabulary.words("grammar.products") else name
