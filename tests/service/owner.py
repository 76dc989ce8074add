"""Someone who uses every feature through the simulated year, and keeps their own record of what must hold."""

from datetime import timedelta
from itertools import cycle, product

BUDGET = 2500
PLACES = ["harbour", "orchard", "studio", "bakery", "library", "clinic", "garage", "museum", "hostel", "theatre"]
THINGS = ["boiler", "awning", "ledger", "fence", "freezer", "stairs", "signage", "gutter", "scales", "shutters"]


class Owner:
    def __init__(self, home, random):
        self.home = home
        self.subjects = [f"{place} {thing}" for place, thing in product(PLACES, THINGS)]
        random.shuffle(self.subjects)
        self.chores = cycle([self.keep_track, self.wrap_up, self.hand_off, self.take_back, self.learn, self.review])
        self.days, self.written, self.decided, self.items, self.lessons = set(), [], [], {}, []

    def work(self, moment):
        self.home.configure(f'timezone = "{moment.tzinfo}"\nmemory_chars = {BUDGET}')
        self.home.now = moment.isoformat()
        # A traveller's next evening may be dated the day before or after.
        self.days |= {moment.date() + timedelta(days) for days in (-1, 0, 1)}
        next(self.chores)(self.subjects.pop())

    def keep_track(self, subject):
        run = self.home.run
        own = self.home.json("track", "todo", f"Inspect the {subject}", "--due", "3d")["item"]["id"]
        theirs = self.home.json("track", "waiting", f"Invoice for the {subject}", "--who", "Dana")["item"]["id"]
        run("postpone", own, "5d")
        run("chase", theirs)
        run("snooze", theirs, "2d")
        run("done", own)
        run("drop", theirs)
        self.items |= {own: 1, theirs: 0}

    def wrap_up(self, subject):
        lines = [f"decided to lease the {subject}, because buying one costs double", f"painted the {subject}"]
        self.home.run("wrapup", "--yes", *lines)
        self.written += lines
        self.decided.append(subject)

    def hand_off(self, subject):
        self.home.run("handoff", "--task", "Upkeep", "--done", f"measured the {subject}")
        assert subject in self.home.run("boot")
        self.written.append(f"measured the {subject}")

    def take_back(self, subject):
        before = self.home.files()
        self.home.run("log", f"sold the {subject}")
        self.home.run("undo")
        assert self.home.files() == before

    def learn(self, subject):
        self.home.run("lesson", f"Rushed the {subject}", "--triggers", subject, "--next", "get two quotes")
        self.lessons.append(subject)

    def review(self, _subject):
        self.home.run("consolidate", "--apply", "--since", "2026-01-01")
        assert len(self.home.read("MEMORY.md")) <= BUDGET
        assert [problem["code"] for problem in self.home.json("lint")["problems"]] == ["conflict-copy"]
        assert self.home.run("report")

    def finds_everything(self):
        assert len(self.lessons) > 5
        for line in self.written:
            assert any(line in hit["text"] for hit in self.home.json("search", line)["hits"]), line
        for subject in self.lessons:
            assert [lesson["title"] for lesson in self.home.json("check", f"mend the {subject}")["lessons"]] == [
                f"Rushed the {subject}"
            ]
        titles = [decision["title"] for decision in self.home.json("decisions")["decisions"]]
        assert [sum(subject in title for title in titles) for subject in self.decided] == [1] * len(self.decided)
        live = {item["id"] for item in self.home.items()}
        assert live.isdisjoint(self.items)
        assert {id_: self.home.json("show", id_)["postponed"] for id_ in [*self.items][-2:]} == dict(
            [*self.items.items()][-2:]
        )
