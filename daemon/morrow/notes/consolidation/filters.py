"""What is never promoted: code, logs, mood, secrets, generated text, and words that mean nothing on their own."""

import re

from morrow.masking import mask
from morrow.notes.markdown.outline import Block
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary

LONGEST = 320  # characters of one statement or field; memory takes conclusions
_CODE = re.compile(
    r"""=>|&&|\|\||[=!]==?\ |[{}]\s*;?$|\);|\w\([^()]*\)\s*[{:]$|</?[a-z]+[^<>]*>.*</|\{["']\w+["']:|\ --?[a-z]+\ ['"]
    | ^(?:\$\ |\#!|(?:def|class|function)\ \w+\(|import\ [\w.]+$|from\ \S+\ import)
    | ^(?:(?:const|let|var)\ \w+\ ?=|[\w.]+\ ?=\ ?\S)
    | ^(?:git|npm|pnpm|pip|sudo|curl|docker|cd|rm)\ [-\w./~]+(?:\ [-\w./~:=]+)*$ | ^SELECT\ .*\ FROM
    | Traceback\ \( | File\ "[^"]+",\ line | ^\w+(?:Error|Exception): | \[(?:INFO|WARN|WARNING|ERROR|DEBUG)\]
    | ^[\[\d:.,TZ\ \]-]*(?:INFO|WARN|ERROR|DEBUG)\b | ^\[?\d{4}-\d\d-\d\d[T\ ]\d\d:\d\d:\d\d
    | ^(?=\w*\d)[0-9a-f]{7,40}\b | \[score=\d""",
    re.VERBOSE,
)
_CODE_SPAN = re.compile(r"`[^`]*`")
_ADDRESS = re.compile(r"\S*[/\\]\S*[/\\.]\S*", re.ASCII)
_MOSTLY_CODE = 0.7


class Worth:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.gists = vocabulary, Gists(vocabulary)

    def says(self, text: str, *lists: str) -> bool:
        """Whether it has a word of one of the lists. A bare name is a list in `consolidation.toml`."""
        names = (name if "." in name else f"consolidation.{name}" for name in lists)
        return self.vocabulary.matcher(*names).search(fold(text[:2000])) is not None

    def opens_with(self, text: str, name: str) -> bool:
        return self.vocabulary.matcher(f"consolidation.{name}").match(fold(text[:100])) is not None

    def is_prose(self, text: str) -> bool:
        """Enough for a field, such as a reason."""
        return 0 < len(text) <= LONGEST and mask(text) == text and not _CODE.search(text)

    def is_statement(self, text: str, least_weight: float = 2) -> bool:
        if (
            not self.is_prose(text)
            or text.endswith(("?", "？"))
            or self.gists(_ADDRESS.sub(" ", text)).weight < least_weight
        ):
            return False
        return not (self.says(text, "trifles") or self.opens_with(text, "empty_openings"))

    def is_own_words(self, block: Block) -> bool:
        """Whether the writer says it, rather than a script, a quotation or a listing."""
        if block.quoted or mask(block.raw[:2000]) != block.raw[:2000]:
            return False
        if sum(map(len, _CODE_SPAN.findall(block.body))) > _MOSTLY_CODE * len(block.body):
            return False
        outermost = block
        while outermost.parent and not outermost.parent.is_title:
            outermost = outermost.parent
        if any(self.opens_with(line.plain, "machine_openings") for line in (block, outermost)):
            return False
        return not any(self.says(title, "machine_headings", "headings.generated") for title in block.headings)
