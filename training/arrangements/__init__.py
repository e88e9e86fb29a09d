"""Cards at places, with no pixels, from which the layout network learns which pile is which."""
