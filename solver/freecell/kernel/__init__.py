"""FreeCell's fast twin, compiled by Numba."""
