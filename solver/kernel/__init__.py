"""The fast twin of `kabal.rules`, and the searches over it, compiled by Numba."""
