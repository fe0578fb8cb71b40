"""What a side can do, and the rules of when it may."""

from dataclasses import dataclass
from enum import Enum, auto

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.session.snapshot import Snapshot, Terms


@dataclass(frozen=True)
class Play:
    """Play a move, as notation or as typed. It is refused if `revision` is given and is stale."""

    text: str
    revision: int | None = None


class Do(Enum):
    RESIGN = auto()
    OFFER_DRAW = auto()
    ACCEPT = auto()
    DECLINE = auto()
    WITHDRAW = auto()
    """Withdraw one's own offer."""
    UNDO = auto()
    REDO = auto()
    PAUSE = auto()
    GO_ON = auto()
    HINT = auto()
    CONSULT = auto()
    """Record that the player had outside help, such as seeing the values of the moves."""
    HURRY = auto()
    """Make the computer move now."""
    RESTART = auto()
    REMATCH = auto()
    """Another round, with the sides swapped."""


Action = Play | Do
OFFERS = {Do.OFFER_DRAW: Terms.DRAW, Do.UNDO: Terms.TAKEBACK, Do.REMATCH: Terms.REMATCH}
_GUEST_ACTIONS = (*OFFERS, Do.RESIGN, Do.ACCEPT, Do.DECLINE, Do.WITHDRAW)


class RefusedError(InputError):
    """The side may not do that now."""


def refusal(now: Snapshot, side: int | None, action: Action) -> str:
    """Why the action is not allowed; empty if it is. `side` is None for one who only watches."""
    if side not in now.people + now.guests and (now.people or side is not None):
        return tr("that side is not yours to play")
    if now.guests and (reason := _refusal_with_guests(now, side, action)):
        return reason
    match action:
        case Do.UNDO | Do.REDO if not now.setup.takebacks:
            return tr("takebacks are off")
        case Do.UNDO:
            return "" if now.can_undo else tr("there is nothing to undo")
        case Do.REDO:
            return "" if now.can_redo else tr("there is nothing to redo")
        case Do.RESTART | Do.REMATCH | Do.GO_ON:
            return ""
        case Do.ACCEPT | Do.DECLINE if side is not None and now.offer == 1 - side:
            return ""
        case Do.WITHDRAW:
            return "" if side is not None and now.offer == side else tr("you have no offer open")
        case _ if now.over:
            return tr("the game is over")
        case Do.PAUSE | Do.CONSULT:
            return ""
        case Do.HURRY:
            return "" if now.thinking else tr("the computer is not thinking")
        case _ if side is None:
            return tr("only a player can do that")
        case Do.RESIGN:
            return ""
        case Do.ACCEPT | Do.DECLINE:
            return tr("nothing has been offered to you")
        case Do.OFFER_DRAW if not now.game.has_draws:
            return tr("this game has no draws")
        case Do.OFFER_DRAW if now.is_remote:
            return ""
        case _ if side != now.turn:
            return tr("it is not your turn")
        case _ if now.is_rolling:
            return tr("wait for the dice")
        case Do.HINT | Do.OFFER_DRAW if now.position.chances:
            return tr("enter the roll first")
        case Do.OFFER_DRAW:
            return "" if now.offer is None else tr("a draw has been offered already")
        case _ if now.paused:
            return tr("the game is paused")
        case Do.HINT if not now.setup.hints:
            return tr("hints are off")
        case Play(revision=revision) if revision not in (None, now.revision):
            return tr("the position has changed")
    return ""


def offer_in(now: Snapshot, side: int | None, action: Action) -> Terms | None:
    """What the action offers, if it needs the other side's consent."""
    if side is not None and isinstance(action, Do) and (now.is_remote or action is Do.OFFER_DRAW):
        return OFFERS.get(action)
    return None


def _refusal_with_guests(now: Snapshot, side: int | None, action: Action) -> str:
    if side in now.guests and isinstance(action, Do) and action not in _GUEST_ACTIONS:
        return tr("only the host can do that")
    if action is Do.REMATCH and not now.over:
        return tr("the game is not over")
    if action is Do.RESTART and now.is_remote and now.played and side is not None:
        return tr("a new game needs your guest's consent: finish this one, and offer a rematch")
    if action is Do.REDO or (action is Do.UNDO and (side is None or not now.sides[side].has_moved)):
        return tr("you have no move to take back")
    if side is not None and (terms := offer_in(now, side, action)):
        if now.offer is not None and (now.offer, now.terms) != (1 - side, terms):
            return tr("an offer is waiting for its answer")
        if now.offer is None and terms in now.sides[side].declined - {Terms.REMATCH}:
            return tr("that has just been declined")
    return ""
