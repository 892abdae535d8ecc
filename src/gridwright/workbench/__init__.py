"""The workbench: a page, and the jobs that answer it. It needs no server."""
