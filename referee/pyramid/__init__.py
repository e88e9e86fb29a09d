"""What the referee must know of Pyramid."""
