"""Starts the workers, the page and the REST API, on one port."""

import os
import signal
from importlib.util import find_spec

import gradio as gr
from starlette.middleware import Middleware
from starlette.staticfiles import StaticFiles

from docparse.errors import MissingProgramError, OptionError
from docparse.web.jobs.reading import warm_up
from docparse.web.log import log_to_stderr
from docparse.web.middleware import OwnRoutes, SeparateUploads
from docparse.web.page.intake import Intake
from docparse.web.page.layout import build_page
from docparse.web.page.look import STATIC, head, theme
from docparse.web.rest.routes import build_api
from docparse.web.settings import read_settings
from docparse.web.storage import Storage
from docparse.workers import Limits, WorkerPool


def serve(host: str | None = None, port: int | None = None) -> None:
    """Runs until Ctrl+C or SIGTERM. Without a host and port, Gradio's own settings apply."""
    settings = read_settings()
    if settings.mcp_server and not find_spec("mcp"):
        raise MissingProgramError("GRADIO_MCP_SERVER needs docparse's `mcp` extra; install it.")
    log_to_stderr()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up too
    with (
        Storage(settings.keep_seconds, os.environ.get("GRADIO_TEMP_DIR")) as storage,
        WorkerPool(
            settings.workers,
            queue_size=settings.queue_size,
            limits=Limits(settings.timeout_seconds, settings.memory_mb),
            cores=int(settings.cpu_cores or 0),
            folder=storage.jobs,
            warm_up=warm_up,
        ) as pool,
    ):
        os.environ["GRADIO_TEMP_DIR"] = str(storage.uploads)
        api = build_api(settings, pool)
        api.mount("/results", StaticFiles(directory=storage.results))
        intake = Intake(settings, storage, pool)
        # Gradio fetches a file that is given as a URL, with no limit on its size and no hook.
        gr.processing_utils.async_ssrf_protected_download = intake.download
        try:
            build_page(intake).launch(
                server_name=host,
                server_port=port,
                share=False,
                ssr_mode=False,  # else, on a Space, Node owns the port and hides our routes
                app_kwargs={
                    "middleware": [Middleware(OwnRoutes, api), Middleware(SeparateUploads)]
                },
                max_file_size=settings.max_file_bytes,
                mcp_server=settings.mcp_server,
                run_history=False,
                enable_monitoring=False,
                state_session_capacity=8,  # a session holds its last output; we never read it
                footer_links=["api"],
                theme=theme(),
                css_paths=STATIC / "page.css",
                head=head(),
                favicon_path=STATIC / "icon.svg",
            )
        except OSError as error:
            raise OptionError("The server cannot listen there; choose another port.") from error
