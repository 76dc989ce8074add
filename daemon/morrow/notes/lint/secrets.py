"""Finds the keys and passwords in notes. A finding asks the owner to act, so only what surely is one counts."""

from collections.abc import Iterator

from morrow.masking import sure_secrets
from morrow.notes.lint.rule import Finding, Notebook, Severity, rule
from morrow.notes.markdown.outline import split_lines


@rule("secret", Severity.SECRET)
def secret(book: Notebook) -> Iterator[Finding]:
    for note in book.notes:
        text = "\n".join(split_lines(book.text(note.path)))
        line, counted, reported = 1, 0, 0
        for start, _ in sure_secrets(text):
            line, counted = line + text.count("\n", counted, start), start
            if line > reported:
                reported = line
                yield Finding(note.path, line, {})
