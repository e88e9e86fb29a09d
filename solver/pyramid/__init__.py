"""Exact search and hints for Pyramid."""
