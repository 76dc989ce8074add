from datetime import UTC, date, datetime

from icalendar import Calendar


def events(home, *options):
    return {str(event["summary"]): event for event in Calendar.from_ical(home.run("agenda", "--ics", *options)).events}


def test_dated_items_become_events_that_keep_their_uid(home):
    home.configure('timezone = "Asia/Shanghai"')
    todo = "- [ ] Pay the glazier 📅 2026-03-12\n- [ ] 交房租; 水, 电 | Due: 2026-03-13 14:30\n- [ ] Tidy the shed\n"
    home.write("MEMORY.md", f"## To do\n{todo}\n## Waiting for\n- [Imke] kiln quote | Expected: 2026-03-16\n")
    found = events(home)
    assert {title: event.start for title, event in found.items()} == {
        "Pay the glazier": date(2026, 3, 12),
        "交房租; 水, 电": datetime(2026, 3, 13, 6, 30, tzinfo=UTC),
        "Reply expected — Imke: kiln quote": date(2026, 3, 16),
    }
    assert len({event.uid for event in found.values()}) == 3

    home.run("postpone", "glazier", "2026-03-20")
    moved = events(home)["Pay the glazier"]
    assert (moved.uid, moved.start, moved.end) == (found["Pay the glazier"].uid, date(2026, 3, 20), date(2026, 3, 21))
    home.run("drop", "glazier")
    assert "Pay the glazier" not in events(home)
    assert events(home, "--all")["Pay the glazier"]["status"] == "CANCELLED"


def test_secrets_stay_out_and_an_empty_agenda_is_a_calendar(home):
    assert events(home) == {}
    home.write("TODO.md", "- [ ] Rotate sk-abcDEF1234567890abcdef 📅 2026-03-12\n")
    assert list(events(home)) == ["Rotate [secret]"]
    home.run("agenda", "--ics", "--json", status=2)


def test_the_sequence_rises_with_every_move_and_each_workspace_has_its_own_uids(home):
    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-12\n")
    sequences = []
    for command in (["agenda"], ["agenda"], ["postpone", "glazier", "03-20"], ["undo"], ["drop", "glazier"]):
        home.run(*command)
        sequences.append(events(home, "--all")["Pay the glazier"]["sequence"])
    assert sequences == [0, 0, 1, 2, 3]
    first = events(home, "--all")["Pay the glazier"].uid
    home.root = home.root.parent / "other/workspace"
    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-12\n")
    assert events(home)["Pay the glazier"].uid != first
