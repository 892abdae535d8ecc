"""The ways in: Python, the command line, the server and batches. They parse, call and print."""
