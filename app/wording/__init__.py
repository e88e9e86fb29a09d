"""Puts values into the player's words, in Norwegian (bokmål) or English."""

from kabal.wording.language import LANGUAGES, system_language
from kabal.wording.words import Words

__all__ = ["LANGUAGES", "Words", "system_language"]
