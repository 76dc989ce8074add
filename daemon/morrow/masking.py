"""Hides secrets wherever text leaves morrow. Notes themselves are never masked.

A secret is recognised by its form, by its label, or by its value. Whatever might be one is hidden where it stands.
Only what surely is one is reported by `lint`, and is hidden in other places too, where it has no label.
"""

import dataclasses
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date, time
from functools import cache
from typing import Any

HIDDEN = "[secret]"

Span = tuple[int, int]

# For each workspace that this process has listed, a function that returns the values of its secrets.
KNOWN: dict[str, Callable[[], Collection[str]]] = {}

_PASSWORD = r"pass(?:word|wd|code|phrase)|pwd|密[码碼]|口令"
_KEY = (
    r"secret|token|(?:api|app|access|private|license|licence)[ _-]?key|credentials?"
    r"|[密秘金私][钥鑰]|令牌|授[权權][码碼]"
)
_LABELS = rf"{_PASSWORD}|{_KEY}|(?<![a-z])(?:pin|pw|otp)|[验驗][证證][码碼]"
_VALUE = r"[!#-&(*+\--:<-_a-{}~]"  # printable ASCII, less quotes and what ends a clause or a table cell
_ARGUMENT = r"[\"']?(?P<secret>(?<=[\"'])[^\"'\n]{3,200}(?=[\"'])|(?![-$<])[!#-&(*+\--:<-_a-{}~]{3,200})"
_ISSUERS = (
    r"[sprt]k[-_]|gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt|oas|ft)-|gl(?:c|sa)_|xox[a-z]-|xapp-|hf_|npm_|pypi-|gsk_"
    r"|tvly-|ntn_|secret_|whsec_|GOCSPX-|AIza|ya29\.|SG\.|eyJ|AGE-SECRET-KEY-|do[opr]_v1_|dp\.pt\.|fo1_|hv[bs]\."
    r"|HRKU-|lin_api_|pplx-|pscale_|PMAK-|shp(?:at|ca|pa|ss)_|sntry[su]_|sq0atp-|xkeysib-"
)


def _mixed(length: int) -> str:
    """Return a pattern for a word that has an unbroken run of so many letters and digits, with some of each."""
    run = rf"(?<![a-z0-9])(?=[a-z]{{0,60}}\d)(?=\d{{0,60}}[a-z])[a-z0-9]{{{length}}}"
    return rf"(?P<secret>(?=[\w!@#$%^&*+-]{{0,60}}?{run})[a-z0-9_!@#$%^&*+=-]{{6,200}}+)(?![/(:]|\.\w)"


