"""Follows a table from frame to frame: when it lies still, where hands have been, and which pile is which."""
