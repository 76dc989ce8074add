"""Lessons that nobody stated, and the words that should bring a lesson up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from morrow.notes.consolidation.filters import Worth
from morrow.notes.consolidation.finding import Finding, Matter
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Index, rewording
from morrow.wording import Wording

RETURNS = 3  # a problem on this many days is a lesson
_ROUTINE = 5  # the same words on this many days running are a script's
_MOST_TRIGGERS = 4
_FIGURE = re.compile(r"\d[\d.,:%]*")
_VERB = re.compile(
    r"\b(?:[a-z]{2,}[^e\W]ed|[a-z]{2,}[^pb\W]ly|broke|went|ran|took|got|fell|lost|sent|made)\b(?!-)"
)  # what came of it
_AMOUNT = re.compile(r"[\d一两二三四五六七八九十半几]+ ?(?:个?(?:小时|星期|月)|分钟|[天周年次倍个])")
_RUN = re.compile(r"[\u3400-\u9fff]{2,}|[a-z][a-z0-9_.'-]*[a-z0-9](?: [a-z][a-z0-9_.'-]*[a-z0-9])*")


def returning(problems: Sequence[Finding], worth: Worth, say: Wording) -> Iterator[Finding]:
    """A lesson for each problem that keeps coming back, dated by its last return. `problems` come oldest first."""
    groups: list[list[Finding]] = []
    index = Index[int]()
    for problem in problems:
        # It is the same outage whether it lasted 20 minutes or 40.
        gist = worth.gists(_FIGURE.sub(" ", problem.text))
        firsts = ((at, worth.gists(_FIGURE.sub(" ", groups[at][0].text))) for at in index.candidates(gist))
        number = next((at for at, first in firsts if rewording(first, gist)), len(groups))
        if number == len(groups):
            groups.append([])
            index.add(gist, number)
        groups[number].append(problem)
    for group in groups:
        days = sorted({problem.day for problem in group})
        is_routine = len(days) >= _ROUTINE and (days[-1] - days[-_ROUTINE]).days < _ROUTINE
        if len(days) >= RETURNS and not (is_routine and len({problem.text for problem in group}) == 1):
            listed = say("recall.comma").join(map(str, days[-_ROUTINE:]))
            fields = {"situation": say("consolidation.returned", count=len(days), days=listed)}
            fixes = [problem.fields["fix"] for problem in group if "fix" in problem.fields]
            fields["advice"] = fixes[-1] if fixes else say("consolidation.find_the_cause")
            sources = tuple(problem.sources[0] for problem in group[-_ROUTINE:])
            yield replace(group[0], matter=Matter.LESSON, day=days[-1], sources=sources, fields=fields)


def suggest_triggers(text: str, worth: Worth) -> list[str]:
    """The lesson's own short phrases, between its small words. One everyday word would fire on everything."""
    folded = _AMOUNT.sub(lambda found: "," * len(found[0]), fold(text))
    small = ("search.stop", "consolidation.rules", "consolidation.advice", "consolidation.not_triggers")
    for hit in worth.vocabulary.matcher(*small).finditer(folded):
        folded = folded[: hit.start] + "," * len(hit.word) + folded[hit.end :]
    folded = _VERB.sub(lambda found: "," * len(found[0]), folded)
    phrases: list[str] = []
    lone: list[str] = []
    for run in _RUN.finditer(folded):
        said = text[run.start() : run.end()]
        words = said.split()
        if not run[0].isascii():
            # Most words have two characters, so an odd run cannot be cut from its end.
            ends = [said[:4], *[said[-4:]] * (len(said) % 2 == 0)]
            (phrases if len(said) > 2 else lone).extend([said] if len(said) <= 6 else ends)
        elif len(words) > 1:
            phrases.append(" ".join(words[-2:]))  # English names the thing last
        elif len(said) > 3:
            (lone if said.isalpha() and not any(map(str.isupper, said[1:])) else phrases).append(said)
    common = worth.vocabulary.matcher("records.common")
    lone = sorted((word for word in lone if not common.keys_of(fold(word))), key=len, reverse=True)
    return list(dict.fromkeys(phrases or lone[:2]))[:_MOST_TRIGGERS]
