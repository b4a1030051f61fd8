"""A quick share of `python -m benchmarks.damaged_files`."""

import pytest

from benchmarks.damage import IMAGES, NATIVE, damaged, read_and_write, sound_file
from docparse import DocparseError

pytestmark = pytest.mark.filterwarnings("ignore:::PIL")


@pytest.mark.parametrize("kind", NATIVE + IMAGES)
def test_a_damaged_file_gives_a_result_or_one_line(kind):
    read_and_write(kind, sound_file(kind), "never")
    for seed in range(8):
        try:
            read_and_write(kind, damaged(sound_file(kind), seed), "never")
        except DocparseError as error:
            assert len(str(error).splitlines()) == 1
