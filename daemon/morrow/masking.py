"""Hides secrets wherever text leaves morrow. Notes themselves are never masked."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from datetime import date, time
from typing import Any

HIDDEN = "[secret]"

_LABELS = (
    r"pass(?:word|wd|code|phrase)|pwd|secret|token|api[ _-]?key|apikey|(?:access|private|license|licence)[ _-]?key"
    r"|credentials?|(?<![a-z])(?:pin|pw|otp)|密[码碼]|密[钥鑰]|秘[钥鑰]|金[钥鑰]|私[钥鑰]|口令|令牌|[验驗][证證][码碼]|授[权權][码碼]"
)
_VALUE = r"[!#-&(*+\--:<-_a-{}~]"  # printable ASCII, less quotes and what ends a clause or a table cell

# Each pattern's group `secret` is hidden. Every repetition is bounded or anchored, so cost stays linear.
_PATTERNS = (
    r"(?s)(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\Z))",
    # Keys that announce their issuer.
    r"(?<![A-Za-z0-9_-])(?P<secret>(?:[sprt]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|hf_|npm_|pypi-|gsk_"
    r"|tvly-|ntn_|secret_|whsec_|GOCSPX-|AIza|ya29\.|SG\.|eyJ)(?=[\w.-]{0,200}?[0-9A-Z])[A-Za-z0-9_.-]{15,}[A-Za-z0-9_-]"
    r"|(?:AKIA|ASIA|LTAI)[A-Za-z0-9]{12,})",
    r"(?<!\d)(?P<secret>\d{8,10}:[A-Za-z0-9_-]{30,})",  # a Telegram bot
    r"://[^\s:/@]{0,100}:(?P<secret>[^\s/]{1,200})@",
    r"(?i)(?:hooks\.slack\.com/services|/api/webhooks|/bot/v2/hook)/(?P<secret>[A-Za-z0-9/_-]{8,})",
    r"(?i)[?&](?:key|sig|signature|code|auth)=(?P<secret>[A-Za-z0-9%._~+/=-]{8,})",
    r"\b(?:[Bb]earer|Basic) (?P<secret>(?=[A-Za-z._~+/-]{0,60}[0-9=])[A-Za-z0-9._~+/=-]{12,})",
    # A label, and then a value that is quoted, has a digit or symbol, or follows a password's colon.
    rf"(?i)(?:{_LABELS})[*\"'` ]{{0,4}}(?:[:：=]|is |是|[为為])[* ]{{0,4}}"
    rf"[\"'`“「](?P<secret>[^\"'`”」\n]{{3,200}})[\"'`”」]",
    rf"(?i)(?:pass(?:word|wd|code|phrase)|pwd|密[码碼]|口令)[*\"' ]{{0,4}}[:：=][* ]{{0,4}}"
    rf"(?P<secret>[a-z]{{4}}(?: [a-z]{{4}}){{3}}\b|{_VALUE}{{4,}})",
    rf"(?i)(?:{_LABELS}|(?<![a-z])key(?=\** ?[:：=]))(?<![a-z](?=[a-z_./\]-]))"
    rf"[*\"'` ]{{0,4}}(?:[:：=|]|is |to |是|改?[为為成])?[*\"'` ]{{0,4}}"
    rf"(?!\d{{4}}-\d\d-\d\d|\[secret)"
    rf"(?P<secret>(?={_VALUE}{{0,60}}?[0-9!@#$%^&])(?!\d\d?[-/.:]\d\d?\b){_VALUE}{{6,}})",
    r"(?i)(?:(?<![a-z])(?:pin|otp|passcode)(?: code)?|密[码碼]|[验驗][证證][码碼])(?: is|是)?[:： ]{0,3}"
    r"(?P<secret>\d{4,8})(?![\d-])",
    # A label that ends its line, and a lone word listed below it.
    r"(?im)(?:pass(?:word|code|phrase)|密[码碼])\**[:：]\**\r?\n[ \t]{0,12}[-*+] `?(?P<secret>[!-_a-~]{6,})`?\r?$",
    # A user and a password, or a password and what it is for. It has a digit, and a capital or a symbol.
    r"(?:(?:@[\w.-]{1,60}\.[a-z]{2,20}|\b(?i:admin|root)"
    r"|(?i:login|creds|account|[账帳][号號户戶密])[*:： ]{1,4}[\w.-]{1,30})"
    r"[`*]{0,2}(?: [/|] |[/:])|(?i:password|passcode) (?:for|to|of|on) [\w .-]{1,40}?(?: is|:) )[`*]{0,2}"
    r"(?!\S{0,60}@[\w-]{1,60}\.[a-z]{2})"
    r"(?P<secret>(?=[A-Za-z!@#$%^&])(?=[^\s/]{0,40}\d)(?=[^\s/]{0,40}[A-Z!@#$%^&])(?!\S{0,60}/)"
    rf"{_VALUE}{{6,}})",
    # Nothing but a password mixes cases and digits around such a sign.
    r"(?<![\w!@#$%^&./:=?-])(?P<secret>(?=[\w!@#$^&]{0,40}[a-z])(?=[\w!@#$^&]{0,40}[A-Z])(?=[\w!@#$^&]{0,40}\d)"
    r"(?=[A-Za-z0-9]{1,40}(?:[!^]\w|[@#$&][a-z]|@\d{3}))[A-Za-z0-9!@#$^&]{8,40})(?![\w!@#$^&/-]|\.\w)",
    # A long run of mixed letters and digits is a key, whatever it is called.
    r"(?<![A-Za-z0-9])(?P<secret>(?=[A-Za-z]{0,40}\d)(?=\d{0,40}[A-Za-z])[A-Za-z0-9]{32,})",
)
_COLUMN = r"(?i)pass(?:word|wd|code|phrase)|pwd|pin|secret|api[ _-]?key|密[码碼钥鑰]|口令"
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F)])


def secret_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the secrets are, in order and without overlap."""
    spans = [found.span("secret") for pattern in _PATTERNS for found in re.finditer(pattern, text)]
    reached = 0
    for start, end in sorted([*spans, *_password_cells(text)]):
        if end > reached and text[start:end] != HIDDEN:
            yield max(start, reached), end
            reached = end


