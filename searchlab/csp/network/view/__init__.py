"""The traces and replays of constraint problems."""
