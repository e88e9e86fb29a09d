"""Text as people's editors save it."""


def decoded(content: bytes) -> str:
    """By its byte order mark, or else as the first of these that fits."""
    from bs4 import UnicodeDammit  # slow to import

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
