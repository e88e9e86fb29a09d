"""Bad input that the app itself finds."""


class InputError(Exception):
    """Names a phrase, which gives the cause and the cure, and the values to fill in."""

    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(phrase, values)
        self.phrase, self.values = phrase, values
