"""Mazes and grid maps."""
