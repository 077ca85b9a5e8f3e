"""The searches. Each fills the board and returns True.

False means that nothing solves it or, from a local search, that it gave up.
"""
