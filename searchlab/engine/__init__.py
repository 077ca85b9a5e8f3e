"""Turns plain functions and classes into compiled ones. Only this package knows Numba."""
