import tomllib
from string import Formatter

import pytest

from morrow.wording import MESSAGES, Wording


def fields(language, topic):
    messages = tomllib.loads((MESSAGES / language / topic).read_text())
    texts = {key: " ".join(text.values()) if isinstance(text, dict) else text for key, text in messages.items()}
    return {
        key: {name.partition(".")[0] for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in texts.items()
    }


@pytest.mark.parametrize("topic", sorted({file.name for file in MESSAGES.glob("*/*.toml")}))
def test_both_languages_have_the_same_messages_and_fields(topic):
    assert fields("en", topic) == fields("zh", topic)


def test_note_text_is_never_read_as_a_field():
    assert Wording("en")("item.on_you", text="{text.__class__}") == "Waiting on you: {text.__class__}"


def test_chinese_is_spaced_from_digits_but_not_from_chinese():
    assert [Wording("zh")("item.expected", when=when) for when in ("05-15", "明天")] == ["预计 05-15", "预计明天"]
