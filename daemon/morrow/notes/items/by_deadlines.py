"""Whether a sentence's `by Friday` or `周五前` is a deadline for the writer, or is only spoken of."""

from morrow.notes.dates import Form, When
from morrow.notes.items.imperatives import is_an_english_order, is_the_writer
from morrow.notes.items.intentions import LONGEST_SENTENCE
from morrow.notes.items.phrase import PAST_TENSE, Phrase, is_a


def binds(phrase: Phrase, when: When) -> bool:
    return _expires(phrase, when) or _is_ordered_by(phrase, when) or _is_a_limit(phrase, when) or _needs_doing(phrase)


def binds_nobody(phrase: Phrase, when: When) -> bool:
    return _is_anothers_plan(phrase) or _is_refused(phrase, when)


def _is_ordered_by(phrase: Phrase, when: When) -> bool:
    """`Send the form by Friday`, `周五前把表交了`, `讲稿周五前写好`."""
    if not _is_anchored(phrase, when) or (clause := phrase.clause_at(when.start)).bracketed:
        return False
    limit = phrase.cue_after(when.end)
    if limit and is_a(limit, "by_after"):
        subject, verb = phrase.text[clause.start : when.start], phrase.cue_after(limit.end)
        if is_the_writer(subject):
            return is_a(verb, "errand", "work") and not is_a(verb, "done")
        return verb is not None and is_a(verb, "work") and verb.word.endswith("好")
    return is_an_english_order(phrase, clause.start)


def _is_a_limit(phrase: Phrase, when: When) -> bool:
    """A clause that sets a limit and neither recounts nor foretells: `保证金须在4月13日前汇出`."""
    if not _is_anchored(phrase, when) or len(phrase.text) > LONGEST_SENTENCE or when.is_today:
        return False
    clause, before = phrase.clause_at(when.start), phrase.cue_before(when.start)
    is_limit = (before and before.word == "by") or phrase.text[when.end :].lstrip().startswith(("前", "之前"))
    if not is_limit or clause.bracketed or "?" in phrase.text or PAST_TENSE.match(phrase.text, clause.start):
        return False
    tells = ("did", "done", "past", "forecast", "future", "unaided", "reports", "expected")
    is_news = phrase.reading.vocabulary.matcher("grammar.strangers").search(phrase.text, clause.start, clause.end)
    return not is_news and not phrase.find(*tells, start=clause.start, end=clause.end)


def _is_anchored(phrase: Phrase, when: When) -> bool:
    """In an undated note, `by Friday` is as often a habit."""
    return when in phrase.dates and (phrase.reading.day is not None or when.form in (Form.FULL, Form.MONTH_DAY))


def _needs_doing(phrase: Phrase) -> bool:
    """`The report needs submitting by Friday`, `周五前得把发票寄了`."""
    return bool(phrase.find("must")) or any(is_a(phrase.cue_after(cue.end), "chore") for cue in phrase.each("need"))


def _expires(phrase: Phrase, when: When) -> bool:
    """`The domain expires March 25`. What lasts only hours or renews itself needs nobody."""
    is_a_day = when.form in (Form.FULL, Form.MONTH_DAY) and not when.clock
    cue = phrase.cue_before(when.start)
    has_subject = cue is not None and not phrase.begins_at(cue.start)
    return is_a_day and has_subject and is_a(cue, "expiry") and not phrase.find("unaided")


def _is_refused(phrase: Phrase, when: When) -> bool:
    """`年底前不想再接急件`."""
    limit = phrase.cue_after(when.end)
    return limit is not None and is_a(limit, "by_after") and phrase.text.startswith("不", limit.end)


def _is_anothers_plan(phrase: Phrase) -> bool:
    """`某车企计划年底前交付`, where the one who plans is a company in the news."""
    cue = phrase.find("intend")
    if cue is None or cue.word.isascii():
        return False
    subject = phrase.text[phrase.clause_at(cue.start).start : cue.start]
    return phrase.reading.vocabulary.matcher("grammar.strangers").search(subject) is not None
