"""As much of Telegram's Bot API, on loopback, as OpenClaw needs to hold a chat."""

import itertools
import json
import queue
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OWNER, GROUP = 42, -1001


def _chat(number):
    return (
        {"id": number, "type": "private", "first_name": "Ada"} if number > 0 else {"id": number, "type": "supergroup"}
    )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        given = json.loads(self.rfile.read(int(self.headers.get("Content-Length") or 0)) or "{}")
        result = self.server.call(self.path.rpartition("/")[2].partition("?")[0], given)
        body = json.dumps({"ok": True, "result": result}).encode()
        with suppress(OSError):
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


class Telegram(ThreadingHTTPServer):
    """`sent` holds what the bot has posted, as pairs of chat and text."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.sent = f"http://127.0.0.1:{self.server_port}", []
        self._updates, self._numbers = queue.Queue(), itertools.count(1)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def write(self, text, chat=OWNER):
        """Send the bot a message from the owner."""
        message = self._message(chat, text) | {"from": {"id": OWNER, "is_bot": False, "first_name": "Ada"}}
        self._updates.put({"update_id": message["message_id"], "message": message})

    def call(self, method, given):
        if method == "getUpdates":
            with suppress(queue.Empty):
                return [self._updates.get(timeout=2)]
            return []
        if method in ("sendMessage", "editMessageText"):
            self.sent.append((int(given["chat_id"]), given["text"]))
            return self._message(*self.sent[-1])
        bot = {"id": 1, "is_bot": True, "first_name": "Claw", "username": "claw_bot"}
        return {"getMe": bot, "getWebhookInfo": {"url": ""}}.get(method, True)

    def _message(self, chat, text):
        return {"message_id": next(self._numbers), "date": int(time.time()), "chat": _chat(chat), "text": text}
