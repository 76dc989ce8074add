"""Which section a rough line belongs in. Its words, its frames and the grammar of its clauses vote."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache

from morrow.notes.daily.clauses import Clause, clauses_of, generalised
from morrow.notes.daily.grammar import Form, forms_of
from morrow.notes.folding import fold
from morrow.notes.house_style import Section
from morrow.notes.lexicon import Hit
from morrow.notes.vocabulary import Vocabulary

Vote = tuple[Section, float]

# What one telling word or frame is worth: "agreed to move it" is an agreement before it is a change. The order breaks
# a tie.
_TELLING = {
    Section.AGREEMENT: 5.5,
    Section.CHANGED: 5.0,
    Section.DECISION: 4.5,
    Section.FOLLOWUP: 4.0,
    Section.PROBLEM: 3.5,
    Section.OTHER: 3.5,
    Section.PROGRESS: 3.0,
}
_FORMS: dict[Form, Vote] = {
    Form.DID: (Section.PROGRESS, 2.0),
    Form.DONE: (Section.PROGRESS, 1.6),
    Form.PAST: (Section.PROGRESS, 1.1),
    Form.COUNTED: (Section.PROGRESS, 0.4),
    Form.ORDER: (Section.FOLLOWUP, 3.4),
    Form.AHEAD: (Section.FOLLOWUP, 1.8),
    Form.PLANNED: (Section.FOLLOWUP, 3.0),
    Form.INTENT: (Section.DECISION, 2.4),
    Form.REFUSAL: (Section.DECISION, 3.2),
    Form.DENIAL: (Section.PROBLEM, 2.2),
    Form.STATE: (Section.PROBLEM, 0.7),
}
_HINTING = {
    Section.AGREEMENT: 0.8,
    Section.CHANGED: 1.3,
    Section.DECISION: 1.3,
    Section.FOLLOWUP: 1.0,
    Section.PROBLEM: 1.7,
    Section.OTHER: 1.3,
    Section.PROGRESS: 1.0,
}
_REPEATED = 0.5  # of its worth, for each further word of one list
_MENTIONED = 0.3  # of its worth, for a word that is only the subject of a task or of a repair
_TOPICS = {Section.PROBLEM, Section.PROGRESS, Section.OTHER}
_DENIED = {Section.PROBLEM: Section.PROGRESS, Section.PROGRESS: Section.PROBLEM, Section.AGREEMENT: Section.PROBLEM}
_DENIAL_REACH = re.compile(r" ?(?:[a-z]+ )?|.")  # between a negation and the word it denies
_FRAME_GAP = ".{0,40}?"
_LONGEST = 500  # characters read: a line has made its point by then

_LISTS = {f"sorting.{section}{kind}": (section, bool(kind)) for section in Section for kind in ("", "_hint")}


def sort_line(text: str, today: date, vocabulary: Vocabulary) -> Section:
    folded = fold(text[:_LONGEST])
    label, colon, _ = folded.partition(":")
    named = vocabulary.matcher("sections").keys_of(label.strip()) if colon else frozenset()
    for section in Section:
        if f"sections.{section}" in named:
            return section
    votes = defaultdict[Section, float](float)
    for section, worth in _votes(folded, today, vocabulary):
        votes[section] += worth
    return max(_TELLING, key=lambda section: votes[section]) if votes else Section.OTHER


def _votes(folded: str, today: date, vocabulary: Vocabulary) -> Iterator[Vote]:
    line = generalised(folded, today, vocabulary).strip() + "."  # so that a frame can ask for the end
    for section, worth in _TELLING.items():
        if any(_frame(frame).search(line) for frame in vocabulary.words(f"sorting.{section}_frames")):
            yield section, worth
    clauses = list(clauses_of(line, vocabulary))
    repaired = any(clause.has("repairs") and not clause.has("negations") for clause in clauses[-2:])
    heard = set[str | Form]()
    for clause in clauses:
        forms = forms_of(clause, vocabulary) - _overruled(clause)
        is_task = Form.ORDER in forms or clause.has("followup")
        cues: list[tuple[str | Form, Vote]] = [*_words(clause, is_task, repaired)]
        cues += [(form, _FORMS[form]) for form in Form if form in forms]
        for cue, (section, worth) in cues:
            yield section, worth * clause.share * (_REPEATED if cue in heard else 1)
            heard.add(cue)


def _overruled(clause: Clause) -> set[Form]:
    """The forms that say nothing here: a pipe that burst is finished too, and `no errors` denies nothing good."""
    forms = set[Form]()
    troubles = [hit for hit in clause.hits if "sorting.problem" in hit.keys]
    if any(_is_denied(hit, clause) for hit in troubles):
        forms.add(Form.DENIAL)
    elif troubles or clause.has("other"):
        forms |= {Form.DONE, Form.PAST, Form.COUNTED, Form.INTENT}
    if clause.has("other"):
        forms |= {Form.DID, Form.DENIAL, Form.REFUSAL, Form.STATE}
    if clause.has("changed"):
        forms |= {Form.ORDER, Form.AHEAD, Form.PLANNED, Form.INTENT, Form.REFUSAL}
    return forms


def _words(clause: Clause, is_task: bool, repaired: bool) -> Iterator[tuple[str, Vote]]:
    for hit in clause.hits:
        if "sorting.repairs" in hit.keys and not is_task and not _is_denied(hit, clause):
            yield "sorting.progress", (Section.PROGRESS, _TELLING[Section.PROGRESS])
        for key in sorted(hit.keys & _LISTS.keys()):
            section, is_hint = _LISTS[key]
            worth = (_HINTING if is_hint else _TELLING)[section]
            if section in _DENIED and _is_denied(hit, clause):
                section, worth = _DENIED[section], _HINTING[_DENIED[section]]
            if (is_task and section in _TOPICS) or (repaired and section is Section.PROBLEM):
                worth *= _MENTIONED
            yield key, (section, worth)


def _is_denied(word: Hit, clause: Clause) -> bool:
    return any(
        "sorting.negations" in hit.keys
        and hit.end <= word.start
        and _DENIAL_REACH.fullmatch(clause.text, hit.end, word.start)
        for hit in clause.hits
    )


@cache
def _frame(frame: str) -> re.Pattern[str]:
    """`moved/pushed … to <date>` is either verb and, a little further on, `to` and a date."""
    slots = ("|".join(_whole(word.strip()) for word in slot.split("/")) for slot in frame.split("…"))
    return re.compile(_FRAME_GAP.join(f"(?:{slot})" for slot in slots))


def _whole(word: str) -> str:
    return r"(?<![a-z])" * word[:1].islower() + re.escape(word) + r"(?![a-z])" * word[-1:].islower()
