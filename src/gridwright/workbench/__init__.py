"""The workbench: a page, and the jobs that answer it. It needs no server."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
