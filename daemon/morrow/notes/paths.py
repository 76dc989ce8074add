"""Tells what a file is, and which day it is of, by its path alone. Paths are relative to the workspace and use `/`.

A workspace is also where an agent keeps its research, reports and cloned projects, so only the places where people
keep notes count: a few names at the root, `memory/`, `projects/`, and folders named like a journal.
"""

import re
from datetime import date
from itertools import chain, islice, product

from morrow.model import NoteKind


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FOREIGN_FOLDERS = _names(
    "skills node_modules bower_components site-packages dist-packages __pycache__ templates _templates 模板"
)
_BUILD_FOLDERS = _names("vendor vendored third_party third-party env virtualenv dist build target")  # in a vault, notes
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

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
_MONTH_NAME = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS)
_DAY = re.compile(r"(?<!\d)(20\d\d)([-_./年]?)(\d\d|\d(?=\D))(?:\2|月)(\d\d|(?<=\D)\d(?!\d))日?(?!\d)")
_PLAIN_DAILY = re.compile(r"memory/(?:daily/)?20\d\d-\d\d-\d\d\.md")  # nearly all notes, so it is tried first
_YEAR, _MONTH, _DATE = r"(?P<year>20\d\d)", rf"(?P<month>{_MONTH_NAME})", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAMED_DAYS = (  # these are matched against the whole path, without `.md`
    rf"{_YEAR}年?[-/ ](?:20\d\d-)?(?:(?P<number>\d\d?)月?(?:[-_. ]{{1,3}}(?:{_MONTH_NAME}))?|{_MONTH})[-/ ]{_DATE}日?",
    rf"{_MONTH}[-_ ]{_DATE},?[-_ ]{_YEAR}",
    rf"{_DATE}[-_ ]{_MONTH},?[-_ ]{_YEAR}",
)
_MOMENT_FIELD = re.compile(r"\[([^\]]*)\]|(YYYY|M{1,4}|Do|DD?|dddd?)|[^A-Za-z]|(.)")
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
_LESSON_NAME = re.compile(r"lesson|learned|learnings|mistakes|corrections|known[-_ ]failures|教训|教訓")
_RULES_NAME = re.compile(r"(?<![a-z])rules$|规则$|規則$")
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


def skips_folder(relative_path: str, *, in_vault: bool = False) -> bool:
    """Return whether the folder holds somebody else's files, and so is never walked."""
    return any(_is_foreign(name, in_vault=in_vault) for name in relative_path.lower().split("/"))


def _is_foreign(name: str, *, in_vault: bool = False) -> bool:
    if name.startswith("."):
        return name not in (".", ".learnings")
    is_built = name in _BUILD_FOLDERS or name.endswith(("_env", "-env"))
    return name in _FOREIGN_FOLDERS or name.startswith("venv") or name.endswith("venv") or (is_built and not in_vault)


def kind_of_path(relative_path: str) -> NoteKind | None:
    """Return the kind of note, or None for a file that is not where an agent's workspace keeps its notes."""
    if _PLAIN_DAILY.fullmatch(relative_path):
        return NoteKind.DAILY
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
    if folders[0] in _PROJECT_FOLDERS and len(folders) < 3 and stem not in _PROFILES:
        return NoteKind.PROJECT if len(folders) == 1 and not _ABOUT_TASKS.search(stem) else NoteKind.TOPIC
    if len(folders) == 1 and folders[0] in _TASK_FOLDERS and (_names_tasks(stem) or _is_only_a_day(stem)):
        return NoteKind.TASKS
    return None


def kind_in_vault(relative_path: str, daily_pattern: str | None) -> NoteKind | None:
    """Return the kind of a page in a vault. People write these, so no name outside `memory/` marks one as generated."""
    folder, _, name = relative_path.lower().rpartition("/")
    if name.startswith((".", "~")) or name.endswith(".excalidraw.md") or skips_folder(folder, in_vault=True):
        return None
    day = day_of_path(relative_path)
    if day and daily_pattern and relative_path == daily_path(daily_pattern, day):
        return NoteKind.DAILY
    kind = kind_of_path(relative_path)
    if kind and (kind is not NoteKind.GENERATED or relative_path.lower().startswith(("memory/", "dreams."))):
        return kind
    if day and not _NOTE_FOLDERS.isdisjoint(re.split(r"[/\d. _-]+", folder)) and _names_a_day(relative_path):
        return NoteKind.DAILY
    return NoteKind.TASKS if _TASK_NAME.fullmatch(name.rpartition(".")[0]) else NoteKind.TOPIC


def _kind_at_root(stem: str) -> NoteKind | None:
    if stem == "memory":
        return NoteKind.MEMORY
    if stem in _PROFILES or _RULES_NAME.search(stem):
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
    if _names_a_day(path):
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
    return _WEEKDAY.fullmatch(stem, day.end()) is not None if day else _named_day(stem) is not None


