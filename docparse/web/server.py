"""Starts the workers, the page and the REST API, on one port."""

import os
import signal
from importlib.util import find_spec

from starlette.middleware import Middleware

from docparse.errors import MissingProgramError, OptionError
from docparse.web.jobs.reading import warm_up
from docparse.web.log import log_to_stderr
from docparse.web.login import Login, what_is_open
from docparse.web.middleware import FilesAsSent, OwnRoutes, SeparateUploads
from docparse.web.page.api_page import ApiPage
from docparse.web.page.intake import Intake
from docparse.web.page.layout import build_page, theme
from docparse.web.rest.routes import build_api
from docparse.web.results import uploads
from docparse.web.results.app import build_page_app
from docparse.web.results.runs import Runs
from docparse.web.settings import read_settings
from docparse.web.storage import Storage
from docparse.web.templating import STATIC, styles
from docparse.workers import Limits, WorkerPool


def serve(host: str | None = None, port: int | None = None) -> None:
    """Serves until Ctrl+C or SIGTERM. Without a host and port, Gradio's own settings apply."""
    settings = read_settings()
    if settings.mcp_server and not find_spec("mcp"):
        raise MissingProgramError("GRADIO_MCP_SERVER needs docparse's `mcp` extra; install it.")
    log_to_stderr()
    print(what_is_open(settings), flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up too
    with (
        Storage(settings.keep_seconds, settings.temp_dir) as storage,
        WorkerPool(
            settings.workers,
            queue_size=settings.queue_size,
            limits=Limits(settings.timeout_seconds, settings.memory_mb),
            cores=int(settings.cpu_cores or 0),
            folder=storage.jobs,
            warm_up=warm_up,
            vision=settings.may_ask_vision_model,
        ) as pool,
    ):
        os.environ["GRADIO_TEMP_DIR"] = str(storage.uploads)
        os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"  # the client behind MCP heeds only this
        page_app = build_page_app(settings, Runs(storage, pool), uploads.router)
        layers = [
            Middleware(OwnRoutes, build_api(settings, pool), page_app),
            Middleware(ApiPage, settings),
            Middleware(FilesAsSent),
            Middleware(SeparateUploads),
        ]
        if settings.credentials:
            layers.insert(0, Middleware(Login, settings.credentials, settings.space_host))
        page = build_page(Intake(settings, storage, pool))
        page.space_id = None  # or Gradio draws a header, with fonts and data from other hosts
        try:
            page.launch(
                server_name=host,
                server_port=port,
                share=False,
                auth=settings.credentials,
                ssr_mode=False,  # else, on a Space, Node owns the port and hides our routes
                app_kwargs={"middleware": layers},
                max_file_size=settings.max_file_bytes,
                mcp_server=settings.mcp_server,
                run_history=False,
                enable_monitoring=False,
                state_session_capacity=8,  # a session holds its last call; we never read it
                footer_links=["api"],
                theme=theme(),
                head=str(styles()),
                favicon_path=STATIC / "icon.svg",
            )
        except OSError as error:
            raise OptionError("The server cannot listen there; choose another port.") from error
