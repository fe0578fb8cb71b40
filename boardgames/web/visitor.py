"""One browser's requests to a session, and the state that it is sent."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from boardgames.core.draft import Draft, draft_of
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import Notation
from boardgames.core.layout import CellId, Layout
from boardgames.core.match import History
from boardgames.core.phrase import capitalised, tr
from boardgames.core.picker import Picker
from boardgames.core.refusal import why_refused
from boardgames.core.text import printable
from boardgames.practice.walkthrough import Walkthrough
from boardgames.session import Session, Snapshot
from boardgames.session.actions import Do, Play, RefusedError, refusal
from boardgames.web import scene
from boardgames.web.panel import ACTIONS, download_of, walkthrough_of
from boardgames.web.scene import Json, Pictures
from boardgames.web.server import Browser

TOUCHES = ("tap", "grab", "drop", "let go", "tug")
"""A tug is a drag of a piece that cannot be dragged."""
NOT_UNDERSTOOD = tr("the host does not understand that")


class Visitor:
    """A connected browser. `seat` is its index in the set-up, or None if it only watches.

    In place of the game's position, its board may show How to play or, after the end, any ply.
    """

    def __init__(self, browser: Browser, seat: int | None, session: Session) -> None:
        self.seat, self.language = seat, browser.language
        self._browser = browser
        self._session = session
        self.needs_update = True
        self._draft: Draft | None = None
        self._picker, self._revision = Picker({}), -1
        self._walkthrough: Walkthrough | None = None
        self._ply: int | None = None
        self._stuck: CellId | None = None
        self._board_sent: object = None
        self._download_sent = False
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
        except (InputError, PluginError) as error:
            self._browser.send({"refusal": capitalised(str(error))})

    def show(self, now: Snapshot, common: str, pictures: Pictures) -> None:
        """Send the state. `common` is the JSON shared by its side. Each picture is sent once."""
        self._follow(now)
        own, layout = self._own_board(now, pictures)
        board = scene.board_of(layout)
        if board["id"] != self._board_sent:
            own["board"] = board
        if now.over and not self._download_sent:
            with suppress(InputError, PluginError):
                own["download"] = download_of(self._session)
        own["pictures"] = dict(list(pictures.svgs.items())[self._pictures_sent :])
        self._browser.send(own, common)
        self._board_sent = board["id"]
        self._download_sent = now.over
        self._pictures_sent = len(pictures.svgs)
        self.needs_update = False

    def _own_board(self, now: Snapshot, pictures: Pictures) -> tuple[Json, Layout]:
        """What differs from the board that all on its side are sent."""
        picker, history, layout = self._picker, self._history(now), self.layout(now)
        here = history.positions[-1]
        own: Json = {}
        if walkthrough := self._walkthrough:
            layout = here.view.layout
            own["rules"] = walkthrough_of(walkthrough)
        if history is not now.history:
            own |= {"last": [], "line": [], "ply": self._ply}
            own |= scene.position_of(history, layout, pictures)
        if walkthrough and walkthrough.hint:
            steps = here.written_gestures[walkthrough.hint].steps
            own["line"] = scene.numbers(layout, (cell for step in steps for cell in step.cells))
        if draft := self._draft:
            own |= scene.picking_of(picker, draft, pictures)
            if picker.progress or draft.before:
                view = draft.shown.view
                held = scene.pieces_mid_move(view, picker) if picker.progress else view.pieces
                own |= scene.pieces_of(held, layout, pictures)
            if draft.before and not walkthrough:
                own |= {"last": [], "counters": [*map(printable, draft.shown.view.counters)]}
        return own, layout

    def _history(self, now: Snapshot) -> History:
        """Up to the position on its board."""
        if self._walkthrough:
            return self._walkthrough.match.history
        return now.history if self._ply is None else now.history.up_to(self._ply).history

    def _handle(self, message: Mapping[str, Any]) -> None:
        now = self._session.snapshot
        self._follow(now)
        match message:
            case {"do": "rules", "step": int(step)}:
                self._walkthrough = self._walkthrough or Walkthrough(now.game)
                self._walkthrough.go_to(step)
                self._reset_picker(now)
            case {"do": "close rules"}:
                self._walkthrough = None
                self._reset_picker(now)
            case {"do": "browse", "ply": int(ply)} if now.over:
                self._ply = min(max(ply, 0), len(now.history.plies))
            case {"do": how, "in rules": True} if how in (*TOUCHES, "move"):
                self._try_in_the_rules(now, message)
            case _:
                self._act(now, message)

    def _try_in_the_rules(self, now: Snapshot, message: Mapping[str, Any]) -> None:
        if not (self._walkthrough and self._walkthrough.awaits_a_move):
            return
        match message:
            case {"do": "move", "text": str(text)}:
                move: Notation | None = Notation(text)
            case {"do": how, "place": int()} if how in TOUCHES:
                move = self._touch(message)
            case _:
                raise RefusedError(NOT_UNDERSTOOD)
        if move and move in self._picker.gestures and (move := self._completed(move)):
            self._walkthrough.try_move(move)
            self._reset_picker(now)

    def _act(self, now: Snapshot, message: Mapping[str, Any]) -> None:
        if self.seat is None or (side := self.side(now)) is None:
            raise RefusedError(tr("you are only watching"))
        match message:
            case {"do": "name", "text": str(name)}:
                self._session.rename(self.seat, name)
                self._download_sent = False
            case {"revision": revision} if type(revision) is not int or revision != now.revision:
                raise RefusedError(tr("the position has changed"))
            case {"do": "move", "text": str(text), "revision": _}:
                word = Notation(text.strip())
                is_offered = word in self._picker.gestures and not self._walkthrough
                if (move := self._completed(word) if is_offered else word) is not None:
                    self._session.act(side, Play(move, now.revision))
            case {"do": how, "place": int(), "revision": _} if how in TOUCHES:
                if reason := refusal(now, side, Play("")):
                    raise RefusedError(reason)
                touched = None if self._walkthrough else self._touch(message)
                if touched and (move := self._completed(touched)):
                    self._session.act(side, Play(move, now.revision))
            case {"do": str(name), "revision": _} if name in ACTIONS:
                if ACTIONS[name] in (Do.ACCEPT, Do.DECLINE) and message.get("terms") != now.terms:
                    raise RefusedError(tr("the offer has changed"))
                self._session.act(side, ACTIONS[name])
            case _:
                raise RefusedError(NOT_UNDERSTOOD)

    def _completed(self, name: Notation) -> Notation | None:
        """Carry out one of the draft's gestures. Returns the move, if that completes it."""
        assert self._draft is not None
        if isinstance(after := self._draft.after(name), Draft):
            self._use(after)
            return None
        return after

    def _touch(self, message: Mapping[str, Any]) -> Notation | None:
        """Take a step of a gesture, or say why not. Returns its name once it is complete."""
        if not self._draft:
            return None
        here, picker, how = self._draft.shown, self._picker, message["do"]
        cells, place = here.view.layout.cells, message["place"]
        cell = cells[place] if place in range(len(cells)) else None
        if how == "tug" and (picker.progress or not picker.moves_pieces):
            raise RefusedError(tr("this move is made with a tap"))
        after = picker.cleared() if how == "tug" else _after(picker, how, cell)
        stuck, self._stuck = self._stuck, None
        if cell is not None and how != "let go" and len(after.taken) <= len(picker.taken):
            before = picker.cleared() if how in ("grab", "tug") or picker.choices else picker
            if reason := why_refused(here, before, cell, stuck):
                self._stuck = cell if how == "tap" else None
                self._browser.send({"refusal": reason, "nudge": not after.taken})
        self._picker = after
        return after.finished[0] if len(after.finished) == 1 else None

    def _follow(self, now: Snapshot) -> None:
        if self._revision != now.revision:
            self._revision, self._ply = now.revision, None
            if not self._walkthrough:
                self._reset_picker(now)

    def _reset_picker(self, now: Snapshot) -> None:
        self._stuck = None
        if self._walkthrough:
            may_move = self._walkthrough.awaits_a_move
        else:
            may_move = (side := self.side(now)) is not None and not refusal(now, side, Play(""))
        self._use(draft_of(self._history(now).positions[-1]) if may_move else None)

    def _use(self, draft: Draft | None) -> None:
        self._draft, self._picker = draft, Picker(draft.gestures if draft else {})


def _after(picker: Picker, how: str, cell: CellId | None) -> Picker:
    if cell is None or how == "let go":
        return picker.cleared()
    if how == "drop":
        return after if len((after := picker.drop(cell)).taken) > 1 else picker.cleared()
    return (picker.cleared() if how == "grab" or picker.choices else picker).click(cell)
