"""All that a shell may show of a session, at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from boardgames.core.clock import TimeControl
from boardgames.core.game import AnyGame, Notation, Outcome
from boardgames.core.gesture import Gesture
from boardgames.core.match import History
from boardgames.core.phrase import tr
from boardgames.core.player import HUMAN, Thought
from boardgames.core.position import Position
from boardgames.core.status import headline
from boardgames.core.view import View
from boardgames.session.setup import Seat, Setup
from boardgames.wording import leads_to_a_move, shown_name


class Presence(StrEnum):
    """Whether a guest is connected. `AWAITED` means that they have not opened their link yet."""

    AWAITED = auto()
    HERE = auto()
    AWAY = auto()


class Terms(StrEnum):
    """What one side can offer the other."""

    DRAW = auto()
    TAKEBACK = auto()
    REMATCH = auto()


PROPOSALS = {
    Terms.DRAW: tr("{name} offers a draw"),
    Terms.TAKEBACK: tr("{name} asks for a takeback"),
    Terms.REMATCH: tr("{name} wants a rematch"),
}


OWN_OFFERS = {
    Terms.DRAW: tr("You have offered a draw"),
    Terms.TAKEBACK: tr("You have asked for a takeback"),
    Terms.REMATCH: tr("You have asked for a rematch"),
}


class OfferEnd(StrEnum):
    """How an offer ended without being accepted. It lapses if a move is played instead."""

    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()


@dataclass(frozen=True)
class ClosedOffer:
    """An offer that was not accepted. `closer` is the side that declined, withdrew or moved."""

    terms: Terms
    end: OfferEnd
    closer: int


_OFFER_ENDS = {
    OfferEnd.DECLINED: {
        Terms.DRAW: tr("{name} has declined the draw"),
        Terms.TAKEBACK: tr("{name} has declined the takeback"),
        Terms.REMATCH: tr("{name} has declined the rematch"),
    },
    OfferEnd.WITHDRAWN: {
        Terms.DRAW: tr("{name} has withdrawn the offer of a draw"),
        Terms.TAKEBACK: tr("{name} has withdrawn the offer of a takeback"),
        Terms.REMATCH: tr("{name} has withdrawn the offer of a rematch"),
    },
    OfferEnd.LAPSED: {
        Terms.DRAW: tr("{name} has played on, so there is no draw"),
        Terms.TAKEBACK: tr("{name} has played on, so there is no takeback"),
        Terms.REMATCH: tr("{name} has played on, so there is no rematch"),
    },
}
_OWN_OFFER_ENDS = {
    OfferEnd.DECLINED: {
        Terms.DRAW: tr("You have declined the draw"),
        Terms.TAKEBACK: tr("You have declined the takeback"),
        Terms.REMATCH: tr("You have declined the rematch"),
    },
    OfferEnd.WITHDRAWN: {
        Terms.DRAW: tr("You have withdrawn the offer of a draw"),
        Terms.TAKEBACK: tr("You have withdrawn the offer of a takeback"),
        Terms.REMATCH: tr("You have withdrawn the offer of a rematch"),
    },
    OfferEnd.LAPSED: {
        Terms.DRAW: tr("You have played on, so there is no draw"),
        Terms.TAKEBACK: tr("You have played on, so there is no takeback"),
        Terms.REMATCH: tr("You have played on, so there is no rematch"),
    },
}


@dataclass(frozen=True)
class Contestant:
    """The player of one side. `label` is the name, plus the side's if both names are the same."""

    seat: Seat
    label: str
    score: float
    wins: int
    clock_runs: bool
    seconds: float | None = field(compare=False)
    control: TimeControl | None = None
    presence: Presence | None = None
    has_moved: bool = False
    declined: frozenset[Terms] = frozenset()
    """Its offers that have been declined in this position."""

    @property
    def name(self) -> str:
        """As it is shown. The seat has it as it is stored."""
        return shown_name(self.seat.name)

    @property
    def words_under_wins(self) -> str:
        """A clock leaves room for one word."""
        if self.seconds is not None:
            # Translators: the number of games that a player has won stands above this word.
            return tr.plural("won", "won", self.wins)
        # Translators: the number stands above these words.
        return tr.plural("game won", "games won", self.wins)

    @property
    def is_short_of_time(self) -> bool:
        return bool(self.control and (self.seconds or 0) < self.control.short)


