"""What a file is, going by its path alone. Paths are relative to the workspace and use `/`.

A workspace is also where an agent keeps its research, reports and cloned projects, so only the places where people
keep notes count: a few names at the root, `memory/`, and folders named like a journal.
"""

import re
from datetime import date

from morrow.model import NoteKind


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SKIPPED_FOLDERS = _names(
    "skills node_modules bower_components site-packages dist-packages __pycache__ vendor vendored third_party "
    "third-party env virtualenv dist build target templates _templates 模板"
)
_NOTE_FOLDERS = _names(
    "memory memories daily dailies daily-notes daily_notes dailynotes journal journals diary notes handoffs "
    "记忆 記憶 日记 日記 日志 日誌 笔记 筆記"
) | {"daily notes"}
_TASK_FOLDERS = _names("tasks task todo todos 待办 待辦 任务 任務")
_PROJECT_FOLDERS = _names("projects project 项目 項目 专案 專案")
_LESSON_FOLDERS = _names("lessons learnings .learnings 教训 教訓 经验 經驗")
_TRANSCRIPT_FOLDERS = _names("transcripts conversations chats")
_PROFILES = _names("soul user agents identity tools heartbeat bootstrap boot claude gemini")
_NOT_NOTES = _names("readme changelog license contributing")
_ARCHIVE = re.compile("(?i)archive|归档|歸檔|存档|存檔")

_DAY = re.compile(r"(?<!\d)(20\d\d)([-_./年]?)(\d\d|\d(?=\D))(?:\2|月)(\d\d|(?<=\D)\d(?!\d))日?(?!\d)")
_WEEKDAY = re.compile(
    r"[\s_(（-]*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|(?:周|週|星期).|daily|log|notes?)?[)）]?"
)
_TASK_NAME = re.compile(
    r"(?<![a-z])(?:to-?dos?|todolist|tasks?|tasklist|backlog|follow-?ups|commitments|reminders|open[-_ ](?:loops|items)"
    r"|action[-_ ]items|next[-_ ]actions)(?![a-z])|^(?:pending|waiting|waiting[-_ ]for|tracking)$|待办|待辦|任务|任務"
)
_ABOUT_TASKS = re.compile(
    r"template|report|protocol|guide|spec|design|system|rules|summary|analysis|complet|delivery|example|prompt"
    r"|模板|报告|報告|指南|说明|說明|规范|規範"
)
_LESSON_NAME = re.compile(r"lesson|learned|learnings|mistakes|教训|教訓")
_HANDOFF_NAME = re.compile(r"hand-?off|hand-?over|交接")
_GENERATED_NAME = re.compile(
    r"(?<![a-z])(?:reports?|digests?|briefings?|news|dreams|dreaming|smoke-?test|snapshots?|heartbeat)(?![a-z])"
    r"|(?:e?mail|inbox|cron)[-_ ](?:logs?|checks?|alerts?)(?![a-z])"
    r"|报告|報告|新闻|新聞|简报|簡報|早报|早報|快讯|快訊"
)
_SCRIPT_NAME = re.compile(r"(?<![a-z])(?:check|scan|sweep|alerts?|monitor|audit|health|metrics|summary|cron)(?![a-z])")
_CONFLICT = re.compile(
    r"\.sync-conflict-\d|conflicted copy|[(\[ _.-]conflict(?:ed)?(?:[)\]]|[ _-]?\d)|case conflict|-nsconflict"
    r"|[(（][^()（）]{0,60}(?:冲突|衝突)[^()（）]{0,60}[)）]|(?:冲突|衝突)(?:副本|文件|的副本|複本)"
    r"|(?:\d{4}-\d\d-\d\d|^memory|^todo|^tasks)"
    r"(?: \d{1,2}| ?\(\d{1,2}\)|[ -]{1,3}(?:copy|副本)|-(?:desktop|laptop)-\w{7})$"
)


def skips_folder(relative_path: str) -> bool:
    """Whether the folder holds somebody else's files, and is never walked."""
    return any(map(_is_foreign, relative_path.lower().split("/")))


def _is_foreign(name: str) -> bool:
    if name.startswith("."):
        return name not in (".", ".learnings")
    return name in _SKIPPED_FOLDERS or name.startswith("venv") or name.endswith(("venv", "_env", "-env"))


