"""Graphs: road maps and any other list of edges."""