def _names_a_day(path: str) -> bool:
    """Return whether the note's name, with its folders, says a day and nothing more."""
    stem = path.lower().rpartition("/")[2].rpartition(".")[0]
    if _is_only_a_day(stem) or _named_day(path.rpartition(".")[0]):
        return True
    return stem.replace("-", "").isdigit() and len(stem) < 6 and day_of_path(path) is not None


def _named_day(path: str) -> tuple[int, int, int] | None:
    """Return the year, month and day of a path such as `2026/03-Mar/27-Fri` or `Mar 27th, 2026`."""
    for form in _NAMED_DAYS if "20" in path else ():
        if found := re.search(rf"(?i)(?:^|/)(?:[a-z]{{3,9}}, )?{form}{_WEEKDAY.pattern}$", path):
            month = found["month"] and [name[:3] for name in MONTHS].index(found["month"][:3].title()) + 1
            return int(found["year"]), int(month or found["number"]), int(found["day"])
    return None


def _names_tasks(stem: str) -> bool:
    return bool(_TASK_NAME.search(stem)) and not _ABOUT_TASKS.search(stem)


def day_of_path(relative_path: str) -> date | None:
    """Return the date in the file's name, or else in its folders (`2026/03/10.md`, `2026-03-10/call.md`)."""
    found = _DAY.search(relative_path.rpartition("/")[2])
    named = None if found else _named_day(relative_path.rpartition(".")[0])
    found = found or _DAY.search(relative_path.replace("/", "-"))
    try:
        return date(*named) if named else date(int(found[1]), int(found[3]), int(found[4])) if found else None
    except ValueError:
        return None


def _fields(day: date) -> dict[str, str]:
    """Return the parts of a date under the names that Obsidian's formats give them, in the order of preference."""
    month, weekday = MONTHS[day.month - 1], WEEKDAYS[day.weekday()]
    ordinal = "th" if day.day // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    names = {"YYYY": f"{day:%Y}", "MMMM": month, "MMM": month[:3], "dddd": weekday, "ddd": weekday[:3]}
    numbers = {"MM": f"{day:%m}", "M": str(day.month), "Do": f"{day.day}{ordinal}", "DD": f"{day:%d}"}
    return names | numbers | {"D": str(day.day), "zh": "一二三四五六日"[day.weekday()]}


def daily_path(pattern: str, day: date) -> str:
    """Fill in a pattern such as `journal/{YYYY}/{MM}-{MMM}/{DD}-{ddd}.md`."""
    fields = _fields(day)
    return re.sub(r"\{(\w+)\}", lambda found: fields.get(found[1], found[0]), pattern)


def pattern_of_moment_format(form: str) -> str | None:
    """Return the pattern for one of Obsidian's date formats, or None if morrow could not read such a name again."""
    pattern = _MOMENT_FIELD.sub(lambda found: f"{{{found[2]}}}" if found[2] else found[0].strip("[]"), form)
    pattern, day = f"{pattern.lstrip('/')}.md", date(2026, 11, 3)
    return pattern if day_of_path(daily_path(pattern, day)) == day and ".." not in pattern else None


def pattern_of_daily(path: str, day: date) -> str:
    """Return the pattern that a daily note's path follows, in its folders too."""
    fields = _fields(day)
    start = min(path.find(str(day.year)), path.rfind("/") + 1)
    words = re.split(
        rf"((?<!\d){day:%Y}(?={day:%m})|(?<={day:%Y})\d\d|\d+(?:st|nd|rd|th)?|[A-Za-z]+|(?<=[周週期]).)", path[start:]
    )
    choices = [[f"{{{name}}}" for name, value in fields.items() if value == word] or [word] for word in words]
    if "{MM}" in chain(*choices):  # `May` beside a padded month is most often the short name
        choices = [choice[::-1] if choice == ["{MMMM}", "{MMM}"] else choice for choice in choices]
    # On 3 March only another day shows which `03` is the month.
    others = (date(2026, 11, 24), date(2027, 1, 2))
    patterns = (path[:start] + "".join(choice) for choice in islice(product(*choices), 1000))
    readable = (form for form in patterns if all(day_of_path(daily_path(form, other)) == other for other in others))
    return next(readable, path[: path.rfind("/", 0, start) + 1] + "{YYYY}-{MM}-{DD}.md")


def in_archive(relative_path: str) -> bool:
    return bool(_ARCHIVE.search(relative_path))


def is_conflict_copy(relative_path: str) -> bool:
    """Return whether a sync tool made this file because two machines changed the same note."""
    if _PLAIN_DAILY.fullmatch(relative_path):
        return False
    return bool(_CONFLICT.search(relative_path.rpartition("/")[2].lower().rpartition(".")[0]))
