"""Fits the digest's lines into its budget. What does not fit becomes a count."""

from collections import Counter
from dataclasses import dataclass

from morrow.features.digest.plan import Claim, Line
from morrow.masking import printable
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording

_MISSES = 5  # lines that did not fit, before the search for a shorter one is given up


@dataclass(frozen=True)
class Digest:
    text: str  # Markdown, with sources
    title: str
    body: str  # the same for a notification: plain, and without sources
    has_news: bool


def lay_out(lines: list[Line], snapshot: Snapshot, budget: int) -> Digest:
    say = snapshot.say
    title = say("digest.title", date=snapshot.today.isoformat(), weekday=say.weekday(snapshot.today))
    sizes = Counter(line.section for line in lines)
    shown: dict[int, Line] = {}
    misses = 0
    for number, line in sorted(enumerate(lines), key=lambda entry: (entry[1].claim, entry[1].turn)):
        if line.claim is Claim.COUNTED or misses == _MISSES:
            break
        if len(_markdown(title, _sections(shown | {number: line}, sizes, say), say)) <= budget:
            shown[number] = line
        else:
            misses += 1
    sections = _sections(shown, sizes, say)
    return Digest(_markdown(title, sections, say), title, _plain(sections, say), has_news=any(sizes))


def _sections(shown: dict[int, Line], sizes: Counter[str], say: Wording) -> dict[str, list[Line]]:
    """A section with no room for even one line is counted at the foot."""
    sections: dict[str, list[Line]] = {}
    for _, line in sorted(shown.items()):
        sections.setdefault(line.section, []).append(line)
    foot = sections.pop("", [])
    for name, section in sections.items():
        if left_out := sizes[name] - len(section):
            section.append(Line(name, say("digest.more", count=left_out)))
    if unseen := sum(size for name, size in sizes.items() if name and name not in sections):
        foot.insert(0, Line("", say("digest.no_room", count=unseen)))
    if not any(sizes):
        foot.insert(0, Line("", say("digest.nothing")))
    return sections | {"": foot} if foot else sections


def _markdown(title: str, sections: dict[str, list[Line]], say: Wording) -> str:
    parts = [f"# {title}"]
    for name, section in sections.items():
        texts = [f"{line.text} ({line.source})" if line.source else line.text for line in section]
        # A file's name could hold a line break, and a note an opening that hides all that follows.
        texts = [printable(text).replace("\n", " ").replace("<!--", "<! --") for text in texts]
        parts.append("\n- ".join([f"## {say(f'digest.{name}')}", *texts]) if name else "\n".join(texts))
    return "\n\n".join(parts) + "\n"


def _plain(sections: dict[str, list[Line]], say: Wording) -> str:
    parts = []
    for name, section in sections.items():
        texts = [printable(line.text) for line in section if not line.for_agent]
        parts.append("\n• ".join([say(f"digest.{name}"), *texts]) if name else "\n".join(texts))
    return "\n".join(parts).rstrip()
