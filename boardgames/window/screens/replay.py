"""Stepping through a stored game, with its comments and its review."""

from functools import partial

from pygame import FRect

from boardgames.analysis.review import KINDS, Review
from boardgames.core.record import Record
from boardgames.core.wording import occasion
from boardgames.jobs.reviewing import Reviewer
from boardgames.window.board.move_marker import mark_move
from boardgames.window.panels import players
from boardgames.window.panels.game_view import GameView
from boardgames.window.panels.review_graph import draw_graph, verdict_color
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.file_chooser import export_game
from boardgames.window.screens.setup import SetupScreen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import columns, cut_bottom, cut_right, cut_top, inset

MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
TEXT_SIZE, LEADING = 13.5, 20
EVEN = 0.55
"""Up to this chance to win, neither side is said to be ahead."""


class ReplayScreen(Screen):
    def __init__(
        self, host: Host, record: Record, flipped: bool = False, ply: int | None = 0
    ) -> None:
        """It opens after `ply` moves or, given None, at the end."""
        super().__init__(host)
        self.record = record
        self.match = record.replay(host.registry.game(record.game, record.options))
        self.view = GameView(host, self.match, flipped, ply)
        self.review: Review | None = None
        self.reviewer = Reviewer(host.registry)
        sides = zip(record.names, self.match.game.sides, strict=True)
        self._names = [name or side.name for name, side in sides]

    def start_review(self) -> None:
        self.review = self.reviewer.start(self.match)

    def close(self) -> None:
        self.reviewer.close()

    def update(self) -> None:
        if self.reviewer.poll():
            self.ui.redraw()
            if self.reviewer.failure:
                self.host.notify(self.reviewer.failure)
            if not self.reviewer.running:
                self.reviewer.close()

    def draw(self) -> None:
        ui, view, stage = self.ui, self.view, self.view.stage
        painter, room = view.lay_out()
        painter.draw(stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        verdict = self.review and self.review.verdict(stage.ply - 1)
        if verdict and not stage.moving(ui.now):
            mark_move(ui, painter.geometry, self.match.positions[stage.ply - 1], verdict.better)

        export = partial(export_game, self.host, self.record)
        view.draw_header(cut_top(room, 36, 8), self.host.back, {"Export game": (export, "ctrl+s")})
        for side in view.sides_downward:
            self._draw_player(cut_top(room, players.CARD_HEIGHT, 8), side)
        if self.review:
            draw_graph(ui, cut_top(room, 96, 8), self.review, stage.ply, view.go_to)
        buttons = cut_bottom(room, 40, 8)
        self._draw_remarks(room)
        view.draw_moves(room, self._symbol)
        self._draw_buttons(buttons)

    def _draw_player(self, box: FRect, side: int) -> None:
        outcome, review, position = self.match.outcome, self.review, self.view.stage.position
        won = outcome is not None and outcome.winner == side
        tally = (
            ("1" if won else "0" if outcome.winner is not None else "½", "result")
            if outcome
            else None
        )
        if review and not self.reviewer.running and (accuracy := review.accuracy(side)) is not None:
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
        if review and (verdict := review.verdict(ply - 1)):
            remarks.append((str(verdict), verdict_color(theme, verdict.kind)))
        if review and ply in review.findings and not self.view.at_the_end:
            side = int(review.chance(ply, 1) > 0.5)
            score = review.score(ply, side)
            lead = {
                "draw": "A draw with best play",
                None: f"{self._names[side]} is ahead ({score})"
                if review.chance(ply, side) > EVEN
                else f"About even ({review.score(ply, 0)})",
            }.get(score.result, f"{self._names[side]} can win in {score.moves}")
            remarks.append((lead, theme.muted))
        if review and (self.view.at_the_end or review.turning_point() == ply - 1):
            remarks.append((review.moral(self._names), theme.warning))
        if review and self.view.at_the_end and not self.reviewer.running:
            remarks += [(f"{self._names[s]}: {review.summary(s)}", theme.muted) for s in (0, 1)]
        note = record.notes.get(ply - 1)
        comments = note.comments if note else () if ply else record.comments
        remarks += [(comment, theme.text) for comment in comments]
        if not ply or (self.view.at_the_end and not review):
            remarks.append((", ".join(occasion(record.tags, "Event", "Site")), theme.muted))
        return remarks

    def _ending(self) -> str:
        if not (outcome := self.match.outcome):
            return (
                f"Result: {result}" if (result := self.record.tags.get("Result")) else "Unfinished"
            )
        headline = "Draw" if outcome.winner is None else f"{self._names[outcome.winner]} wins"
        return f"{headline}: {outcome.reason}" if outcome.reason else headline

    def _symbol(self, ply: int) -> tuple[str, str] | None:
        theme, note = self.ui.theme, self.record.notes.get(ply)
        if self.review and (verdict := self.review.verdict(ply)):
            return KINDS[verdict.kind].symbol, verdict_color(theme, verdict.kind)
        if note is None:
            return None
        return "".join(MARKS.get(mark, "") for mark in note.marks) or "•" * bool(
            note.comments
        ), theme.muted

    def _draw_buttons(self, row: FRect) -> None:
        ui, review, position = self.ui, self.review, self.view.stage.position
        if review and self.reviewer.running:
            widgets.button(ui, "cancel review", cut_right(row, 90, 12), self._cancel, "Cancel")
            share = len(review.findings) / len(self.match.positions)
            widgets.progress(ui, inset(row, 4, 4), share, self.reviewer.note or "Reviewing…")
            return
        play = None if position.outcome else self._play_from_here
        if not review:
            left, row = columns(row, 2)
            start = self.start_review if self.match.plies else None
            widgets.button(ui, "review", left, start, "Review", "chart", "accent", ("v",))
        widgets.button(ui, "play on", row, play, "Play from here", "play" * bool(review))

    def _cancel(self) -> None:
        self.reviewer.close()
        self.review = None

    def _play_from_here(self) -> None:
        start = self.match.up_to(self.view.stage.ply)
        self.host.push(SetupScreen(self.host, self.match.game.id, start, self.record))
