"""How a project stands."""

from dataclasses import dataclass
from datetime import date

from morrow.features.agenda import item_json
from morrow.features.quote import Quote
from morrow.model import Item
from morrow.notes.records.projects import Project


@dataclass(frozen=True)
class Standing:
    project: Project
    today: date
    items: list[Item]
    since: list[Quote]  # what the dailies have said after its status, oldest first
    earlier: int  # how many more such lines there are

    @property
    def age(self) -> int | None:
        """Of its status, in days."""
        return (self.today - self.project.as_of).days if self.project.as_of else None

    @property
    def last_mentioned(self) -> date | None:
        return self.since[-1].date if self.since else None

    def brief_json(self) -> dict[str, object]:
        project = self.project
        return {
            "name": project.name,
            "path": project.path,
            "line": project.line,
            "goal": project.goal or None,
            "due": project.due,
            "status": {"as_of": project.as_of, "age_days": self.age},
            "open": len(self.items),
            "last_mentioned": self.last_mentioned,
        }

    def as_json(self) -> dict[str, object]:
        project = self.project
        lists = {
            "summary": project.status,
            "done": project.done,
            "in_progress": project.underway,
            "not_started": project.not_started,
        }
        status = {name: [line._asdict() for line in lines] for name, lines in lists.items()}
        return self.brief_json() | {
            "status": {"as_of": project.as_of, "age_days": self.age, **status},
            "risks": [line._asdict() for line in project.risks],
            "items": [item_json(item) for item in self.items],
            "since": self.since,
            "earlier": self.earlier,
        }
