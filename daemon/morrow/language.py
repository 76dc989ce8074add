"""What counts as Chinese, and which language the owner's system speaks."""

import os
import re
from typing import Literal

HAN = "\u3400-\u9fff"  # a range, to put between a pattern's brackets

_CHINESE = re.compile(f"[{HAN}]")


def is_han(character: str) -> bool:
    return len(character) == 1 and HAN[0] <= character <= HAN[-1]


def has_chinese(text: str) -> bool:
    return _CHINESE.search(text) is not None


def system_language() -> Literal["en", "zh"]:
    return "zh" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh") else "en"
