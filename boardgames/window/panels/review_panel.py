"""The review panel: running and saving a review, and showing its verdict on the current move."""

from collections.abc import Sequence
from functools import partial

from boardgames.analysis.review import KINDS, ONLY_MOVE, Mark
from boardgames.analysis.stored import from_plain, to_plain
from boardgames.analysis.study import Study
from boardgames.core.phrase import tr, with_detail
from boardgames.core.score import signed_percent
from boardgames.core.tree import Node
from boardgames.jobs.reviewing import Reviewing
from boardgames.jobs.worker import Worker
from boardgames.storage.studies import Notebook
from boardgames.window.board.move_marker import RED, mark_move
from boardgames.window.board.painter import BoardPainter
from boardgames.window.panels.move_list import LINE_HEIGHT, Glyph, draw_line
from boardgames.window.panels.review_graph import draw_review_graph, mark_color
from boardgames.window.panels.study_view import StudyView
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area

GRAPH_HEIGHT, HEADLINE = 66, 20
THEN = tr.in_context("before the moves that punish a mistake", "Then")
BETTER = tr.in_context("before the moves that were better", "Better")


class ReviewPanel:
    """`review` covers the main line. It is None until one is started, unless one was saved."""

    def __init__(self, host: Host, study: Study, notebook: Notebook, names: list[str]) -> None:
        self._host = host
        self._study = study
        self._notebook = notebook
        self._names = names
        self._worker = Worker(once=True)
        self.running: Reviewing | None = None
        self.review = self._finished = from_plain(notebook.review, study.history)
        self._plies = {node: ply for ply, node in enumerate(study.main_line)}

    def start(self, spec: str, title: str) -> None:
        history = self._study.history
        is_drawn = self._notebook.record.result == "1/2-1/2"
        self.running = Reviewing(self._host.registry, self._worker, history, is_drawn, spec)
        self._plies = {node: ply for ply, node in enumerate(self._study.main_line)}
        self.review = self.running.review
        self.review.judge = title

    def stop(self) -> None:
        """Cancel any running review, and go back to the last finished one."""
        self._worker.close()
        self.running = None
        self.review = self._finished

    def follow_edit(self) -> None:
        """Discard the review if the main line has changed."""
        if list(self._plies) != self._study.main_line:
            self._finished = None
            self.stop()

    def update(self) -> None:
        if not (self.running and self.running.poll()):
            return
        self._host.ui.redraw()
        task, review = self.running.task, self.running.review
        if task.failure:
            self.stop()
            self._host.dialogs.notify(task.failure)
        elif not task.running:
            self.running = None
            self._finished = review
            if not review.caveat:  # Do not save a review by an engine that is still learning.
                self._notebook.save_review(to_plain(review), review.notes())

    def chance(self, node: Node) -> float | None:
        """The first side's chance to win, if the review has reached this node."""
        review = self.review
        ply = self._plies.get(node, -1)
        return review.chance(ply, 0) if review and ply in review.findings else None

    def mark(self, node: Node) -> Mark | None:
        return self.review.mark(self._plies.get(node, 0) - 1) if self.review else None

    def glyph(self, node: Node) -> Glyph | None:
        if mark := self.mark(node):
            return KINDS[mark.kind].symbol, mark_color(self._host.ui.theme, mark.kind)
        return ("!", self._host.ui.theme.good) if self._is_only_move(node) else None

    def _is_only_move(self, node: Node) -> bool:
        return bool(self.review and self.review.is_only_move(self._plies.get(node, 0) - 1))

    def draw_on_board(self, painter: BoardPainter) -> None:
        node = self._study.node
        if (mark := self.mark(node)) and node.parent:
            if mark.refutation and mark.refutation[0] != mark.better[0]:
                mark_move(painter, node.position, mark.refutation[0], RED)
            mark_move(painter, node.parent.position, mark.better[0])

    def draw(self, room: Area, view: StudyView) -> None:
        """Draw the panel at the top of `room`, if there is a review."""
        if not (review := self.review):
            return
        ui = self._host.ui
        nodes = self._study.main_line
        fork = self._study.node  # In a variation, the graph shows where it left the main line.
        while fork not in self._plies and fork.parent:
            fork = fork.parent
        ply = self._plies[fork]
        box = room.cut_top(GRAPH_HEIGHT + self._words_height(room.width - 24, ply), 8)
        ui.rounded(box, ui.theme.panel, 14)
        graph = box.cut_top(GRAPH_HEIGHT).inset(3, 0)
        mistakes = [each + 1 for each in review.marked()]
        before = max((each for each in mistakes if each < ply), default=0)
        after = min((each for each in mistakes if each > ply), default=0)
        for arrow, place, tooltip, target in (
            ("left", graph.cut_left(30), tr("The mistake before"), before),
            ("right", graph.cut_right(30), tr("The next mistake"), after),
        ):
            go = partial(view.show, nodes[target]) if target else None
            button = place.centred(28, 44)
            widgets.icon_button(
                ui, f"mistake {arrow}", button, go, arrow, tooltip, f"shift+{arrow}"
            )
        draw_review_graph(ui, graph, review, ply, lambda target: view.show(nodes[target]))
        self._draw_words(box.inset(12, 0), ply, view)

    def _words_height(self, width: float, ply: int) -> float:
        usual = HEADLINE * max(1, len(self._headline(width))) + 2 * LINE_HEIGHT + 12
        remarks = [] if self.mark(self._study.node) else self._remarks(ply)
        return max(usual, sum(self._remark_height(text, width) for text, _ in remarks) + 4)

    def _remark_height(self, text: str, width: float) -> float:
        return 18.9 * len(self._host.ui.wrap(text, width, 13, 4))

    def _headline(self, width: float) -> Sequence[str]:
        """The verdict on the current move, wrapped a little short because it is drawn bold."""
        mark = self.mark(self._study.node)
        return self._host.ui.wrap(mark.headline, 0.92 * width, 14, 3) if mark else ()

    def _draw_words(self, room: Area, ply: int, view: StudyView) -> None:
        ui, node = self._host.ui, self._study.node
        if (mark := self.mark(node)) and node.parent:
            for text in self._headline(room.width):
                ui.text(text, room.cut_top(HEADLINE), 14, mark_color(ui.theme, mark.kind), True)
            room.cut_top(4)
            width = max(44, *(ui.text_width(title, 12.5, True) for title in (THEN, BETTER)))
            for name, title, color, origin, line in (
                ("refutation", THEN, ui.theme.bad, node, mark.refutation),
                ("better", BETTER, ui.theme.good, node.parent, mark.better),
            ):
                if line:
                    row = room.cut_top(LINE_HEIGHT)
                    ui.text(title, row.cut_left(width, 2), 12.5, color, True)
                    draw_line(ui, name, row, origin, line, partial(view.explore, origin, line))
            return
        for text, color in self._remarks(ply):
            ui.paragraph(text, room.cut_top(self._remark_height(text, room.width)), 13, color)

    def _remarks(self, ply: int) -> list[tuple[str, str]]:
        review, theme, names = self.review, self._host.ui.theme, self._names
        assert review is not None
        if self._study.node not in self._plies:
            return [(tr("The review covers the game as it was played"), theme.muted)]
        if ply not in (0, len(self._plies) - 1) or self.running:
            lead = [(review.lead(ply, names), theme.muted)] if ply in review.findings else []
            if ply and (luck := review.luck(ply - 1)) is not None:
                name = names[review.history.plies[ply - 1].side]
                words = tr(
                    "The luck of this roll for {name}: {luck}", name=name, luck=signed_percent(luck)
                )
                return [(words, theme.text), *lead]
            return [(ONLY_MOVE, theme.good), *lead] if review.is_only_move(ply - 1) else lead
        conclusion = [(review.conclusion(names), theme.warning)] if review.conclusion(names) else []
        return conclusion + [
            (with_detail(names[side], review.verdict(side)), theme.muted) for side in (0, 1)
        ]
