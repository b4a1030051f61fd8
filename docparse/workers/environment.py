"""Which environment variables reach a worker.

A worker opens strangers' files with C libraries, and a secret may have any name, so the worker gets
only what is listed here.
"""

import os
import re

_NEEDED = re.compile(
    r"""PATH | HOME | USER | LOGNAME | LANG | LANGUAGE | TZ | TE?MP | TMPDIR | CI | \w+_NUM_THREADS
      | VIRTUAL_ENV | CONDA_PREFIX | JAVA_HOME | __PYVENV_LAUNCHER__ | PYTHON[A-Z]+
      | DOCPARSE_COMPILE
      | (?:LC|LD|DYLD|XDG|FONTCONFIG|SAL|OMP|KMP|MKL|OPENBLAS|ORT|MALLOC|LOKY)_\w+
      | SYSTEM(?:ROOT|DRIVE) | WINDIR | COMSPEC | PATHEXT | USER(?:PROFILE|NAME)  # on Windows
      | (?:LOCAL)?APPDATA | PROGRAM(?:DATA|FILES.*) | PROCESSOR_\w+ | NUMBER_OF_PROCESSORS""",
    re.VERBOSE | re.IGNORECASE,
)
_FOR_A_VISION_MODEL = re.compile(
    r"""(?:GEMINI|DOCPARSE_VLM|IMAGE_TRANSCRIPTION)_\w+ | GOOGLE_GEMINI_BASE_URL | RENDER_DPI
      | TRANSCRIBE_IMAGES | MAX_IMAGE_TRANSCRIPTIONS
      | (?:HTTPS?|ALL|NO)_PROXY | SSL_CERT_(?:FILE|DIR)""",
    re.VERBOSE | re.IGNORECASE,
)


def withheld_variables(vision: bool) -> list[str]:
    """Returns the names in this process's environment that a worker does not need."""
    return [
        name
        for name in os.environ
        if not (_NEEDED.fullmatch(name) or (vision and _FOR_A_VISION_MODEL.fullmatch(name)))
    ]
