"""Text and arrays to puzzles."""
