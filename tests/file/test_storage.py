"""Files read in any encoding, and written whole or not at all."""

import errno
import os

import pytest

from gridwright.errors import PuzzleError
from gridwright.file.storage import read_text, write_atomically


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


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0", b"PK\3\4\0\0", "size: 4".encode("utf-16-le")])
def test_what_is_not_text(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(PuzzleError, match="not text"):
        read_text(tmp_path / "a")


@pytest.mark.parametrize("sign", ["×", "≤", "\xa0", "é", "数"])
@pytest.mark.parametrize("rest", ["title: a", "size: 4x4\nrules: [sudoku]\n", "1 . . 4\n" * 4])
def test_utf_8_is_never_taken_for_windows_text(tmp_path, sign, rest):
    (tmp_path / "a").write_text(f"# {sign}\n{rest}", "utf-8")
    assert read_text(tmp_path / "a") == f"# {sign}\n{rest}"


def test_folders(tmp_path):
    with pytest.raises(PuzzleError, match="is a folder"):
        read_text(tmp_path)
    with pytest.raises(PuzzleError, match="Cannot write"):
        write_atomically(tmp_path / "no/such", "")
