"""The language that the system is set to."""

import locale
import os

LANGUAGES = ("en", "nb")  # in the order of each phrase's pair


def system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return "nb" if name.lower().startswith(("nb", "nn", "no")) else "en"  # Windows says "Norwegian Bokmål_Norway"
