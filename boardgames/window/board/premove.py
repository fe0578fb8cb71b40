"""A move that a person makes while the computer thinks, to be played if it turns out legal."""

from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture
from boardgames.core.position import Position

MOST_GESTURES = 2_000


def foreseen(position: Position, side: int, single_steps: bool) -> dict[Notation, Gesture]:
    """The gestures that are the side's after one reply or another, each under a made-up name.

    Unless `single_steps`, one click is no premove: it is more often impatience.
    """
    game, looked_at = position.game, 0
    found: dict[Gesture, None] = {}
    for reply in position.moves:
        after = position.after(reply)
        if after.turn == side and not after.outcome:
            found |= {game.gesture(after.state, move): None for move in after.moves}
        if (looked_at := looked_at + len(after.moves)) > MOST_GESTURES:
            break
    layout = position.view.layout
    return {
        Notation(str(index)): gesture
        for index, gesture in enumerate(found)
        if len(gesture.steps) > (not single_steps)
        and all(cell in layout and not step.prompt for step in gesture.steps for cell in step.cells)
    }


def move_for(gesture: Gesture, position: Position) -> Notation | None:
    return next((word for word, each in position.written_gestures.items() if each == gesture), None)
