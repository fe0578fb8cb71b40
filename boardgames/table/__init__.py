"""Two seats playing round after round. The window and the terminal are both views of this."""

from boardgames.table.setup import Seat, Setup, programs_to_confirm, resumed, take_seats
from boardgames.table.table import Table

__all__ = ["Seat", "Setup", "Table", "programs_to_confirm", "resumed", "take_seats"]
