"""Compiled by Numba. It works on arrays alone, and allocates nothing."""
