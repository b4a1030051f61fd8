"""A model server on loopback that speaks Ollama's API and OpenAI's."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple


class Failure(NamedTuple):
    status: int
    body: object
    retry_after: str | None = None


class CutOff(str):
    """An answer that ran out of room."""


class MockServer(HTTPServer):
    """Each answer is text, a value to send as JSON, a Failure, or a function of the question."""

    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers, self.requests = list(answers), []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def questions(self):
        return [request["messages"][-1]["content"] for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            {**body, "path": self.path, "authorization": self.headers["Authorization"]}
        )
        answers = self.server.answers
        answer = answers.pop(0) if answers[1:] else answers[0]
        answer = answer(body["messages"][-1]["content"]) if callable(answer) else answer
        is_failure = isinstance(answer, Failure)
        status, reply, wait = answer if is_failure else (200, self._wrapped(answer), None)
        content = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        if wait:
            self.send_header("Retry-After", wait)
        self.end_headers()
        self.wfile.write(content)

    def _wrapped(self, answer):
        text = answer if isinstance(answer, str) else json.dumps(answer)
        message = {"role": "assistant", "content": text}
        reason = "length" if isinstance(answer, CutOff) else "stop"
        if self.path.endswith("/api/chat"):
            return {"message": message, "done": True, "done_reason": reason}
        return {"choices": [{"message": message, "finish_reason": reason}]}

    def log_message(self, *_):
        pass
