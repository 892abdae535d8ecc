"""Other tools' links and text."""
