import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if body := self.do_HEAD():
            self.wfile.write(body)

    def do_HEAD(self):
        self.server.requests.append(self.path)
        if self.path not in self.server.files:
            self.send_error(404)
            return None
        body, claimed = self.server.files[self.path]
        self.send_response(200)
        if claimed is not None:
            self.send_header("Content-Length", str(claimed))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "ab" * 20)
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


class Server(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {}
        self.requests = []

    def url(self, name):
        return f"http://127.0.0.1:{self.server_port}/{name}"

    def offer(self, name, body, claimed="true size"):
        self.files[f"/{name}"] = body, len(body) if claimed == "true size" else claimed
        return self.url(name)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server() as server:
        monkeypatch.setattr(constants, "ENDPOINT", server.url("").rstrip("/"))
        template = server.url("{repo_id}/resolve/{revision}/{filename}")
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()
