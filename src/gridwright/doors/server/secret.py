"""The secret in the printed address, and how the page and the server show each other that they know it.

The secret outlives the server, so that open pages go on working after a restart. While the server is down, another
account could listen on its port. So the page never sends the secret itself: it has the server prove that it knows it,
and then sends a pass that is good for that run alone.
"""

from __future__ import annotations

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path


def sign(secret: str, words: str) -> str:
    """What only someone who knows the secret can say about these words. The page computes the same.

    >>> sign("key", "The quick brown fox jumps over the lazy dog")[:16]
    'f7bc83f430538424'
    """
    return hmac.new(secret.encode(), words.encode(errors="replace"), "sha256").hexdigest()


def lasting_secret(port: int) -> str:
    """This account's secret for a port. Where nothing can be stored, it is a new one each time."""
    key = secrets.token_hex(32)
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state", "gridwright")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(os.open(folder / "key", os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
            if stored := file.read():
                key = stored.decode(errors="replace")
            else:
                file.write(key.encode())
    return sign(key, f"port {port}")[:32]


class Lock:
    """One run of a server that has this secret."""

    def __init__(self, secret: str) -> None:
        self._secret, self._run = secret, secrets.token_hex(16)

    def greeting(self, nonce: str) -> dict[str, str]:
        """The name of this run, and the proof for a page that chose `nonce`."""
        return {"run": self._run, "proof": sign(self._secret, f"server {self._run} {nonce}")}

    def admits(self, authorization: str) -> bool:
        expected = f"Bearer {sign(self._secret, f'page {self._run}')}"
        return hmac.compare_digest(authorization.encode(), expected.encode())
