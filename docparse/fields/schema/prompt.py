"""The instructions for the model: a text file with a version, which users can replace."""

import hashlib
import json
import os
import re
from importlib.resources import files
from typing import Any, NamedTuple

from docparse.fields.files import read_text
from docparse.support.settings import Settings, read_settings

_VERSION = re.compile(r"\s*version *: *(\S+) *\n", re.IGNORECASE)


class _PromptSettings(Settings):
    docparse_llm_prompt: str = ""


class Prompt(NamedTuple):
    """A model's instructions, with `{schema}` where the schema goes."""

    version: str
    text: str

    def with_schema(self, schema: dict[str, Any]) -> str:
        text = self.text if "{schema}" in self.text else self.text + "\n\nSchema:\n{schema}"
        return text.replace("{schema}", json.dumps(schema, ensure_ascii=False))


def load_prompt(path: str | os.PathLike[str] | None = None) -> Prompt:
    """Loads the given prompt, else the one in DOCPARSE_LLM_PROMPT, else the built-in one.

    A file that states no version is known by the hash of its text.
    """
    path = path or read_settings(_PromptSettings).docparse_llm_prompt
    text = read_text(path) if path else (files(__package__) / "prompt.txt").read_text("utf-8")
    if stated := _VERSION.match(text):
        return Prompt(stated[1], text[stated.end() :].strip())
    return Prompt(hashlib.sha256(text.encode()).hexdigest()[:8], text.strip())
