"""Removes the markup inside a line: emphasis, links, code and strike-through."""

import re

from morrow.masking import quote_secrets

AUDIT_MARK = "<!-- morrow -->"  # ends each line that morrow writes into a daily note

# Every part is bounded or stops at its own opener, so that a long line is read in linear time.
_MARKUP = re.compile(
    r"""(?=[*_`~=!\[<\\])(?:
      (?<!`)`(?P<code>[^`]{1,300})`
    | \*{2,} | ~~ | `+ | (?<!\w)__(?=\w[^_]{0,200}\ ) | (?<=[^\s_])__(?![\w.(]) | (?<!\w)__(?=[^\x00-\x7f]|[A-Z])
    | (?<![a-zA-Z0-9*])\*(?P<starred>[^\s*][^*]{0,300})(?<!\s)\*(?![a-zA-Z0-9*])
    | (?<!\w)_(?P<underscored>[^\s_][^_]{0,300})_(?!\w)
    | ==(?P<highlighted>[^\s=][^=]{0,300})==
    | \[\[(?:[^\[\]|]{1,200}\|)?(?P<page>[^\[\]|]{1,200})\]\]
    | !?\[(?P<link>[^\[\]]{0,300})\]\([^()\s]{0,2000}\)
    | </?(?:br|b|i|u|s|em|strong|del|mark|details|summary)\ ?/?>
    | \\(?P<escaped>[|*_\#\[\]`~<>])
    )""",
    re.VERBOSE,
)
_OPENER = re.compile(r"[*_`~=\[<\\]")  # much quicker to look for, and most lines have none


def plain(text: str) -> str:
    """Return the words that a reader sees, on one line."""
    text = quote_secrets(text) if "`" in text else text
    return " ".join(_MARKUP.sub(lambda found: found[found.lastgroup] if found.lastgroup else "", text).split())


def blank_markup(text: str) -> str:
    """Return the same words at the same positions, with spaces where the markup was."""
    return _MARKUP.sub(_blanked, text) if _OPENER.search(text) else text


def _blanked(found: re.Match[str]) -> str:
    if not found.lastgroup:
        return " " * len(found[0])
    return (" " * (found.start(found.lastgroup) - found.start()) + found[found.lastgroup]).ljust(len(found[0]))
