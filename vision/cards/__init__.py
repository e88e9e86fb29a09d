"""A picture to cards and piles on the table's plane, whatever the game."""
