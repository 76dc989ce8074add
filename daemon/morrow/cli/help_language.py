"""Has click print help and usage errors in the terminal's language."""

import sys
from collections.abc import Iterable

import click

from morrow.translation import translated


class TranslatingFormatter(click.HelpFormatter):
    """Looks up each heading, paragraph and option's help as it is written."""

    def write_heading(self, heading: str) -> None:
        super().write_heading(translated(heading))

    def write_text(self, text: str) -> None:
        super().write_text(translated(text))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        parts = ((term, *text.partition("  [")) for term, text in rows)  # click appends "[default: …]"
        super().write_dl(
            [(term, translated(text) + gap + rest) for term, text, gap, rest in parts], col_max, col_spacing
        )


def translate_click() -> None:
    """Send click's own words through the catalogue. Its gettext would follow the system and not the settings."""
    click.Context.formatter_class = TranslatingFormatter
    for name in ("core", "exceptions", "formatting", "parser", "termui", "types"):
        words = vars(sys.modules[f"click.{name}"])
        words["_"] = translated
        words["ngettext"] = lambda one, many, count: translated(one if count == 1 else many)
