"""Klondike's columns, foundations, waste and stock."""
