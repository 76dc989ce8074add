import pytest

from morrow.masking import mask
from morrow.wording import shorten

KEY = "sk-" + "proj-Ab3dEf6hIj9kLm2nOp5qRs8t"


@pytest.mark.parametrize(
    ("frame", "secret"),
    [
        ("rotate {} on Friday", KEY),
        ("换掉{}这个", "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"),
        ("old key {}", "AKIA" + "ABCDEFGH12345678"),
        ("bot {}", "123456789:" + "AAbbCCddEEffGGhhIIjjKKllMMnnOOppQQ"),
        ("password: {}", "correcthorse"),
        ("**Password:** {}", "Tr0ub4dor&3"),
        ("the password is {}", "hunter2x"),
        ("wifi password {}", "Summer2026!"),
        ("数据库密码：{}，周五前换", "Ab12cd34"),
        ("密碼是{}", "qwe123456"),
        ("API_KEY={}", "abcd1234efgh"),
        ('"token": "{}"', "plainletters"),
        ("postgres://app:{}@db/main", "s3cret"),
        ("Authorization: Bearer {}", "abc.def123.ghi456"),
        ("app password: {}", "abcd efgh ijkl mnop"),
        ("portal login (ann@example.org / {})", "G@rdening7"),
        ("router admin/{}", "Hedge2026"),
        ("the password for the mail tool is {}", "Sencha2026"),
        ("Shop login: hannah / {}", "Sencha2026"),
        ("Shop creds: hannah:{}", "Sencha2026"),
        ("send ann@fernway.example / {}, due today", "Sencha2026"),
        ("账号：hannah / {}", "Sencha2026"),
        ("| Shop | {} |", "Sencha!2026x"),
        ("| Service | Password | Note |\n|---|---|---|\n| Shop | `{}` | new |\n| Bank | - | none |\n", "teatime"),
        ("- Wifi password:\n  - {}\n", "qwertyzz"),
        ("door PIN {}", "4821"),
        ("see {}", "0123456789abcdef0123456789abcdef"),
    ],
)
def test_secrets_are_hidden(frame, secret):
    assert mask(frame.format(secret)) == frame.format("[secret]")
    assert mask(mask(frame.format(secret))) == frame.format("[secret]")


@pytest.mark.parametrize(
    "text",
    [
        "Reset the password before Friday",
        "Renew the API key by 2026-05-20",
        "token expires 2026-05-20",
        "Token usage: 45k",
        "Ask the secretary about task-force-planning-2026",
        "Fix tokenizer_v2.py and the risk-register-for-2026",
        "重置密码，截止 05-20",
        "Write to ann@example.org / Bo2026@example.org",
        "ann@example.org / 0912345678 / Taipei",
        "It is in /root/Project2026/notes.md",
        "git@example.org:Team2/site.git",
        "See Issue#1234, NT$5000k, R&D-plan2 and Widget@2.1 with Ann2@example.org",
        "The password for the shop is in the safe",
        "Key decisions: ship 2.0",
        "memory/2026-05-16-password-reset.md:12",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask(text) == text


def test_shortening_never_shows_half_a_key():
    assert "sk-" not in shorten(f"Rotate the {KEY}", 22)
