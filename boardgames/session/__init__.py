"""A series of games ("rounds") between two players, without any drawing.

A shell builds a `Setup`, starts a `Session`, sends it `actions`, and shows its `Snapshot`.
Every change ends in `Session._changed`, which saves the game through `autosave`.

A *side* is a colour in the game. A *seat* is a player's index in the set-up. They are equal
until a rematch swaps the colours, so `seat ^ swapped` converts either into the other.
"""

from boardgames.session.session import Session
from boardgames.session.setup import Seat, Setup, programs_to_confirm, resumed, take_seats
from boardgames.session.snapshot import Snapshot

__all__ = ["Seat", "Session", "Setup", "Snapshot", "programs_to_confirm", "resumed", "take_seats"]
