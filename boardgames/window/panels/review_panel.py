"""A study's review: running it, keeping it, and what it says of the move on the board."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from boardgames.analysis.review import KINDS, Mark
from boardgames.analysis.stored import from_plain, to_plain
from boardgames.analysis.study import Study
from boardgames.core.tree import Node
from boardgames.jobs.reviewing import Reviewing
from boardgames.jobs.worker import Worker
from boardgames.storage.studies import Notebook
from boardgames.window.board.move_marker import RED, mark_move
from boardgames.window.board.painter import BoardPainter
from boardgames.window.panels.line_row import LINE_HEIGHT, draw_line
from boardgames.window.panels.move_log import Sign
from boardgames.window.panels.review_graph import draw_review_graph, mark_color
from boardgames.window.panels.study_view import StudyView
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import centred, cut_left, cut_right, cut_top, inset

GRAPH_HEIGHT, HEADLINE = 66, 20


class ReviewPanel:
    """`review` is of the main line. It is None until one is asked for, unless one was kept."""

    def __init__(self, host: Host, study: Study, notebook: Notebook, names: list[str]) -> None:
        self._host, self._study, self._notebook, self._names = host, study, notebook, names
        self._worker = Worker(once=True)
        self.running: Reviewing | None = None
        self.review = self._whole = from_plain(notebook.review, study.history)
        self._plies = {node: ply for ply, node in enumerate(study.main_line)}

    def start(self, spec: str, title: str) -> None:
        study, is_drawn = self._study, self._notebook.record.result == "1/2-1/2"
        self.running = Reviewing(self._host.registry, self._worker, study.history, is_drawn, spec)
        self.review, self._plies = (
            self.running.review,
            {node: ply for ply, node in enumerate(study.main_line)},
        )
        self.review.judge = title

    def stop(self) -> None:
        """One that is cut short gives way to the last whole one."""
        self._worker.close()
        self.running, self.review = None, self._whole

    def follow_edit(self) -> None:
        if list(self._plies) != self._study.main_line:
            self._whole = None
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
            self.running, self._whole = None, review
            if not review.caveat:  # A judge that is still learning will do better next time.
                self._notebook.keep_review(to_plain(review), review.notes())

    def chance(self, node: Node) -> float | None:
        """The first side's."""
        review, ply = self.review, self._plies.get(node, -1)
        return review.chance(ply, 0) if review and ply in review.findings else None

    def mark(self, node: Node) -> Mark | None:
        return self.review.mark(self._plies.get(node, 0) - 1) if self.review else None

    def sign(self, node: Node) -> Sign | None:
        mark = self.mark(node)
        return (
            (KINDS[mark.kind].symbol, mark_color(self._host.ui.theme, mark.kind)) if mark else None
        )

    def draw_on_board(self, painter: BoardPainter) -> None:
        node = self._study.node
        if (mark := self.mark(node)) and node.parent:
            if mark.refutation and mark.refutation[0] != mark.better[0]:
                mark_move(painter, node.position, mark.refutation[0], RED)
            mark_move(painter, node.parent.position, mark.better[0])

    def draw(self, room: FRect, view: StudyView) -> None:
        """It is cut from the top of `room`."""
        if not (review := self.review):
            return
        ui, nodes, fork = self._host.ui, self._study.main_line, self._study.node
        while fork not in self._plies and fork.parent:
            fork = fork.parent
        ply = self._plies[fork]
        headline = HEADLINE * max(1, len(self._headline(room.width - 24)))
        box = cut_top(room, GRAPH_HEIGHT + headline + 2 * LINE_HEIGHT + 12, 8)
        ui.rounded(box, ui.theme.panel, 14)
        graph, marked = (
            inset(cut_top(box, GRAPH_HEIGHT), 3, 0),
            [each + 1 for each in review.marked()],
        )
        for icon, cut, tip, target in (
            (
                "left",
                cut_left,
                "The mistake before",
                max((each for each in marked if each < ply), default=0),
            ),
            (
                "right",
                cut_right,
                "The next mistake",
                min((each for each in marked if each > ply), default=0),
            ),
        ):
            go = partial(view.show, nodes[target]) if target else None
            widgets.tool(
                ui,
                f"mistake {icon}",
                centred(cut(graph, 30), 28, 44),
                go,
                icon,
                tip,
                f"shift+{icon}",
            )
        draw_review_graph(ui, graph, review, ply, lambda target: view.show(nodes[target]))
        self._draw_words(inset(box, 12, 0), ply, view)

    def _headline(self, width: float) -> Sequence[str]:
        """Its lines. Bold letters are wider."""
        mark = self.mark(self._study.node)
        return self._host.ui.lines(mark.headline, 0.92 * width, 14, 2) if mark else ()

    def _draw_words(self, room: FRect, ply: int, view: StudyView) -> None:
        ui, review, node = self._host.ui, self.review, self._study.node
        assert review is not None
        if (mark := self.mark(node)) and node.parent:
            for line_of_text in self._headline(room.width):
                ui.text(
                    line_of_text, cut_top(room, HEADLINE), 14, mark_color(ui.theme, mark.kind), True
                )
            cut_top(room, 4)
            for name, title, color, origin, line in (
                ("refutation", "Then", ui.theme.bad, node, mark.refutation),
                ("better", "Better", ui.theme.good, node.parent, mark.better),
            ):
                if line:
                    row = cut_top(room, LINE_HEIGHT)
                    ui.text(title, cut_left(row, 44, 2), 12.5, color, True)
                    draw_line(ui, name, row, origin, line, partial(view.explore, origin, line))
            return
        for text, color in self._remarks(ply):
            if room.height >= 18:
                height = 18.9 * len(ui.lines(text, room.width, 13, int(room.height / 18.9)))
                ui.paragraph(text, cut_top(room, height), 13, color)

    def _remarks(self, ply: int) -> list[tuple[str, str]]:
        review, theme, names = self.review, self._host.ui.theme, self._names
        assert review is not None
        if self._study.node not in self._plies:
            return [("The review covers the game as it was played", theme.muted)]
        if ply not in (0, len(self._plies) - 1) or self.running:
            return [(review.lead(ply, names), theme.muted)] if ply in review.findings else []
        moral = [(review.moral(names), theme.warning)] if review.moral(names) else []
        return moral + [(f"{names[side]}: {review.verdict(side)}", theme.muted) for side in (0, 1)]
