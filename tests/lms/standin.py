"""A real HTTP server on loopback, with faults on demand. The two stand-ins fill in `answer`."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

TOKEN = "f3c1a9d27e5b48c6a0d4e8b2c7f19a35"
DUE = 1_700_000_000


@dataclass
class Request:
    method: str
    target: str
    headers: dict
    body: bytes
    pairs: list = field(default_factory=list)  # of the query and the form
    files: list = field(default_factory=list)  # name and content
    last_part: str = ""

    def __post_init__(self):
        parts = urlsplit(self.target)
        self.path = unquote(parts.path)
        self.pairs = parse_qsl(parts.query, keep_blank_values=True)
        kind = self.headers.get("content-type", "")
        if kind.startswith("multipart/"):
            message = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + self.body)
            for part in message.iter_parts():
                self.last_part = part.get_param("name", header="content-disposition")
                if part.get_filename():
                    self.files.append((part.get_filename(), part.get_payload(decode=True)))
                else:
                    self.pairs.append((self.last_part, part.get_payload(decode=True).decode()))
        elif kind.startswith("application/x-www-form-urlencoded"):
            self.pairs += parse_qsl(self.body.decode(), keep_blank_values=True)
        self.form = dict(self.pairs)

    def all(self, name):
        return [value for key, value in self.pairs if key == name]

    @property
    def writes_grade(self):
        return self.method == "PUT" or self.form.get("wsfunction") == "mod_assign_save_grade"

    @property
    def carries_token(self):
        return TOKEN in f"{self.target}{self.headers}{self.body}"


@dataclass
class Reply:
    body: object = None  # bytes as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


DROP = Reply(status=0)  # the connection closes with no answer


class Server:
    """`before` may answer in place of the system, and `after` may replace an answer that took effect."""

    def __init__(self, prefix=""):
        self.requests = []
        self.before = self.after = lambda request: None
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.system = self
        self.prefix = prefix
        self.site = f"http://127.0.0.1:{self._http.server_port}{prefix}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._http.shutdown()
        self._http.server_close()

    @property
    def writes(self):
        return [request for request in self.requests if request.writes_grade]

    def handle(self, request):
        with self._lock:
            self.requests.append(request)
            if not request.path.startswith(self.prefix + "/"):
                return Reply(b"<h1>Not Found</h1>", 404)
            request.path = request.path.removeprefix(self.prefix)
            if early := self.before(request):
                return early
            reply = self.answer(request)
            return self.after(request) or reply

    def answer(self, request):
        return Reply(b"<h1>Not Found</h1>", 404)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        headers = {name.lower(): value for name, value in self.headers.items()}
        whole = len(body) == length
        reply = self.server.system.handle(Request(self.command, self.path, headers, body)) if whole else DROP
        if reply is DROP:
            self.close_connection = True
            return
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = serve

    def handle(self):
        with suppress(ConnectionError):  # a client that was killed
            super().handle()

    def log_message(self, *arguments):
        pass
