"""One scene of marks, drawn as a picture or handed to a link."""
