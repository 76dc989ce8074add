"""Every setting, described once: the model drives validation, error messages and the example file."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

import webencodings
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SecretStr,
    ValidationError,
)
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from morrow.config_path import default_config_path
from morrow.errors import MorrowError
from morrow.translation import tr, translated
from morrow.workdays import WorkingDays, checked_country

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class WeeklyTime(NamedTuple):
    weekday: int  # Monday is 0
    at: time


class QuietHours(NamedTuple):
    start: time
    end: time


def _plain(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def _time(value: object) -> time:
    found = re.fullmatch(r"(\d\d?)[:.](\d\d)(?::(\d\d))? ?([ap]m)?", _plain(value))
    if found:
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if found[4] and hour <= 12:
            hour = hour % 12 + (12 if found[4] == "pm" else 0)
        if hour < 24 and minute < 60 and second < 60:
            return time(hour, minute, second)
    raise ValueError('it takes a time such as "08:30", or "" for off')


def _weekday(value: object) -> int:
    word = _plain(value)
    for number, (english, chinese) in enumerate(
        zip(WEEKDAYS, ("一", "二", "三", "四", "五", "六", "日天"), strict=True)
    ):
        if (len(word) >= 3 and english.startswith(word)) or re.fullmatch(f"(周|週|星期)[{chinese}]", word):
            return number
    raise ValueError("it takes the days mon, tue, wed, thu, fri, sat and sun")


def _daily(value: object) -> time | None:
    return _time(value) if _plain(value) else None


def _weekly(value: object) -> WeeklyTime | None:
    if not _plain(value):
        return None
    found = re.fullmatch(r"([^\d\s,]+)[\s,]*(\d.*)", _plain(value))
    if not found:
        raise ValueError('it takes a day and a time such as "fri 18:00", or "" for off')
    return WeeklyTime(_weekday(found[1]), _time(found[2]))


def _quiet(value: object) -> QuietHours | None:
    if not _plain(value):
        return None
    ends = re.split(r"[-–—~至到]|to", _plain(value))
    if len(ends) != 2:
        raise ValueError('it takes two times such as "22:00-07:30", or "" for off')
    return QuietHours(_time(ends[0]), _time(ends[1]))


def _zone(name: str) -> str:
    try:
        return name and ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError('it takes a zone name such as "Asia/Shanghai", or "" for the system\'s') from None


def _listed(value: object) -> object:
    """Variables give lists as JSON, and people give a single value without the brackets."""
    if not isinstance(value, str):
        return value
    return json.loads(value) if value.lstrip().startswith("[") else [value] if value else []


def _days(value: object) -> object:
    if isinstance(value, str) and not value.lstrip().startswith("["):
        return re.findall(r"[^\s,;、]+", _plain(value))
    return _listed(value)


def _arguments(value: object) -> object:
    if isinstance(value, str) and value and not value.lstrip().startswith("["):
        raise ValueError('it takes a list such as ["program", "argument"], and is never given to a shell')
    return _listed(value)


DailyTime = Annotated[time | None, PlainValidator(_daily)]
Texts = Annotated[list[str], BeforeValidator(_listed)]
Command = Annotated[list[str], BeforeValidator(_arguments)]


def _written(default: object, description: str) -> Any:
    """A field whose default is given as the owner would write it, and is read like their own value."""
    return Field(default, description=description)


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, validate_default=True)


class Schedule(_Table):
    morning: DailyTime = _written("08:30", 'When the digest is sent. "" turns it off.')
    evening: DailyTime = _written("17:30", 'When to prompt for the daily log on working days. "" is off.')
    working_days: Annotated[list[Annotated[int, PlainValidator(_weekday)]], BeforeValidator(_days)] = _written(
        ["mon", "tue", "wed", "thu", "fri"], "Days that have an evening prompt and count in a wait."
    )
    weekly: Annotated[WeeklyTime | None, PlainValidator(_weekly)] = _written(
        "fri 18:00", 'When the weekly review is proposed. "" turns it off.'
    )
    quiet: Annotated[QuietHours | None, PlainValidator(_quiet)] = _written(
        "22:00-07:30", 'Notifications wait through these hours. "" turns that off.'
    )


class Notify(_Table):
    desktop: bool = Field(default=True, description="Show notifications on the desktop.")
    command: Command = Field(
        default=[],
        description="A program to run for each notification, with {title}, {body} and {job} filled in. No shell.",
    )
    urls: Texts = Field(
        default=[], description="Apprise URLs for chat and mail, such as ntfys://topic. They need the `chat` extra."
    )


class Assistant(_Table):
    command: Command = Field(
        default=[], description="A model that rewords a wrap-up. It gets a prompt on stdin, or as {prompt}. No shell."
    )
    agent: Annotated[Literal["", "openclaw", "claude-code", "codex"], BeforeValidator(_plain)] = Field(
        default="", description="Or reach the model through this agent and its login: openclaw, claude-code or codex."
    )
    url: str = Field(
        default="", description='Or through an OpenAI-compatible endpoint, such as "http://localhost:11434/v1".'
    )
    model: str = Field(default="", description="The model's name. An endpoint needs it; an agent has its own default.")
    key: SecretStr = _written("", "The endpoint's API key, if it needs one.")
    review: bool = Field(
        default=False,
        description="Let the model read your new notes once a day. Writing false also sets earlier reviews aside.",
    )
    timeout: float = Field(
        default=120, gt=0, le=3600, description="Seconds to wait for the model. Unless you set it, a review waits 600."
    )


class Consolidate(_Table):
    auto_apply: bool = Field(default=False, description="Let the weekly job apply its proposal without asking.")


class Lint(_Table):
    off: Texts = Field(default=[], description="The codes of the rules to switch off.")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MORROW_", env_nested_delimiter="__", enable_decoding=False, extra="forbid", frozen=True
    )

    workspaces: Texts = Field(default=[], description="The folders to serve. With none, OpenClaw's workspace is used.")
    language: Annotated[Literal["auto", "zh", "en"], BeforeValidator(_plain)] = Field(
        default="auto",
        description="zh, en or auto: the notes' language for the digest, and the system's for the terminal.",
    )
    timezone: Annotated[str, AfterValidator(_zone)] = Field(
        default="", description='Such as "Asia/Shanghai". "" follows the system\'s, also as it changes.'
    )
    date_order: Annotated[Literal["mdy", "dmy"], BeforeValidator(_plain)] = Field(
        default="mdy", description="Whether 3/4 is March 4 (mdy) or 3 April (dmy)."
    )
    holidays: Annotated[str, AfterValidator(checked_country)] = Field(
        default="",
        description='The country whose public holidays and make-up days count, such as "CN", "US" or "DE-BY".',
    )
    reply_days: int = Field(default=3, ge=0, le=365, description="Working days after which an undated wait is overdue.")
    soon_days: int = Field(default=3, ge=0, le=365, description="An item due within this many days is `soon`.")
    stale_days: int = Field(
        default=7, ge=1, le=3650, description="Days after which an item left in dated notes is stale."
    )
    waiting_stale_days: int = Field(default=21, ge=1, le=3650, description="The same for a reply that is awaited.")
    digest_chars: int = Field(
        default=2000, ge=300, le=20000, description="The most characters that DIGEST.md may have."
    )
    digest_items: int = Field(default=7, ge=1, le=50, description="The most numbered lines that the digest may have.")
    memory_chars: int = Field(default=10000, ge=500, description="The size that MEMORY.md should stay within.")
    include: Texts = Field(default=[], description='More notes to read, as patterns such as "plans/*.md" or "plans".')
    exclude: Texts = Field(default=[], description="Notes never to read, in the same form.")
    schedule: Schedule = Field(default_factory=Schedule)
    notify: Notify = Field(default_factory=Notify)
    assistant: Assistant = Field(default_factory=Assistant)
    consolidate: Consolidate = Field(default_factory=Consolidate)
    lint: Lint = Field(default_factory=Lint)
    vocabulary: dict[str, dict[str, Texts]] = Field(
        default={}, description='Your own heading names and cue words, such as headings.todo = ["Loose ends"].'
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Variables override the file, which arrives as arguments."""
        return env_settings, init_settings

    @property
    def working_days(self) -> WorkingDays:
        return WorkingDays(tuple(self.schedule.working_days), self.holidays)

    @property
    def extra_words(self) -> dict[str, list[str]]:
        return {f"{topic}.{name}": words for topic, lists in self.vocabulary.items() for name, words in lists.items()}


