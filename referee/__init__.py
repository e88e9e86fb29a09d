"""Observations over time to events, a record and a verdict. It never sees a pixel.

What lies here serves every game. Each game has a folder for what it alone knows.
"""

from kabal.referee.events import Happening
from kabal.referee.verdict import Verdict

__all__ = ["Happening", "Verdict"]
