"""The cells that show the last move, where a board is drawn with no animation."""

from boardgames.core.abilities import MovesInParts
from boardgames.core.game import Move
from boardgames.core.layout import CellId
from boardgames.core.position import Position
from boardgames.core.view import changed_cells


def cells_to_mark(before: Position, move: Move, after: Position) -> set[CellId]:
    if after.outcome and not before.gestures[move].steps:  # A last pass may add territory.
        return set()
    if isinstance(after.game, MovesInParts) and before.gestures[move].paths:
        return before.gestures[move].landings(after.view.layout)
    pieces = [*before.view.pieces.items(), *after.view.pieces.items()]
    heaps = {cell for cell, piece in pieces if piece.heap is not None}
    marked = changed_cells(before.own_view, after.own_view) - heaps - {*before.view.layout.dice}
    if heaps and not marked:  # Many heaps may have changed; the one that was picked matters.
        return {step.cells[0] for step in before.gestures[move].steps}
    return marked