def load_settings(path: Path | None = None) -> Settings:
    """Read the given file, which must exist, or else the user's, which need not."""
    file = path or default_config_path()
    try:
        text = webencodings.decode(file.read_bytes(), "utf-8")[0] if path or file.exists() else ""
        written = _lower_keys(tomllib.loads(text))
        _require_in_place(written, file)
        return Settings(**written)
    except OSError as error:
        cause = translated(error.strerror or "")
        raise MorrowError(
            tr("Cannot read the settings in {file}: {cause}. Check the path.", file=file, cause=cause)
        ) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MorrowError(_explain_syntax(str(error), text, file)) from None
    except ValidationError as error:
        raise MorrowError(
            tr("{fault}. Correct it in {file}, or in its MORROW_ variable.", fault=_explain(error), file=file)
        ) from None


def setting_fields(model: type[BaseModel] = Settings, prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Yield each setting under its whole key, such as `schedule.morning`."""
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from setting_fields(field.annotation, f"{name}.")
        else:
            yield prefix + name, field


def _require_in_place(written: dict[str, Any], file: Path) -> None:
    """Raise MorrowError for a known key under the wrong table, which is where a line at the file's end lands."""
    keys = [key for key, _ in setting_fields()]
    tables = {
        name: inner for name, inner in written.items() if isinstance(inner, dict) and name in Settings.model_fields
    }
    for table, entries in {"": written, **tables}.items():
        for name, value in entries.items():
            names = [f"{name}.{inner}" for inner in value] if isinstance(value, dict) else [name]
            for stray in (each for each in names if f"{table}.{each}".lstrip(".") not in keys):
                if homes := [key for key in keys if f".{key}".endswith(f".{stray}")]:
                    raise MorrowError(
                        tr(
                            "{stray} is in the wrong place in {file}. Write its line as `{key} = …`, "
                            "at the top of the file, above any [table].",
                            stray=f"[{table}] {stray}" if table else stray,
                            file=file,
                            key=homes[0],
                        )
                    )


def _explain_syntax(fault: str, text: str, file: Path) -> str:
    """Name the line that is no TOML, and say how to mend it. Pasting a block often repeats a table or a key."""
    lines = text.split("\n")
    number = int(found[1]) if (found := re.search(r"at line (\d+)", fault)) else len(text.rstrip().split("\n"))
    name = found[0] if (found := re.search(r"[\w.-]+", lines[number - 1])) else ""
    place = {"number": number, "file": file, "name": name}
    if fault.startswith("Cannot declare"):
        if any(line.replace(" ", "").startswith(f"[{name}]") for line in lines[: number - 1]):
            return tr(
                "Line {number} of {file} opens [{name}] a second time. "
                "Delete that line, and move the keys below it under the first [{name}].",
                **place,
            )
        return tr(
            "Line {number} of {file} opens [{name}], which has keys further up. "
            "Delete that line, and move the keys below it up to those, with `{name}.` before each.",
            **place,
        )
    if fault.startswith("Cannot overwrite") and "=" in lines[number - 1]:
        return tr("Line {number} of {file} sets {name} a second time. Delete one of the two lines.", **place)
    return tr(
        '{file} is not valid TOML at line {number}. Write settings as key = "value", '
        "with straight quotes and plain spaces. A path with backslashes goes in 'single quotes'.",
        **place,
    )


def _lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key.lower().replace("-", "_").lstrip("_"): _lower_keys(value) if isinstance(value, dict) else value
        for key, value in table.items()
    }


