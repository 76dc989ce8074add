"""Finds the keys and passwords in notes. A finding asks the owner to act, so only what surely is one counts."""

from collections.abc import Iterator

from morrow.masking import sure_secrets
from morrow.notes.lint.rule import Finding, Gravity, Notebook, rule
from morrow.notes.markdown.outline import split_lines


@rule("secret", Gravity.EXPOSED)
def secret(book: Notebook) -> Iterator[Finding]:
    for note in book.notes:
        text = "\n".join(split_lines(book.text(note.path)))
        line, counted, reported = 1, 0, 0
        for start, _ in sure_secrets(text):
            line, counted = line + text.count("\n", counted, start), start
            if line > reported:
                reported = line
                yield Finding(note.path, line, {})
