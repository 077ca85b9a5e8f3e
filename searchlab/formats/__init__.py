"""Text and arrays to puzzles, and back."""
