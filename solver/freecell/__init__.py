"""Exact search, and hints that follow it. Nothing is imported here, since Numba is slow to import."""
