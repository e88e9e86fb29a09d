"""The learned deck: labelled crops of its indices, in a NumPy archive."""

import os
import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from kabal.errors import InputError
from kabal.storage import home
from kabal.vision.cards.learning import LearnedDeck
from kabal.vision.cards.tensors import CROP_HEIGHT, CROP_WIDTH

FORMAT = 1


def deck_file() -> Path:
    return home() / "deck.npz"


def load_deck() -> LearnedDeck | None:
    path = deck_file()
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it does not raise where access is denied)
        return None
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            if stored["format"] > FORMAT:
                raise InputError("newer file", source=path)
            crops, cards = stored["crops"], stored["cards"]
        if crops.shape == (len(cards), CROP_HEIGHT, CROP_WIDTH, 3) and 0 <= cards.min() <= cards.max() < 52:
            return LearnedDeck(crops, cards)
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error):
        pass
    raise InputError("damaged deck", source=path)


def save_deck(deck: LearnedDeck) -> None:
    partial = deck_file().with_suffix(f".{os.getpid()}.npz")
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(partial, format=FORMAT, crops=deck.crops, cards=deck.cards)
        partial.replace(deck_file())
    except OSError:
        raise InputError("cannot write", source=home()) from None
