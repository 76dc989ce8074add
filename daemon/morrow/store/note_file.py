"""A note's bytes and its text."""

import codecs
from dataclasses import dataclass

import webencodings

MAX_NOTE_BYTES = 5_000_000
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class NoteFile:
    data: bytes
    text: str
    encoding: str

    @classmethod
    def decode(cls, data: bytes) -> "NoteFile":
        text, encoding = webencodings.decode(data, "utf-8")
        return cls(data, text, encoding.name)

    def encode(self, text: str) -> bytes:
        """Return other text in this file's encoding, behind its byte order mark."""
        return next((bom for bom in _BOMS if self.data.startswith(bom)), b"") + text.encode(self.encoding)

    @property
    def is_whole(self) -> bool:
        """Whether every byte decoded. If not, writing the text back would lose some."""
        return self.encode(self.text) == self.data and "\0" not in self.text
