"""Whole evenings of cards as people play them, and two cameras to see them by: one with pixels, and one without."""
