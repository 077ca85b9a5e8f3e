"""What the readers of every family share: files, text, lines and tables."""
