"""The board and the move list of a study, and the ways to edit its tree."""

from collections.abc import Callable, Sequence
from functools import partial

from boardgames.analysis.comments import with_words, words_in
from boardgames.analysis.study import Study
from boardgames.core.game import Notation
from boardgames.core.match import History
from boardgames.core.phrase import tr
from boardgames.core.tree import VERDICTS, Node
from boardgames.window.panels.game_view import STEP_PACE, GameView
from boardgames.window.panels.move_list import Glyph
from boardgames.window.panels.move_tree import MoveTree, verdict_on
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem
from boardgames.window.ui.text_field import TextField
from boardgames.wording import written

EDITS, EDITS_HERE = "edit", "edit here"
LONGEST_COMMENT = 1_000
VERDICT_ORDER = (3, 1, 5, 6, 2, 4)
"""PGN's numeric annotation glyphs, from !! to ??."""
REFUSALS = {
    "p": tr("Only a variation can be promoted, and never over the game as it was played"),
    "delete": tr("The game as it was played cannot be deleted here"),
}


class StudyView(GameView):
    """`glyph_of` may override a move's own annotation, as a review does."""

    room_for_an_opening = 190

    def __init__(
        self, host: Host, study: Study, flipped: bool, glyph_of: Callable[[Node], Glyph | None]
    ) -> None:
        self._study = study
        self._glyph_of = glyph_of
        self._nodes = study.line
        super().__init__(host, self._history(), flipped, self._nodes.index(study.node))
        self._tree = MoveTree(self.ui, study, self.show, self._open_edit_menu)
        self._corner: Point = (0, 0)
        self.draw_tool: Callable[[Area], None] = lambda box: None
        """Draws one more button, at the left of those that step through the moves."""

    def go_to(self, ply: int) -> None:
        self.show(self._nodes[ply])

    def step_back(self, notches: float) -> None:
        """Step through the moves with the mouse wheel."""
        self.go_to(min(max(self.stage.ply - round(notches), 0), len(self._nodes) - 1))

    def show(self, node: Node, dropped: bool = False) -> None:
        node.position.validate_view()
        before = self._nodes[self.stage.ply]
        self._study.node = node
        if (line := self._study.line) is not self._nodes:
            self._nodes = line
            self.stage.history = self._history()
        near = (node.parent is before or before.parent is node) and not self.ui.reduced_motion
        self.stage.show(self._nodes.index(node), self.ui.now, STEP_PACE if near else 0, dropped)

    def play(self, move: Notation, dropped: bool = False) -> None:
        self._study.play([move])
        self.show(self._study.node, dropped)

    def explore(self, origin: Node, line: Sequence[Notation], plies: int) -> None:
        """Add a variation, and go to the position after `plies` of its moves."""
        self._study.play(line, origin)
        self._study.play(line[:plies], origin)
        self.show(self._study.node)

    def _history(self) -> History:
        return History.along(self._study.match.start_text, self._nodes)

    def _cut_step_row(self, room: Area) -> Area:
        row = room.cut_bottom(36).inset(6, 3)
        self.draw_tool(row.cut_left(44, 2))
        entries = self._edits()
        for key, why in REFUSALS.items():  # The edit's own shortcut overrides this, if it has one.
            self.ui.shortcut(partial(self._host.dialogs.notify, why), key)
        lists.menu_button(
            self.ui, EDITS, row.cut_right(44, 2), entries, "pen", tr("Comment or edit")
        )
        lists.menu_at(self.ui, EDITS_HERE, self._corner, entries)
        if self._study.can_redo:
            self.ui.shortcut(partial(self._edit, self._study.redo), "ctrl+shift+z")
        for key, way in (("shift+up", -1), ("shift+down", 1)):
            self.ui.shortcut(partial(self._go_to_sibling, way), key)
        return row

    def _draw_move_list(self, box: Area) -> None:
        muted = self.ui.theme.muted
        if self._study.root.children or words_in(self._study.root.preface):
            self._tree.draw(box, lambda node: self._glyph_of(node) or (verdict_on(node), muted))
        else:
            words = tr("Move the pieces for either side")
            self.ui.text(words, box.inset(16, 0), 13.5, muted, align="center")

    def _edits(self) -> list[MenuItem]:
        study = self._study
        possible = (
            (study.can_promote, "promote", tr("Promote the variation"), study.promote, "p"),
            (study.can_delete, "delete", tr("Delete from here"), study.delete, "delete"),
            (study.can_undo, "undo", tr("Undo the last edit"), study.undo, "ctrl+z"),
            (study.can_redo, "redo", tr("Redo it"), study.redo, "ctrl+y"),
        )
        edits = [
            MenuItem(name, title, partial(self._edit, do), key)
            for can, name, title, do, key in possible
            if can
        ]
        return [
            MenuItem("comment", tr.in_context("a verb", "Comment"), self._ask_for_a_comment, "c"),
            *edits,
        ]

    def _edit(self, change: Callable[[], None]) -> None:
        change()
        self.show(self._study.node)

    def _open_edit_menu(self, corner: Point) -> None:
        self._corner = corner
        lists.open_list(self.ui, EDITS_HERE, "comment")

    def _go_to_sibling(self, way: int) -> None:
        """Go to the previous or next alternative to the current move."""
        if parent := self._study.node.parent:
            siblings = parent.children
            self.show(siblings[(siblings.index(self._study.node) + way) % len(siblings)])

    def _ask_for_a_comment(self) -> None:
        ui, dialogs, study = self.ui, self._host.dialogs, self._study
        ply = study.node.ply
        words = words_in(study.comments)
        field = TextField(words, max(LONGEST_COMMENT, 2 * len(words)), selected=False)
        verdict = next((number for number in study.node.note.marks if number in VERDICTS), 0)

        def choose(number: int) -> None:
            nonlocal verdict
            verdict = 0 if number == verdict else number
            ui.focus = "comment"

        def save() -> None:
            comments = study.comments
            if field.text != words:
                comments = with_words(comments, field.text)
            study.set_comments(comments, verdict)
            dialogs.close()

        def draw() -> None:
            lines = len(ui.wrap(field.text, 512, 13.5, 8))
            extra = 20 * lines * (lines > 1)
            title = tr("Comment before the first move")
            if ply:
                title = tr("Comment on {move}", move=written(ply, None))
            room = dialogs.box(title, 560, 196 + 46 * bool(ply) + extra)
            buttons = room.cut_bottom(42)
            field.draw(ui, "comment", room.cut_top(42, 10), tr("What is worth remembering here?"))
            if extra:
                ui.paragraph(field.text, room.cut_top(extra), 13.5)
            if ply:
                labels = {number: VERDICTS[number] for number in VERDICT_ORDER}
                widgets.radio_buttons(ui, "verdict", room.cut_top(36), labels, verdict, choose)
            dialogs.cancel_or_done(buttons, save, tr("Save"))

        dialogs.open(draw, "comment")
