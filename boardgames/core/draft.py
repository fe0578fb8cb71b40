"""A move while a person is making it: whole, part by part, or as a roll of real dice."""

from collections.abc import Mapping
from functools import cached_property
from itertools import permutations
from typing import Any

from boardgames.core.abilities import MovesInParts
from boardgames.core.chance import faces_of
from boardgames.core.dice import die
from boardgames.core.errors import blame
from boardgames.core.game import Notation
from boardgames.core.gesture import Choice, Gesture
from boardgames.core.phrase import tr
from boardgames.core.position import Diagram, Position, check_gesture

TAKE_BACK, DONE = Notation("take back"), Notation("done")
_LABELS = {
    "pass": tr.in_context("to skip a turn", "Pass"),
    TAKE_BACK: tr("Take back"),
    DONE: tr("Done"),
}


class Draft:
    """Offers `gestures`, by name. In this plain kind, each is a whole move.

    `shown` is the position on the board, and `before` the draft that this one came from.
    """

    entered: tuple[int, ...] = ()
    """The dice so far, in a roll."""

    def __init__(self, position: Position, before: "Draft | None" = None) -> None:
        self.position = self.shown = position
        self.before = before

    @property
    def gestures(self) -> Mapping[Notation, Gesture]:
        return self.position.written_gestures

    @property
    def prompt(self) -> str:
        return ""

    @property
    def buttons(self) -> dict[Notation, Choice]:
        """What is done off the board. A button that is not among the `gestures` is disabled."""
        return {
            name: gesture.choice or Choice(_LABELS.get(name) or name.capitalize())
            for name, gesture in self.gestures.items()
            if not gesture.steps
        }

    @property
    def default(self) -> Notation | None:
        """The button that Enter presses."""
        return next(iter(self.buttons), None) if len(self.gestures) == 1 else None

    def after(self, name: Notation) -> "Draft | Notation":
        """The move, if this gesture completes it."""
        return name


def draft_of(position: Position) -> Draft:
    if position.chances:
        faces = [faces_of(outcome) for outcome in position.moves]
        is_dice = len(set(faces)) == len(faces) and len(set(map(len, faces))) == 1 and faces[0]
        return _Roll(position) if is_dice else Draft(position)
    if isinstance(position.game, MovesInParts) and (draft := _Parts(position)).parts:
        return draft
    return Draft(position)


def is_one_die_each(position: Position) -> bool:
    """Whether each side rolls a die here, side 0 first, and the higher one moves."""
    return bool(position.chances) and all(
        len(faces := faces_of(roll)) == 2
        and faces[0] != faces[1]
        and position.after(roll).turn == (faces[0] < faces[1])
        for roll in position.moves
    )


class _Parts(Draft):
    """Nothing is played until Done is pressed."""

    @cached_property
    def parts(self) -> dict[Notation, tuple[Gesture, Any]]:
        """Each with the half-made state that it leads to."""
        game = self.position.game
        assert isinstance(game, MovesInParts)
        with blame(self.position.game.title):
            parts = game.parts(self.shown.state)
            for gesture in parts:
                check_gesture(gesture, self.shown.view.layout)
        return {Notation(f"part {number}"): part for number, part in enumerate(parts.items())}

    @cached_property
    def gestures(self) -> Mapping[Notation, Gesture]:
        gestures = {name: gesture for name, (gesture, _) in self.parts.items()}
        buttons = [*([TAKE_BACK] if self.before else []), *([] if self.parts else [DONE])]
        return gestures | dict.fromkeys(buttons, Gesture())

    @property
    def buttons(self) -> dict[Notation, Choice]:
        return {name: Choice(_LABELS[name]) for name in (TAKE_BACK, DONE)} | super().buttons

    @property
    def prompt(self) -> str:
        return "" if self.parts else tr("Press Done to end your turn")

    @property
    def default(self) -> Notation | None:
        return DONE

    def after(self, name: Notation) -> Draft | Notation:
        here, game = self.position, self.position.game
        assert isinstance(game, MovesInParts)
        if name == TAKE_BACK:
            return self.before or self
        with blame(here.game.title):
            if name == DONE:
                move = game.move_made(here.state, self.shown.state)
                if move not in here.moves:
                    raise ValueError(f"move_made() gives {move!r}, which is not legal")
                return here.notate(move)
            draft = _Parts(here, self)
            draft.shown = Diagram(here.game, self.parts[name][1], here.faces)
            if draft.shown.view.layout != here.view.layout:
                raise ValueError("a part of a move must not change the board itself")
        return draft


class _Roll(Draft):
    """One die after another. They may come in any order, unless the order matters."""

    @cached_property
    def _rolls(self) -> dict[tuple[int, ...], Notation]:
        """By their dice, in each order in which those may be entered."""
        exact = {faces_of(move): word for word, move in self.position.by_notation.items()}
        if len({tuple(sorted(faces)) for faces in exact}) < len(exact):
            return exact
        return {order: word for faces, word in exact.items() for order in permutations(faces)}

    @cached_property
    def gestures(self) -> Mapping[Notation, Gesture]:
        done = len(self.entered)
        onward = {faces[done] for faces in self._rolls if faces[:done] == self.entered}
        return {Notation(str(face)): Gesture() for face in sorted(onward)}

    @cached_property
    def _is_one_each(self) -> bool:
        return is_one_die_each(self.position)

    @property
    def prompt(self) -> str:
        if self._is_one_each:
            return tr("Enter {side}'s die", side=self.position.game.sides[len(self.entered)].name)
        return tr("Enter the next die") if self.entered else tr("Enter the roll")

    @property
    def buttons(self) -> dict[Notation, Choice]:
        faces = sorted({face for faces in self._rolls for face in faces})
        return {Notation(str(face)): Choice(str(face), die(face)) for face in faces}

    def after(self, name: Notation) -> Draft | Notation:
        draft = _Roll(self.position, self)
        draft.entered = (*self.entered, int(name))
        return self._rolls.get(draft.entered) or draft
