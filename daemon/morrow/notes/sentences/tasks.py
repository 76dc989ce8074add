"""Reads clauses that say that the writer has something to do, with a day or without one."""

import re

from morrow.notes.dates import Form, When
from morrow.notes.sentences.clauses import is_english_order, is_order, subject_before
from morrow.notes.sentences.marks import TICK, is_aside
from morrow.notes.sentences.phrase import WORD, Clause, Phrase, is_a
from morrow.notes.text import english
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import is_a_name

_LONGEST_SENTENCE = 240  # in a longer paragraph, a day is mostly part of the story
TASK_CUES = ("must", "must_with_name", "open", "to_be", "need", "not_yet", "not_got_to", "follow_up", "future")
COMING_DAYS = ("dates.tomorrow", "dates.in_two_days", "dates.next")
_ONCE = re.compile(r".{2,24}后再?")  # 待系统恢复后录入
_FLAG = re.compile("[⚠🔴🚨❌❗]")
_NEXT_WORD = re.compile(r" ([a-z][a-z-]+)")
_ENGLISH_OPENING = re.compile(r"[,;.:—–→-]\W{0,4}(?=[a-z])")


def task_in(phrase: Phrase) -> Hit | None:
    """Return the words that say that something has yet to be done, whatever day the sentence names."""
    for cue in phrase.each(*TASK_CUES):
        clause = phrase.clause_at(cue.start)
        if is_a(phrase.cue_before(cue.start), "past"):
            continue
        if is_a(cue, "must", "must_with_name") and _is_owed(phrase, cue, clause):
            return cue
        if is_a(cue, "open", "to_be") and (end := _state_end(phrase, cue, clause)):
            return cue._replace(end=end)
        is_news = phrase.is_dated and not clause.bracketed and "?" not in phrase.text
        if is_news and not phrase.find("past", start=clause.start, end=cue.start) and _is_undone(phrase, cue, clause):
            return cue._replace(end=clause.end)
    return _not_done_yet(phrase)


def _is_owed(phrase: Phrase, cue: Hit, clause: Clause) -> bool:
    """Return whether `need to`, `记得` or `Noor needs to` is said of a person and goes on to a deed."""
    if phrase.text.startswith((".", "-", "/"), cue.end) or not WORD.search(phrase.text, cue.end + 1, clause.end + 1):
        return phrase.text.startswith("todo:", cue.start) and not phrase.find("nothing", start=cue.end)
    subject = subject_before(phrase, cue.start)
    if is_a(cue, "must"):
        return subject.is_writer or cue.word.startswith(("still", "还", "仍", "后续"))
    return phrase.is_dated and subject.name is not None and is_a_name(subject.name)


def _state_end(phrase: Phrase, cue: Hit, clause: Clause) -> int | None:
    """Return where a state such as `still pending` or `待更换` ends, if it is said of the clause's subject."""
    end = cue.end
    if is_a(cue, "to_be"):
        day = next((when for when in phrase.dates if when.start == end), None)
        then = _ONCE.match(phrase.text, end, clause.end) if phrase.is_dated else None
        work = phrase.cue_after(day.end if day else then.end() if then else end)
        if then and phrase.begins_at(cue.start) and then.end() < clause.end and phrase.find_in(clause, "reply"):
            return clause.end  # whatever is to follow an answer
        if work is None or not is_a(work, "work") or (is_a(work, "reply") and clause.bracketed):
            return None
        end = work.end
    if clause.bracketed and not phrase.is_dated and WORD.search(phrase.remainder(clause.end)):
        return None  # a remark within a lasting description
    is_empty = clause.closer == ":" and is_a(phrase.cue_after(clause.end + 1), "nothing")
    is_one_of_several = "/" in (phrase.text[cue.start - 1 : cue.start], phrase.text[end : end + 1])
    if is_a(cue, "only_a_state") or is_one_of_several or is_empty or is_aside(phrase, clause):
        return None
    rest = phrase.remainder(end, max(end, clause.end))
    is_plain = not any(char.isdigit() or char in "后的" for char in rest)  # no count, and no condition such as 待修复后
    if phrase.begins_at(cue.start):  # 待确认人选身份
        is_said = is_a(cue, "to_be") and phrase.is_dated and clause.closer != ":" and len(rest) >= 4 and is_plain
    else:
        goes_on = cue.start == clause.start and is_plain and not rest.isascii() and (len(rest) <= 2 or phrase.is_dated)
        is_said = cue.word.startswith("still ") or not WORD.search(rest) or goes_on
    return end if is_said else None


