"""Stepping through a stored game, with its comments and its review."""

from functools import partial

from pygame import FRect

from boardgames.analysis.review import KINDS, Finding, Review
from boardgames.core.record import Record
from boardgames.core.wording import occasion, state_of_play
from boardgames.jobs.reviewing import start_review
from boardgames.jobs.worker import Task, Worker
from boardgames.window.board.move_marker import mark_move
from boardgames.window.panels import players
from boardgames.window.panels.game_view import GameView
from boardgames.window.panels.review_graph import draw_review_graph, mark_color
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.file_chooser import export_game
from boardgames.window.screens.setup import SetupScreen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import columns, cut_bottom, cut_right, cut_top, inset
from boardgames.window.ui.lists import Entry

MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
TEXT_SIZE, LEADING = 13.5, 20


class ReplayScreen(Screen):
    def __init__(
        self, host: Host, record: Record, flipped: bool = False, ply: int | None = 0
    ) -> None:
        """It opens after `ply` moves or, given None, at the end."""
        super().__init__(host)
        self.record = record
        self.match = record.replay(host.registry.game(record.game, record.options))
        self.view = GameView(host, self.match.history, flipped, ply)
        self.review: Review | None = None
        self._nodes, self._worker = self.match.node.path(), Worker(once=True)
        self._task: Task[Finding, None] | None = None
        sides = zip(record.names, self.match.game.sides, strict=True)
        self._names = [name or side.name for name, side in sides]

    @property
    def reviewing(self) -> bool:
        return bool(self._task and self._task.running)

    def start_review(self) -> None:
        self.review, self._task = start_review(self.host.registry, self._worker, self.match)

    def close(self) -> None:
        self._worker.close()
        self.review = None

    def update(self) -> None:
        if self._task and self._task.poll():
            self.ui.redraw()
            if self._task.failure:
                self.host.dialogs.notify(self._task.failure)

    def draw(self) -> None:
        ui, view, stage = self.ui, self.view, self.view.stage
        painter, room = view.lay_out()
        painter.draw(stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        mark = self.review and self.review.mark(stage.ply - 1)
        if mark and not stage.moving(ui.now):
            mark_move(painter, self.match.positions[stage.ply - 1], mark.better)

        save = partial(export_game, self.host, self.record)
        export = Entry("export", "Export game", save, "ctrl+s")
        view.draw_header(cut_top(room, 36, 8), self.host.back, [export])
        for side in view.sides_downward:
            self._draw_player(cut_top(room, players.CARD_HEIGHT, 8), side)
        if self.review:
            draw_review_graph(ui, cut_top(room, 96, 8), self.review, stage.ply, view.go_to)
        buttons = cut_bottom(room, 40, 8)
        self._draw_remarks(room)
        view.draw_moves(room, self._symbol)
        self._draw_buttons(buttons)

    def _draw_player(self, box: FRect, side: int) -> None:
        outcome, review, position = self.match.outcome, self.review, self.view.stage.position
        won = outcome is not None and outcome.winner == side
        tally = (outcome.result.replace("1/2", "½").split("-")[side], "result") if outcome else None
        if review and not self.reviewing and (accuracy := review.accuracy(side)) is not None:
            tally = f"{accuracy:.0f}%", "accuracy"
        ended = outcome is not None and self.view.at_the_end
        color = self.ui.theme.text if ended else ""
        lit = won if ended else position.turn == side
        players.draw_player(self.ui, box, position, side, self._names[side], tally, lit, color)

    def _draw_remarks(self, panel_room: FRect) -> None:
        """They take the room that they need from the top of the panel, within limits."""
        ui, width = self.ui, panel_room.width - 20
        lines = [
            (line, color)
            for text, color in self._remarks()
            for line in ui.lines(text, width, TEXT_SIZE, 100)
        ]
        room = inset(cut_top(panel_room, LEADING * min(max(len(lines), 4), 8), 8), 6, 0)
        lanes = lists.rows(ui, f"remarks {self.view.stage.ply}", room, len(lines), LEADING, False)
        with ui.clipped(room):
            for index, row in lanes:
                ui.text(lines[index][0], row, TEXT_SIZE, lines[index][1])

    def _remarks(self) -> list[tuple[str, str]]:
        """What there is to say of the position on the board, each with its colour."""
        theme, review, record, ply = self.ui.theme, self.review, self.record, self.view.stage.ply
        remarks = []
        if self.view.at_the_end:
            remarks.append((self._ending(), theme.text))
        if review and (mark := review.mark(ply - 1)):
            remarks.append((str(mark), mark_color(theme, mark.kind)))
        if review and ply in review.findings and not self.view.at_the_end:
            remarks.append((review.lead(ply, self._names), theme.muted))
        if review and (self.view.at_the_end or review.turning_point() == ply - 1):
            remarks.append((review.moral(self._names), theme.warning))
        if review and self.view.at_the_end and not self.reviewing:
            remarks += [(f"{self._names[s]}: {review.summary(s)}", theme.muted) for s in (0, 1)]
        node = self._nodes[ply]
        remarks += [(text, theme.text) for text in (node.note.comments if ply else node.preface)]
        if not ply or (self.view.at_the_end and not review):
            remarks.append((", ".join(occasion(record.tags, "Event", "Site")), theme.muted))
        return remarks

    def _ending(self) -> str:
        if self.match.outcome:
            return state_of_play(self.match, self._names)
        return f"Result: {result}" if (result := self.record.tags.get("Result")) else "Unfinished"

    def _symbol(self, ply: int) -> tuple[str, str]:
        if self.review and (mark := self.review.mark(ply)):
            return KINDS[mark.kind].symbol, mark_color(self.ui.theme, mark.kind)
        note = self._nodes[ply + 1].note
        signs = "".join(MARKS.get(number, "") for number in note.marks)
        return signs or ("•" if note.comments else ""), self.ui.theme.muted

    def _draw_buttons(self, row: FRect) -> None:
        ui, review, position = self.ui, self.review, self.view.stage.position
        if review and self.reviewing:
            widgets.button(ui, "cancel review", cut_right(row, 90, 12), self.close, "Cancel")
            share = len(review.findings) / len(self.match.positions)
            widgets.progress(ui, inset(row, 4), share, "Reviewing…" if share else "Getting ready…")
            return
        play = None if position.outcome else self._play_from_here
        if not review:
            left, row = columns(row, 2)
            start = self.start_review if self.match.plies else None
            widgets.button(ui, "review", left, start, "Review", "chart", "accent", ("v",))
        widgets.button(ui, "play on", row, play, "Play from here", "play" if review else "")

    def _play_from_here(self) -> None:
        start = self.match.up_to(self.view.stage.ply)
        self.host.push(SetupScreen(self.host, self.match.game.id, start, self.record))
