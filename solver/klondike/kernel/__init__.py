"""The fast twin of `kabal.rules.klondike`, and the searches over it, compiled by Numba."""