def _is_undone(phrase: Phrase, cue: Hit, clause: Clause) -> bool:
    """Return whether a day's note says `needs fixing`, `not yet signed`, `还没签`, `需确认` or `…; check with Dale`."""
    verb, word = phrase.cue_after(cue.end), _NEXT_WORD.match(phrase.text, cue.end)
    if is_a(cue, "follow_up"):
        is_later = cue.start == clause.start > phrase.clauses[0].start
        return is_later and _follows_news(phrase, clause) and (is_order(phrase, cue.start) or is_a(cue, "watch"))
    if is_a(cue, "future"):  # Will add a check
        opens = cue.start == clause.start and not phrase.text[: cue.start].rstrip().endswith(":")
        return opens and is_english_order(phrase, cue.end) and not phrase.find("unaided") and not phrase.dates
    if is_a(cue, "not_got_to"):
        return "就" not in phrase.text[cue.end :]  # 还没来得及看就删了
    end = word.end() if word else verb.end if verb else cue.end
    ends = not WORD.search(phrase.remainder(end, max(end, clause.end)).replace("yet", ""))
    if is_a(cue, "not_yet"):
        if word and english.is_past(word[1]) and cue.word.startswith("not yet"):
            return word[1] not in phrase.text[clause.end :] and not phrase.find("did", "done", start=clause.end)
        return is_a(verb, "work", "chore", "did", "done") and ends and not phrase.begins_at(cue.start)
    if word and cue.word.endswith("to be"):
        before = "".join(phrase.text[: cue.start].split()[-1:])
        return english.is_past(word[1]) and (cue.word != "to be" or (ends and not english.is_past(before)))
    if not is_a(cue, "need") or _FLAG.search(phrase.text, 0, 4):
        return is_a(cue, "need")
    if is_a(verb, "repair") and "的" not in phrase.text[cue.end : clause.end]:
        return not phrase.search("grammar.conditions", clause.start, cue.start)  # 排班表需调整时段, not 导入时需要清理
    is_next = phrase.text[: cue.start].rstrip().endswith("—") or phrase.text.endswith(" first", 0, clause.end)
    if cue.word == "needs":  # the wallet is empty — needs a top-up
        return is_next or is_a(verb, "chore") or bool(word and english.is_gerund(word[1]))
    return is_a(verb, "chore") and (ends or cue.start == clause.start)


def _follows_news(phrase: Phrase, clause: Clause) -> bool:
    """Return whether the clause comes after a full stop or dash, in a line that is no instruction or description."""
    news = phrase.text[: clause.start].rstrip()
    is_a_rule = is_order(phrase) or phrase.opens_with("past") or phrase.find("rule", "need")
    return news[-1] in ".;—–-" and len(english.words_of(news)) > 2 and not is_a_rule


def _not_done_yet(phrase: Phrase) -> Hit | None:
    """Return the denial in `Gutter not fixed yet` or `Haven't paid the roofer yet`."""
    yet = phrase.find("yet") if phrase.is_dated and "?" not in phrase.text else None
    if yet is None or (clause := phrase.clause_at(yet.start)).bracketed or not phrase.ends_clause(yet.end):
        return None
    for cue in phrase.each("past", start=clause.start, end=yet.start):
        verb = phrase.cue_after(cue.end)
        is_denied = is_a(cue, "not_yet") or (cue.word == "not" and not phrase.begins_at(cue.start))
        if verb and is_denied and is_a(verb, "did", "done", "chore") and not is_a(verb, "answered"):
            return cue._replace(end=verb.end)
    return None


def may_plan(phrase: Phrase) -> bool:
    """Return False, without looking for dates, for most sentences that plan nothing for a day."""
    if len(phrase.text) > _LONGEST_SENTENCE:
        return False
    if phrase.find("by", "by_after", "event", "will", "intend", "promise", "undertook", "review", "expected"):
        return True
    if phrase.is_dated and phrase.find("errand") and phrase.vocabulary.matcher(*COMING_DAYS).search(phrase.text):
        return True
    if phrase.find("hand_over") and phrase.search("grammar.inward"):
        return True
    verbs = phrase.vocabulary.matcher("grammar.imperatives")
    openings = _ENGLISH_OPENING.finditer(f".{phrase.text}") if phrase.is_dated else ()
    return any(verbs.match(phrase.text, at.end() - 1) for at in openings)