# Each pattern's group `secret` is hidden. Every repetition is bounded or anchored, so cost stays linear.
_BY_FORM = (
    r"(?s)(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r".*?(?:-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----|\Z))",
    rf"(?<![A-Za-z0-9_-])(?P<secret>(?:{_ISSUERS})(?=[\w.-]{{0,200}}?[0-9A-Z])[A-Za-z0-9_.-]{{15,}}[A-Za-z0-9_-]"
    r"|(?:AKIA|ASIA|LTAI)[A-Za-z0-9]{12,})",
    r"(?<!\d)(?P<secret>\d{8,10}:[A-Za-z0-9_-]{30,})",  # a Telegram bot
    # Nothing but a password mixes cases and digits around such a sign.
    r"(?<![\w!@#$%^&./:=?-])(?P<secret>(?=[\w!@#$^&]{0,40}[a-z])(?=[\w!@#$^&]{0,40}[A-Z])(?=[\w!@#$^&]{0,40}\d)"
    r"(?=[A-Za-z0-9]{1,40}(?:[!^]\w|[@#$&][a-z]|@\d{3}))[A-Za-z0-9!@#$^&]{8,40})(?![\w!@#$^&/-]|\.\w)",
    # A long run of mixed letters and digits is a key, whatever it is called.
    r"(?<![A-Za-z0-9])(?P<secret>(?=[A-Za-z]{0,40}\d)(?=\d{0,40}[A-Za-z])[A-Za-z0-9]{32,}"
    r"(?:(?:[_+-][A-Za-z0-9]{0,7}){0,3}?[_+/-](?=[a-z0-9]{0,20}[A-Z])[A-Za-z0-9]{8,}+)*+)",
)
# Each of these patterns is tried only on the lines that have one of its words, in lower case, and on the next line.
_PASSWORD_WORDS = ("pass", "pwd", "密码", "密碼", "口令")
_LABEL_WORDS = ("pass", "pw", "secret", "token", "key", "credential", "pin", "otp", *"钥鑰令码碼")
_AS_PASSWORD = {
    r"://[^\s:/@]{0,100}:(?P<secret>[^\s/]{1,200})@": ("://",),
    rf"\bsshpass +-p ?{_ARGUMENT}": ("sshpass",),
    rf"\b(?:mysql|mariadb)\w{{0,6}} (?:[^\n|;]{{0,200}}? )?-p{_ARGUMENT}": ("mysql", "mariadb"),
    rf"\bcurl (?:[^\n|;]{{0,200}}? )?(?:-u ?|--user[ =])[\"']?[^\s:]{{1,100}}:{_ARGUMENT}": ("curl",),
    rf"\bredis-cli (?:[^\n|;]{{0,200}}? )?-a {_ARGUMENT}": ("redis-cli",),
    rf"\becho {_ARGUMENT}[\"']? ?\| ?sudo -S": ("sudo",),
    rf"(?i)(?:{_PASSWORD}|(?<![a-z])(?:pin|pw))[*\"'` ]{{0,4}}(?:[:：=]|is |是|[为為])[* ]{{0,4}}"
    r"[\"'`“「](?P<secret>[^\"'`”」\n]{3,200})[\"'`”」]": _LABEL_WORDS,
    rf"(?i)(?:{_PASSWORD})[*\"' ]{{0,4}}[:：=][* ]{{0,4}}"
    rf"(?P<secret>[a-z]{{4}}(?: [a-z]{{4}}){{3}}\b|{_VALUE}{{4,}})": _PASSWORD_WORDS,
    rf"(?i)(?:{_PASSWORD})\** ?`(?P<secret>[a-z]{{8,200}})`": _PASSWORD_WORDS,
    # The label is followed by a remark, or is only `pass`.
    rf"(?i)(?:(?:{_PASSWORD})(?![a-z])[^\n`,;，；。|]{{0,40}}?|(?<![a-z])pass[* ]{{0,3}})"
    rf"(?:[:：=][* ]{{0,3}}[`\"']?|[`\"']){_mixed(6)}": _PASSWORD_WORDS,
    r"(?i)(?:(?<![a-z])(?:pin|otp|passcode)(?: code)?|密[码碼]|[验驗][证證][码碼])(?: is|是)?[:： ]{0,3}"
    r"(?P<secret>\d{4,8})(?![\d-])": ("pin", "otp", "pass", "码", "碼"),
    # A label ends its line, and a lone word is listed below it.
    rf"(?im)(?:{_PASSWORD})\**[:：]\**\r?\n[ \t]{{0,12}}[-*+] `?(?P<secret>[!-_a-~]{{6,}})`?\r?$": _PASSWORD_WORDS,
    # It follows a user, or what it is for. It has a digit, and a capital or a symbol.
    r"(?:(?:@[\w.-]{1,60}\.[a-z]{2,20}|\b(?i:admin|root)"
    r"|(?i:login|creds|account|[账帳][号號户戶密])[*:： ]{1,4}[\w.-]{1,30})"
    r"[`*]{0,2}(?: [/|] |[/:])|(?i:password|passcode) (?:for|to|of|on) [\w .-]{1,40}?(?: is|:) )[`*]{0,2}"
    r"(?!\S{0,60}@[\w-]{1,60}\.[a-z]{2})"
    r"(?P<secret>(?=[A-Za-z!@#$%^&])(?=[^\s/]{0,40}\d)(?=[^\s/]{0,40}[A-Z!@#$%^&])(?!\S{0,60}/)"
    rf"{_VALUE}{{6,}})": ("@", "admin", "root", "login", "creds", "account", "账", "帳", "pass"),
}
_AS_KEY = {
    r"(?i)\bx-[\w-]{0,40}(?:key|token|secret): ?(?P<secret>[\w.+/=-]{8,})": ("x-",),  # an HTTP header
    r"(?i)(?:hooks\.slack\.com/services|/api/webhooks|/bot/v2/hook)/(?P<secret>[A-Za-z0-9/_-]{8,})": ("hook",),
    r"(?i)[?&](?:key|sig|signature|code|auth)=(?P<secret>[A-Za-z0-9%._~+/=-]{8,})": ("key=", "sig", "code=", "auth="),
    r"\b(?:[Bb]earer|Basic) (?P<secret>(?=[A-Za-z._~+/-]{0,60}[0-9=])[A-Za-z0-9._~+/=-]{12,})": ("bearer", "basic"),
    rf"(?i)(?:{_LABELS})[*\"'` ]{{0,4}}(?:[:：=]|is |是|[为為])[* ]{{0,4}}"
    r"[\"'`“「](?P<secret>[^\"'`”」\n]{3,200})[\"'`”」]": _LABEL_WORDS,
    rf"(?i)(?:{_LABELS}|(?<![a-z])key(?=\** ?[:：=]))(?<![a-z](?=[a-z_./\]-]))"
    r"[*\"'` ]{0,4}(?:[:：=|]|is |to |是|改?[为為成])?[*\"'` ]{0,4}(?!\d{4}-\d\d-\d\d|\[secret)"
    rf"(?P<secret>(?={_VALUE}{{0,60}}?[0-9!@#$%^&])(?!\d\d?[-/.:]\d\d?\b){_VALUE}{{6,}})": _LABEL_WORDS,
    rf"(?i)(?:{_KEY}|(?<![a-z])(?<!session.)key)(?![a-z])[^\n`,;，；。|]{{0,40}}?"
    rf"(?:[:=][* ]{{1,3}}|：[* ]{{0,3}}|[`\"'(（]){_mixed(10)}": _LABEL_WORDS,
}
_TABLE = r"(?m)^ {0,8}(\|.*)\n *\|[-:| ]+\r?\n((?: *\|.*\n?)+)"
_COLUMN = rf"(?i)(?:[\w /-]{{0,16}}?(?:{_PASSWORD}|secret|api[ _-]?key|[密秘金][钥鑰])|pin|pass)(?: ?[(（].{{0,20}})?"
_SOURCE = r"\([^()\n]{1,300}\.(?i:md|markdown):\d"  # such as ends a line of the agenda, perhaps after the word "Token"

