"""Joins the decisions of many notes into one history: in date order, each once, with what superseded it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date

from morrow.notes.records.decisions import Decision, reverses, same_decision
from morrow.notes.text.similarity import Gist, Index

_RETOLD_WITHIN = 45  # days; later than that, it was decided anew


@dataclass(eq=False)
class Entry:
    tellings: list[Decision] = field(default_factory=list)  # the earliest first
    successor: "Entry | None" = None

    @property
    def decision(self) -> Decision:
        """Return the fullest telling, with the first one's day and whatever only the others say."""
        fullest = max(self.tellings, key=lambda one: sum(map(bool, (one.text, one.reason, one.impact, one.status))))

        def told(name: str) -> str:
            return str(next(filter(None, (getattr(one, name) for one in (fullest, *self.tellings))), ""))

        return replace(
            fullest,
            day=min((one.day for one in self.tellings if one.day), default=None),
            reason=told("reason"),
            impact=told("impact"),
            status=told("status"),
            superseded_by=told("superseded_by"),
        )

    @property
    def superseded_by(self) -> Decision | None:
        return self.successor.decision if self.successor else None

    @property
    def others(self) -> list[Decision]:
        shown = self.decision
        return [one for one in self.tellings if (one.path, one.line) != (shown.path, shown.line)]

    def as_json(self) -> dict[str, object]:
        decision, later = self.decision, self.superseded_by
        named = {"date": None, "title": decision.superseded_by, "path": None, "line": None}
        return _brief(decision) | {
            "decision": decision.text or decision.title,
            "reason": decision.reason or None,
            "impact": decision.impact or None,
            "status": decision.status or None,
            "also_in": [{"path": other.path, "line": other.line} for other in self.others],
            "superseded_by": _brief(later) if later else named if decision.superseded_by else None,
        }


def _brief(decision: Decision) -> dict[str, object]:
    return {"date": decision.day, "title": decision.title, "path": decision.path, "line": decision.line}


def trail(decisions: Iterable[Decision]) -> list[Entry]:
    """Return each decision once, in date order. Undated ones come last."""
    entries: list[Entry] = []
    index: Index[Entry] = Index()
    for decision in sorted(decisions, key=lambda one: one.day or date.max):
        gists = _gists(decision)
        near = list(dict.fromkeys(entry for gist in gists for entry in index.candidates(gist, 4)))
        entry = next((entry for entry in near if _retells(decision, entry)), None)
        if entry is None:
            entries.append(entry := Entry())
        entry.tellings.append(decision)
        for earlier in near:
            is_open = earlier is not entry and not earlier.successor and entry.successor is not earlier
            if is_open and _is_after(entry, earlier) and any(reverses(decision, one) for one in earlier.tellings[-3:]):
                earlier.successor = entry
        for gist in gists:
            index.add(gist, entry)
    for entry in entries:
        if named := next((one for one in entry.tellings if one.superseded_by), None):
            later = (other for other in entries if other is not entry and _is_after(other, entry))
            fitting = (other for other in later if any(reverses(one, named) for one in other.tellings))
            entry.successor = next(fitting, None)
    return entries


def _gists(decision: Decision) -> list[Gist]:
    return [gist for stance in decision.stances for gist in (stance.keeps, stance.stops) if gist.bag]


def _is_after(entry: Entry, other: Entry) -> bool:
    return (entry.tellings[0].day or date.max) >= (other.tellings[0].day or date.min)


def _retells(decision: Decision, entry: Entry) -> bool:
    last = entry.tellings[-1]
    if decision.day and last.day and (entry.successor or (decision.day - last.day).days > _RETOLD_WITHIN):
        return False
    if (last.path, last.day) == (decision.path, decision.day) and last.stances[0] != decision.stances[0]:
        return False  # neighbours in one list are two decisions, however alike
    return any(same_decision(decision, one) for one in entry.tellings[-3:])
