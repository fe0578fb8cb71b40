"""A move that a person makes while the computer thinks, to be played if it turns out legal."""

from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture
from boardgames.core.position import Position

MAX_GESTURES = 2_000


def premove_gestures(position: Position, side: int, single_steps: bool) -> dict[Notation, Gesture]:
    """The gestures that `side` could make after any reply, under made-up names.

    One-click moves count only with `single_steps`, since a stray click is usually impatience.
    """
    looked_at = 0
    found: dict[Gesture, None] = {}
    for reply in position.moves:
        after = position.after(reply)
        if after.turn == side and not after.outcome:
            found |= {position.game.gesture(after.state, move): None for move in after.moves}
        looked_at += len(after.moves)
        if looked_at > MAX_GESTURES:
            break
    layout = position.view.layout
    return {
        Notation(str(index)): gesture
        for index, gesture in enumerate(found)
        if len(gesture.steps) >= (1 if single_steps else 2)
        and all(cell in layout and not step.prompt for step in gesture.steps for cell in step.cells)
    }


def move_for(gesture: Gesture, position: Position) -> Notation | None:
    return next((move for move, each in position.written_gestures.items() if each == gesture), None)
