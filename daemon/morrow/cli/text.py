"""Taking text from the command line and from a pipe."""

import re
import sys

import click

from morrow.errors import MorrowError
from morrow.translation import tr

_NO_OPTION = re.compile(r"-(?![a-z]?$|-$|-[a-z-]+(?:=|$))")


class TakesText(click.Command):
    """A command whose argument may be a pasted line. One that begins with a dash is not taken for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Under an ASCII locale, as in cron, Python hands over Chinese as undecoded bytes.
        args = [arg.encode(errors="surrogateescape").decode(errors="replace") for arg in args]
        return super().parse_args(ctx, [f" {arg}" if _NO_OPTION.match(arg) else arg for arg in args])


def read_piped() -> str:
    """Return the text that was piped in. It goes into a note, so all of it has to decode."""
    from morrow.store.note_file import MAX_NOTE_BYTES, NoteFile

    piped = NoteFile.decode(b"" if sys.stdin.isatty() else sys.stdin.buffer.read(MAX_NOTE_BYTES))
    if not piped.is_whole:
        raise MorrowError(tr("The piped text is not UTF-8, so nothing was saved. Convert it, as with `iconv -f gbk`."))
    return piped.text
