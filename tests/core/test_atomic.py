import errno
import os
import stat

import pytest

from sangar import InvalidFile
from sangar.core.atomic import write_atomically
from sangar.i18n import Wording

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, pipes and modes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(b"the old game")
    return path


def test_a_file_is_replaced_whole_and_no_draft_is_left(old):
    write_atomically(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])


@pytest.mark.parametrize(
    ("number", "english", "spanish"),
    [
        (errno.ENOSPC, "the disk is full", "el disco está lleno"),
        (errno.EROFS, "the disk is read-only", "el disco es de solo lectura"),
        (errno.EIO, "as the system says", "as the system says"),
    ],
)
def test_a_failed_write_keeps_the_old_file_and_says_why(old, number, english, spanish, monkeypatch):
    def fail(descriptor):
        raise OSError(number, "as the system says")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InvalidFile, match=f"game.json.*{english}") as caught:
        write_atomically(old, b"new")
    assert spanish in caught.value.worded(Wording("es"))
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"the old game", [old])


@pytest.mark.parametrize("place", ["missing/game.json", "game.json/game.json", ".", "x" * 300])
def test_a_place_that_cannot_hold_a_file_is_refused(old, place):
    with pytest.raises(InvalidFile, match="could not be written"):
        write_atomically(old.parent / place, b"new")
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_a_link_is_written_through(old):
    link = old.with_name("link.json")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")


@posix_only
def test_a_link_to_itself_is_refused(tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(link)
    with pytest.raises(InvalidFile, match="could not be written"):
        write_atomically(link, b"new")


@posix_only
def test_a_private_file_stays_private(old):
    old.chmod(0o600)
    write_atomically(old, b"new")
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)
