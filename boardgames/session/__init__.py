"""Two seats playing round after round. A side's action goes in, and a snapshot comes out."""

from boardgames.session.session import Session
from boardgames.session.setup import Seat, Setup, programs_to_confirm, resumed, take_seats
from boardgames.session.snapshot import Snapshot

__all__ = ["Seat", "Session", "Setup", "Snapshot", "programs_to_confirm", "resumed", "take_seats"]
