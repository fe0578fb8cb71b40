"""Two seats playing round after round. The window and the terminal are both views of this."""

from boardgames.session.session import Table
from boardgames.session.setup import Seat, Setup, programs_to_confirm, resumed, take_seats

__all__ = ["Seat", "Setup", "Table", "programs_to_confirm", "resumed", "take_seats"]
