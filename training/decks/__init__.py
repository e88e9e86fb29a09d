"""Decks to train on: drawn from scratch, cut from artwork, or a mix of both."""
