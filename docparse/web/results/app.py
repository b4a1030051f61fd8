"""The page's script, examples and routes, as an app of their own."""

import mimetypes

from fastapi import APIRouter, FastAPI
from starlette.staticfiles import StaticFiles

from docparse.support.assets import asset
from docparse.web.results import fields, routes
from docparse.web.results.runs import Runs
from docparse.web.settings import ServerSettings
from docparse.web.templating import STATIC


def build_page_app(settings: ServerSettings, runs: Runs, *more: APIRouter) -> FastAPI:
    """Returns the app that serves /page and /results, and the routes of `more`."""
    # Windows may say text/plain, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(openapi_url=None)
    app.state.settings, app.state.runs = settings, runs
    for router in (routes.router, fields.router, *more):
        app.include_router(router)
    app.mount("/page/examples", StaticFiles(directory=asset("examples"), check_dir=False))
    app.mount("/page", StaticFiles(directory=STATIC))
    return app
