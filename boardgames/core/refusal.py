"""Why a click on the board makes no move, in words for the player."""

from boardgames.core.abilities import Refusals
from boardgames.core.errors import blame
from boardgames.core.layout import CellId
from boardgames.core.phrase import tr
from boardgames.core.picker import Picker
from boardgames.core.position import Position
from boardgames.core.text import printable


def why_refused(
    position: Position, picker: Picker, cell: CellId, stuck: CellId | None = None
) -> str:
    """The game's reason, or else a general one. Empty if the click is good, or only deselects.

    `stuck` is the place of the click before, if that was refused. If it holds the side's own piece,
    this click is probably its target, so the reason is the same again.
    """
    after, taken = picker.click(cell), picker.taken
    is_deselection = taken and cell in (*taken[0].cells, *taken[-1].cells)
    if is_deselection or (after.taken and after != picker) or not picker.gestures:
        return ""
    if position.chances or cell in position.view.layout.dice:
        return ""
    piece = position.view.pieces.get(cell)
    picks_another = piece and piece.side == position.turn and not picker.prompt
    tried = position.view.pieces.get(stuck) if picker.moves_pieces and not taken else None
    if stuck and tried and tried.side == position.turn and not picks_another:
        return why_refused(position, picker, stuck)
    if picks_another or (len(taken) == 1 and taken[0].optional):
        picker = picker.cleared()
    clicks = [*(step.cells[0] for step in picker.taken), cell]
    if isinstance(game := position.game, Refusals):
        with blame(position.game.title):
            if reason := game.reason_for_refusal(position.state, clicks):
                return printable(reason)
    return _general_reason(position, picker, cell)


def _general_reason(position: Position, picker: Picker, cell: CellId) -> str:
    piece = position.view.pieces.get(cell)
    if picker.prompt:
        return tr("Choose one of the marked places")
    if picker.taken:
        return tr("That piece cannot go there")
    if picker.moves_pieces:
        if piece is None or piece.side is None:
            return tr("First pick one of your pieces")
        if piece.side == position.turn:
            return tr("That piece cannot move now")
        return tr("That is not your piece")
    return (
        tr("That place is taken") if piece and piece.heap is None else tr("You cannot play there")
    )
