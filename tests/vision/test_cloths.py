"""Table tops that look like cards, and cards that are easily overlooked."""

import cv2
import numpy as np
import pytest

from kabal.rules import Card
from kabal.vision.cards.updating import Updater
from kabal.vision.errors import NoTableError
from training.fixtures import Studio, after
from training.games.script import piles_of
from training.scenes.layout import Laid
from training.scenes.shot import Camera

CAMERA = Camera((1280, 960), tilt=15, plain=True)
KINGS = [Card.parse(f"K{suit}").number for suit in "SHDC"]


def planks(seed):
    """As broad as a card."""
    chance, top = np.random.default_rng(seed), np.empty((1400, 1600, 3), np.float32)
    for left in range(0, 1600, 80):
        for start in range(-chance.integers(200), 1400, 200):
            grain = chance.normal(1, 0.035, (1, 80, 1)) * chance.uniform(0.92, 1.05)
            top[max(start, 0) : start + 200, left : left + 80] = grain * (120, 170, 235)
            top[max(start, 0) : max(start + 2, 0), left : left + 80] *= 0.8
        top[:, left] *= 0.8
    return cv2.convertScaleAbs(
        cv2.warpAffine(top, cv2.getRotationMatrix2D((800, 300), -6, 1), (1600, 1400))[200:1160, 200:1480]
    )


def names(spread):
    return sorted({card.likeliest for card in spread.cards if card.is_there and card.likeliest is not None})


def test_planks_are_seldom_taken_for_backs(reader):
    cards = [Laid(number, 2.7 * place, 0) for place, number in enumerate(KINGS)]
    shot, backs = Studio().shot([Laid(0, -2, -4), Laid(0, 11, 4)], CAMERA), 0
    for seed in range(4):
        shot.top = planks(seed)
        spread = reader.read(shot.picture(cards))
        assert names(spread) == sorted(KINGS)
        backs += sum(card.is_there and not card.face_up for card in spread.cards)
    assert backs <= 1  # the finder alone sees over twenty


def test_cards_that_a_glance_misses_are_found_where_they_lay(reader):
    kings = [Laid(number, 1.2 * place, 0) for place, number in enumerate(KINGS)]
    near = Studio().shot([Laid(0, -8, 0), Laid(0, 10, 0)], CAMERA).picture(kings)
    wide, updater = cv2.copyMakeBorder(near, 0, 0, 0, 12000, cv2.BORDER_REPLICATE), Updater(reader)
    with pytest.raises(NoTableError):
        reader.read(wide)
    updater.read(near, None, None, None)
    assert names(updater.read(wide, None, None, np.eye(3))) == sorted(KINGS)


def test_foundations_far_from_the_columns_are_seen(reader):
    studio = Studio()
    cards = studio.habits.lay(piles_of(after(0)))
    cards = [*cards, Laid(KINGS[0], max(laid.x for laid in cards) + 9, 0)]
    assert any(
        card.centre[0] ** 2 > 10**2
        for card in reader.read(studio.shot(cards, Camera((1920, 1080), plain=True)).picture(cards)).cards
        if card.likeliest == KINGS[0]
    )
