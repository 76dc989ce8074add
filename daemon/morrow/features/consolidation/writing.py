"""Writes a finding under its heading, in the form of its neighbours and with dates that stay true."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from morrow.features.consolidation.findings import Finding
from morrow.features.consolidation.headings import last_text, list_heading
from morrow.model import Mention, Span
from morrow.notes.dates import Form, When, find_dates
from morrow.notes.edits.dialect import spellings, wording_of
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import add_block, add_section, add_under, inert, last_entry, marker_under
from morrow.notes.headings import bare
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.reader import last_updated
from morrow.notes.records.agreements import party_of_heading
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.search.passages import UNSPACED
from morrow.notes.text.clauses import sentences
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.wording import Wording, shorten

HEADINGS = {
    "decisions": "records.decisions_heading",
    "agreements": "records.agreements_heading",
    "problems": "consolidation.problems_heading",
    "lessons": "records.lessons_heading",
}
_MONTH = re.compile(r"\W*(20\d\d) ?[-/.年] ?(\d\d?) ?月?\W*")
_WIDEST_TITLE = 110
_WIDEST_ADVICE = 160
_DECISION_FIELDS = ("decision", "reason", "impact", "subject")
_EDGE_LINES = 15


@dataclass(frozen=True)
class MemoryWriter:
    say: Wording
    vocabulary: Vocabulary
    today: date

    def decisions(self, path: str, page: Page) -> list[Decision]:
        return read_decisions(path, page.text, vocabulary=self.vocabulary, today=self.today)

    def add_decision(self, page: Page, finding: Finding) -> Page:
        page, heading = self._with_list(page, "decisions")
        months = {month: child for child in heading.children if child.is_title and (month := _month_of(child))}
        known = [it for it in self.decisions("MEMORY.md", page) if heading.line < it.line <= heading.last]
        days = [it.day for it in known if it.day] or [date(*month, 1) for month in months]
        newest_first = bool(days) and days[0] > days[-1]
        like = next((block for block in page.outline.blocks if known and block.line == known[-1].line), None)
        lines = self._decision(finding, like)
        month = (finding.day.year, finding.day.month)
        if month not in months and (months or not heading.children):
            level = next(iter(months.values())).level if months else heading.level + 1
            title = f"{'#' * min(level, 6)} {finding.day:%Y-%m}"
            following = [block.line for other, block in months.items() if (other < month) == newest_first]
            after = min(following) - 1 if following else last_text(page, heading)
            return add_block(page, after, [title, "", *lines])
        heading = months.get(month, heading)
        own = [it for it in known if heading.line < it.line <= heading.last and it.day]
        following = [it.line for it in own if it.day and (it.day <= finding.day) == newest_first]
        if like and like.shape is Shape.ENTRY:
            is_numbered = like.marker[0].isdigit()
            return (
                page.insert(following[0] - 1, lines)
                if following and not is_numbered
                else add_under(page, heading, lines)
            )
        return add_block(page, following[0] - 1 if following else last_text(page, heading), lines)

    def _decision(self, finding: Finding, like: Block | None) -> list[str]:
        text, fields = inert(finding.text), [inert(line) for line in finding.labelled(self.say, *_DECISION_FIELDS)]
        if like and like.shape is Shape.ENTRY:
            marker = marker_under(like.section, "-")
            dated = self.say("consolidation.dated", day=finding.day, text=text)
            return [f"{marker} {dated}", *(f"{' ' * len(marker)} - {line}" for line in fields)]
        title = f"[{finding.day}] {text.replace('**', '').rstrip('*')}"
        is_heading = like is not None and like.shape is Shape.HEADING
        return [f"{'#' * like.level} {title}" if like and is_heading else f"**{title}**", *fields]

    def supersede(self, page: Page, earlier: Decision, later: Finding) -> Page:
        """Add a status that says what superseded the decision. Its own lines stay, an older status among them."""
        line = self.say("consolidation.superseded", day=later.day, title=inert(shorten(later.text, _WIDEST_TITLE)))
        block = next(block for block in page.outline.blocks if block.line == earlier.line)
        last = next(block for block in page.outline.blocks if block.line == earlier.last)
        if last is not block and last.shape is Shape.ENTRY:
            return page.insert(earlier.last, [f"{' ' * last.indent}- {line}"])
        return page.insert(earlier.last, [" " * (block.start if block.shape is Shape.ENTRY else 0) + line])

    def add_agreement(self, page: Page, finding: Finding) -> Page:
        page, heading = self._with_list(page, "agreements")
        details = [self.say("consolidation.agreed", day=finding.day)]
        details += [self.say("consolidation.review", day=finding.review)] if finding.review else []
        party, text = inert(finding.fields.get("party", "")), inert(finding.text)
        groups = [child for child in heading.children if child.is_title]
        own = next((it for it in groups if self._is_party(party, party_of_heading(it.plain, self.vocabulary))), None)
        if party and own is None and (groups or not last_entry(heading)):
            title = f"{'#' * (heading.level + 1)} {self.say('consolidation.party_heading', party=party)}"
            return add_section(page, title, _entry(None, text, details), under=heading)
        text = self.say("consolidation.with_party", party=party, text=text) if party and own is None else text
        return add_under(page, own or heading, _entry(own or heading, text, details))

    def _is_party(self, one: str, other: str) -> bool:
        """Return whether two names mean one party, as 财务 and 财务团队 do, or "the finance team" and "Finance"."""
        names = [fold(one), fold(other)]
        for at, name in enumerate(names):
            for hit in self.vocabulary.matcher("consolidation.party_filler").finditer(name):
                names[at] = names[at].replace(hit.word, "", 1)
        return bool(names[0].strip()) and names[0].split() == names[1].split()

    def add_fix(self, page: Page, finding: Finding) -> Page:
        cause = finding.fields.get("cause")
        problem = self.say("consolidation.caused", text=finding.text, cause=cause) if cause else finding.text
        return self._add_line(page, "problems", [problem, finding.fields.get("fix", "")], finding.day)

    def add_lesson_summary(self, page: Page, finding: Finding) -> Page:
        advice = finding.fields.get("advice", "")
        # The lessons file has all of it, so a long list of advice ends here with its first point.
        said = [finding.text, advice if len(advice) <= _WIDEST_ADVICE else sentences(advice.partition("; ")[0])[0]]
        return self._add_line(page, "lessons", said, finding.day)

    def _add_line(self, page: Page, name: str, halves: Sequence[str], day: date) -> Page:
        page, heading = self._with_list(page, name)
        text = self.say("consolidation.on_day", text=inert(" → ".join(filter(None, halves))), day=day)
        return add_under(page, heading, _entry(heading, text, ()))

    def add_to_list(self, page: Page, name: str, line: str) -> Page:
        """Add a line under one of morrow's own headings, such as the one that says where else memory is kept."""
        key = f"consolidation.{name}_heading"
        if heading := list_heading(page, key, self.vocabulary):
            return add_under(page, heading, _entry(heading, line, ()))
        return add_section(page, f"## {self.say(key)}", _entry(None, line, ()))

    def decision_note(self, finding: Finding) -> Page:
        """Return a note for one decision, for a memory that keeps each in a file of its own."""
        fields = [self.say("consolidation.date_label") + str(finding.day)]
        fields += [self.say("consolidation.decision_label") + finding.text] * ("decision" not in finding.fields)
        return own_note(finding, [*fields, *finding.labelled(self.say, *_DECISION_FIELDS)])

    def _with_list(self, page: Page, name: str) -> tuple[Page, Block]:
        if heading := list_heading(page, HEADINGS[name], self.vocabulary):
            return page, heading
        level = "##" if page.text.strip() else "#"
        page = add_block(page, len(page.lines), [f"{level} {self.say(f'consolidation.{name}_heading')}"])
        return page, page.outline.blocks[-1]


