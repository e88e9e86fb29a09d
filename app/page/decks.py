"""Teaching a deck from the page."""

from kabal.answers import Answer
from kabal.rules import DECK, Suit
from kabal.storage.decks import load_deck
from kabal.teaching import deck_in, teach
from kabal.vision.arrays import Image
from kabal.wording import Words


def describe(words: Words) -> Answer:
    if (deck := load_deck()) is None:
        return {"taught": False, "text": words.say("no deck learned")}
    suits = [words.say(f"suit.{suit}") for suit in Suit if any(DECK[card].suit == suit for card in deck.cards)]
    return {"taught": True, "text": words.say("page.deck known", count=deck.count, suits=words.listing(suits))}


def learn(words: Words, name: str, picture: Image, how: str | None) -> Answer:
    """A part of a deck takes the place of another only by the player's word, which `how` then holds."""
    deck = deck_in([(name, picture)])
    if how is None and deck.count < len(DECK) and load_deck():
        return {"question": words.say("page.same deck", count=deck.count)}
    teach(deck, adds=how == "add")
    return describe(words)
