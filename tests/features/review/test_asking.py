"""A real endpoint on loopback and real programs. `tests/agents/run` tries the agents themselves."""

import json
import sys
from datetime import UTC, datetime

import pytest

from morrow.features.doctor.connections import reviews
from morrow.features.review.offer import offer_reviews
from morrow.features.review.schedule import claim_review, next_review, run_review
from morrow.system.agents.coding import Codex
from morrow.system.assistant import ask
from tests.agents.model import Model
from tests.agents.programs import Programs
from tests.features.review.replies import NOTE, PERMIT, TEXT, reply_to, told
from tests.mcp.client import served
from tests.support import FakeClock

KEY = "plain words"


@pytest.fixture
def model(home):
    model = Model()
    model.reply = lambda request: reply_to(request["messages"][0]["content"], PERMIT)
    home.write(NOTE, TEXT)
    home.configure(f'[assistant]\nreview = true\nurl = "{model.url}/v1"\nmodel = "m"\nkey = "{KEY}"')
    yield model
    model.shutdown()
    model.server_close()


def doctor(home):
    with home.context() as ctx:
        (finding,) = reviews(ctx)
    return f"{finding.verdict} {finding.message} {finding.remedy}"


def test_an_endpoint_is_asked_once_without_tools_and_not_when_nothing_is_new(home, model):
    assert "none yet" in doctor(home)
    assert "kept: 1" in home.run("review")
    assert "not asked" in home.run("review")
    (request,) = model.requests
    assert (sorted(request), model.keys) == (["messages", "model"], [f"Bearer {KEY}"])
    assert "scaffold permit" in home.read("DIGEST.md")
    assert f"{len(request['messages'][0]['content']):,} characters" in doctor(home)


def test_a_refused_key_is_told_and_never_quoted(home, model):
    model.status, rules = 401, told(home)
    said = home.run("review", status=1) + doctor(home)
    assert said.count("Check assistant.key") == 2
    assert "1 of the last 1 failed" in said
    assert KEY not in said
    assert (told(home), len(model.requests)) == (rules, 1)


def test_another_services_key_is_not_sent(home, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "mine")
    home.configure(f'[assistant]\nurl = "{model.url}/v1"\nmodel = "m"')
    home.run("review")
    assert model.keys == ["Bearer none"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("", "No model is configured"),
        ('url = "URL"\nmodel = "m"', "no such address"),
        ('url = "URL/v1"', "assistant.model"),
        ('url = "localhost"\nmodel = "m"', "http://"),
        (
            f"command = {json.dumps([sys.executable, '-c', 'import time; time.sleep(60)'])}\ntimeout = 0.2",
            "within 0.2 s",
        ),
    ],
)
def test_a_wrong_setting_or_a_slow_model_is_named(home, model, settings, cause):
    home.configure("[assistant]\n" + settings.replace("URL", model.url))
    assert cause in home.run("review", status=1)


def test_a_program_that_morrow_asks_sets_off_no_hook(home):
    home.write(NOTE, TEXT)
    hook = [sys.executable, "-m", "morrow", "-w", str(home.root), "hook", "openclaw", "boot"]
    home.configure(f"[assistant]\ncommand = {json.dumps(hook)}")
    with home.context() as ctx:
        assert ask(ctx.settings.assistant, "{}") == ""
    assert "Standing brief" in home.run("hook", "openclaw", "boot", input="{}")


def test_the_daemons_review_is_due_once_a_day_an_hour_before_the_digest(home, model):
    clock = FakeClock(None)
    with home.context(clock) as ctx:
        claims = []
        for day, hour, minute in ((10, 7, 29), (10, 7, 30), (10, 7, 31), (10, 23, 0), (11, 1, 0), (11, 14, 0)):
            clock.moment = datetime(2026, 3, day, hour, minute, tzinfo=UTC)
            claims.append(claim_review(ctx))
        assert claims == [False, True, False, False, False, True]
        assert next_review(ctx) == datetime(2026, 3, 12, 7, 30)
        clock.pinned = True
        assert run_review(home.root, ctx.settings, clock, None) is None
    assert "scaffold permit" in home.read("DIGEST.md")


@pytest.mark.parametrize("settings", ['command = ["llm"]', "review = true"])
def test_the_daemon_needs_both_the_switch_and_a_model(home, settings):
    home.configure(f"[assistant]\n{settings}")
    with home.context() as ctx:
        assert (next_review(ctx), claim_review(ctx)) == (None, False)


def test_the_offer_says_what_is_sent_to_whom_and_at_what_cost(home, tmp_path, monkeypatch):
    home.write(NOTE, TEXT)
    programs = Programs(tmp_path, monkeypatch)
    with home.context() as ctx:
        assert offer_reviews(ctx, [Codex()]).settings == {"assistant.review": True}
        assert "wrapup" not in offer_reviews(ctx, [Codex()]).explanation
        programs.add("codex")
        offer = offer_reviews(ctx, [Codex()])
    assert offer.settings == {"assistant.review": True, "assistant.agent": "codex"}
    assert all(words in offer.explanation for words in ("new lines", "the model that codex uses", "00 tokens a day"))
    assert all(words in offer.explanation for words in ("cannot recall what was sent", "`morrow wrapup` sends"))
    home.configure("assistant.review = false")
    with home.context() as ctx:
        assert offer_reviews(ctx, [Codex()]) is None


def test_the_agent_fetches_and_answers_a_review_with_the_tool_that_its_brief_names(home):
    home.write(NOTE, TEXT)
    assert "`review` tool" not in home.run("hook", "openclaw", "boot", input="{}")
    home.configure("assistant.review = true")
    assert "`review` tool" in home.run("hook", "openclaw", "boot", input="{}")
    with served(home) as tools:
        prompt = tools.text("review")
        assert "no JSON answer" in tools.error("review", answer="No.")
        assert tools.call("review", answer=json.loads(reply_to(prompt, PERMIT)))["kept"] == 1
        assert "Nothing is new" in tools.text("review")
    assert "Harbour mural: scaffold permit" in home.read("DIGEST.md")
    assert "Harbour mural: scaffold permit" in home.run("hook", "openclaw", "boot", input="{}")
