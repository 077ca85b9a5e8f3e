"""Traces and recordings of searches on any board."""
