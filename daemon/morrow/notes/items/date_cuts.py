"""Whether an item's text still reads whole without its date. Where it does not, the date stays in it."""

from morrow.notes.items.phrase import WORD, DateCut, Phrase, is_a

_SHORTEST_DEED = 3  # characters: a Chinese verb and its object


def keep_needed_dates(phrase: Phrase) -> None:
    for cut in phrase.date_cuts:
        if not _reads_whole(phrase, cut):
            phrase.put_back(cut)


def _reads_whole(phrase: Phrase, cut: DateCut) -> bool:
    if ":" in phrase.text[cut.start : cut.when.start]:
        return True  # a field
    first, last = phrase.clause_at(cut.when.start), phrase.clause_at(cut.end - 1)
    before = phrase.remainder(min(first.start, cut.start), cut.start).strip()
    after = phrase.remainder(cut.end, max(cut.end, last.end)).strip()
    if not WORD.search(before):
        return not WORD.search(after) or _stands_alone(phrase, cut, after)
    if _leads_up_to_it(phrase, before, cut):
        return False
    return not WORD.search(after) or _goes_on(phrase, cut, after)


def _stands_alone(phrase: Phrase, cut: DateCut, rest: str) -> bool:
    """Not what is left of `周五前给`, `Friday's call` or `为周五演出做准备`."""
    words = phrase.reading.vocabulary
    opener = phrase.text[cut.start : cut.when.start].strip()
    if opener in words.words("grammar.before_its_date"):
        return opener not in words.words("grammar.before_an_occasion") and is_a(
            phrase.cue_after(cut.end), "work", "errand"
        )
    return len(WORD.findall(rest)) > 1 and not words.matcher("grammar.after_its_date").match(rest)


def _leads_up_to_it(phrase: Phrase, before: str, cut: DateCut) -> bool:
    """`Move it to Friday`, `他说周五`, `把会议改到周五`."""
    words = phrase.reading.vocabulary
    if any(hit.end == len(before) for hit in words.matcher("grammar.before_its_date").finditer(before)):
        return True
    lost_its_verb = phrase.find("moved", "by", start=cut.start, end=cut.when.start) is not None
    return lost_its_verb and words.matcher("grammar.needs_its_verb").search(before) is not None


def _goes_on(phrase: Phrase, cut: DateCut, after: str) -> bool:
    """In mid-clause only a limit on a deed can go: `Send it by Friday to Tom`, `提醒小王周五前交报告`."""
    following, cues = phrase.cue_after(cut.end), phrase.cues_in(cut.start, cut.when.start)
    if not all(is_a(cue, "by", "on") and not is_a(cue, "expiry") for cue in cues):
        return False
    if phrase.text.startswith("is ", cut.start):
        return False
    if phrase.text[cut.when.start : cut.when.end].isascii() and after[0].isascii():
        return is_a(following, "after_a_date")
    is_a_limit = phrase.find("by_after", start=cut.when.end, end=cut.end) is not None
    return is_a_limit and is_a(following, "work", "errand", "reply") and len(after) >= _SHORTEST_DEED
