"""Cards laid on a table and seen through a camera."""