def kind_of_path(relative_path: str) -> NoteKind | None:
    """None for a file that is not one of the workspace's notes."""
    *folders, name = relative_path.lower().split("/")
    stem, _, suffix = name.rpartition(".")
    if suffix not in ("md", "markdown") or name.startswith((".", "~")) or stem in _NOT_NOTES:
        return None
    if not folders:
        return _kind_at_root(stem)
    if any(map(_is_foreign, folders)):
        return None
    if folders[0] in _NOTE_FOLDERS:
        return _kind_among_notes(folders, stem, relative_path)
    if folders[0] in _LESSON_FOLDERS:
        return NoteKind.LESSONS
    if len(folders) == 1 and folders[0] in _TASK_FOLDERS and (_names_tasks(stem) or _is_only_a_day(stem)):
        return NoteKind.TASKS
    return None


def _kind_at_root(stem: str) -> NoteKind | None:
    if stem == "memory":
        return NoteKind.MEMORY
    if stem in _PROFILES:
        return NoteKind.PROFILE
    if stem == "dreams":
        return NoteKind.GENERATED
    if _is_only_a_day(stem):
        return NoteKind.DAILY
    if _names_tasks(stem):
        return NoteKind.TASKS
    if _HANDOFF_NAME.match(stem) and not _ABOUT_TASKS.search(stem):
        return NoteKind.HANDOFF
    return NoteKind.LESSONS if _LESSON_NAME.match(stem) else None


def _kind_among_notes(folders: list[str], stem: str, path: str) -> NoteKind:
    if any(_GENERATED_NAME.search(folder) for folder in folders[1:]):
        return NoteKind.GENERATED
    if not _TRANSCRIPT_FOLDERS.isdisjoint(folders):
        return NoteKind.TRANSCRIPT
    if not _LESSON_FOLDERS.isdisjoint(folders):
        return NoteKind.LESSONS
    if _HANDOFF_NAME.match(folders[-1]):
        return NoteKind.HANDOFF
    if _is_only_a_day(stem) or (stem.replace("-", "").isdigit() and len(stem) < 6 and day_of_path(path)):
        return NoteKind.DAILY
    return NoteKind.PROJECT if folders[-1] in _PROJECT_FOLDERS else _kind_by_name(folders, stem)


def _kind_by_name(folders: list[str], stem: str) -> NoteKind:
    day = _DAY.search(stem)
    day_leads = day is not None and day.start() == 0
    if _HANDOFF_NAME.search(stem) and not _ABOUT_TASKS.search(stem):
        return NoteKind.HANDOFF
    if _GENERATED_NAME.search(stem) or (day and not day_leads and _SCRIPT_NAME.search(stem)):
        return NoteKind.GENERATED
    if _LESSON_NAME.search(stem) and not day_leads:
        return NoteKind.LESSONS
    if _names_tasks(stem) and (not day or _TASK_NAME.fullmatch(stem.replace(day[0], "").strip("-_ "))):
        return NoteKind.TASKS
    if stem in _PROFILES:
        return NoteKind.PROFILE
    return NoteKind.MEMORY if stem == "memory" and len(folders) == 1 else NoteKind.TOPIC


def _is_only_a_day(stem: str) -> bool:
    day = _DAY.match(stem)
    return day is not None and _WEEKDAY.fullmatch(stem, day.end()) is not None


def _names_tasks(stem: str) -> bool:
    return bool(_TASK_NAME.search(stem)) and not _ABOUT_TASKS.search(stem)


def day_of_path(relative_path: str) -> date | None:
    """The date in the file's name, else in its folders (`2026/03/10.md`, `2026-03-10/call.md`)."""
    found = _DAY.search(relative_path.rpartition("/")[2]) or _DAY.search(relative_path.replace("/", "-"))
    try:
        return date(int(found[1]), int(found[3]), int(found[4])) if found else None
    except ValueError:
        return None


def in_archive(relative_path: str) -> bool:
    return bool(_ARCHIVE.search(relative_path))


def is_conflict_copy(relative_path: str) -> bool:
    """Whether a sync tool made this file because two machines changed the same note."""
    return bool(_CONFLICT.search(relative_path.rpartition("/")[2].lower().rpartition(".")[0]))
