"""Translates the Python of a user's problem to machine code that gives Python's results.

Numba would wrap integers round, freeze attributes and allocate each tuple, and it has no generator
expressions. Here every call is inlined, all memory comes from one scratch buffer, and whatever
would differ from Python is a *fault*, which sends the run to the interpreter.
"""
