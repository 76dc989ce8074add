"""Keys and passwords in notes.

Masking hides whatever might be a secret. A finding asks the owner to act, so it has to be one.
"""

import re
from collections.abc import Iterator

from morrow.masking import secret_spans
from morrow.notes.lint.rule import Finding, Gravity, Notebook, rule
from morrow.notes.markdown.outline import split_lines

_NAMED = re.compile(
    r"(?i)(?:pass(?:word|wd|code|phrase)?|pwd?|pin|secret|token|key|credentials?|bearer|basic"
    r"|密[码碼钥鑰]|[秘金私][钥鑰]|口令|令牌|授[权權][码碼])(?![a-z])[^,;，；。]{0,24}$"
)
_PASSWORD = re.compile(
    r"(?i)(?:pass(?:word|wd|code|phrase)|pwd?|pin|密[码碼]|口令)\W{0,8}(?:is|to|是|改?[为為成])?\W{0,4}$"
)
_ISSUED = re.compile(r"[A-Za-z]{2,8}[-_.]|AIza|eyJ|AKIA|ASIA|LTAI|-----BEGIN|\d{8,10}:")
_IN_ADDRESS = re.compile(r"(?:://[^\s:/@]*:|hooks\.slack\.com/services/|/api/webhooks/|/bot/v2/hook/)$")
_STAND_IN = re.compile(
    r"(?i)x{3}|\*{3}|\.{3}|…|your|example|placeholder|redacted|changeme|^[$<{\[%~/]|^\./|^op://|^https?:|environ|\.env\b"
    r"|\.(?:json|md|txt|py|js|ts|sh|ya?ml|toml|pem)\b|\w\("
)
_NAME = re.compile(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|[a-z]+(?:[-_][a-z]+)+(?:[-_]v?\d)?|[a-z]+:[a-z]+[:\d@].*")
_AMOUNT = re.compile(r"[\d.,]+[kKmM%]?(?:[-/~+][\d.,]*[kKmM%]?)*")
_SHORTEST_KEY = 16


@rule("secret", Gravity.EXPOSED)
def secret(book: Notebook) -> Iterator[Finding]:
    for note in book.notes:
        text = "\n".join(split_lines(book.text(note.path)))
        line, counted, reported = 1, 0, 0
        for start, end in secret_spans(text):
            line, counted = line + text.count("\n", counted, start), start
            before = text[max(0, start - 80) : start].rpartition("\n")[2]
            if line > reported and _is_real(before, text[start:end], text[end : end + 3]):
                reported = line
                yield Finding(note.path, line, {})


def _is_real(before: str, value: str, after: str) -> bool:
    if value.startswith("-----BEGIN"):
        return True
    if _STAND_IN.search(value) or after.startswith(("...", "…", "***")) or _NAME.fullmatch(value):
        return False
    if _IN_ADDRESS.search(before):
        return value.lower() not in ("pass", "password", "pwd", "secret", "token")
    if _PASSWORD.search(before):
        is_word = value.isascii() and value.isalpha() and value[1:].islower()
        return not is_word or after.startswith(("`", '"', "'"))  # "Password: stored in the vault" only tells of one
    if len(value) < _SHORTEST_KEY or " " in value or not value.isascii() or _AMOUNT.fullmatch(value):
        return False
    # An unnamed run of letters and digits is more often a hash, or a document's id.
    return _NAMED.search(before) is not None or _ISSUED.match(value) is not None
