"""A stand-in for Discord on loopback. It keeps a channel, and holds requests to what Discord's docs require."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

SECRET = "s3cret-T0KEN_of-the-webhook"


class Request(NamedTuple):
    method: str
    path: str
    body: dict | None


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/123/{SECRET}"
        self.requests, self.messages, self.ids = [], {}, count(1000)
        # Each (status, body, headers) here answers one request, in place of the channel.
        self.script = []
        # While this is clear, requests hang.
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Keeps quiet about a server that was killed while it waited."""

    @property
    def channel(self):
        return list(self.messages.values())

    @property
    def methods(self):
        return [request.method for request in self.requests]

    def answer(self, request, headers):
        address, text = urlsplit(request.path), (request.body or {}).get("content")
        if not headers["User-Agent"].startswith("DiscordBot ("):
            return 403, None, {}
        if request.method != "DELETE":
            is_quiet = request.body["allowed_mentions"] == {"parse": []}
            if not (
                is_quiet and 0 < len(text.strip()) <= 2000 and headers["Content-Type"] == "application/json"
            ):
                return 400, {"code": 50035}, {}
        id = str(next(self.ids)) if request.method == "POST" else address.path.partition("/messages/")[2]
        if request.method != "POST" and id not in self.messages:
            return 404, {"code": 10008}, {}
        if request.method == "DELETE":
            del self.messages[id]
            return 204, None, {}
        self.messages[id] = text
        is_told = request.method == "PATCH" or parse_qs(address.query).get("wait") == ["true"]
        return (200, {"id": id}, {}) if is_told else (204, None, {})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent, stand_in = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.server
        request = Request(self.command, self.path, json.loads(sent) if sent else None)
        stand_in.requests.append(request)
        stand_in.answering.wait()
        status, body, headers = (
            stand_in.script.pop(0) if stand_in.script else stand_in.answer(request, self.headers)
        )
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_PATCH = do_DELETE = do_POST

    def log_message(self, *_):
        pass