def _password_cells(text: str) -> Iterator[tuple[int, int]]:
    """Those of a table's column that is headed so."""
    for table in re.finditer(r"(?m)^(\|.*)\n\|[-:| ]+\r?\n((?:\|.*\n?)+)", text) if "\n|" in text else ():
        heads = [head.strip(" *\r") for head in table[1].split("|")[1:]]
        columns = {number for number, head in enumerate(heads) if re.fullmatch(_COLUMN, head)}
        for row in re.compile(r".+").finditer(text, *table.span(2)) if columns else ():
            for number, cell in enumerate(re.compile(r"\|[ `*]*([^|\r]*[^|\s`*])?").finditer(text, *row.span())):
                if number in columns and cell[1] and len(cell[1]) > 3:
                    yield cell.span(1)


def mask(text: str) -> str:
    """Mask before shortening a text: half a key is no longer recognised."""
    pieces: list[str] = []
    position = 0
    for start, end in secret_spans(text):
        pieces += [text[position:start], HIDDEN if start > position or not pieces else ""]
        position = end
    return "".join(pieces) + text[position:]


def quote_secrets(markdown: str) -> str:
    """A labelled value in backticks gets quotes, so that it is still known for one once its markup is gone."""
    return re.sub(
        rf"(?i)((?:{_LABELS})[*\"' ]{{0,4}}(?:[:：=]|is |是|[为為])[* ]{{0,4}})`([^`]{{3,200}})`", r'\1"\2"', markdown
    )


def printable(text: str) -> str:
    """Without the control characters by which a note could steer a terminal."""
    return text.translate(_CONTROLS)


def masked_json(value: Any) -> Any:
    """Plain JSON data, with every string masked but for paths, which have to lead to their files."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if dataclasses.is_dataclass(value):
        return masked_json({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if isinstance(value, Mapping):
        return {key: inner if key in ("path", "id") else masked_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [masked_json(inner) for inner in value]
    return value