_BEFORE_PASSWORD = rf"(?i)(?:{_PASSWORD}|\bpw)\W{{0,8}}(?:is|to|是|改?[为為成])?\W{{0,4}}$"
_STAND_IN = (
    r"(?i)x{3}|\*{3}|\.{3}|…|your|example|placeholder|redacted|changeme|^[$<{\[%~/(]|^\./|^@\d+\.|^op://|^https?:|environ|\.env\b"
    r"|\.(?:json|md|txt|py|js|ts|sh|ya?ml|toml|pem)\b|\w\(|^(?:pass(?:word)?|pwd|secret|token|none|null|true|false)$"
)
_NAME = r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|[a-z]+(?:[-_][a-z]+)+(?:[-_]v?\d)?|[a-z]+:[a-z]+[:\d@].*"
_WORDS = r"(?i)(?:(?:[a-z]{1,15}\d*|\d+[a-z]?)(?:[-_./:@]|$))++"  # such as the name of a model
_AMOUNT = r"[\d.,]+[kKmM%]?(?:[-/~+][\d.,]*[kKmM%]?)*"
# As passwords these are real, but to hide them everywhere would hide ordinary words and years.
_EVERYDAY = r"(?i)[a-z]{,5}|[a-z]+(?:ed|ing|tion|ment)|postgres|openclaw|ubuntu|default|raspberry|(?:19|20)\d\d|.{,3}"
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F)])

_compiled = cache(re.compile)  # most commands need few of the patterns


def secret_spans(text: str) -> Iterator[Span]:
    """Yield where the text has what may be a secret, in order and without overlap."""
    text = _with_line_feeds(text)
    spans = [*_by_form(text), *_labelled(text, _AS_PASSWORD), *_labelled(text, _AS_KEY), *_cells(text), *_known(text)]
    reached = 0
    for start, end in sorted(spans):
        if end > reached and text[start:end] != HIDDEN:
            yield max(start, reached), end
            reached = end


def mask(text: str) -> str:
    """Return the text with `[secret]` for each secret. Mask before shortening: half a key is not recognised."""
    pieces: list[str] = []
    position = 0
    for start, end in secret_spans(text):
        pieces += [text[position:start], HIDDEN if start > position or not pieces else ""]
        position = end
    return "".join(pieces) + text[position:]


def sure_secrets(text: str) -> list[Span]:
    """Return where the text has what surely is a secret, in order. An unnamed hash or a placeholder is none."""
    issued = rf"{_ISSUERS}|AKIA|ASIA|LTAI|\d{{8,10}}:"
    keys = [span for span in _by_form(text) if _compiled(issued).match(text, span[0]) and _is_key(text, *span)]
    blocks = [found.span() for found in _compiled("-----BEGIN [A-Z ]{0,20}PRIVATE KEY").finditer(text)]
    return sorted({*keys, *blocks, *_surely_labelled(text), *_known(text)})


def secret_values(text: str) -> list[Span]:
    """Return where the text has the secrets that are to be hidden wherever else their values stand."""
    return sorted(span for span in set(_surely_labelled(text)) if not _compiled(_EVERYDAY).fullmatch(text, *span))


def _with_line_feeds(text: str) -> str:
    """Return the text with a line feed for each carriage return that ends a line alone. Positions stay."""
    return _compiled(r"\r(?!\n)").sub("\n", text) if "\r" in text else text


def _surely_labelled(text: str) -> Iterator[Span]:
    text = _with_line_feeds(text)
    yield from (span for span in _cells(text) if _is_password(text, *span, is_set_apart=True))
    yield from (span for span in _trimmed(text, _labelled(text, _AS_PASSWORD)) if _is_password(text, *span))
    for start, end in _trimmed(text, _labelled(text, _AS_KEY)):
        after_password = _compiled(_BEFORE_PASSWORD).search(text, max(0, start - 20), start)
        if _is_password(text, start, end) if after_password else _is_key(text, start, end):
            yield start, end


