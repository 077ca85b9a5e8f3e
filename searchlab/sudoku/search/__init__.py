"""The searches. Each fills the board and returns True, or returns False if nothing solves it."""