def own_note(finding: Finding, fields: Sequence[str]) -> Page:
    return Page("\n".join([f"# {inert(shorten(finding.text, _WIDEST_TITLE))}", "", *map(inert, fields), ""]))


def _entry(heading: Block | None, text: str, details: Sequence[str]) -> list[str]:
    marker = marker_under(heading, "-")
    return [f"{marker} {text}", *(f"{' ' * len(marker)} {detail}" for detail in details)]


def _month_of(heading: Block) -> tuple[int, int] | None:
    found = _MONTH.fullmatch(heading.plain)
    return (int(found[1]), int(found[2])) if found and 1 <= int(found[2]) <= 12 else None


def whole_words(mention: Mention) -> str:
    """Return its text, or its whole sentence if a date was cut out of the middle of the text."""
    body, words = mention.spans.get("body"), mention.due_words
    if body is None or not words or words in mention.text:
        return mention.text
    letters = _letters(mention.text)
    cells = plain(mention.raw[body.start : body.end]).replace("｜", "|").split("|")
    for sentence in (sentence for cell in cells for sentence in sentences(cell)):
        before, found, after = map(_letters, parts := sentence.partition(words))
        rest = iter(before + after)
        # In 为周一的扫描做准备, what follows the date is no sentence either.
        stands_alone = letters in before or (letters in after and not UNSPACED.match(parts[0][-1:]))
        if found and not stands_alone and all(letter in rest for letter in letters):
            return bare(sentence.strip())
    return mention.text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def pinned(text: str, written: date, vocabulary: Vocabulary, due: Mention | None = None, *, iso: bool = False) -> str:
    """Return the text with `tomorrow` and `下周一` as dates.

    A bare weekday may mean every week, so it stays unless `due`.
    """
    for when in reversed(find_dates(fold(text), vocabulary)):
        start, end = when.words
        is_due = due is not None and text[start:end] == due.due_words
        day = due.due if due and is_due else when.resolve(written)
        if day and _names_one_day(when, is_due=is_due) and not text[end:].startswith(("'", "’")):
            like = "1月1日" if wording_of(text[start:end], Wording("en")).language == "zh" else "Jan 1"
            before, after = (" " * digit.isdigit() for digit in (text[:start][-1:], text[end : end + 1]))
            spelled = day if iso else next(spellings(day, like, vocabulary.date_order))
            text = f"{text[:start]}{before}{spelled}{after}{text[end:]}"
    return text


