"""One browser's requests to a session, and the state that it is sent."""

from collections.abc import Mapping
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.layout import CellId, Layout
from boardgames.core.picker import Picker
from boardgames.core.text import capitalised
from boardgames.session import Session, Snapshot
from boardgames.session.actions import Do, Play, RefusedError, refusal
from boardgames.web.panel import ACTIONS
from boardgames.web.scene import Pictures, board_of, picking_of, pieces_mid_move, pieces_of
from boardgames.web.server import Browser

TOUCHES = ("tap", "grab", "drop", "let go")
STUCK = "That piece cannot move now"


class Visitor:
    """A connected browser. `seat` is its index in the set-up, or None if it only watches."""

    def __init__(self, browser: Browser, seat: int | None, session: Session) -> None:
        self.seat = seat
        self._browser = browser
        self._session = session
        self.needs_update = True
        self._picker, self._revision = Picker({}), -1
        self._board_sent: object = None
        self._pictures_sent = 0

    def side(self, now: Snapshot) -> int | None:
        return None if self.seat is None else self.seat ^ now.swapped

    def layout(self, now: Snapshot) -> Layout:
        layout = now.view.layout
        return layout.turned if layout.flips and self.side(now) == 1 else layout

    def handle(self, message: Mapping[str, Any]) -> None:
        """Carry out a request. If it is refused, nothing changes, and the browser is told why."""
        self.needs_update = True
        try:
            self._handle(message)
        except InputError as error:
            self._browser.send({"refusal": capitalised(str(error))})

    def show(self, now: Snapshot, common: str, pictures: Pictures) -> None:
        """Send the state. `common` is the JSON shared by its side. Each picture is sent once."""
        self._sync_picker(now)
        own = picking_of(self._picker, now.history, pictures) if self._picker.gestures else {}
        if self._picker.prompt and self._picker.taken:
            own |= pieces_of(pieces_mid_move(now.view, self._picker), self.layout(now), pictures)
        board = board_of(self.layout(now))
        if board["id"] != self._board_sent:
            own["board"] = board
        own["pictures"] = dict(list(pictures.svgs.items())[self._pictures_sent :])
        self._browser.send(own, common)
        self._board_sent = board["id"]
        self._pictures_sent = len(pictures.svgs)
        self.needs_update = False

    def _handle(self, message: Mapping[str, Any]) -> None:
        now = self._session.snapshot
        if self.seat is None or (side := self.side(now)) is None:
            raise RefusedError("you are only watching")
        match message:
            case {"do": "name", "text": str(name)}:
                self._session.rename(self.seat, name)
            case {"do": "tug", "place": int(place)}:
                self._explain_failed_drag(now, side, place)
            case {"revision": revision} if type(revision) is not int or revision != now.revision:
                raise RefusedError("the position has changed")
            case {"do": "move", "text": str(text), "revision": _}:
                self._session.act(side, Play(text.strip(), now.revision))
            case {"do": how, "place": int(place), "revision": _} if how in TOUCHES:
                self._pick(now, side, how, place)
            case {"do": str(name), "revision": _} if name in ACTIONS:
                if ACTIONS[name] in (Do.ACCEPT, Do.DECLINE) and message.get("terms") != now.terms:
                    raise RefusedError("the offer has changed")
                self._session.act(side, ACTIONS[name])
            case _:
                raise RefusedError("the host does not understand that")

    def _pick(self, now: Snapshot, side: int, how: str, place: int) -> None:
        cell = self._touch(now, side, place)
        self._picker = picker = _after(self._picker, how, cell)
        if len(picker.finished) == 1:
            self._session.act(side, Play(picker.finished[0], now.revision))
        elif how == "tap" and cell and not picker.taken and picker.is_stuck(cell, now.view, side):
            self._browser.send({"refusal": STUCK, "nudge": True})

    def _explain_failed_drag(self, now: Snapshot, side: int, place: int) -> None:
        """Tell the guest why a piece cannot be dragged."""
        cell = self._touch(now, side, place)
        if cell is None or not (piece := now.view.pieces.get(cell)):
            return
        if self._picker.prompt or not any(each.path for each in self._picker.gestures.values()):
            raise RefusedError("this move is made with a tap")
        words = STUCK if piece.side == side else "That is not your piece"
        self._browser.send({"refusal": words, "nudge": True})

    def _touch(self, now: Snapshot, side: int, place: int) -> CellId | None:
        """Check that the side may move, and return the cell that it touched."""
        if reason := refusal(now, side, Play("")):
            raise RefusedError(reason)
        self._sync_picker(now)
        cells = now.view.layout.cells
        return cells[place] if 0 <= place < len(cells) else None

    def _sync_picker(self, now: Snapshot) -> None:
        if self._revision != now.revision:
            side = self.side(now)
            may_move = side is not None and not refusal(now, side, Play(""))
            self._picker = Picker(now.position.written_gestures if may_move else {})
            self._revision = now.revision


def _after(picker: Picker, how: str, cell: CellId | None) -> Picker:
    if cell is None or how == "let go":
        return picker.cleared()
    if how == "drop":
        return after if len((after := picker.drop(cell)).taken) > 1 else picker.cleared()
    return (picker.cleared() if how == "grab" or picker.choices else picker).click(cell)
