"""Any JSON Schema, filled in by a language model and then looked up in the document."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docparse.document import Document
from docparse.errors import OptionError
from docparse.fields.lookup import Lookup
from docparse.fields.result import Result, leaves, new_result
from docparse.fields.schema.parts import halves, in_parts, merged, tokens_in
from docparse.fields.schema.prompt import Prompt
from docparse.fields.schema.validation import Schema, loosened, schema_errors, without_refused_nulls
from docparse.language.dates import DateOrder
from docparse.llm.chat import chat
from docparse.llm.server import LlmRefusalError, Server, TooLongError
from docparse.writers import to_text

_TRIES = 3  # answers asked for one part, until one fits the schema
_ANSWER_SHARE = 0.4  # share of the model's context that is kept for its answer
_SPARE_TOKENS = 200  # tokens for the chat template, and for naming the faults of an earlier try
_SMALLEST_PART = 100  # tokens; a text is not cut into shorter parts
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")


@dataclass(frozen=True)
class TextModel:
    """A language model's server, and the prompt that it is given."""

    server: Server
    prompt: Prompt


def fill_in(
    document: Document, schema: Schema, model: TextModel, date_order: DateOrder | None
) -> Result:
    """Asks the model for the schema's values. One that the document does not print is a problem."""
    text = to_text(document, furniture=True)
    if not text.strip():
        return new_result({}, {}, ["file: It has no text to read.", *document["warnings"]], "llm")
    lookup, problems = Lookup(document, date_order), list[str]()
    answers = list(_answers(text, schema, model, problems))
    fields = merged(answers, lambda value: bool(lookup.find(value)), problems)
    if fields is None:
        fields = [] if schema.get("type") == "array" else {}
    problems += schema_errors(without_refused_nulls(fields, schema), schema)
    evidence = lookup.find_all(fields)
    values = [(path, value) for path, value in leaves(fields) if value not in (None, "")]
    for path, value in values:
        if path in evidence:
            problems += lookup.doubts(path, value)
        elif not isinstance(value, bool):  # a yes or a no is never printed as such
            problems.append(f"{path}: {value!r} is not in the document.")
    if not values:
        problems.append("fields: The model found none of them.")
    return new_result(fields, evidence, [*problems, *document["warnings"]], "llm")


def _answers(text: str, schema: Schema, model: TextModel, problems: list[str]) -> Iterator[Any]:
    """Yields an answer for each part of the text.

    A part that proves too long is halved; one that fails is a problem.
    """
    loose = loosened(schema)
    room = int(model.server.context * (1 - _ANSWER_SHARE)) - _SPARE_TOKENS
    room -= tokens_in(model.prompt.with_schema(loose))
    if room < _SMALLEST_PART:
        raise OptionError(
            "The schema leaves the model no room for text; raise DOCPARSE_LLM_CONTEXT."
        )
    parts = in_parts(text, room)[::-1]
    while parts:
        part = parts.pop()
        try:
            yield _ask(part, schema if part == text else loose, loose, model)
        except LlmRefusalError as error:
            if isinstance(error, TooLongError) and tokens_in(part) > 2 * _SMALLEST_PART:
                parts += halves(part)[::-1]
            else:
                start = " ".join(part.split())[:40]
                problems.append(f'file: The text from "{start}" on was not read. {error}')


def _ask(text: str, schema: Schema, loose: Schema, model: TextModel) -> Any:
    """Returns the model's answer.

    If no try fits the schema, one that merely lacks values will do.
    """
    complaint, usable = "", []
    for attempt in range(1, _TRIES + 1):
        messages = [
            {"role": "system", "content": model.prompt.with_schema(schema)},
            {"role": "user", "content": text + complaint},
        ]
        reply = chat(model.server, messages, schema, int(model.server.context * _ANSWER_SHARE))
        try:
            answer = json.loads(_FENCE.sub("", reply), parse_constant=int)  # int refuses NaN
        except (ValueError, RecursionError):
            found = ["It was not JSON."]
        else:
            if not (found := schema_errors(answer, schema)):
                return answer
            usable += [answer] * (not schema_errors(answer, loose))
        # At temperature 0, the same question would only get the same answer.
        complaint = f"\n\nAnswer {attempt} did not fit the schema. {' '.join(found[:2])} Try again."
    if usable:
        return usable[-1]
    raise LlmRefusalError(f"None of the model's {_TRIES} answers fit the schema. {found[0]}")