def _trimmed(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """Leave out the full stop, the stars or the rest of a URL that an unquoted value runs into."""
    return ((start, start + len(re.split(r"&\w+=", text[start:end])[0].rstrip(".*:"))) for start, end in spans)


def _is_stand_in(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    if text.startswith(("...", "…", "***"), end) or not value.isascii():
        return True
    return bool(_compiled(_STAND_IN).search(value) or _compiled(_NAME).fullmatch(value))


def _is_password(text: str, start: int, end: int, *, is_set_apart: bool = False) -> bool:
    """Tell a password from words about one, such as `Password: stored in the vault`."""
    value = text[start:end]
    if _is_stand_in(text, start, end) or not any(map(str.isalnum, value)):
        return False
    if " " in value:
        return not is_set_apart and len(value) > 15
    is_word = value.isalpha() and value[1:].islower()
    is_alone = len(value) > 9 and text[end : end + 1] in "\r\n"
    return not is_word or is_set_apart or is_alone or text.startswith(("`", '"', "'", "@"), end)


def _is_key(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    if _compiled("[ &?]").search(value) or _is_stand_in(text, start, end) or _compiled(_AMOUNT).fullmatch(value):
        return False
    is_random = _compiled(f"(?i){_mixed(10)}").fullmatch(value) is not None
    return is_random or (len(value) >= 16 and not _compiled(_WORDS).fullmatch(value))


def _by_form(text: str) -> Iterator[Span]:
    return (found.span("secret") for pattern in _BY_FORM for found in _compiled(pattern).finditer(text))


def _labelled(text: str, patterns: Mapping[str, tuple[str, ...]]) -> Iterator[Span]:
    lowered = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
    places = {words: _lines_with(lowered, words) for words in set(patterns.values())}
    for pattern, words in patterns.items():
        for start, end in places[words]:
            spans = (found.span("secret") for found in _compiled(pattern).finditer(text, start, end))
            yield from (span for span in spans if text[span[0]] != "(" or not _compiled(_SOURCE).match(text, span[0]))


def _lines_with(text: str, words: Iterable[str]) -> set[Span]:
    """Return each line that has one of the words. One that ends in a colon takes the next line with it."""
    lines = set()
    for word in words:
        end = 0
        while (at := text.find(word, end)) >= 0:
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at) + 1 or len(text)
            goes_on = text[max(start, end - 6) : end].rstrip("*\r\n").endswith((":", "："))
            lines.add((start, (text.find("\n", end) + 1 or len(text)) if goes_on else end))
    return lines


def _cells(text: str) -> Iterator[Span]:
    """Yield the cells of each table column whose heading names a password or a key."""
    for table in _compiled(_TABLE).finditer(text) if "|" in text and "\n" in text else ():
        heads = [head.strip(" *\r") for head in table[1].split("|")[1:]]
        columns = {number for number, head in enumerate(heads) if _compiled(_COLUMN).fullmatch(head)}
        for row in _compiled(r".+").finditer(text, *table.span(2)) if columns else ():
            for number, cell in enumerate(_compiled(r"\|[ `*]*+([^|\r]*[^|\s`*])?").finditer(text, *row.span())):
                if number in columns and cell[1] and len(cell[1]) > 3:
                    yield cell.span(1)


def _known(text: str) -> Iterator[Span]:
    """Yield the places of known values. One that is only letters or only digits has to stand as a word of its own."""
    for value in (value for values in list(KNOWN.values()) for value in values() if value in text):
        apart = r"(?<![A-Za-z0-9]){}(?![A-Za-z0-9])" if value.isalpha() else r"(?<![\d.-]){}(?![.-]?\d)"
        pattern = (apart if value.isalpha() or value.isdigit() else "{}").format(re.escape(value))
        yield from (found.span() for found in re.finditer(pattern, text))


def quote_secrets(markdown: str) -> str:
    """Put quotes for the backticks around a labelled value, so that it is still recognised without its markup."""
    labelled = {start for patterns in (_AS_PASSWORD, _AS_KEY) for start, _ in _labelled(markdown, patterns)}
    if not labelled:
        return markdown
    return re.sub(r"`([^`]{3,200})`", lambda code: f'"{code[1]}"' if code.start(1) in labelled else code[0], markdown)


def printable(text: str) -> str:
    """Remove the control characters by which a note could steer a terminal."""
    return text.translate(_CONTROLS)


def masked_json(value: Any) -> Any:
    """Return plain JSON data with every string masked, except paths and ids, which have to lead somewhere."""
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
