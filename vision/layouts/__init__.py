"""Gives piles that are seen for the first time their roles, in a folder for each game."""
