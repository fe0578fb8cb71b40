"""One browser's dealings with a session: what it asks for, and what it is shown."""

from collections.abc import Mapping
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.layout import CellId, Layout
from boardgames.core.picker import Picker
from boardgames.core.text import capitalised
from boardgames.session import Session, Snapshot
from boardgames.session.actions import Do, Play, RefusedError, refusal
from boardgames.web.panel import ACTIONS
from boardgames.web.scene import Gallery, board_of, half_made, picking_of, pieces_of
from boardgames.web.server import Browser

STUCK = "That piece cannot move now"


class Visitor:
    """`seat` is its place in the set-up, or None if it only watches."""

    def __init__(self, browser: Browser, seat: int | None, session: Session) -> None:
        self.browser, self.seat, self._session = browser, seat, session
        self.is_behind = True
        self._picker, self._revision = Picker({}), -1
        self._board: object = None
        self._pictures = 0

    def side(self, now: Snapshot) -> int | None:
        return None if self.seat is None else self.seat ^ now.swapped

    def layout(self, now: Snapshot) -> Layout:
        layout = now.view.layout
        return layout.turned if layout.flips and self.side(now) == 1 else layout

    def obey(self, message: Mapping[str, Any]) -> None:
        """What is refused changes nothing, and the browser is told why."""
        self.is_behind = True
        try:
            self._obey(message)
        except InputError as error:
            self.browser.send({"refusal": capitalised(str(error))})

    def show(self, now: Snapshot, common: str, gallery: Gallery) -> None:
        """`common` is JSON for all on its side. The board and each picture are sent once."""
        self._follow(now)
        own = picking_of(self._picker, now.history, gallery) if self._picker.gestures else {}
        if self._picker.prompt and self._picker.taken:
            own |= pieces_of(half_made(now.view, self._picker), self.layout(now), gallery)
        board, pictures = board_of(self.layout(now)), list(gallery.pictures.items())
        own |= {"board": board} if board["id"] != self._board else {}
        self.browser.send(own | {"pictures": dict(pictures[self._pictures :])}, common)
        self._board, self._pictures, self.is_behind = board["id"], len(pictures), False

    def _obey(self, message: Mapping[str, Any]) -> None:
        now = self._session.snapshot
        if self.seat is None or (side := self.side(now)) is None:
            raise RefusedError("you are only watching")
        match message:
            case {"do": "name", "text": str(name)}:
                self._session.rename(self.seat, name)
            case {"do": "tug", "place": int(place)}:
                self._explain_tug(now, side, place)
            case {"revision": revision} if type(revision) is not int or revision != now.revision:
                raise RefusedError("the position has changed")
            case {"do": "move", "text": str(text), "revision": _}:
                self._session.act(side, Play(text.strip(), now.revision))
            case {
                "do": "tap" | "grab" | "drop" | "let go" as how,
                "place": int(place),
                "revision": _,
            }:
                self._pick(now, side, how, place)
            case {"do": str(name), "revision": _} if name in ACTIONS:
                if ACTIONS[name] in (Do.ACCEPT, Do.DECLINE) and message.get("terms") != now.terms:
                    raise RefusedError("the offer has changed")
                self._session.act(side, ACTIONS[name])
            case _:
                raise RefusedError("the host does not understand that")

    def _pick(self, now: Snapshot, side: int, how: str, place: int) -> None:
        if reason := refusal(now, side, Play("")):
            raise RefusedError(reason)
        self._follow(now)
        cell = _cell_at(now, place)
        self._picker = picker = _after(self._picker, how, cell)
        if len(picker.finished) == 1:
            self._session.act(side, Play(picker.finished[0], now.revision))
        elif how == "tap" and cell and not picker.taken and picker.is_stuck(cell, now.view, side):
            self.browser.send({"refusal": STUCK, "nudge": True})

    def _explain_tug(self, now: Snapshot, side: int, place: int) -> None:
        """Why a piece does not follow the finger."""
        if reason := refusal(now, side, Play("")):
            raise RefusedError(reason)
        self._follow(now)
        cell = _cell_at(now, place)
        if cell is None or not (piece := now.view.pieces.get(cell)):
            return
        if self._picker.prompt or not any(each.path for each in self._picker.gestures.values()):
            raise RefusedError("this move is made with a tap")
        words = STUCK if piece.side == side else "That is not your piece"
        self.browser.send({"refusal": words, "nudge": True})

    def _follow(self, now: Snapshot) -> None:
        if self._revision != now.revision:
            side = self.side(now)
            may_move = side is not None and not refusal(now, side, Play(""))
            self._picker = Picker(now.position.written_gestures if may_move else {})
            self._revision = now.revision


def _cell_at(now: Snapshot, place: int) -> CellId | None:
    cells = now.view.layout.cells
    return cells[place] if 0 <= place < len(cells) else None


def _after(picker: Picker, how: str, cell: CellId | None) -> Picker:
    if cell is None or how == "let go":
        return picker.cleared()
    if how == "drop":
        return after if len((after := picker.drop(cell)).taken) > 1 else picker.cleared()
    return (picker.cleared() if how == "grab" or picker.choices else picker).click(cell)
