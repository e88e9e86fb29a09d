"""What the referee must know of FreeCell."""
