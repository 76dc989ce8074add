"""Carries the owner's `reopen` marks into the threads, and takes out those that were undone."""

from morrow.notes.threads.thread import Reopening
from morrow.store.history import History
from morrow.store.state import State


def follow_reopenings(state: State) -> None:
    """Before new lines are linked, since a mark speaks only of the lines that were there when it was made."""
    history = History(state)
    marks, followed = history.marks("reopen"), state.recall("reopened") or {}
    counts = {id_: len(days) for id_, days in marks.items()}
    if counts == followed:
        return
    for thread in history.threads_of([id_ for id_ in counts | followed if counts.get(id_) != followed.get(id_)]):
        days = marks[thread.id]
        del thread.reopenings[len(days) :]
        for day in days[len(thread.reopenings) :]:
            # A second report found the item closed and stayed loose. It must not close it now.
            thread.reopenings.append(Reopening.of(day, [*thread.traces, *thread.hints, *history.loose_reports(day)]))
        history.save_thread(thread)
    state.remember("reopened", counts)
