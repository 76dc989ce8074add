"""Chooses the section that a rough line belongs in. Its words, its frames and the grammar of its clauses vote."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from morrow.notes.daily.grammar import FINISHED, Clause, Form, clauses_of, forms_of, generalised
from morrow.notes.edits.house_style import Section
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.vocabulary import Vocabulary

Vote = tuple[Section, float]

# What one telling word or frame is worth: "agreed to move it" is an agreement before it is a change. The order breaks
# a tie. Try other weights with tests/benchmarks/sorting.py.
_TELLING = {
    Section.AGREEMENT: 7.5,
    Section.CHANGED: 6.0,
    Section.DECISION: 5.0,
    Section.FOLLOWUP: 4.9,
    Section.OTHER: 4.8,
    Section.PROBLEM: 4.0,
    Section.PROGRESS: 3.6,
}
_HINTING = {
    Section.AGREEMENT: 1.9,
    Section.CHANGED: 2.2,
    Section.DECISION: 2.1,
    Section.FOLLOWUP: 1.7,
    Section.OTHER: 2.1,
    Section.PROBLEM: 2.4,
    Section.PROGRESS: 1.2,
}
_FORMS: dict[Form, Vote] = {
    Form.DID: (Section.PROGRESS, 2.5),
    Form.DONE: (Section.PROGRESS, 2.3),
    Form.UNDONE: (Section.FOLLOWUP, 3.5),
    Form.ORDER: (Section.FOLLOWUP, 3.8),
    Form.AHEAD: (Section.FOLLOWUP, 1.8),
    Form.PLANNED: (Section.FOLLOWUP, 3.0),
    Form.INTENT: (Section.DECISION, 2.5),
    Form.REFUSAL: (Section.DECISION, 3.2),
    Form.DENIAL: (Section.PROBLEM, 2.3),
}
_REPEATED = 0.5  # of its worth, for each further cue of one kind
_MENTIONED = 0.3  # of its worth, for a word that is only mentioned
# What a word hints at once it is denied: `no errors`, `never finished`.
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
    heard = set[str | Form]()
    for section, worth in _TELLING.items():
        if any(_fits(frame, line) for frame in vocabulary.words(f"sorting.{section}_frames")):
            yield section, worth
            heard.add(f"sorting.{section}")
    clauses = list(clauses_of(line, vocabulary))
    repaired = any(clause.has("repairs") and not clause.has("negations") for clause in clauses[-2:])
    for clause in clauses:
        forms = forms_of(clause, vocabulary) - _overruled(clause)
        is_task = bool(forms & {Form.ORDER, Form.UNDONE}) or (clause.has("followup") and Form.DONE not in forms)
        cues: list[tuple[str | Form, Vote]] = [*_words(clause, is_task, repaired)]
        cues += [(form, _FORMS[form]) for form in Form if form in forms]
        for cue, (section, worth) in cues:
            yield section, worth * clause.share * (_REPEATED if cue in heard else 1)
            heard.add(cue)


def _overruled(clause: Clause) -> set[Form]:
    """Return the forms that say nothing here: a burst pipe is finished too, and `no errors` denies nothing good."""
    forms = set[Form]()
    troubles = [hit for hit in clause.hits if "sorting.problem" in hit.keys]
    if any(_is_denied(hit, clause) for hit in troubles):
        forms.add(Form.DENIAL)
    elif troubles or clause.has("other"):
        forms |= {Form.DONE, Form.INTENT}
    if clause.has("decision"):
        forms |= {Form.ORDER, Form.AHEAD, Form.PLANNED, Form.DENIAL, *FINISHED}
    if clause.has("other"):
        forms |= {Form.DID, Form.DENIAL, Form.REFUSAL}
    if (clause.has("changed") or clause.has("agreement")) and not clause.has("questions"):
        forms |= {Form.ORDER, Form.AHEAD, Form.PLANNED, Form.INTENT, Form.REFUSAL, *FINISHED}
    return forms


def _words(clause: Clause, is_task: bool, repaired: bool) -> Iterator[tuple[str, Vote]]:
    mentioned = _mentioned(clause, is_task, repaired)
    for hit in clause.hits:
        if "sorting.repairs" in hit.keys and not is_task and not _is_denied(hit, clause):
            yield "sorting.progress", (Section.PROGRESS, _TELLING[Section.PROGRESS])
        for key in sorted(hit.keys & _LISTS.keys()):
            section, is_hint = _LISTS[key]
            worth = (_HINTING if is_hint else _TELLING)[section]
            if section in _DENIED and not is_task and _is_denied(hit, clause):
                section, worth = _DENIED[section], _HINTING[_DENIED[section]]
            is_mentioned = section in mentioned or (is_task and _is_asked(hit, clause))
            yield key, (section, worth * _MENTIONED if is_mentioned else worth)


def _mentioned(clause: Clause, is_task: bool, repaired: bool) -> set[Section]:
    """Return the sections whose words only name what was acted on, as in `look into the crash`."""
    sections = {Section.PROBLEM} if repaired else set()
    if is_task:
        sections |= {Section.PROBLEM, Section.PROGRESS, Section.OTHER}
    if any(hit.start == 0 and "sorting.progress" in hit.keys for hit in clause.hits):
        sections |= {Section.OTHER, Section.FOLLOWUP}
    return sections


def _is_asked(word: Hit, clause: Clause) -> bool:
    return any("sorting.questions" in hit.keys and hit.end <= word.start for hit in clause.hits)


def _is_denied(word: Hit, clause: Clause) -> bool:
    return any(
        "sorting.negations" in hit.keys
        and hit.end <= word.start
        and _DENIAL_REACH.fullmatch(clause.text, hit.end, word.start)
        for hit in clause.hits
    )


def _fits(frame: str, line: str) -> bool:
    """Match a frame. `moved/pushed … to <date>` is either verb and, a little further on, `to` and a date."""
    # Only the choices that the line holds: compiling every frame would cost more than all the rest.
    slots = [
        "|".join(_whole(word) for word in map(str.strip, slot.split("/")) if word and word in line)
        for slot in frame.split("…")
    ]
    return all(slots) and bool(re.search(_FRAME_GAP.join(f"(?:{slot})" for slot in slots), line))


def _whole(word: str) -> str:
    return r"(?<![a-z])" * word[:1].islower() + re.escape(word) + r"(?![a-z])" * word[-1:].islower()
