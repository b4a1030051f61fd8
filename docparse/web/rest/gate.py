"""What happens around a parse route: the checks that come before its body is read, and the
one shape in which every failure leaves."""

import asyncio
import hmac
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.types import Message

from docparse import errors, workers
from docparse.errors import DocparseError
from docparse.web.fetch import FetchError
from docparse.web.jobs.reply import Reply
from docparse.web.log import RequestLog
from docparse.web.settings import ServerSettings

FIELD_BYTES = 64 * 1024  # room for a body's fields and multipart headers, beside its file
STALL_SECONDS = 60  # an upload that stops would otherwise keep its place in the queue
RETRY_AFTER_SECONDS = 5  # what a caller is told to wait when the queue is full

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class TokenError(DocparseError):
    """The caller may not use the route."""


STATUSES = {  # the first that fits
    TokenError: 401,
    workers.BusyError: 429,
    workers.TimeLimitError: 504,
    errors.LimitError: 413,
    errors.OptionError: 400,
    errors.UnsupportedFormatError: 400,
    FetchError: 400,
    errors.DamagedFileError: 422,
    errors.PasswordError: 422,
    errors.MissingProgramError: 501,
    DocparseError: 500,
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(RETRY_AFTER_SECONDS)}}


class GatedRoute(APIRoute):
    """Checks the token, the size and the queue before the body is read, which FastAPI's
    dependencies cannot. The endpoint finds `job` and `log` in `request.state`."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def gated(request: Request) -> Response:
            settings: ServerSettings = request.app.state.settings
            log = request.state.log = RequestLog(self.path)
            try:
                _check_token(request, settings)
                bounded = bounded_request(request, settings)
                with request.app.state.pool.admit() as request.state.job:
                    response = await handle(bounded)
            except (DocparseError, RequestValidationError, HTTPException, OSError) as raised:
                error = as_docparse_error(raised)
                log.failed(error)
                response = _failure(error)
            response.headers["X-Request-ID"] = log.id
            return response

        return gated


def _check_token(request: Request, settings: ServerSettings) -> None:
    if not settings.api_token:
        raise TokenError("The API is closed; set API_TOKEN on the server to open it.")
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    offers = (bearer if scheme.lower() == "bearer" else "", request.headers.get("x-api-token", ""))
    token = settings.api_token.get_secret_value().strip().encode()
    matches = [hmac.compare_digest(offer.strip().encode("latin-1"), token) for offer in offers]
    if not token or not any(matches):
        raise TokenError("The token is missing or wrong; send it as `Authorization: Bearer TOKEN`.")


def bounded_request(request: Request, settings: ServerSettings) -> Request:
    """Returns a request that raises once its body is too long or has stalled."""
    room = settings.max_file_bytes + FIELD_BYTES
    if int(request.headers.get("content-length", 0)) > room:
        raise settings.too_large()

    async def receive() -> Message:
        nonlocal room
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await request.receive()
        except TimeoutError:
            raise workers.TimeLimitError("The upload stalled; send it again.") from None
        room -= len(message.get("body", b""))
        if room < 0:
            raise settings.too_large()
        return message

    return Request(request.scope, receive)


def as_docparse_error(error: Exception) -> DocparseError:
    """Returns the error to show for an exception of a route."""
    if isinstance(error, DocparseError):
        return error
    if isinstance(error.__cause__, DocparseError):  # FastAPI wraps what reading a body raises
        return error.__cause__
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        field = next((part for part in problem["loc"][1:] if isinstance(part, str)), "the body")
        return errors.OptionError(f"Check {field}: {problem['msg']}.")
    if isinstance(error, OSError):
        return errors.FileAccessError(f"The server could not store the file: {error.strerror}.")
    return errors.OptionError("The request's body cannot be read; /docs shows its form.")


def status_of(error: DocparseError) -> int:
    """Returns the HTTP status for an error."""
    return next(status for kind, status in STATUSES.items() if isinstance(error, kind))


def _failure(error: DocparseError) -> Response:
    status = status_of(error)
    body = Reply(success=False, error=str(error)).model_dump_json()
    return Response(body, status, HEADERS.get(status), "application/json")
