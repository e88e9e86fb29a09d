"""Draws decks and tables, trains the two networks on them, and exports ONNX files."""
