"""The rule language: its reader, its interpreter and its table of words."""
