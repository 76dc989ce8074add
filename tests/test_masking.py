import json

import pytest

from morrow.masking import mask
from morrow.notes.markdown.markup import plain
from morrow.store.folders import cache_folder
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
        ("user `bob` / pass `{}`", "Kq7mZt2xWv9a"),
        ("API key stored in ~/.env: `{}`", "Zr8Kq2mXv7Lp4Tn9Wc3"),
        ("Gateway token (`{}`)", "Zr8Kq2mXv7d"),
        ("Change the mail password (old one): {}", "peach55x"),
        ("邮箱密码（旧的）：{}", "peach55x"),
        ("sshpass -p '{}' ssh bob@host", "melon77x"),
        ("mysql -u root -p{} shop", "grape88x"),
        ("curl -s -u bob:{} https://example.org", "lime4444x"),
        ("send `X-Till-Key: {}`", "open-the-till"),
        ("with password `{}` as before", "correcthorse"),
        ("| Host | Password |\r|---|---|\r| Till | {} |\r", "teatime"),
        ("redis-cli -a {} ping", "plum31x"),
        ("| Host | Root password |\n|:--|:--|\n| Till | {} |", "teatime"),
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
        "Renew the Gateway Token (memory/2026-03-09.md:12 · a7em)",
        "Change the password: (Daily Notes/2026-03-09.md:2)",
        "Order a spare key  (2026-03-09.md:4)",
        "All tests pass, commit `9fa31bc`",
        "Token limit for `gpt-4o-mini`, and mysql -P3306 -p",
        "memory/2026-05-16-password-reset.md:12",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask(text) == text


def test_shortening_never_shows_half_a_key():
    assert "sk-" not in shorten(f"Rotate the {KEY}", 22)


def test_a_value_in_backticks_is_still_hidden_without_its_markup():
    assert mask(plain("user `bob` / pass `Kq7mZt2xWv9a`")) == 'user bob / pass "[secret]"'


VALUE = "quince42x"
LABELLED = {
    "a label": ("TOOLS.md", f"- Till password: {VALUE}\n"),
    "a table": ("memory/2025-01-01.md", f"| Host | 密码 |\n|---|---|\n| Till | {VALUE} |\n"),
    "a file that is no note": ("docs/credentials.md", f"sshpass -p {VALUE} ssh till\n"),
}
WAYS_OUT = [
    ["agenda"],
    ["agenda", "--json"],
    ["agenda", "--ics"],
    ["digest"],
    ["boot"],
    ["search", "till"],
    ["show", "Retire"],
    ["check", "reboot the till"],
    ["hook", "openclaw", "boot"],
    ["hook", "openclaw", "prompt"],
    ["done", "Retire"],
]


@pytest.mark.parametrize("source", LABELLED)
@pytest.mark.parametrize("command", WAYS_OUT, ids=" ".join)
def test_a_value_that_is_labelled_anywhere_is_hidden_in_every_way_out(home, monkeypatch, source, command):
    home.write("MEMORY.md", f"## To do\n- [ ] Retire {VALUE} on the till 📅 2026-03-10\n")
    lesson = f"**[2026-03-01] Till locked**\n- Lesson: {VALUE} is refused after a restart\n- Triggers: reboot\n"
    home.write("memory/lessons/learned.md", f"## Shop\n{lesson}")
    message = json.dumps({"prompt": "reboot the till"})
    if command[0] != "done":
        assert VALUE in home.run(*command, input=message)  # this also fills every cache
    home.write(*LABELLED[source])
    monkeypatch.setattr("morrow.masking.KNOWN", {})  # as in a new process
    shown = home.run(*command, input=message)
    assert "secret" in shown and VALUE not in shown


def test_lint_finds_the_bare_value_too_and_the_cache_holds_no_value(home):
    home.write(
        "TOOLS.md", f"Gateway token (`Zr8Kq2mXv7d`)\nuser `bob` / pass `{VALUE}`\nAPI key in ~/.env: `Zr8Kq2mXv7Lp4`"
    )
    home.write("memory/2026-03-09.md", f"- Fixed the till\n- Tried {VALUE} again\n")
    found = {(p["path"], p["line"]): p["message"] for p in home.json("lint")["problems"] if p["code"] == "secret"}
    assert sorted(found) == [("TOOLS.md", 1), ("memory/2026-03-09.md", 2)]
    assert "TOOLS.md:2, TOOLS.md:3" in found["TOOLS.md", 1]
    assert VALUE.encode() not in (cache_folder(home.root) / "secrets.cache").read_bytes()


def test_words_about_a_password_hide_nothing_elsewhere(home):
    home.write("TOOLS.md", "- Password: stored in the vault\n- password: `admin`\n- Password: unchanged\n- PIN 2026\n")
    home.write("TODO.md", "- [ ] Tell the admin what is stored unchanged since 2026\n")
    assert "[secret]" not in home.run("agenda")


def test_a_value_follows_its_line_through_edits(home):
    home.write("TODO.md", f"- [ ] Retire {VALUE} and damson77x\n")
    home.write("TOOLS.md", f"password: {VALUE}\n")
    home.write("USER.md", f"password: {VALUE}\n")
    assert home.items()[0]["text"] == "Retire [secret] and damson77x"
    home.write("TOOLS.md", "A new first line\npassword: damson77x\n")
    assert home.items()[0]["text"] == home.items()[0]["text"] == "Retire [secret] and [secret]"
    home.write("USER.md", "")
    assert home.items()[0]["text"] == f"Retire {VALUE} and [secret]"