def _explain(error: ValidationError) -> str:
    """Name the key and what it accepts. The value stays out: it may be a token."""
    fault = error.errors()[0]
    names = [part for part in fault["loc"] if isinstance(part, str)]
    key = ".".join(names)
    if fault["type"] == "extra_forbidden":
        table: Any = Settings.model_fields[names[0]].annotation if len(names) > 1 else Settings
        return tr("There is no setting {key}; the keys there are {keys}", key=key, keys=", ".join(table.model_fields))
    limits = fault.get("ctx", {})
    match fault["type"].partition("_")[0]:
        case "value":
            cause = translated(str(limits["error"]))
        case "literal":
            cause = tr("it takes one of {values}", values=limits["expected"].replace(" or ", ", "))
        case "greater" | "less":
            signs = {"ge": "≥", "gt": ">", "le": "≤"}
            cause = tr("it takes a number {limit}", limit=next(f"{signs[sign]} {at:g}" for sign, at in limits.items()))
        case "int" | "float" | "finite":
            cause = tr("it takes a whole number")
        case "bool":
            cause = tr("it takes true or false")
        case "string":
            cause = tr("it takes text in straight quotes")
        case "list":
            cause = tr('it takes a list such as ["one", "two"]')
        case _:
            cause = tr("it is a table, and takes keys of its own")
    return tr("The setting {key} is wrong: {cause}", key=key, cause=cause)
