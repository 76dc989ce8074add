"""A model on loopback that records what it is asked. It speaks the three protocols of the three agents."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def _chat_completion(call, reply):
    delta = {"role": "assistant", "content": reply}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        delta = {
            "role": "assistant",
            "tool_calls": [{"index": 0, "id": "c1", "type": "function", "function": function}],
        }
    for part, reason in ((delta, None), ({}, "tool_calls" if call else "stop")):
        choice = {"index": 0, "delta": part, "finish_reason": reason}
        yield {"id": "r", "model": "m", "object": "chat.completion.chunk", "choices": [choice]}


def _message(call, reply):
    usage = {"input_tokens": 1, "output_tokens": 1}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}
    if call:
        block = {"type": "tool_use", "id": "toolu_1", "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


def _response(call, reply):
    item = {"type": "message", "id": "m1", "role": "assistant", "content": [{"type": "output_text", "text": reply}]}
    if call:
        item = {**call, "type": "function_call", "call_id": "c1", "arguments": json.dumps(call["arguments"])}
    yield {"type": "response.created", "response": {"id": "r"}}
    yield {"type": "response.output_item.done", "item": item}
    usage = {"input_tokens": 100, "output_tokens": 1, "total_tokens": 101}  # Codex compacts by this count
    yield {"type": "response.completed", "response": {"id": "r", "usage": usage}}


PROTOCOLS = {"/v1/chat/completions": _chat_completion, "/v1/messages": _message, "/v1/responses": _response}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        protocol = PROTOCOLS.get(self.path.partition("?")[0])
        if not protocol:
            self.send_error(404)
            return
        self.server.requests.append(request)
        call = self.server.calls.pop(0) if self.server.calls and request.get("tools") else None
        call = call or self.server.call_for(request)
        reply = self.server.reply(request)
        if not request.get("stream"):
            self._send_whole(reply)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol(call, reply):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if protocol is _chat_completion:
            self.wfile.write(b"data: [DONE]\n\n")

    def _send_whole(self, reply):
        choice = {"index": 0, "message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
        failure = {"error": {"message": f"Incorrect API key provided: {self.headers['Authorization']}"}}
        self.server.keys.append(self.headers["Authorization"])
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]} if self.server.status == 200 else failure).encode())

    def log_message(self, *_):
        pass


class Model(ThreadingHTTPServer):
    """It makes the tool calls in `calls`, and then says what `reply` returns for the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.calls, self.keys = [], [], []
        self.call_for = lambda _request: None  # for a call that depends on who asks
        self.reply, self.status = lambda _request: "ok", 200
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()
