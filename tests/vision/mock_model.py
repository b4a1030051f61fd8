"""A loopback server that speaks both Gemini's and OpenAI's API, and answers as it is told."""

import base64
import io
import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

KEY = "a-key-for-loopback"
SILENCE, HANG_UP = object(), object()


@dataclass
class Request:
    path: str
    headers: object
    body: dict
    prompt: str
    image: Image.Image


@dataclass
class Raw:
    status: int
    body: object = None
    retry_after: str | None = None


@dataclass
class Stopped:
    gemini: str
    openai: str
    text: str = ""


class MockModel:
    def __init__(self):
        self.requests = []
        self.url = ""
        self.answer = lambda request: Raw(400)

    def answers(self, *in_turn):
        """The last one is repeated."""
        waiting = list(in_turn)
        self.answer = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def settings(self, api):
        own = {"GOOGLE_GEMINI_BASE_URL": self.url, "NO_PROXY": "*", "no_proxy": "*"}
        if api == "gemini":
            return own | {"GEMINI_API_KEY": KEY}
        server = {"DOCPARSE_VLM_URL": f"{self.url}/v1", "DOCPARSE_VLM_MODEL": "local-eyes"}
        return own | server | {"DOCPARSE_VLM_KEY": KEY}


def _request(path, headers, body):
    if "contents" in body:
        picture, text = body["contents"][0]["parts"]
        data = base64.urlsafe_b64decode(picture["inlineData"]["data"])
    else:
        picture, text = body["messages"][0]["content"]
        data = base64.b64decode(picture["image_url"]["url"].removeprefix("data:image/jpeg;base64,"))
    return Request(path, headers, body, text["text"], Image.open(io.BytesIO(data)))


def _reply(answer, is_gemini):
    if isinstance(answer, Raw):
        error = {"error": {"code": answer.status, "message": f"No, {KEY}."}}
        return answer.status, error if answer.body is None else answer.body
    end = answer if isinstance(answer, Stopped) else Stopped("STOP", "stop", answer)
    if is_gemini:
        content = {"role": "model", "parts": [{"text": end.text}]}
        return 200, {"candidates": [{"content": content, "finishReason": end.gemini}]}
    return 200, {"choices": [{"message": {"content": end.text}, "finish_reason": end.openai}]}


@contextmanager
def running_model():
    model, over = MockModel(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            model.requests.append(request := _request(self.path, self.headers, body))
            answer = model.answer(request)
            if answer is SILENCE:
                over.wait()
            if answer in (SILENCE, HANG_UP):
                return
            status, reply = _reply(answer, "contents" in body)
            data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(data)))
                if wait := getattr(answer, "retry_after", None):
                    self.send_header("Retry-After", wait)
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        model.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield model
        finally:
            over.set()
            server.shutdown()
