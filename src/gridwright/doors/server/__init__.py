"""The local server of the workbench."""
