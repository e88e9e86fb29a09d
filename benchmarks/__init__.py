"""Measures the product. Each module is a command: see docs/figures.md."""