def is_planned(phrase: Phrase, when: When, *, is_a_limit: bool) -> bool:
    """Return whether the writer has to act or attend on that day, which the sentence might also just speak of."""
    clause, before = phrase.clause_at(when.start), phrase.cue_before(when.start)
    is_on_the_calendar = when.form in (Form.FULL, Form.MONTH_DAY)
    if phrase.search("grammar.strangers", clause.start, clause.end) or "?" in phrase.text:
        return False
    if is_a(before, "expiry"):  # what lasts only hours or renews itself needs nobody
        has_subject = before is not None and not phrase.begins_at(before.start)
        return is_on_the_calendar and has_subject and not when.clock and not phrase.find("unaided")
    if _gave_word(phrase, when, clause) or (is_a(before, "moved") and phrase.is_dated and not when.is_today):
        return True
    denials = phrase.each("past", "unaided", start=clause.start, end=clause.end)
    denies = any(not is_a(cue, "by_after") for cue in denials)
    if denies or (clause.bracketed and not is_a_limit) or len(phrase.text) > _LONGEST_SENTENCE:
        return False
    if _is_willed(phrase, when, clause, is_a_limit=is_a_limit):
        return True
    foretells = phrase.find_in(clause, "forecast", "future", "reports")
    tells = foretells or english.opens_in_the_past(phrase.text, clause.start)
    if tells or clause.bracketed or not (phrase.is_dated or is_on_the_calendar):
        return False
    if is_a_limit and (is_a(phrase.cue_after(when.end), "by_after") or (before and before.word == "by")):
        is_open = not when.is_today and not phrase.find_in(clause, "did", "done", "expected")
        return is_open or is_order(phrase, clause.start) or is_order(phrase, when.end + 1)
    return _is_errand(phrase, when, clause) or _is_event(phrase, when, clause)


def _gave_word(phrase: Phrase, when: When, clause: Clause) -> bool:
    """Return whether the writer promised it: `Told Ben I'd read it on Friday`, `Promised Sam the slides by Friday`."""
    said = phrase.find("promise", start=clause.start, end=when.start)
    if said and not is_a(said, "future", "reports") and not phrase.find("past", start=clause.start, end=said.start):
        return subject_before(phrase, said.start).name is None and not phrase.search("grammar.inward")
    undertook = phrase.find("undertook", "told_to", start=clause.start, end=when.start)
    is_mine = undertook or phrase.search("grammar.outward")
    return bool(is_mine) and bool(said or phrase.search("grammar.gave_word", clause.start, when.start))


def _is_willed(phrase: Phrase, when: When, clause: Clause, *, is_a_limit: bool) -> bool:
    """Return whether a word of intent goes with the day: `I'll send it tomorrow`, `明天要交表`, `打算周四交表`."""
    label, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
    cues = [*phrase.each("will", "intend", "must", start=clause.start, end=clause.end), *([label] if label else [])]
    for cue in (cue for cue in cues if is_a(cue, "will", "intend", "must")):
        subject = subject_before(phrase, cue.start)
        if cue.word == "will" and not (subject.is_writer or subject.is_other):
            continue  # the price will drop
        if is_a_limit or (not when.is_today and (cue.word.isascii() or cue == after or "我" in cue.word)):
            return is_a_limit or when.is_coming or cue.word != "will" or subject.is_writer
        if subject.is_writer and is_a(cue, "intend") and cue.end <= when.start and not when.is_today:
            return True
    return False


def _is_errand(phrase: Phrase, when: When, clause: Clause) -> bool:
    """Return whether it is an order for that day: `Call the vet on Thursday`, `明天去税务局`."""
    if not phrase.is_dated or when.is_today or phrase.find("did", "done", "past", start=when.end):
        return False
    if when.clock and (when.start, when.end) == clause[:2]:  # Fri Mar 13 9am — renew the permit
        return is_english_order(phrase, clause.end)
    if is_english_order(phrase, clause.start):  # in `Call with Bo on Monday` the verb is a noun
        return when.is_coming or (phrase.text[clause.start : clause.end].split()[1] != "with" and clause.closer != ":")
    verb = phrase.cue_after(when.end)
    if verb is None or not when.is_coming or not is_a(verb, "errand") or "了" in phrase.text[when.end : clause.end]:
        return False
    is_sent = verb.word.endswith("给") and not phrase.text.startswith("我", verb.end)  # 通知书后天发给客人
    return is_sent or subject_before(phrase, when.start).is_writer


def _is_event(phrase: Phrase, when: When, clause: Clause) -> bool:
    """Return whether a meeting, a trip or a start is set for that day: `Launch date: March 24`, `周五 14:00 面试`."""
    is_set = when.form in (Form.FULL, Form.MONTH_DAY) or when.is_coming or (when.clock and not when.is_today)
    at = phrase.clauses.index(clause)
    closer = phrase.clauses[at - 1].closer if at else "."
    start = phrase.clauses[max(0, at - (2 if closer == ")" else closer in ":—-"))].start  # past a label or an aside
    end = phrase.clauses[at + 1].end if clause.closer in ":—-" and at + 1 < len(phrase.clauses) else clause.end
    is_over = phrase.find("done", "dropped", "past", start=start, end=end) or TICK.search(phrase.text)
    return bool(is_set and phrase.find("event", start=start, end=end)) and not is_over
