import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import apprise
import pytest

from morrow.errors import MorrowError
from morrow.system.routes import apprise_sender, configured_routes
from morrow.system.routes.route import Message
from morrow.system.routes.urls import UrlRoute
from tests.service.rig import Rig, doctor


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.got.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(403 if "revoked" in self.path else 200)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.got, server.reply, server.place = [], {}, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_morning_digest_reaches_each_url_and_doctor_tells_which_failed(home, server):
    home.write("TODO.md", "- [ ] 交房租 <b>&\\n sk-abcDEF1234567890abcdef 📅 2026-03-09\n")
    urls = [f"ntfy://{server.place}/topic", f"json://{server.place}/revoked-key", "nosuch://revoked-key"]
    home.configure(f"[notify]\ndesktop = false\nurls = {json.dumps(urls)}")
    rig = Rig(home)
    rig.routes = configured_routes(rig.settings.notify)
    rig.at("2026-03-10T09:00")
    assert len(server.got) == 2
    assert all("交房租" in sent["message"] and "&\\n [secret]" in sent["message"] for sent in server.got)
    findings = doctor(home)
    assert [findings[f"url {number}"]["verdict"] for number in (1, 2, 3)] == ["ok", "FAIL", "FAIL"]
    assert "403" in findings["url 2"]["message"]
    assert "does not understand" in findings["url 3"]["message"]
    assert "revoked" not in json.dumps(findings)


@pytest.mark.parametrize(
    ("url", "refusal", "acceptance"),
    [
        ("dingtalk://abc123", {"errcode": 310000, "errmsg": "keywords not in content"}, {"errcode": 0, "errmsg": "ok"}),
        ("wecombot://abc123", {"errcode": 93000, "errmsg": "invalid webhook url"}, {"errcode": 0, "errmsg": "ok"}),
        ("feishu://abc123", {"code": 19024, "msg": "Key Words Not Found"}, {"code": 0, "msg": "success"}),
    ],
)
def test_a_refusal_with_http_200_is_a_failure(server, monkeypatch, capsys, url, refusal, acceptance):
    service = type(apprise.Apprise.instantiate(url))
    monkeypatch.setattr(service, "notify_url", f"http://{server.place}/send?")
    assert getattr(apprise.Apprise.instantiate(url), "api_url", service.notify_url).startswith("http://127.0.0.1:")
    server.reply = refusal
    assert apprise_sender.failure(url, {"title": "morrow", "body": "test"}) == "the service refused it"
    assert list(refusal.values())[1] in capsys.readouterr().err
    server.reply = acceptance
    assert apprise_sender.failure(url, {"title": "morrow", "body": "test"}) == ""
    assert len(server.got) == 2


def test_doctor_gives_the_words_of_a_refusal(home, server):
    home.write("TODO.md", "- [ ] Pay the rent 📅 2026-03-10\n")
    home.configure(f'[notify]\ndesktop = false\nurls = ["json://{server.place}"]')
    server.reply = {"errcode": 310000, "errmsg": "keywords not in content"}
    rig = Rig(home)
    rig.routes = configured_routes(rig.settings.notify)
    rig.at("2026-03-10T09:00")
    assert "errcode 310000: keywords not in content" in doctor(home)["url 1"]["message"]
    assert "undelivered" in [problem["code"] for problem in home.problems()]


def test_a_check_sends_nothing(server):
    UrlRoute(1, f"json://{server.place}").check()
    assert server.got == []


def test_a_service_that_never_answers_is_a_failure():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(MorrowError, match="did not finish"):
        UrlRoute(1, f"json://127.0.0.1:{silent.getsockname()[1]}", seconds=0.5).send(Message("scan", "title", "body"))
