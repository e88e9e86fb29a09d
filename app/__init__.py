"""Kabal reads a real game of Klondike through a camera, referees it and gives hints.

The command line and the stored formats are the public interface. The modules are not.
"""

__all__ = ["__version__"]

__version__ = "0.1.0"
