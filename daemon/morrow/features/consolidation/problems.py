"""Finds problems that have a fix, and problems that return often enough to be lessons."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from morrow.features.consolidation.findings import Finding, FindingKind, PromotionFilter
from morrow.features.consolidation.headings import is_called, subject_of
from morrow.notes.headings import bare
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.records.parts import join
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Alike, Index, numbers_differ, similarity
from morrow.wording import Wording

ARROW = re.compile(r"(?<![\d%])(?<![\d%] )\s?(?:→|->|⇒|➜)\s*|\s*(?:→|->|⇒|➜)(?!\s*[$¥]?\d)\s*")
_IN_CODE = re.compile(
    r"\w\.(?:py|tsx?|jsx?|json|md|id)\b|\w\(\)|/api/|\b[Cc]ommit [0-9a-f]{7}|(?<![A-Za-z])[a-z]{3,}[A-Z][a-z]", re.ASCII
)
_RECOVERED = re.compile(r"(.+)[，,]([^，,]{2,40}[后後](?:就|已)?(?:恢复|恢復|正常|解决|解決|好了)[^，,]{0,4})")
_PARTS = ("problem", "cause", "fix")
_LONGEST_PART = 120  # a part takes further lines while it is shorter
_MOST_LINES = 3
_LONGEST_CAPTION = 20
RETURNS = 3  # a problem on this many days is a lesson
_ROUTINE = 5  # the same words on this many days running are a script's
_FIGURE = re.compile(r"\d[\d.,:%]*")


class Story(NamedTuple):
    line: int
    problem: str
    cause: str
    fix: str


def split_fix(block: Block, filters: PromotionFilter) -> tuple[str, str]:
    """Return an entry in a list of problems, and its fix if it or a line below it gives one."""
    below = (child.plain for child in block.children)
    text = join([block.plain, *(it for it in below if ARROW.match(it) or filters.opens_with(it, "fix_labels"))])
    if (found := fix_in(text, filters))[1]:
        return found
    problem, *rest = ARROW.split(text, maxsplit=1)
    if not rest and (recovered := _RECOVERED.fullmatch(text)):
        return recovered[1], recovered[2]
    fix = "".join(rest)
    is_other_field = ":" in fold(fix[:12])
    return problem.rstrip("; "), "" if is_other_field or filters.says(fix, "unsolved") else fix


def fix_in(text: str, filters: PromotionFilter) -> tuple[str, str]:
    """Return the problem and the fix of `… Fix: …` or `…, fixed by …`, or two empty strings."""
    folded = fold(text)
    for hit in filters.vocabulary.matcher("consolidation.fix_labels", "consolidation.fixed_by").finditer(folded):
        is_label = folded[hit.end : hit.end + 1] == ":" and not folded[: hit.start].rstrip()[-1:].isalnum()
        if hit.start and (is_label or "consolidation.fixed_by" in hit.keys):
            problem, fix = text[: hit.start].rstrip(" →->;；,，.。(（—"), text[hit.end + is_label :].strip(" :：)）")
            label, colon, _ = fold(problem).partition(":")
            if colon and is_called(label, filters.vocabulary, "consolidation.problem_labels"):
                problem = problem[len(label) + 1 :]
            return problem, "" if filters.says(fix, "unsolved") else fix
    return "", ""


def is_a_slip_in_code(text: str) -> bool:
    """Return whether it tells of a slip in code, which is over once it is mended."""
    return _IN_CODE.search(text) is not None


def told_fixes(blocks: Sequence[Block], filters: PromotionFilter) -> Iterator[Story]:
    """Yield the problems that are told under `Problem`, `Root cause` and `Fix`, as headings, labels or fields."""
    stories = defaultdict[Block | None, list[dict[str, tuple[Block, str]]]](lambda: [{}])
    for block in blocks:
        label, _, _ = fold(block.plain[:60]).partition(":")
        for name in _PARTS:
            has_fix = name == "fix" and "fix" in stories.get(_story_of(block), [{}])[-1]
            final = filters.vocabulary.matcher("consolidation.final").search(label) if has_fix else None
            if is_called(
                label.replace(final.word, "") if final else label, filters.vocabulary, f"consolidation.{name}_labels"
            ):
                told = stories[_story_of(block)]
                if name in told[-1] and not final:
                    told.append({})
                told[-1][name] = block, _said(block.plain[len(label) + 1 :].strip(), block, filters)
                break
    for story, told in stories.items():
        for parts in (parts for parts in told if "fix" in parts):
            said = {name: bare(text) for name, (_, text) in parts.items()}
            at = parts["fix"][0]
            if (
                story
                and story.shape is Shape.ENTRY
                and ("cause" in said or filters.says(story.plain, "sorting.problem"))
            ):
                said.setdefault("problem", story.plain)
            elif not said.keys() & {"problem", "cause"}:
                continue
            problem = said.get("problem") or _trouble_in(subject_of(at, filters.vocabulary), filters)
            # Without a cause, only a problem that was written down as one is likely to be looked up again.
            is_over = "cause" not in said and ("problem" not in said or is_a_slip_in_code(f"{problem} {said['fix']}"))
            if problem and not is_over and not filters.says(said["fix"], "unsolved"):
                yield Story(at.line, problem, said.get("cause", ""), said["fix"])


def _trouble_in(subject: str, filters: PromotionFilter) -> str:
    """Return the heading if it names a problem. "Config fix" and "Research" do not."""
    is_named_fix = filters.says(subject, "fix_labels") and filters.gists(subject).weight >= 3
    return subject if is_named_fix or filters.says(subject, "sorting.problem", "problem_labels") else ""


def _story_of(block: Block) -> Block | None:
    story = block.parent
    while story and story.shape is Shape.LABEL:
        story = story.parent
    return story


def _said(own: str, label: Block, filters: PromotionFilter) -> str:
    """Return what follows a label: its own line, and the first lines below if that is empty or leads up to them."""
    if own and (label.shape is Shape.HEADING or not own.endswith((":", "："))):
        return own
    lines: list[str] = []
    for child in ([child for child in label.children if "❌" in child.raw] or label.children)[:_MOST_LINES]:
        text = bare(child.plain)
        caption = fold(text).partition(":")[0]
        is_caption = len(caption) <= _LONGEST_CAPTION and filters.opens_with(caption, "captions")
        if is_caption and not child.is_title and caption != fold(text):
            continue
        if child.cells or child.shape is Shape.HEADING or (is_caption and child.is_title) or not filters.is_prose(text):
            break
        if lines and (len(join([*lines, text])) > _LONGEST_PART or child.shape is not Shape.ENTRY):
            break
        lines.append(text)
    return f"{own} {'; '.join(lines)}".strip() if lines else ""


def mended(findings: Sequence[Finding], filters: PromotionFilter) -> Iterator[Finding]:
    """Yield problems that a line of the same or a later day says were put right. `findings` come oldest first."""
    problems, gists = Index[int](), filters.gists
    for number, finding in enumerate(findings):
        if finding.kind is FindingKind.PROBLEM:
            problems.add(gists(finding.text), number)
    for fix in findings:
        if fix.kind is not FindingKind.PROGRESS or not filters.says(fix.text, "mended"):
            continue
        said = gists(fix.text)
        for problem in (findings[number] for number in problems.candidates(said)):
            trouble = gists(problem.text)
            share = said.share_in(trouble)
            is_its_fix = share >= 0.4 and share * said.weight >= 2 and len(said.terms & trouble.terms) >= 2
            # "Fixed it" teaches nothing: the line has to say how, or the problem why.
            tells_how = (1 - share) * said.weight >= 2 or filters.says(problem.text, "records.because")
            if is_its_fix and tells_how and problem.day <= fix.day and not numbers_differ(said, trouble):
                sources = (*problem.sources, *fix.sources)
                yield replace(problem, kind=FindingKind.FIX, day=fix.day, sources=sources, fields={"fix": fix.text})
                break


def returning(problems: Sequence[Finding], filters: PromotionFilter, say: Wording) -> Iterator[Finding]:
    """Yield a lesson for each problem that keeps coming back, dated by its last return.

    `problems` come oldest first.
    """
    groups: list[list[Finding]] = []
    index = Index[int]()
    for problem in problems:
        # It is the same outage whether it lasted 20 minutes or 40.
        gist = filters.gists(_FIGURE.sub(" ", problem.text))
        firsts = ((at, filters.gists(_FIGURE.sub(" ", groups[at][0].text))) for at in index.candidates(gist))
        number = next((at for at, first in firsts if similarity(first, gist, Alike.EDITED)), len(groups))
        if number == len(groups):
            groups.append([])
            index.add(gist, number)
        groups[number].append(problem)
    for group in groups:
        days = sorted({problem.day for problem in group})
        is_routine = len(days) >= _ROUTINE and (days[-1] - days[-_ROUTINE]).days < _ROUTINE
        if len(days) >= RETURNS and not (is_routine and len({problem.text for problem in group}) == 1):
            listed = say("recall.comma").join(map(str, days[-_ROUTINE:]))
            fields = {"situation": say("consolidation.returned", count=len(days), days=listed)}
            fixes = [problem.fields["fix"] for problem in group if "fix" in problem.fields]
            fields["advice"] = fixes[-1] if fixes else say("consolidation.find_the_cause")
            sources = tuple(problem.sources[0] for problem in group[-_ROUTINE:])
            yield replace(group[0], kind=FindingKind.LESSON, day=days[-1], sources=sources, fields=fields)
