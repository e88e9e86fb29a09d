"""Pyramid's answers to the referee."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kabal.referee.casting import castings
from kabal.referee.events import Corrected, Event, Fouled, Mended
from kabal.referee.evidence import LIFTED, Evidence
from kabal.referee.hands import Hands
from kabal.referee.plain.scene import Position
from kabal.referee.plain.umpire import PlainUmpire
from kabal.referee.proof import Proof
from kabal.referee.pyramid import deals
from kabal.referee.pyramid.hindsight import GUESSES, with_hindsight
from kabal.referee.pyramid.look import AMISS, LastLook, Look
from kabal.referee.pyramid.partners import guesses_in, with_guesses_marked
from kabal.referee.pyramid.questions import with_questions_settled
from kabal.referee.pyramid.scene import PyramidScene
from kabal.referee.pyramid.twins import Twins
from kabal.referee.record import Played
from kabal.referee.stamina import Budget
from kabal.referee.stories import Deed, Step, Story
from kabal.referee.umpire import Account, Excess, Finding, Opening, Placing
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.pyramid import DRAW, REDEAL, Move, PyramidRules, Table
from kabal.rules.pyramid.spelling import spelled
from kabal.vision.layouts.pyramid.reading import PLACE, TURNED, Reading
from kabal.vision.observation import ASIDE, WASTE, FirstSight, Observation, ObservedPile, Role, Spot

_MOST_CASTINGS = 12
_HEAP_GONE = 4.0  # nats; the talon's top has taken the very place of the heap of pairs
_FACE_UP = 4.0  # the turned card's place holds a heap of pairs, though they are laid face down elsewhere
_DRAWN_PAST, _FEW_DRAWS = 3, 6  # moves


class PyramidUmpire(PlainUmpire[Table, Move, PyramidRules]):
    def forget(self) -> None:
        self._last = LastLook()
        self._has_guessed_a_pass = False  # from a card that showed out of turn, which a misordered talon explains too
        self._was_reordered = False  # the talon, by the last story that changed it
        self._twins = Twins()
        self._lying: set[Card] = set()  # in the pyramid, when much of it was last seen to be gone
        self._is_played_down = True  # rather than covered or swept; so it is taken at first sight of a saved game

    def opening(self, sight: FirstSight) -> Opening[Table]:
        return deals.opening_of(sight, self.record.rules)

    def lying(self, sight: FirstSight) -> Table:
        return deals.as_it_lies(sight, self.record.rules)[0]

    def doubted_in(self, sight: FirstSight) -> set[Card]:
        return deals.as_it_lies(sight, self.record.rules)[1]

    def recognise(self, sight: FirstSight) -> Mapping[Role, Role]:
        """The pyramid's top is the last to go, so the places are known by it."""
        return {}

    def excess(self, observation: Observation) -> Excess[Table, Move] | None:
        """An eighth row, before any card has been played."""
        record, foul = self.record, Foul(Rule.DEAL)
        if (
            record.has_begun
            or foul in record.retracted
            or foul.rule in record.waived
            or not (sight := observation.afresh())
        ):
            return None
        stands = any(entry.foul == foul for entry in record.standing)
        if Reading.of(sight.piles, sight.casting).has_a_row_too_many:
            return Excess(None if stands else Fouled(foul))
        return Excess(Mended(foul)) if stands else None

    def scenes(self, observation: Observation, hands: Hands, patient: bool) -> Iterator[tuple[float, PyramidScene]]:
        piles = observation.piles
        faces = {n: Evidence(pile.faces[-1], self.names.corrected) for n, (pile, _) in enumerate(piles) if pile.faces}
        placed = {one.role: n for n, one in enumerate(piles) if one.role.kind == PLACE}
        others = [n for n, one in enumerate(piles) if one.role.kind != PLACE]
        lays_pairs_down = any(piles[n].roles.get(ASIDE) == 0 and n not in faces for n in others)
        guesses = list(guesses_in(self.record, self.names.doubted))
        for price, casting in castings([piles[n] for n in others], lambda _: ())[:_MOST_CASTINGS]:
            if WASTE in casting and TURNED not in casting and WASTE not in observation.places:
                continue  # a waste is known only once it has shown beside the turned card
            aside = (n for number, n in enumerate(others) if number not in casting.values())
            cast = {role: others[n] for role, n in casting.items()} | {
                Role(ASIDE.kind, k): n for k, n in enumerate(aside)
            }
            heaped = (faces[n] for role, n in cast.items() if role in (TURNED, WASTE) and _is_a_heap(piles[n]))
            price += _HEAP_GONE * any(face.is_clear and face.names[0] in self.table.free_cards() for face in heaped)
            strayed = (piles[n] for role, n in cast.items() if role.kind == ASIDE.kind and n in faces)
            price += _FACE_UP * (lays_pairs_down and any(pile.roles.get(TURNED) == 0 for pile in strayed))
            look = Look(observation, faces, placed | cast, hands, patient and self.film, self._last)
            yield price, PyramidScene(look, self.record.rules, self.names, self.table, self._last, guesses)

    def weigh(self, observation: Observation, hands: Hands, budget: Budget, patient: bool, in_play: bool) -> Finding:
        self._last.departures.note(observation, self.table)
        honest, accusing = super().weigh(observation, hands, budget, patient, in_play)
        # A pair that has been told is not taken apart to ask about a foul, where honest play fits better.
        if accusing and accusing.story.has(Deed.UNDO) and accusing.story.card_moves > 1:
            accusing = None if honest.story.card_moves and honest.story.cost < accusing.story.cost else accusing
        if honest.is_swept and not honest.story.steps and self._is_played_on(honest.detail.look):
            honest = replace(honest, has_news=True)
        return Finding(honest, accusing)

    def _is_played_on(self, look: Look) -> bool:
        """Whether what is left has since lost a pair or a king. Between photos, it may have lost any cards."""
        if not look.hidden:
            lying = {m.card for m in look.matches(self.table) if m.role.kind == PLACE and m.card and not m.is_amiss}
            gone = self._lying - lying if lying < self._lying else set()
            is_a_play = sum(card.rank for card in gone) == KING or (bool(gone) and not self.film)
            self._lying, self._is_played_down = lying, self._is_played_down or is_a_play
        return self._is_played_down

    def is_doubtful(self, accusing: Story[Position[Table]], charge: Step[Position[Table]]) -> bool:
        if charge.move == REDEAL:
            draws = sum(done.move == DRAW and done.after.table.turned != (None,) for done in accusing.steps)
            is_far_off = max(sum(map(bool, self.table.stock)), draws) > _FEW_DRAWS // 2 and not charge.was_seen
            return self._has_guessed_a_pass or bool(accusing.card_moves) or is_far_off
        drawn = set(charge.move.cards if charge.move else ()).intersection(self.table.talon)
        is_unsure = bool(drawn & self.names.doubted or (drawn and self._was_reordered))
        return is_unsure and bool(charge.foul and charge.foul.rule == Rule.SUM)

    @property
    def undoable(self) -> list[Played[Table, Move]]:
        """Draws are no moves to undo, since many go by unseen. They do bar the way back, beyond the first."""
        played = self.record.played
        return [entry for entry in played[-_DRAWN_PAST:] if entry.foul or entry.move not in (DRAW, REDEAL)]

    def put_back(self, entry: Played[Table, Move], table: Table) -> Table | None:
        """A card that was drawn only by a guess goes back among the unseen."""
        before, after = entry.before, entry.after
        if (table.pass_number, table.removed) != (after.pass_number, after.removed) or entry.move is None:
            return None
        if not entry.move.cards or (entry.foul and entry.foul.rule == Rule.UNDO):
            return before
        beside = [card for card in before.waste + before.turned if card in entry.move.cards]
        guessed = [card for card in beside if card in self.names.doubted and not entry.foul]
        pyramid = tuple(now or was for was, now in zip(before.places, table.places, strict=True))
        restored = replace(table, places=pyramid, removed=before.removed, stock=table.stock + (None,) * len(guessed))
        if table.talon == after.talon and table.turned == after.turned and not guessed:
            return replace(restored, waste=before.waste, turned=before.turned)
        drawn = table.waste + table.turned + tuple(card for card in beside if card not in guessed)
        return replace(restored, waste=drawn[:-1], turned=drawn[-1:]) if beside else restored

    def accept(self, account: Account, asked: bool) -> tuple[list[Event[Table, Move]], Placing, list[Role]]:
        """A guess is still one under its new name."""
        for done in account.story.steps:
            if done.swapped and (guesses := self.names.doubted.intersection(done.swapped, self.table.removed)):
                self.names.doubted = (self.names.doubted | set(done.swapped)) - guesses
        story = account.story
        moves = [done.move for done in story.steps]
        is_a_guess = REDEAL in moves and (len(moves) > _FEW_DRAWS or story.has(Deed.REVISE))
        self._has_guessed_a_pass |= is_a_guess and not any(done.was_seen for done in story.steps)
        if story.steps:
            self._was_reordered = story.has(Deed.REVISE) and not story.has(Deed.STOCK)
            self._was_reordered |= REDEAL in moves[_FEW_DRAWS:]
        self._twins.note(account.detail.look)
        self._lying, self._is_played_down = set(), False
        shown = {*self._last.tops, *(card for held in self.table.places for card in held)}
        events, placing, understood = super().accept(account, asked)
        events = with_guesses_marked(events, self.names.doubted.intersection(story.state.table.removed) - shown)
        return with_questions_settled(events, self.record, story.state.table, self.names.doubted), placing, understood

    def proof(self) -> Proof[Table, Move] | None:
        """With the fewest draws that the removals need."""
        record = self.record
        if not record.deal or not record.is_whole:
            return None
        tables = [record.deal, *(entry.before for entry in record.played), self.table]
        made = [
            (entry.move, entry.before.gist_of(entry.move)) for entry in record.played if entry.move and entry.move.cards
        ]
        removals, beside = ([move for move, gist in made if bool(gist) == in_turn] for in_turn in (True, False))
        for guess in GUESSES:
            deal = with_hindsight(tables, guess)[0]
            if (moves := spelled(deal, removals, record.rules, beside)) and deal.is_dealt:
                return Proof(deal, moves)
        return None

    def faults(self, sight: FirstSight, lost: Account | None) -> Iterator[Fouled[Table, Move]]:
        """In a film, a card that seems to lie twice is left for later looks."""
        reading = Reading.of(sight.piles, sight.casting, sight.sure)
        return map(Fouled[Table, Move], () if self.film else reading.fouls(self.record.rules))

    def twins(self, scene: PyramidScene) -> Iterator[tuple[Card, bool]]:
        matches = [match for match in scene.look.matches(self.table) if match.face and match.face.is_beyond_doubt]
        read = [match.face.names[0] for match in matches if match.face]
        yield from self._twins.among(scene.look, self.table)
        for match, name in zip(matches, read, strict=True):
            if match.card in self.names.doubted and match.card != name and LIFTED != match.cost <= AMISS:
                is_free = match.role.kind != PLACE or self.table.is_free(match.role.number)
                is_plain = read.count(name) > 1 or (name in self.table.removed and match.role.kind == PLACE)
                if is_plain or (name not in self.names.doubted and not self._may_lie_there(name)):
                    yield name, is_free and is_plain

    def _may_lie_there(self, card: Card) -> bool:
        """Whether it was only supposed to have left the talon, or went so lately that it tops the heap of pairs."""
        removals = [entry for entry in self.record.played if entry.move and entry.move.cards]
        return any(
            card in entry.after.removed and (card in entry.before.talon or entry is removals[-1])
            for entry in removals
            if card not in entry.before.removed
        )

    def is_no_twin(self, card: Card, scene: PyramidScene) -> bool:
        return all(other.rank != card.rank for other in self.names.doubted)

    def take_name(self, spot: Spot, card: Card | None, really: Card) -> list[Event[Table, Move]]:
        if spot.role.kind != PLACE or not self.table.places[spot.role.number]:
            return []
        return [Corrected(self.table.with_place(spot.role.number, (really,)))]

    def is_stuck(self) -> bool:
        """No pair is left to come, in any of the passes. That is not known of a talon that is in doubt."""
        if self._has_guessed_a_pass or self.record.open_questions:
            return False
        table, rules = self.table, self.record.rules
        while (moves := list(table.moves(rules))) in ([DRAW], [REDEAL]) and table.stock[:1] != (None,):
            table = table.force(moves[0])
        return not moves and (None,) not in table.places

    def is_certain(self) -> bool:
        return False


def _is_a_heap(pile: ObservedPile) -> bool:
    return bool(pile.pile.faces) and pile.roles.get(ASIDE) == 0
