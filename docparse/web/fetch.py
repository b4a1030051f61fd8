"""Downloads a caller's URL without letting it reach the server's own network."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import PurePosixPath

import httpx
import safehttpx

from docparse.errors import DocparseError
from docparse.web.settings import ServerSettings
from docparse.workers import TimeLimitError

DOWNLOAD_SECONDS = 60  # for a whole download, with its redirects


class FetchError(DocparseError):
    """The URL is refused, or gave no file."""


def is_allowed(address: str, settings: ServerSettings) -> bool:
    """Tells whether an address is public, or in the network that the server's owner has named."""
    if (network := settings.allowed_network) and ipaddress.ip_address(address) in network:
        return True
    return bool(safehttpx.is_public_ip(address))


async def fetch(url: str, settings: ServerSettings) -> tuple[str, bytes]:
    """Downloads a URL, and returns the file's name and content."""
    transport = _CheckedTransport(lambda address: is_allowed(address, settings))
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            response = await safehttpx.get(
                url,
                _transport=transport,
                follow_redirects=True,
                max_bytes=settings.max_file_bytes,
                timeout=None,
            )
    except TimeoutError:
        raise TimeLimitError(
            f"The download took more than {DOWNLOAD_SECONDS} seconds; upload the file instead."
        ) from None
    except (OSError, OverflowError, httpx.HTTPError) as error:
        raise FetchError(f"The download failed ({type(error).__name__}); check the URL.") from None
    except (ValueError, httpx.InvalidURL) as error:
        if str(error).startswith("Response body is larger"):  # safehttpx has no class for it
            raise settings.too_large() from None
        raise FetchError("Give an http or https URL that leads to a file.") from None
    if response.status_code != httpx.codes.OK:
        raise FetchError(f"The URL answered with status {response.status_code}; check it.")
    return PurePosixPath(response.url.path).name, response.content


class _CheckedTransport(httpx.AsyncBaseTransport):
    """Resolves each request's host once, checks it, and connects to those very addresses.
    safehttpx's own check would ask Google's DNS about every name that it refuses."""

    def __init__(self, allows: Callable[[str], bool]) -> None:
        self._allows = allows
        self._connections = AsyncExitStack()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        found = await asyncio.get_running_loop().getaddrinfo(
            request.url.raw_host, request.url.port, type=socket.SOCK_STREAM
        )
        addresses = [str(entry[4][0]) for entry in found]
        if not all(map(self._allows, addresses)):
            raise FetchError("The URL leads to a private address; upload the file instead.")
        pinned: httpx.AsyncBaseTransport = safehttpx.AsyncSecureTransport(addresses)
        await self._connections.enter_async_context(pinned)
        return await pinned.handle_async_request(request)

    async def aclose(self) -> None:
        await self._connections.aclose()
