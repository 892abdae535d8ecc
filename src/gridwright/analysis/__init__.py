"""Questions about a puzzle's solutions."""
