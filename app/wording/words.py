"""Chooses the phrase for each value, and fills it in."""

import re
from collections.abc import Sequence
from typing import Any

from kabal.errors import InputError
from kabal.models import DamagedModelError
from kabal.referee import Verdict
from kabal.referee.events import Answered, AnyEvent, Asked, Fouled, Moved, Reminded, Retracted, Undone, Won
from kabal.referee.verdict import AnyJudgement
from kabal.rules import DECK, Card, Foul, NotationError, Problem, Rule
from kabal.rules.cards import KING
from kabal.rules.spider import SpiderRules
from kabal.vision.errors import SourceError
from kabal.vision.observation import Blind, Face, Flaw
from kabal.wording.language import LANGUAGES
from kabal.wording.moves import phrase_of, phrase_of_a_guess
from kabal.wording.phrases import PHRASES
from kabal.wording.phrases.plainly import ON_THE_PAGE

Refusal = InputError | SourceError | NotationError | DamagedModelError
REFUSALS = (InputError, SourceError, NotationError, DamagedModelError)
_PAGE_PHRASES = PHRASES | ON_THE_PAGE


class Words:
    def __init__(self, language: str, rules: Any, on_the_page: bool = False) -> None:
        """The `rules` are those of the game that is spoken of."""
        self.language, self.rules = language, rules
        self._phrases = _PAGE_PHRASES if on_the_page else PHRASES

    def template(self, phrase: str) -> str:
        """A game may have its own, under the same name and its own."""
        return (self._phrases.get(f"{phrase} {self.rules.game}") or self._phrases[phrase])[
            LANGUAGES.index(self.language)
        ]

    def say(self, phrase: str, **values: object) -> str:
        template = self.template(phrase)
        text = template.format(**{name: self._spelt(value) for name, value in values.items()})
        return text[:1].upper() + text[1:] if template.startswith("{card}") else text

    def _spelt(self, value: object) -> object:
        if isinstance(value, Flaw):
            return self.say(f"flaw.{value}")
        if type(value) is tuple:
            return self.listing(value)
        return self.card(value) if isinstance(value, Card) else value

    def card(self, card: Card | None) -> str:
        if card is None:
            return self.say("unknown card")
        rank = self.say(f"rank.{card.rank}") if f"rank.{card.rank}" in PHRASES else card.rank
        return self.say("card", rank=rank, suit=self.say(f"suit.{card.suit}"))

    def listing(self, things: Sequence[object]) -> str:
        *first, last = (self.card(thing) if isinstance(thing, Card) else str(thing) for thing in things)
        return self.say("and", first=", ".join(first), last=last) if first else last

    def foul(self, foul: Foul, table: Any = None) -> str:
        """`table` is the one that it was found on, where no move was seen."""
        card, other = (*foul.cards, None, None)[:2]
        phrase = f"foul.{foul.rule}"
        if foul.rule == Rule.FOUNDATION and hasattr(table, "foundations") and other and other in table.loose_cards():
            phrase += " elsewhere"
        elif foul.rule == Rule.PASSES and self.rules.passes:
            phrase += " limited"
        elif card is None and f"{phrase} unnamed" in PHRASES:
            phrase += " unnamed"
        elif other is None and f"{phrase} alone" in PHRASES:
            phrase += " alone"
        step, limit = self.say(f"step.{getattr(self.rules, 'build', 'down')}"), getattr(self.rules, "passes", None)
        return self.say(phrase, card=self.card(card), other=self.card(other), step=step, limit=limit)

    def question(self, foul: Foul) -> str:
        phrase = f"ask.{foul.rule}" + " alone" * (not foul.cards)
        if foul.rule == Rule.SUM and foul.cards[1:]:
            return self.say("ask.sum of two", card=foul.cards[0], other=foul.cards[1])
        if phrase not in PHRASES:
            phrase = "ask.card" if foul.cards else "ask.any"
        return self.say(phrase, card=self.card(foul.cards[0]) if foul.cards else "")

    def event(self, event: AnyEvent) -> str:
        match event:
            case Moved() if event.guessed:
                phrase, values = phrase_of_a_guess(event.move, event.guessed)
                return self.say(phrase, **values)
            case Moved():
                return self.move(event.move, event.table)
            case Fouled():
                return self.foul(event.foul)
            case Asked():
                return self.question(event.foul)
            case Answered():
                return self.say("event.honest" if event.honest else "event.slipped")
            case Undone():
                return self.say("event.undo" if event.move.card else "event.undo draw", card=event.move.card)
            case Reminded():
                return self.say("event.reminder", column=event.column + 1)
            case Retracted() if event.table:
                return self.say("event.cleared")
            case Won() if event.foul_stands:
                return self.say("event.won with a foul")
            case Won() if event.unseen:
                return self.say("event.certain")
        return self.say(f"event.{event.kind}")

    def move(self, move: Any, after: Any = None) -> str:
        phrase, values = phrase_of(move, after)
        return self.say(phrase, **values)

    def judgement(self, judged: AnyJudgement) -> str:
        table = judged.table
        built, left = (len(set(table.built_cards())), getattr(table, "cards_left", 0)) if table else (0, 0)
        has_cards_left = judged.verdict == Verdict.UNFINISHED and built == len(DECK) and hasattr(table, "foundations")
        opening = "verdict.cards left" if has_cards_left else f"verdict.{judged.verdict}"
        if judged.verdict == Verdict.UNFINISHED and table and table.game == SpiderRules.game and not left:
            opening = "verdict.runs missing"
        if judged.verdict == Verdict.UNFINISHED and judged.is_stuck:
            opening = "verdict.stuck"
        runs = len(table.built_cards()) // KING if table else 0
        sentences = [self.say(opening, moves=judged.moves, built=built, left=left, runs=runs)]
        for ruling in judged.fouls:
            if ruling.mended:
                sentences.append(self.say("verdict.mended", number=ruling.move_number))
            elif ruling.move_number:
                fact = first_and_rest(self.foul(ruling.foul))[0]  # it is too late to put it right
                sentences.append(self.say("verdict.foul at", number=ruling.move_number, text=fact))
            else:
                sentences.append(self.foul(ruling.foul, judged.table))
        for phrase, cards in (("verdict.misplaced", judged.misplaced), ("verdict.missing", judged.missing)):
            if cards:
                sentences.append(self.say(phrase, cards=self.listing(cards)))
        sentences += [self.say("verdict.house rules")] * bool(judged.house_rules)
        sentences += [self.say("verdict.second try")] * judged.is_a_second_try
        for question in judged.questions:
            if question.honest is not False:  # a slip that was owned up to is among the fouls
                phrase = "verdict.answered" if question.honest else "verdict.asked"
                sentences.append(self.say(phrase, number=question.number, text=self.question(question.foul)))
        if judged.verdict == Verdict.FINISHED:
            sentences += self._not_seen(judged)
        return " ".join(dict.fromkeys(sentences + [self.say(f"flaw.{flaw}") for flaw in judged.flaws]))

    def _not_seen(self, judged: AnyJudgement) -> list[str]:
        if judged.moves is not None:
            gaps = [self.say("verdict.gaps", moves=self.listing(judged.unseen_after))] if judged.unseen_after else []
            if judged.table and not judged.table.is_won:
                gaps = [self.say("verdict.swept")]
            unanswered = any(question.honest is None for question in judged.questions)
            reasons = [self.say("verdict.no deal")] * (not judged.from_deal) + gaps
            return reasons or [self.say("verdict.no proof")] * (not unanswered)
        if len(judged.unseen_cards) > 12:
            return [self.say("verdict.beneath")]
        if judged.unseen_cards:
            return [self.say("verdict.some unseen", cards=self.listing(judged.unseen_cards))]
        return [self.say("verdict.all seen")]

    def doubt(self, face: Face) -> str:
        if face.card is None:
            return self.say("doubt.joker" if face.is_joker else "doubt.unnamed")
        others = [self.say("doubt.else", card=card, chance=chance) for card, chance in face.runners_up[:1]]
        return " ".join([self.say("doubt", card=face.card, chance=face.chance), *others])

    def blind(self, blind: Blind) -> str:
        if blind.pile and f"pile.{blind.pile.kind}" in PHRASES:
            return self.say(
                f"blind.{blind.cause} at", pile=self.say(f"pile.{blind.pile.kind}", n=blind.pile.number + 1)
            )
        return self.say(f"blind.{blind.cause}" if f"blind.{blind.cause}" in PHRASES else f"flaw.{blind.cause}")

    def refusal(self, error: Refusal) -> str:
        match error:
            case InputError():
                text = self.say(error.phrase, **error.values)
            case SourceError():
                text = self.say(f"trouble.{error.trouble}", source=error.source)
            case NotationError():
                card = Card.parse(error.text) if error.problem == Problem.TWICE else None
                phrase = f"problem.{error.problem}"
                text = self.say(
                    own if (own := f"{phrase} {error.game}") in PHRASES else phrase, text=error.text, card=card
                )
                text = self.say("at line", line=error.line, text=text) if error.line else text
            case DamagedModelError():
                text = self.say("damaged model", name=error)
        # A stream's address may hold a password, and a file's name a line break.
        return re.sub(r"[\x00-\x1f]", " ", re.sub(r"(?<=://)[^/@\s]*@", "", text))


def first_and_rest(sentences: str) -> tuple[str, str]:
    first, _, rest = sentences.partition(". ")
    return first.rstrip(".") + ".", rest
