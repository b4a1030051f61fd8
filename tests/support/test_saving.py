import os
import stat

from docparse.support.saving import save


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (real := tmp_path / "real.md").write_text("earlier")
    real.chmod(0o600)
    (link := tmp_path / "link.md").symlink_to(real)
    save(link, b"later")
    assert (link.is_symlink(), real.read_text()) == (True, "later")
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe, b"through")
        assert reader.read() == b"through"
