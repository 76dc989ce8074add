"""Problems that have a fix: on one line, told under labels, or mended on a later day."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from morrow.notes.consolidation.filters import Worth
from morrow.notes.consolidation.finding import Finding, Matter
from morrow.notes.consolidation.headings import is_named, subject_of
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.records.parts import join
from morrow.notes.records.titles import bare
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Index, numbers_differ

ARROW = re.compile(r"(?<![\d%])(?<![\d%] )\s?(?:→|->|⇒|➜)\s*|\s*(?:→|->|⇒|➜)(?!\s*[$¥]?\d)\s*")
_IN_CODE = re.compile(r"\w\.(?:py|tsx?|jsx?|json|md|id)\b|\w\(\)|/api/|(?<![A-Za-z])[a-z]{3,}[A-Z][a-z]", re.ASCII)
_RECOVERED = re.compile(r"(.+)[，,]([^，,]{2,40}[后後](?:就|已)?(?:恢复|恢復|正常|解决|解決|好了)[^，,]{0,4})")
_PARTS = ("problem", "cause", "fix")
_LONGEST_PART = 120  # a part takes further lines while it is shorter
_MOST_LINES = 3
_LONGEST_CAPTION = 20


class Story(NamedTuple):
    line: int
    problem: str
    cause: str
    fix: str


def split_fix(block: Block, worth: Worth) -> tuple[str, str]:
    """An entry in a list of problems, and its fix if it or a line below it gives one."""
    below = (child.plain for child in block.children)
    text = join([block.plain, *(it for it in below if ARROW.match(it) or worth.opens_with(it, "fix_labels"))])
    if (found := fix_in(text, worth))[1]:
        return found
    problem, *rest = ARROW.split(text, maxsplit=1)
    if not rest and (recovered := _RECOVERED.fullmatch(text)):
        return recovered[1], recovered[2]
    fix = "".join(rest)
    is_other_field = ":" in fold(fix[:12])
    return problem.rstrip("; "), "" if is_other_field or worth.says(fix, "unsolved") else fix


def fix_in(text: str, worth: Worth) -> tuple[str, str]:
    """`… Fix: …` or `…, fixed by …` within a line: the problem and its fix, or two empty strings."""
    folded = fold(text)
    for hit in worth.vocabulary.matcher("consolidation.fix_labels", "consolidation.fixed_by").finditer(folded):
        is_label = folded[hit.end : hit.end + 1] == ":" and not folded[: hit.start].rstrip()[-1:].isalnum()
        if hit.start and (is_label or "consolidation.fixed_by" in hit.keys):
            problem, fix = text[: hit.start].rstrip(" →->;；,，.。(（—"), text[hit.end + is_label :].strip(" :：)）")
            label, colon, _ = fold(problem).partition(":")
            if colon and is_named(label, worth.vocabulary, "consolidation.problem_labels"):
                problem = problem[len(label) + 1 :]
            return problem, "" if worth.says(fix, "unsolved") else fix
    return "", ""


def is_a_slip_in_code(text: str) -> bool:
    """Once mended it is over, and memory needs only a cause that may strike again."""
    return _IN_CODE.search(text) is not None


def told_fixes(blocks: Sequence[Block], worth: Worth) -> Iterator[Story]:
    """`Problem`, `Root cause` and `Fix` side by side, as headings, labels or fields."""
    stories = defaultdict[Block | None, list[dict[str, tuple[Block, str]]]](lambda: [{}])
    for block in blocks:
        label, _, _ = fold(block.plain[:60]).partition(":")
        for name in _PARTS:
            has_fix = name == "fix" and "fix" in stories.get(_story_of(block), [{}])[-1]
            final = worth.vocabulary.matcher("consolidation.final").search(label) if has_fix else None
            if is_named(
                label.replace(final.word, "") if final else label, worth.vocabulary, f"consolidation.{name}_labels"
            ):
                told = stories[_story_of(block)]
                if name in told[-1] and not final:
                    told.append({})
                told[-1][name] = block, _said(block.plain[len(label) + 1 :].strip(), block, worth)
                break
    for story, told in stories.items():
        for parts in (parts for parts in told if "fix" in parts):
            said = {name: bare(text) for name, (_, text) in parts.items()}
            at = parts["fix"][0]
            if story and story.shape is Shape.ENTRY and ("cause" in said or worth.says(story.plain, "sorting.problem")):
                said.setdefault("problem", story.plain)
            elif not said.keys() & {"problem", "cause"}:
                continue
            problem = said.get("problem") or _trouble_in(subject_of(at, worth.vocabulary), worth)
            is_over = "cause" not in said and is_a_slip_in_code(f"{problem} {said['fix']}")
            if problem and not is_over and not worth.says(said["fix"], "unsolved"):
                yield Story(at.line, problem, said.get("cause", ""), said["fix"])


def _trouble_in(subject: str, worth: Worth) -> str:
    """A heading stands for the problem only if it names one. "Config fix" and "Research" do not."""
    is_named_fix = worth.says(subject, "fix_labels") and worth.gists(subject).weight >= 3
    return subject if is_named_fix or worth.says(subject, "sorting.problem", "problem_labels") else ""


def _story_of(block: Block) -> Block | None:
    story = block.parent
    while story and story.shape is Shape.LABEL:
        story = story.parent
    return story


def _said(own: str, label: Block, worth: Worth) -> str:
    """What follows a label: its own line, and the first lines below if that is empty or leads up to them."""
    if own and (label.shape is Shape.HEADING or not own.endswith((":", "："))):
        return own
    lines: list[str] = []
    for child in ([child for child in label.children if "❌" in child.raw] or label.children)[:_MOST_LINES]:
        text = bare(child.plain)
        caption = fold(text).partition(":")[0]
        is_caption = len(caption) <= _LONGEST_CAPTION and worth.opens_with(caption, "captions")
        if is_caption and not child.is_title and caption != fold(text):
            continue
        if child.cells or child.shape is Shape.HEADING or (is_caption and child.is_title) or not worth.is_prose(text):
            break
        if lines and (len(join([*lines, text])) > _LONGEST_PART or child.shape is not Shape.ENTRY):
            break
        lines.append(text)
    return f"{own} {'; '.join(lines)}".strip() if lines else ""


def mended(findings: Sequence[Finding], worth: Worth) -> Iterator[Finding]:
    """Problems that a line of the same or a later day says were put right. `findings` come oldest first."""
    problems, gists = Index[int](), worth.gists
    for number, finding in enumerate(findings):
        if finding.matter is Matter.PROBLEM:
            problems.add(gists(finding.text), number)
    for fix in findings:
        if fix.matter is not Matter.PROGRESS or not worth.says(fix.text, "mended"):
            continue
        said = gists(fix.text)
        for problem in (findings[number] for number in problems.candidates(said)):
            trouble = gists(problem.text)
            share = said.share_in(trouble)
            is_its_fix = share >= 0.4 and share * said.weight >= 2 and len(said.terms & trouble.terms) >= 2
            # "Fixed it" teaches nothing: the line has to say how, or the problem why.
            tells_how = (1 - share) * said.weight >= 2 or worth.says(problem.text, "records.because")
            if is_its_fix and tells_how and problem.day <= fix.day and not numbers_differ(said, trouble):
                sources = (*problem.sources, *fix.sources)
                yield replace(problem, matter=Matter.FIX, day=fix.day, sources=sources, fields={"fix": fix.text})
                break
