"""A tool server answers calls for weeks in one process."""

import gc

from morrow.notes.text.vocabulary import Vocabulary


def vocabularies():
    gc.collect()
    return sum(isinstance(each, Vocabulary) for each in gc.get_objects())


def test_actions_leave_no_vocabulary_behind(home):
    counts = []
    for number in range(4):
        home.write("memory/2026-03-09.md", f"## To do\n- [ ] Pay bill {number}\n")
        home.items()
        counts.append(vocabularies())
    assert len(set(counts)) == 1
