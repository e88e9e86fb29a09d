"""What the referee must know of Spider."""
