"""What an agent boots with when the notes cannot be read in time. It needs neither settings nor state."""

import re
from pathlib import Path

from morrow.language import has_chinese, is_traditional
from morrow.masking import mask, printable
from morrow.store.digest_file import stored_digest
from morrow.store.workspace import Workspace
from morrow.wording import Wording


def stored_context(root: Path) -> str:
    """Return the standing brief and the last digest that was written, with its date."""
    if not root.is_dir():
        return ""
    digest = printable(mask(stored_digest(Workspace(root)) or ""))
    title = digest.partition("\n")[0]
    say = Wording("zh" if has_chinese(title) else "en", is_traditional(title))
    day = re.search(r"\d{4}-\d\d-\d\d", title)
    stored = [say("boot.stored", day=day[0]), digest.rstrip()] if day else [say("boot.unavailable")]
    return "\n\n".join([say("brief.text", root=root), say("brief.source", root=root), *stored])
