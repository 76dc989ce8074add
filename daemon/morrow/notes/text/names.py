"""Judges whether words name a person or a party, such as a firm or a department. All take text as it is written."""

import re
from functools import lru_cache

from morrow.language import HAN, has_chinese
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

# For character classes: Latin letters, with their accents composed or apart.
UPPER = "A-ZÀ-ÖØ-ÞĀĆČĎĐĒİĽŁŐŘŚŞŠŢŤŪŹŻŽȘȚ"
LOWER = "a-zß-öø-ɏ\u0300-\u036f\u1e00-\u1eff"

SHORT_NAME = re.compile(rf"(?P<latin>[{UPPER}{LOWER}@][{UPPER}{LOWER} .-]{{0,24}})|[^\W\d]{{2,7}}")
FAMILIAR = re.compile(rf"[{UPPER}{LOWER}@]|[老小阿].$|.{{1,2}}(?:总|總|经理|經理|老师|老師|姐|哥)$")
LATIN_NAME = re.compile(rf"@?[{UPPER}][{UPPER}{LOWER}0-9_-]*+(?:\.? [{UPPER}][{LOWER}]++){{0,2}}")
_CAPITALISED = re.compile(rf"[{UPPER}][{LOWER}]*")
_FULL_NAME = re.compile(rf"[{UPPER}][{UPPER}{LOWER}-]*[{LOWER}](?:\s[{UPPER}][{LOWER}]+){{0,2}}")
_ADDRESS = re.compile(rf"[老小阿][{HAN}]|[{HAN}]{{1,2}}(?:总|经理|老师|姐|哥)")
_LONGEST_PARTY = 6


def is_a_name(words: str) -> bool:
    """Return whether the words are one capitalised word, or a Chinese form of address such as 老马 or 王总."""
    return bool(_CAPITALISED.fullmatch(words) or _ADDRESS.fullmatch(fold(words)))


def is_a_person(words: str, vocabulary: Vocabulary) -> bool:
    """Return whether the whole of the words can be a person's name: `Zoë Müller`, `张伟`, `老马`, `孙工`."""
    folded = fold(words)
    if not has_chinese(words):
        return bool(_FULL_NAME.fullmatch(words) or is_a_name(words)) and folded.split()[0] not in vocabulary.words(
            "grammar.before_to"
        )
    has_surname = len(words) in (2, 3) and folded.startswith(vocabulary.words("grammar.surnames"))
    has_title = folded.endswith(tuple(title for title in vocabulary.words("grammar.titles") if len(title) > 1))
    return words.isalpha() and (has_surname or has_title or is_a_name(words))


def chinese_names(text: str, vocabulary: Vocabulary) -> list[str]:
    """Return the forms of address in running text that a surname makes certain, such as 小王 and 孙经理."""
    return [text[slice(*found.span())] for found in _addresses(vocabulary).finditer(fold(text))]


@lru_cache(maxsize=4)
def _addresses(vocabulary: Vocabulary) -> re.Pattern[str]:
    surname, title = ("|".join(map(re.escape, vocabulary.words(f"grammar.{key}"))) for key in ("surnames", "titles"))
    return re.compile(rf"[小老](?:{surname})|(?:{surname})(?:{title})(?![作程具资厂结共计数])")


def speaker_in(subject: str, vocabulary: Vocabulary) -> str | None:
    """Return the person or party that a clause's subject is or ends in: `Zoë`, `工程部那边`, `包车的马师傅`."""
    folded = fold(subject)
    for word in vocabulary.words("grammar.after_a_name"):
        folded = folded.removesuffix(word)
    name = subject[: len(folded)].rpartition("的")[2].strip()
    last = chinese_names(name, vocabulary)[-1:] if len(name) > 3 else []
    if last and name.endswith(last[0]) and len(name) > len(last[0]) + 1:  # 旁白老严
        return last[0]
    is_a_body = name.isalpha() and len(name) > 1 and folded.endswith(vocabulary.words("grammar.bodies"))
    is_short = len(name) < 8 or not has_chinese(name)
    return name if is_short and (is_a_body or is_a_person(name, vocabulary)) else None


def party_opening(words: str, vocabulary: Vocabulary) -> str | None:
    """Return the person or party that Chinese words begin with: `吴厂长那边发过来`, `编辑部外审意见`."""
    body = vocabulary.matcher("grammar.bodies").search(fold(words[:_LONGEST_PARTY]))
    if body and words[: body.end].isalpha() and body.end > 1:
        named = words[body.end : body.end + 2]  # 设计师小孟
        is_named = is_a_name(named) and (named[0] in "老小" or chinese_names(named, vocabulary))
        return named if is_named else words[: body.end]
    titled = _addresses(vocabulary).match(fold(words[:_LONGEST_PARTY]))
    ends = (titled.end(),) if titled else (end for end in (2, 3) if _ADDRESS.fullmatch(fold(words[:end])))
    return next((words[:end] for end in ends), None)


def unless_a_product(name: str | None, vocabulary: Vocabulary) -> str | None:
    """Return the name, or None for a site or app: a reply on LinkedIn is not LinkedIn's."""
    return None if name is None or fold(name) in vocabulary.words("grammar.products") else name
