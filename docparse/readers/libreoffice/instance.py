"""One running LibreOffice.

A command that names the profile of a running LibreOffice hands its files to that one, through a
socket that only this user can open, and waits. If that one has died, the command does the work.
"""

import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from docparse.errors import DamagedFileError, LimitError
from docparse.readers.libreoffice.profile import write_profile
from docparse.support import limits, programs
from docparse.support.saving import writing
from docparse.support.scratch import scratch_folder

MAX_FILES = 100  # that one instance converts
MAX_AGE_SECONDS = 600  # after which it takes no further file
MAX_RESIDENT_BYTES = 500 * 1024**2  # between files; it starts at about a third of this
_START_SECONDS = 30  # without the module for this kind of file, it never reports ready
_POLL_SECONDS = 0.01  # between two looks at whether it has started
_CERTIFICATE_STORE = ("cert9.db", "key4.db", "pkcs11.txt")
_EMPTY_DOCUMENT = (
    '<?xml version="1.0"?><office:document '
    'xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'office:mimetype="application/vnd.oasis.opendocument.{}"/>'
)
_KINDS = {
    **dict.fromkeys(("xls", "xlsb", "xlsx", "ods", "fods"), "spreadsheet"),
    **dict.fromkeys(("ppt", "pptx", "odp", "fodp"), "presentation"),
}


class Instance:
    """A LibreOffice that starts with its first file, and serves one caller at a time."""

    def __init__(self, program: str) -> None:
        self._cleanup = ExitStack()
        self._folder = self._cleanup.enter_context(scratch_folder(programs.home))
        self._profile = self._folder / "profile"
        profile_option = f"-env:UserInstallation={self._profile.as_uri()}"
        self._command = [program, profile_option, "--headless", "--norestore"]
        self._server: subprocess.Popen[bytes] | None = None
        self._began = time.monotonic()
        self._converted = 0
        self._own_files: set[Path] = set()

    def convert(self, data: bytes, suffix: str, target: str) -> bytes:
        """The file in the `target` format. After an error, `stop` is all that may be called."""
        deadline = time.monotonic() + limits.MAX_CONVERSION_SECONDS
        if not self._server:
            self._start(_KINDS.get(suffix, "text"), deadline)
        self._converted += 1
        with scratch_folder() as folder:
            source, result = folder / f"document.{suffix}", folder / "out" / f"document.{target}"
            with writing("a temporary file"):
                source.write_bytes(data)
            request = ["--convert-to", target, "--outdir", str(result.parent), str(source)]
            self._run(request, deadline)
            if not result.exists():  # it exits with 0 all the same
                raise DamagedFileError(
                    "LibreOffice could not open the file: it is damaged, or Writer, Calc or "
                    f"Impress is not installed; save it again as .{target}."
                )
            return result.read_bytes()

    def takes_files(self) -> bool:
        """Whether it still runs, and is within its limits of age and of files."""
        return (
            self._server is not None
            and self._server.poll() is None
            and self._converted < MAX_FILES
            and time.monotonic() - self._began < MAX_AGE_SECONDS
        )

    def is_clean(self) -> bool:
        """Whether its documents left it no file, such as an embedded font, and little memory."""
        return self._files() <= self._own_files and self._resident_bytes() < MAX_RESIDENT_BYTES

    def stop(self) -> None:
        """Ends its processes and removes its folder."""
        programs.end_all(self._folder)
        self._cleanup.close()

    def _start(self, kind: str, deadline: float) -> None:
        """Opens an empty document, since LibreOffice quits when its last one closes."""
        empty = self._folder / "empty.xml"
        with writing("a temporary file"):
            write_profile(self._profile)
            empty.write_text(_EMPTY_DOCUMENT.format(kind))
        lifetime = MAX_AGE_SECONDS + limits.MAX_CONVERSION_SECONDS
        self._cleanup.enter_context(programs.start_watchdog(self._folder, lifetime))
        self._server = self._launch([str(empty)])
        lock = empty.with_name(f".~lock.{empty.name}#")  # it appears as the document is opened
        deadline = min(deadline, time.monotonic() + _START_SECONDS)
        while not lock.exists() and self._server.poll() is None and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        self._own_files = self._files()

    def _launch(self, arguments: list[str]) -> subprocess.Popen[bytes]:
        process = self._cleanup.enter_context(
            programs.start([*self._command, *arguments], self._folder)
        )
        self._cleanup.callback(process.kill)  # so that reaping it cannot hang
        return process

    def _run(self, arguments: list[str], deadline: float) -> None:
        try:
            self._launch(arguments).wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired as error:
            programs.end_all(self._folder)  # before the folder that it writes to is removed
            raise LimitError(
                f"LibreOffice took more than {limits.MAX_CONVERSION_SECONDS} seconds; "
                "save the file as .docx, .xlsx or .pptx."
            ) from error

    def _resident_bytes(self) -> int:
        if self._server:
            with suppress(psutil.Error):
                launcher = psutil.Process(self._server.pid)
                return sum(one.memory_info().rss for one in [launcher, *launcher.children(True)])
        return 0

    def _files(self) -> set[Path]:
        """Returns the files in its folder that are not empty.

        It makes empty ones in its own time, and an empty store of certificates when it first
        opens an OpenDocument file.
        """
        files = set()
        for path in self._folder.rglob("*"):
            with suppress(OSError):  # it has just been removed
                if path.is_file() and path.stat().st_size and path.name not in _CERTIFICATE_STORE:
                    files.add(path)
        return files
