"""`docparse ui`."""

from typing import Annotated

from typer import Option


def ui(
    host: Annotated[str, Option(help="Address to listen on; 0.0.0.0 for all.")] = "127.0.0.1",
    port: Annotated[int, Option(min=1, max=65535, help="Port to listen on.")] = 7862,
) -> None:
    """Serve the web page and the REST API."""
    from docparse.web.server import serve

    serve(host, port)
