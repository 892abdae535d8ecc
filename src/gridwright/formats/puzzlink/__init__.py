"""puzz.link addresses."""