@dataclass(frozen=True)
class Snapshot:
    """A session's state. Comparing two snapshots ignores the time on the clocks."""

    revision: int
    """It rises with each change to the moves, the result, the round or the pause."""
    round: int
    setup: Setup
    history: History
    sides: tuple[Contestant, Contestant]
    outcome: Outcome | None
    fault: str
    """Why a plugin ended the round with no result."""
    paused: bool
    offer: int | None
    """The side whose offer awaits an answer."""
    terms: Terms
    closed_offer: ClosedOffer | None
    """The last offer that was not accepted, if nothing has happened since."""
    swapped: bool
    """Whether the set-up's first seat has the second side."""
    can_undo: bool
    can_redo: bool
    played: bool
    """Whether anything has been played in this round."""
    clocks_wait: bool
    unsaved: bool
    """Whether the library or the file lacks the latest moves."""
    at_risk: bool
    """Whether the latest moves are saved nowhere."""
    thinking: bool
    thought: Thought | None
    """The best move so far of the computer that is thinking."""
    note: str
    """What a computer has said of its move."""
    seeking_hint: bool
    hint: Thought | None
    next_level: int | None
    """The next round's level, once a round against Match me is over."""
    helped: bool
    """Whether a win would not raise the person's level."""
    is_rolling: bool
    """Whether the program is about to roll."""

    @property
    def game(self) -> AnyGame:
        return self.history.game

    @property
    def position(self) -> Position:
        return self.history.positions[-1]

    @property
    def view(self) -> View:
        return self.position.view

    @property
    def gestures(self) -> Mapping[Notation, Gesture]:
        """The gesture for each move that a person at this computer may make now."""
        return self.position.written_gestures if self.person_to_move and not self.paused else {}

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def over(self) -> bool:
        return bool(self.outcome or self.fault)

    @property
    def people(self) -> list[int]:
        """The sides that are played at this computer."""
        return [side for side in (0, 1) if self.sides[side].seat.spec == HUMAN]

    @property
    def guests(self) -> list[int]:
        return [side for side in (0, 1) if self.sides[side].seat.is_guest]

    @property
    def awaits_a_guest(self) -> bool:
        return any(side.presence is Presence.AWAITED for side in self.sides)

    @property
    def is_remote(self) -> bool:
        """Whether two people play at different screens, so that each must ask the other."""
        return bool(self.guests) and len(self.people + self.guests) == 2

    @property
    def proposal(self) -> str:
        """The open offer, as a sentence with no full stop."""
        if self.offer is None:
            return ""
        return PROPOSALS[self.terms].format(name=self.sides[self.offer].label)

    def closing(self, you: int | None) -> str:
        """What became of the closed offer, as a sentence for a side, with no full stop."""
        if not (closed := self.closed_offer):
            return ""
        if closed.closer == you:
            return _OWN_OFFER_ENDS[closed.end][closed.terms]
        return _OFFER_ENDS[closed.end][closed.terms].format(name=self.sides[closed.closer].label)

    @property
    def person_to_move(self) -> bool:
        return not (self.over or self.is_rolling) and self.turn in self.people

    @property
    def moves_again(self) -> bool:
        """Whether the side to move made the last move too."""
        plies = self.history.plies
        return bool(plies) and plies[-1].side == self.turn and not plies[-1].is_roll

    def passed_turn(self, you: int | None) -> str:
        """A sentence on dice that have ended a turn, until the next choice is made."""
        plies, positions = self.history.plies, self.history.positions
        for count in range(len(plies), self.history.last_choice(len(plies)), -1):
            ply, after = plies[count - 1], positions[count]
            if after.faces and after.turn != ply.side and not leads_to_a_move(ply, after):
                if ply.side == you:
                    return tr("You rolled {roll}, and the turn passed", roll=ply.text)
                name = self.sides[ply.side].label
                return tr("{name} rolled {roll}, and the turn passed", name=name, roll=ply.text)
        return ""

    @property
    def local_side(self) -> int | None:
        """The side that this keyboard acts for: the person to move, or else the only person."""
        return self.turn if self.turn in self.people else next(iter(self.people), None)

    @property
    def person_lost(self) -> bool:
        """Whether a computer has beaten a person."""
        outcome = self.outcome
        return bool(self.people and outcome and outcome.winner not in (None, *self.people))

    def headline_for(self, you: int | None) -> str:
        """The result, as told to the person who played a side."""
        if you is None or self.outcome is None or self.outcome.winner is None:
            return self.ending[0]
        return tr("You win") if self.outcome.winner == you else tr("You lost this one")

    @property
    def ending(self) -> tuple[str, str]:
        """Who won, and why."""
        if (outcome := self.outcome) is None:
            return tr("Game stopped"), self.fault
        reason = outcome.reason
        if self.next_level and self.helped and outcome.winner in self.people:
            reason = tr("{reason}. With help, so the level stays", reason=reason)
        return headline(outcome, [side.label for side in self.sides]), reason
