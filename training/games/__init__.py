"""Whole games as people play them, for films and for simulated readings."""