def _names_one_day(when: When, *, is_due: bool) -> bool:
    parts = when.parts.keys()
    if when.form not in (Form.RELATIVE, Form.DOUBTFUL) or "pm" in when.kinds:
        return False
    if is_due:
        return bool(parts & {"day_name", "weekday", "ordinal"})
    return "day_name" in parts or ("which" in parts and bool(parts & {"weekday", "ordinal"}))


def stamped(page: Page, today: date, vocabulary: Vocabulary) -> Page:
    """Return the page with today in its "last updated" line, if it has one. One inside a section dates that section."""
    titles = [block.line for block in page.outline.blocks if block.level == 2]
    top = range(1, min(_EDGE_LINES + 1, *titles, len(page.lines) + 1))
    footer = [block.line for block in page.outline.blocks if not block.marker and _follows_a_rule(page, block.line)]
    for number in (*top, *footer[-1:], len(page.text.rstrip().splitlines())):
        line = page.line(number)
        if last_updated(line, vocabulary, today):
            for when in find_dates(fold(line).replace("_", " "), vocabulary)[:1]:
                at = Span(number, *when.words)
                return page.replace((at, next(spellings(today, page.at(at), vocabulary.date_order))))
    return page


def _follows_a_rule(page: Page, number: int) -> bool:
    return page.line(number)[:1] != "#" and "---" in (page.line(number - 1).strip(), page.line(number - 2).strip())
