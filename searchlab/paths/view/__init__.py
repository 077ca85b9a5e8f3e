"""Traces and replays of path searches."""
