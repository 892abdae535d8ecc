"""Files read in any encoding, and written whole or not at all."""

import errno
import os

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.storage import read_text, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.yaml"
    write_atomically(path, "é\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PuzzleError, match="No space left"):
        write_atomically(path, "new")
    assert path.read_bytes() == "é\n".encode()
    assert os.listdir(tmp_path) == ["a.yaml"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_writing_keeps_a_link_and_a_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


@pytest.mark.parametrize(("content", "words"), [(b"\x89PNG\r\n", "a picture"), (b"\0\0\0\1\0\0", "not text")])
def test_what_is_not_text(tmp_path, content, words):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(PuzzleError, match=words):
        read_text(tmp_path / "a")


def test_folders(tmp_path):
    with pytest.raises(PuzzleError, match="is a folder"):
        read_text(tmp_path)
    with pytest.raises(PuzzleError, match="Cannot write"):
        write_atomically(tmp_path / "no/such", "")
