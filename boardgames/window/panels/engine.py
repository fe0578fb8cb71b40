"""The engine of the analysis screen: its switch, its lines, and the evaluation bar."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from boardgames.analysis.judge import final, score_of
from boardgames.core.colors import mix
from boardgames.core.game import AnyGame, Notation
from boardgames.core.phrase import capitalised, joined, tr
from boardgames.core.player import Thought
from boardgames.core.score import Score, percent
from boardgames.core.tree import Node
from boardgames.drawing.frame import text_color_on
from boardgames.jobs.reviewing import LINES, live_lines, moves_only
from boardgames.jobs.worker import Task, Worker
from boardgames.plugins import split_spec
from boardgames.window.board.move_marker import mark_move
from boardgames.window.board.painter import BoardPainter
from boardgames.window.board.values import draw_tags
from boardgames.window.panels.move_list import LINE_HEIGHT, draw_line
from boardgames.window.panels.review_graph import side_color
from boardgames.window.panels.study_view import StudyView
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem

BEST_MOVE = "#2f7df0"
HEAD_HEIGHT = 38


class EnginePanel:
    """Analyses the shown position while it is `on`. Reviews use the same engine, `spec`."""

    def __init__(
        self, host: Host, game: AnyGame, browse: Callable[[Callable[[Path], None]], None]
    ) -> None:
        """`browse` opens a file chooser, to pick an external engine."""
        self._host = host
        self._game = game
        self._browse = browse
        self.on = False
        self._worker = Worker()
        self._task: Task[list[Thought], None] | None = None
        self._asked: tuple[Node, str] | None = None
        registry = host.registry
        self.spec = registry.judge(game)[0]
        self._titles = {self.spec: registry.offers(game)[self.spec]} | registry.engines(game)
        self._key = f"judge {game.id}"
        kinds = (
            k for k in registry.players.values() if k.starts_programs and "path" in k.options()
        )
        self._external = next((kind for kind in kinds if kind.supports(game)), None)
        """The kind of player that runs an external engine for this game, if there is one."""
        saved = host.settings.get(self._key, "")
        if self._external and saved.startswith(f"{self._external.id}:"):
            self._choose(saved)

    @property
    def title(self) -> str:
        return self._titles[self.spec]

    @property
    def lines(self) -> list[Thought]:
        return (self._task and self._task.latest) or []

    @property
    def shows_values(self) -> bool:
        kind = self._host.registry.player_class(self.spec)
        return self.on and bool(kind and kind.solves is True)

    def close(self) -> None:
        self._worker.close()
        self._task = self._asked = None

    def follow(self, node: Node, view: StudyView) -> None:
        asked = (node, self.spec) if self.on and node.position.moves else None
        if asked != self._asked:
            self._worker.cancel()
            self._asked = asked
            self._task = None
            if asked:
                record = moves_only(view.history.up_to(view.stage.ply).history)
                self._task = self._worker.start(live_lines, record, self.spec)
        if self._task and self._task.poll():
            self._host.ui.redraw()
            if self._task.failure:
                self.on = False
                self._host.dialogs.notify(self._task.failure)

    def chance(self, node: Node) -> float | None:
        """The first side's chance to win, if it is known yet."""
        here = node.position
        if here.outcome and not here.moves:
            return score_of(final(here.outcome, 0)).chance()
        if not (lines := self._lines_for(node)):
            return None
        chance = score_of(lines[0]).chance(self._game.estimate_scale)
        return 1 - chance if here.turn else chance

    def draw_on_board(self, painter: BoardPainter, node: Node, arrow: bool) -> None:
        lines = self._lines_for(node)
        if self.shows_values and node.position.moves:
            proven = {line.move: line.score for line in lines if line.proven}
            draw_tags(self._host.ui, painter.geometry, node.position, proven)
        elif lines and lines[0].move and arrow:
            mark_move(painter, node.position, lines[0].move, BEST_MOVE)

    def draw(self, room: Area, node: Node, view: StudyView) -> None:
        """Draw the panel at the top of `room`."""
        ui = self._host.ui
        lines = self._lines_for(node)[:LINES]
        box = room.cut_top(HEAD_HEIGHT + (LINES * LINE_HEIGHT + 6) * self.on, 8)
        ui.rounded(box, ui.theme.panel, 14)
        inner = box.inset(12, 0)
        head = inner.cut_top(HEAD_HEIGHT)
        label = tr("Engine")
        switch = head.cut_left(ui.text_width(label, 14.5) + 54, 10)
        toggle = partial(setattr, self, "on")
        widgets.switch(ui, "engine", switch, label, self.on, toggle, ("e",))
        if self._external:
            button = head.cut_right(26).move(6, 0).inset(0, 5)
            lists.menu_button(
                ui, "judge", button, self._engine_menu(), "down", tr("Choose the engine")
            )
        depth = tr("depth {depth}", depth=lines[0].depth) if lines and lines[0].depth else ""
        ui.text(joined("  ·  ", [self.title, depth]), head, 12.5, ui.theme.muted, align="right")
        is_forced = any(score_of(line).result for line in lines)
        for number, line in enumerate(lines):
            row = inner.cut_top(LINE_HEIGHT)
            if line.note and number == LINES - 1:
                ui.text(capitalised(line.note), row.inset(0, -4), 12.5, ui.theme.warning)
                continue
            tag = row.cut_left(84 if is_forced else 56, 6)
            self._draw_score(tag, score_of(line), node.position.turn, view.history.alternates)
            explore = partial(_explore, view, node, line.line)
            draw_line(ui, f"line {number + 1}", row, node, line.line, explore)
        if self.on and not lines:
            status = tr("Thinking…") if node.position.moves else tr("The game is over")
            ui.text(status, inner, 13, ui.theme.faint, align="center")

    def _draw_score(self, box: Area, score: Score, mover: int, alternates: bool) -> None:
        """Draw the score from the first side's point of view, on the leading side's colour."""
        ui = self._host.ui
        own = -score if mover else score
        ahead = int(own.chance(self._game.estimate_scale) < 0.5)
        leader = self._game.sides[ahead]
        fill = leader.color
        if own.result == "draw":
            text, fill = str(own), ui.theme.raised
        elif own.result and alternates:
            # Translators: a side wins in so many moves. It is on a tiny tag.
            text = tr("{name} in {moves}", name=leader.name, moves=own.moves)
        elif own.result:
            text = tr("{name} wins", name=leader.name)
        else:
            text = percent((-own if ahead else own).chance()) if own.doubt else str(own)
        ui.rounded(box.inset(0, 2), fill, 6, mix(fill, "#8090b0", 0.5))
        ui.text(text, box, 12, text_color_on(fill, 0.92), True, "center")

    def _lines_for(self, node: Node) -> list[Thought]:
        return self.lines if self._asked and self._asked[0] is node else []

    def _engine_menu(self) -> list[MenuItem]:
        choose = self._choose_and_save
        known = [MenuItem(spec, name, partial(choose, spec)) for spec, name in self._titles.items()]
        other = MenuItem("other", tr("Another engine…"), partial(self._browse, self._use_program))
        return [*known, other]

    def _use_program(self, path: Path) -> None:
        assert self._external is not None
        self._host.registry.player(spec := f"{self._external.id}:path={path}", self._game)
        self._choose_and_save(spec)

    def _choose_and_save(self, spec: str) -> None:
        self._choose(spec)
        self._host.remember(self._key, spec)

    def _choose(self, spec: str) -> None:
        self._titles.setdefault(spec, Path(split_spec(spec)[1].get("path", spec)).stem)
        self.spec = spec


def draw_eval_bar(ui: Ui, board: Area, game: AnyGame, chance: float, first_below: bool) -> None:
    """Draw the evaluation bar to the right of the board. `chance` is the first side's."""
    bar = Area(board.right + 5, board.top, 10, board.height)
    share = ui.ease("evaluation", chance)
    below, above = (side_color(game.sides[side]) for side in ((0, 1) if first_below else (1, 0)))
    ui.rounded(bar, above, 5)
    height = bar.height * (share if first_below else 1 - share)
    with ui.clipped(Area(bar.left, bar.bottom - height, bar.width, height)):
        ui.rounded(bar, below, 5)
    ui.fill(Area(bar.left, bar.centery - 1, bar.width, 2), ui.theme.accent)
    ui.outline(bar, ui.theme.border, 5)


def _explore(view: StudyView, node: Node, line: Sequence[Notation], plies: int) -> None:
    view.explore(node, line[:plies], plies)
