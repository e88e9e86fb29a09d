"""A second opinion on a card's name, from the large pips that lie outside the namer's crop."""

from dataclasses import replace

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.cards import tensors
from kabal.vision.cards.grouping import FoundCard, without_echoes
from kabal.vision.cards.networks import Answering
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.survey import Survey
from kabal.vision.observation import CLEAR

_TWINS = [3, 2, 1, 0]  # each suit's fellow of one colour
_COURTS = 10  # where they begin among the ranks
_SETTLED = 1 - 2.5e-4  # about as sure as one index can make a name
_TRUST = 0.8  # of the network's logits; fitted on rendered tables
_MOST_WEIGHT = 8.0  # nats


def end_matrix(centre: Floats, axis: Floats) -> Floats:
    """From the pip network's pixels to the table's plane, for the end of a card that `axis` points away from."""
    return tensors.placing(np.array(tensors.END_EDGE), centre - axis * CARD_HEIGHT / 2, axis / tensors.CARD_PIXELS)


def with_large_pips(network: Answering, survey: Survey, cards: list[FoundCard], ranks_too: bool) -> list[FoundCard]:
    faces = [_reconsidered(network, survey, card, ranks_too) for card in cards if card.is_read]
    return without_echoes(faces, survey.indices) + [card for card in cards if not card.is_read]


def _reconsidered(network: Answering, survey: Survey, card: FoundCard, ranks_too: bool) -> FoundCard:
    if card.chances is None or card.chances.max() > _SETTLED:
        return card
    matrices = (survey.to_picture @ end_matrix(card.centre, way * card.axis) for way in (1, -1)[: 1 + card.both_ends])
    ends = np.stack([tensors.cut(survey.picture, matrix, tensors.END_SIZE) for matrix in matrices])
    # An index that misleads the namer misleads this network too, so a whole card is judged without its own.
    is_whole = card.both_ends and card.shown > 0.7
    suits, ranks = (votes.mean(axis=0) for votes in network(tensors.pips_input(ends, body_alone=is_whole)))
    chances = _by_suit(card.chances.reshape(4, 13), suits)
    chances = (_by_rank(chances, ranks) if ranks_too else chances).ravel()
    return replace(card, chances=chances if is_whole else _short_of_clear(chances, card.chances))


def _short_of_clear(chances: Floats, before: Floats) -> Floats:
    """A covered card may show no more than its index, and two looks at that must not put it beyond overruling."""
    now, then, most = chances.max(), before[chances.argmax()], CLEAR - 0.001
    return before + (chances - before) * (most - then) / (now - then) if then < most < now else chances


def _by_suit(chances: Floats, votes: Floats) -> Floats:
    """Only between the suits of one colour: the index has the colour right, and a neighbour's pips may be in view."""
    weighed = chances * np.exp(np.clip(_TRUST * (votes - votes[_TWINS]), -_MOST_WEIGHT, _MOST_WEIGHT) / 2)[:, None]
    return np.asarray(weighed * (chances + chances[_TWINS]) / (weighed + weighed[_TWINS]))


def _by_rank(chances: Floats, votes: Floats) -> Floats:
    """The courts get one vote between them, since only their letters differ, and a deck may have been taught those."""
    votes = np.concatenate([votes[:_COURTS], np.full(len(votes) - _COURTS, votes[_COURTS:].max())])
    weighed = chances * np.exp(np.maximum(_TRUST * (votes - votes.max()), -_MOST_WEIGHT))
    return np.asarray(weighed / weighed.sum())
