"""Helpers import this by name, so it is a module of its own."""

import os
from pathlib import Path


def open_crashing(mark, _options):
    def read(_number):
        Path(os.fsdecode(mark)).touch()
        os._exit(1)

    return read
