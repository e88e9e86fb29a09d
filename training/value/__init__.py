"""Teaches the advisor's value networks by self-play."""
