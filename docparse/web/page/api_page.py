"""What "Use via API" shows. Gradio's own snippets have no example file and no login, and the one
for cURL works in zsh alone."""

import json
import re
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

from docparse.web.middleware import amending
from docparse.web.page.intake import EXAMPLE_PATH
from docparse.web.settings import ServerSettings
from docparse.web.templating import fragment

INPUTS = ("Document", "OCR", "Pages", "Password")
OUTPUTS = ("Markdown", "JSON", "Text", "Warnings")


class ApiPage:
    """Amends the description of the API that Gradio serves."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self.app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_info = scope.get("path", "").rstrip("/") == "/gradio_api/info"
        await self.app(scope, receive, amending(send, self._amended) if is_info else send)

    def _amended(self, body: bytes) -> bytes:
        info = json.loads(body)
        if endpoint := info["named_endpoints"].get("/extract"):
            self._amend(endpoint)
        return json.dumps(info).encode()

    def _amend(self, endpoint: dict[str, Any]) -> None:
        for entries, labels in ((endpoint["parameters"], INPUTS), (endpoint["returns"], OUTPUTS)):
            for entry, label in zip(entries, labels, strict=True):
                entry["label"] = label
        endpoint["parameters"][0]["python_type"] = {"type": "filepath", "description": ""}
        snippets = endpoint.get("code_snippets", {})
        if found := re.search(r"(https?://\S+)/gradio_api/call/", snippets.get("bash", "")):
            root = found[1]
            places = root, self._settings.space_id or root, root + EXAMPLE_PATH
            for language in ("python", "javascript", "bash", "cli"):
                snippet = fragment("snippets", language, *places, bool(self._settings.login))
                snippets[language] = snippet.unescape().strip()
