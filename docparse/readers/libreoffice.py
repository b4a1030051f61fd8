"""The one place that runs LibreOffice."""

import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

from docparse.errors import DamagedFileError, LimitError, MissingProgramError
from docparse.support import limits
from docparse.support.scratch import scratch_folder

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
# No macros, no linked pictures, and no updating of linked sections, sheets or formulas.
_SETTINGS = [
    ("Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Writer/Content/Update", "Link", "0"),
    ("Calc/Content/Update", "Link", "1"),
    ("Calc/Formula/Load", "ODFRecalcMode", "1"),
]


def find_program() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def convert(data: bytes, suffix: str, target: str) -> bytes:
    """The file in the `target` format. Each call has a profile of its own, so calls can overlap."""
    if not (program := find_program()):
        raise MissingProgramError(
            f"Reading .{suffix} files needs LibreOffice; install it (apt install libreoffice, "
            f"brew install --cask libreoffice, or libreoffice.org), or save the file as .{target}."
        )
    with scratch_folder() as folder:
        source, result = folder / f"document.{suffix}", folder / "out" / f"document.{target}"
        source.write_bytes(data)
        profile = f"-env:UserInstallation={_write_profile(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--norestore", "--convert-to", target]
        _run([*command, "--outdir", str(result.parent), str(source)], folder)
        if not result.exists():  # it exits with 0 all the same
            raise DamagedFileError(
                "LibreOffice could not open the file: it is damaged, or Writer, Calc or Impress "
                f"is not installed; save it again as .{target}."
            )
        return result.read_bytes()


def _write_profile(profile: Path) -> Path:
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}">'
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, name, value in _SETTINGS
    )
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    return profile


def _run(command: list[str], folder: Path) -> None:
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(folder)},  # its own copies go when the folder does
        start_new_session=True,
    )
    try:
        process.wait(limits.MAX_CONVERSION_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise LimitError(
            f"LibreOffice took more than {limits.MAX_CONVERSION_SECONDS} seconds; "
            "save the file as .docx, .xlsx or .pptx."
        ) from error
    finally:
        if process.returncode is None:
            if hasattr(os, "killpg"):  # soffice only launches the process that does the work
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
