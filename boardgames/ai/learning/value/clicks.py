"""What the learner reads from a move's gesture: its kind, and the places that are clicked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId

MAX_CACHED_MOVES = 150_000


class Clicks(NamedTuple):
    kind: str
    """Moves of one kind have as many steps, the same button, and end on the same sort of place."""
    cells: tuple[CellId, ...]
    is_path: bool
    """Whether a piece travels from the first cell to the second."""


class ClickReader:
    """A position can have thousands of moves, so a move's first gesture is kept for all of them."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.varying_kinds: set[str] = set()
        """The kinds of move whose gestures have been seen to depend on the position."""
        places = game.view(game.start()).layout.places
        self._sorts = {cell: f"{p.shape} {p.width:g} {p.height:g}" for cell, p in places.items()}
        self._known: tuple[dict[Move, Clicks], ...] = {}, {}

    def read(self, state: Any, move: Move) -> Clicks:
        gesture = self._game.gesture(state, move)
        cells = tuple(step.cells[0] for step in gesture.steps)
        sort = self._sorts.get(cells[-1], "") if cells else ""
        button = gesture.choice.code if gesture.choice else ""
        return Clicks(f"{len(cells)} {sort} {button}", cells, bool(gesture.path))

    def read_all(self, state: Any, moves: Sequence[Move]) -> list[Clicks]:
        known = self._known[self._game.turn(state)]
        if len(known) > MAX_CACHED_MOVES:
            known.clear()
        found = [known.get(move) or self.read(state, move) for move in moves]
        pairs = zip(moves, found, strict=True)
        known.update(pair for pair in pairs if pair[1].kind not in self.varying_kinds)
        return found

    def verify(self, state: Any, move: Move) -> None:
        """If the move's gesture is not the one that was kept, keep none of that kind any more."""
        kept = self._known[self._game.turn(state)].get(move)
        if kept and kept != self.read(state, move):
            self.varying_kinds.add(kept.kind)
            self._known = {}, {}


def steps_in(kind: str) -> int:
    return int(kind.partition(" ")[0])
