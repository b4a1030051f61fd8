import socket
import time
from email.utils import formatdate

import pytest
import tenacity

from docparse.errors import OptionError
from docparse.llm.chat import chat
from docparse.llm.retries import retry_after
from docparse.llm.server import LlmRefusalError, LlmUnavailableError, Server, TooLongError
from tests.llm.mock_server import CutOff, Failure, MockServer

SCHEMA = {"type": "object"}


def ask(url, model="m"):
    return chat(Server.from_environment(url, model), [{"role": "user", "content": "?"}], SCHEMA, 99)


@pytest.mark.parametrize("ending", ["", "/", "/api", "/api/chat", "/api/generate"])
def test_ollama_is_told_not_to_stream_cut_or_think(ending):
    with MockServer("{}") as server:
        assert ask(server.url + ending) == "{}"
    (request,) = server.requests
    assert (request["path"], request["format"]) == ("/api/chat", SCHEMA)
    assert request["stream"] is request["truncate"] is request["shift"] is request["think"] is False
    assert request["options"] == {"temperature": 0, "num_ctx": 4096, "num_predict": 99}


@pytest.mark.parametrize("ending", ["/v1", "/v1/", "/v1/chat/completions"])
def test_an_address_with_v1_gets_the_openai_form(ending, monkeypatch):
    monkeypatch.setenv("DOCPARSE_LLM_KEY", "secret")
    with MockServer("{}") as server:
        assert ask(server.url + ending) == "{}"
    (request,) = server.requests
    assert (request["path"], request["temperature"]) == ("/v1/chat/completions", 0)
    assert request["response_format"]["json_schema"]["schema"] == SCHEMA
    assert request["authorization"] == "Bearer secret"


@pytest.mark.parametrize("ending", ["", "/v1"])
@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (CutOff("{"), TooLongError, "cut off"),
        (Failure(400, {"error": {"type": "exceed_context_size_error"}}), TooLongError, "CONTEXT"),
        (Failure(400, {"error": "bad grammar"}), LlmRefusalError, "bad grammar"),
        (Failure(404, {"error": "model 'm' not found"}), LlmUnavailableError, "not found"),
        (Failure(503, {"error": "loading"}), LlmUnavailableError, "503"),
        (Failure(429, "quota", "86400"), LlmUnavailableError, "try again in 86,400 s"),
        (Failure(200, ["no", "chat"]), LlmUnavailableError, "does not answer as one"),
    ],
)
def test_a_failure_says_whose_it_is(ending, answer, error, words):
    with MockServer(answer) as server, pytest.raises(error, match=words) as raised:
        ask(server.url + ending)
    assert type(raised.value) is error


def test_an_unreachable_server_is_named_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(LlmUnavailableError, match="cannot be reached") as raised:
            ask(f"http://user:secret@127.0.0.1:{deaf.getsockname()[1]}")
    assert "secret" not in str(raised.value)


def test_settings_that_make_no_sense_are_named(monkeypatch):
    monkeypatch.delenv("DOCPARSE_LLM_URL", raising=False)
    with pytest.raises(OptionError, match="DOCPARSE_LLM_URL"):
        Server.from_environment()
    monkeypatch.setenv("DOCPARSE_LLM_CONTEXT", "8k")
    with pytest.raises(OptionError, match="DOCPARSE_LLM_CONTEXT"):
        Server.from_environment("http://127.0.0.1")


def test_blank_settings_are_unset_and_padded_ones_are_trimmed(monkeypatch):
    monkeypatch.setenv("DOCPARSE_LLM_URL", " 127.0.0.1:1 ")
    monkeypatch.setenv("DOCPARSE_LLM_KEY", " ")
    monkeypatch.setenv("DOCPARSE_LLM_CONTEXT", "8192\n")
    server = Server.from_environment()
    assert (str(server.url), server.key, server.context) == ("http://127.0.0.1:1", None, 8192)


@pytest.mark.parametrize(("ending", "status"), [("", 503), ("/v1", 429)])
def test_a_server_that_names_a_pause_is_asked_again_after_it(ending, status, monkeypatch):
    monkeypatch.setattr("docparse.llm.retries.PAUSE", tenacity.wait_none())
    times = []

    def answer(question):
        times.append(time.monotonic())
        return "{}" if times[1:] else Failure(status, "busy", "0.3")

    with MockServer(answer) as server:
        assert ask(server.url + ending) == "{}"
    assert times[1] - times[0] >= 0.3


def test_a_pause_is_a_number_or_a_date():
    assert retry_after(formatdate(time.time() + 90, usegmt=True)) == pytest.approx(90, abs=10)
    headers = ["7", "Sun Nov  6 08:49:37 1994", "soon", "-1", "nan", None]
    assert list(map(retry_after, headers)) == [7, 0, None, None, None, None]


def unsupported(parameter):
    message = f"Unsupported parameter: '{parameter}' is not supported with this model."
    return Failure(400, {"error": {"message": message, "param": parameter}})


def test_a_reasoning_model_is_asked_without_what_it_refuses_from_then_on():
    with MockServer(unsupported("max_tokens"), unsupported("temperature"), "{}") as server:
        assert ask(server.url + "/v1", "thinker") == ask(server.url + "/v1", "thinker") == "{}"
    *_, first, second = server.requests
    assert len(server.requests) == 4
    assert first == second
    assert not first.keys() & {"max_tokens", "temperature"}
    assert first["max_completion_tokens"] > 10_000


def test_a_refusal_of_what_is_no_longer_sent_is_final():
    with MockServer(unsupported("temperature")) as server, pytest.raises(LlmRefusalError):
        ask(server.url + "/v1", "stubborn")
    assert len(server.requests) == 2
