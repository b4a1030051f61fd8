"""What the page's routes share: a bound on the body, and one shape for every failure."""

from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from docparse.errors import DocparseError
from docparse.web.rest.gate import Handler, as_docparse_error, bounded_request, status_of
from docparse.web.results.advice import control_for_error, for_the_page
from docparse.web.results.runs import Runs
from docparse.web.storage import ExpiredError


def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.runs
    return runs


TheRuns = Annotated[Runs, Depends(_runs)]
Token = Annotated[str, Path(pattern=r"^[0-9a-f]{32}$")]


class PageRoute(APIRoute):
    """Bounds the request's body, and turns each failure into a `failure` reply."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            try:
                return await handle(bounded_request(request, request.app.state.settings))
            except ClientDisconnect:
                return Response(status_code=400)
            except FileNotFoundError:  # swept or deleted meanwhile
                return failure(ExpiredError("This result has expired, or was deleted."))
            except (DocparseError, RequestValidationError, HTTPException, OSError) as error:
                return failure(as_docparse_error(error))

        return guarded


def failure(error: DocparseError) -> Response:
    """Returns the reply that says what went wrong, and which control may cure it."""
    status = 410 if isinstance(error, ExpiredError) else status_of(error)
    body = {"error": for_the_page(str(error)), "control": control_for_error(str(error))}
    return JSONResponse(body, status)
