"""Chooses the phrase for each value, and fills it in."""

import re
from collections.abc import Sequence

from kabal.errors import InputError
from kabal.models import DamagedModelError
from kabal.referee import Event, Judgement, Kind, Verdict
from kabal.rules import Card, Foul, NotationError
from kabal.rules.klondike import Rules
from kabal.vision.errors import SourceError
from kabal.vision.observation import Face
from kabal.wording.language import LANGUAGES
from kabal.wording.phrases import PHRASES

Refusal = InputError | SourceError | NotationError | DamagedModelError
REFUSALS = (InputError, SourceError, NotationError, DamagedModelError)


class Words:
    def __init__(self, language: str, rules: Rules) -> None:
        self.language, self.rules = language, rules

    def template(self, phrase: str) -> str:
        return PHRASES[phrase][LANGUAGES.index(self.language)]

    def say(self, phrase: str, **values: object) -> str:
        template = self.template(phrase)
        text = template.format(**{name: self.card(v) if isinstance(v, Card) else v for name, v in values.items()})
        return text[:1].upper() + text[1:] if template.startswith("{card}") else text

    def card(self, card: Card | None) -> str:
        if card is None:
            return self.say("unknown card")
        rank = self.say(f"rank.{card.rank}") if f"rank.{card.rank}" in PHRASES else card.rank
        return self.say("card", rank=rank, suit=self.say(f"suit.{card.suit}"))

    def listing(self, things: Sequence[object]) -> str:
        *first, last = (self.card(thing) if isinstance(thing, Card) else str(thing) for thing in things)
        return self.say("and", first=", ".join(first), last=last) if first else last

    def foul(self, foul: Foul) -> str:
        card, other = (*foul.cards, None, None)[:2]
        phrase = f"foul.{foul.rule}"
        if other is None and f"{phrase} alone" in PHRASES:
            phrase += " alone"
        return self.say(phrase, card=self.card(card), other=self.card(other), step=self.say(f"step.{self.rules.build}"))

    def event(self, event: Event) -> str:
        move = event.move
        if event.kind == Kind.FOUL and event.foul:
            return self.foul(event.foul)
        if event.kind != Kind.MOVE or move is None:
            return self.say(f"event.{event.kind}", card=move and move.card, column=(event.column or 0) + 1)
        if move.card is None:
            drawn = event.table.waste[-1] if event.table and event.table.waste else None
            return self.say("did.draw card" if drawn else f"did.{move}", card=drawn)
        if move.column is None:
            return self.say("did.foundation", card=move.card)
        return self.say("did.column", card=move.card, column=move.column + 1)

    def judgement(self, judged: Judgement) -> str:
        built = len(set(judged.table.built_cards())) if judged.table else 0
        sentences = [self.say(f"verdict.{judged.verdict}", moves=judged.moves, built=built)]
        for ruling in judged.fouls:
            if ruling.mended:
                sentences.append(self.say("verdict.mended", number=ruling.move_number))
            elif ruling.move_number:
                sentences.append(self.say("verdict.foul at", number=ruling.move_number, text=self.foul(ruling.foul)))
            else:
                sentences.append(self.foul(ruling.foul))
        for phrase, cards in (("verdict.misplaced", judged.misplaced), ("verdict.missing", judged.missing)):
            if cards:
                sentences.append(self.say(phrase, cards=self.listing(cards)))
        sentences += [self.say("verdict.house rules")] * bool(judged.house_rules)
        if judged.verdict == Verdict.FINISHED:
            sentences += self._not_seen(judged)
        return " ".join(sentences)

    def _not_seen(self, judged: Judgement) -> list[str]:
        if judged.moves is not None:
            gaps = [self.say("verdict.gaps", moves=self.listing(judged.unseen_after))] if judged.unseen_after else []
            return [self.say("verdict.no deal")] * (not judged.from_deal) + gaps
        if len(judged.unseen_cards) > 12:
            return [self.say("verdict.beneath")]
        if judged.unseen_cards:
            return [self.say("verdict.some unseen", cards=self.listing(judged.unseen_cards))]
        return [self.say("verdict.all seen")]

    def doubt(self, face: Face) -> str:
        if face.card is None:
            return self.say("doubt.unnamed")
        others = [self.say("doubt.else", card=card, chance=chance) for card, chance in face.runners_up[:1]]
        return " ".join([self.say("doubt", card=face.card, chance=face.chance), *others])

    def refusal(self, error: Refusal) -> str:
        match error:
            case InputError():
                text = self.say(error.phrase, **error.values)
            case SourceError():
                text = self.say(f"trouble.{error.trouble}", source=error.source)
            case NotationError():
                text = self.say(f"problem.{error.problem}", text=error.text)
                text = self.say("at line", line=error.line, text=text) if error.line else text
            case DamagedModelError():
                text = self.say("damaged model", name=error)
        # A stream's address may hold a password, and a file's name a line break.
        return re.sub(r"[\x00-\x1f]", " ", re.sub(r"(?<=://)[^/@\s]*@", "", text))
