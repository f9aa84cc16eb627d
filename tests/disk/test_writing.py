import os
import resource
import stat

import pytest

from disk.writing import write_file


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "story.html"
    path.write_text("the old story")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            write_file(path, "new " * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_text() == "the old story"
    assert list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    path, link = tmp_path / "settings.toml", tmp_path / "link.toml"
    path.write_text("old")
    path.chmod(0o640)
    link.symlink_to(path)
    write_file(link, "Zoë\r\n")
    assert (link.is_symlink(), path.read_bytes(), mode_of(path)) == (True, "Zoë\r\n".encode(), 0o640)


def test_a_private_file_is_its_owners_alone_whatever_it_was(tmp_path):
    path = tmp_path / "keys"
    path.write_text("old")
    path.chmod(0o644)
    write_file(path, b"new", private=True)
    assert mode_of(path) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_file(pipe, "hello")
    assert (os.read(reader, 10), pipe.is_fifo()) == (b"hello", True)
    os.close(reader)
