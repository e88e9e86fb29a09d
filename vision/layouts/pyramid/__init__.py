"""Pyramid at first sight. Its cards lie on a lattice, which is grown from the top."""
