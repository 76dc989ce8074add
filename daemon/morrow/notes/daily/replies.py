"""A line that tells of someone's word, and of when they will keep it: `已催数据组，说周五给`."""

import re
from datetime import date

from morrow.model import Kind
from morrow.notes.dates import DateOrder, find_dates
from morrow.notes.edits.tracking import NewItem
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.vocabulary import Vocabulary

_CLAUSE_END = re.compile(r"[,;。(—]|\. | - |$")
_ARTICLE = re.compile(r"(?i)\s*(?:the |my |our |了)?")
_NAME = re.compile(r"[老小阿][\u4e00-\u9fff]|@?[A-Z][A-Za-z.]*(?: [A-Z][a-z]+)?")
_BY = re.compile(r"(?i)\s+by\s*$")
_LONGEST_NAME = 24
_BARE_WORD = 12  # characters between "said" and the date, if nothing tells what is to come


def awaited_reply(text: str, day: date, vocabulary: Vocabulary, order: DateOrder) -> NewItem | None:
    folded = fold(text)
    asked = vocabulary.matcher("replies.asks", "replies.orders").search(folded)
    asked = asked or _addressed(text, vocabulary)
    start = asked.start if asked else 0
    dates = [(when, when.resolve(day)) for when in find_dates(folded, vocabulary, order) if when.start > start]
    coming = [(when, due) for when, due in dates if due and due >= day]
    if not coming:
        return None
    when, due = coming[-1]
    said = vocabulary.matcher("replies.says").search(folded, start, when.start)
    if said and _last_clause(folded[: said.start]) in vocabulary.words("replies.owner"):
        return None
    delivers = said and vocabulary.matcher("replies.delivers").search(folded, said.start)
    if asked:
        is_bare = said and when.start - said.end <= _BARE_WORD and not any(map(str.isalnum, folded[when.end :]))
        expects = vocabulary.matcher("replies.expects").search(folded, start) or _BY.search(folded[: when.start])
        is_order = vocabulary.matcher("replies.orders").keys_of(asked.word)
        handed = vocabulary.matcher("replies.delivers").search(folded, when.end) if is_order else None
        if not (handed if is_order else delivers or is_bare or expects):
            return None
        end = min(next(_CLAUSE_END.finditer(folded, asked.end)).start(), when.start, said.start if said else len(text))
        who, topic = _who_and_topic(_name_first(text[asked.end : end], vocabulary), vocabulary)
        if is_order and not (who and _speaker(who, vocabulary)):
            return None
        topic = topic or (text[when.end :].strip(" ,，。") if is_order else _BY.sub("", text[:end]).strip())
    elif said and delivers and (who := _speaker(text[: said.start].strip(), vocabulary)):
        topic = text[delivers.start : len(text) if delivers.start > when.start else when.start]
        topic = re.sub(r"(?i)\s+(?:by|on)\s*$", "", topic).strip(" .。")
        topic = topic if len(topic) > 1 else text
    else:
        return None
    return NewItem(Kind.WAITING, topic, who, due, when.clock.value if when.clock else None, day)


def _last_clause(folded: str) -> str:
    return re.split(r"[,;。.]| and ", folded)[-1].strip()


def _addressed(text: str, vocabulary: Vocabulary) -> Hit | None:
    """`给老王发了合同`: words too common to mean asking, unless a name follows them in the first clause."""
    folded = fold(text)
    end = next(_CLAUSE_END.finditer(folded)).start()
    for hit in vocabulary.matcher("replies.addresses").finditer(folded, 0, end):
        who, _ = _who_and_topic(_name_first(text[hit.end : end], vocabulary), vocabulary)
        if who and _speaker(who, vocabulary):
            return hit
    return None


def _name_first(words: str, vocabulary: Vocabulary) -> str:
    """`the draft to Omar` as `Omar the draft`."""
    thing, _, name = (part.strip() for part in words.rpartition(" to "))
    return f"{name} {thing}" if thing and not _NAME.match(thing) and _speaker(name, vocabulary) else words


def _who_and_topic(words: str, vocabulary: Vocabulary) -> tuple[str | None, str]:
    """From what follows "asked": `Dana for the quote`, `周经理报价`."""
    words = _ARTICLE.sub("", words, count=1)
    stop = vocabulary.matcher("replies.after_who").search(fold(words), 1)
    end = stop.start if stop else len(words)
    titles = vocabulary.matcher("replies.name_ends").finditer(fold(words), 0, end)
    if title := next((title for title in titles if title.end > 1), None):
        end = title.end
    elif name := _NAME.match(words, 0, end):
        end = name.end()
    rest = words[stop.end :] if stop and not words[end : stop.start].strip() else words[end:]
    who, topic = words[:end].strip(), _BY.sub("", rest).strip().removeprefix("了")
    return who if 0 < len(who) <= _LONGEST_NAME else None, topic if len(topic) > 1 else ""


def _speaker(words: str, vocabulary: Vocabulary) -> str | None:
    if vocabulary.matcher("replies.selves").match(fold(words)):
        return None
    titles = vocabulary.matcher("replies.name_ends").finditer(fold(words))
    is_titled = len(words) <= _BARE_WORD and any(title.end == len(words) for title in titles)
    return words if is_titled or _NAME.fullmatch(words) else None
