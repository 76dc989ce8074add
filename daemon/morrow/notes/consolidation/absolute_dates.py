"""Words that leave their note: whole, and with days that mean the same when they are read weeks later."""

import re
from datetime import date

from morrow.model import Mention
from morrow.notes.dates import DateOrder, Form, When, find_dates
from morrow.notes.edits.dialect import spellings, wording_of
from morrow.notes.markdown.markup import plain
from morrow.notes.records.titles import bare
from morrow.notes.search.passages import UNSPACED
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.wording import Wording

_BETWEEN_SENTENCES = re.compile(r"(?<=[。！？])|(?<=[.!?])\s+(?=[A-Z])|[|｜]")


def whole_words(mention: Mention) -> str:
    """Its text, or its sentence if the text is what was left when a date was cut out of the middle."""
    body, words = mention.spans.get("body"), mention.due_words
    if body is None or not words or words in mention.text:
        return mention.text
    letters = _letters(mention.text)
    for sentence in _BETWEEN_SENTENCES.split(plain(mention.raw[body.start : body.end])):
        before, found, after = map(_letters, parts := sentence.partition(words))
        rest = iter(before + after)
        # In 为周一的扫描做准备, what follows the date is no sentence either.
        stands_alone = letters in before or (letters in after and not UNSPACED.match(parts[0][-1:]))
        if found and not stands_alone and all(letter in rest for letter in letters):
            return bare(sentence.strip())
    return mention.text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def pinned(
    text: str, written: date, vocabulary: Vocabulary, order: DateOrder, due: Mention | None = None, *, iso: bool = False
) -> str:
    """`tomorrow` and `下周一` become dates. A bare weekday may mean every week, so only the `due` one does."""
    for when in reversed(find_dates(fold(text), vocabulary, order)):
        start, end = when.words
        is_due = due is not None and text[start:end] == due.due_words
        day = due.due if due and is_due else when.resolve(written)
        if day and _names_one_day(when, is_due=is_due) and not text[end:].startswith(("'", "’")):
            like = "1月1日" if wording_of(text[start:end], Wording("en")).language == "zh" else "Jan 1"
            before, after = (" " * digit.isdigit() for digit in (text[:start][-1:], text[end : end + 1]))
            text = f"{text[:start]}{before}{day if iso else next(spellings(day, like, order))}{after}{text[end:]}"
    return text


def _names_one_day(when: When, *, is_due: bool) -> bool:
    parts = when.parts.keys()
    if when.form not in (Form.RELATIVE, Form.DOUBTFUL) or "pm" in when.kinds:
        return False
    if is_due:
        return bool(parts & {"day_name", "weekday", "ordinal"})
    return "day_name" in parts or ("which" in parts and bool(parts & {"weekday", "ordinal"}))
