"""The board and the move list of a study, and the ways to edit its tree."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from boardgames.analysis.comments import with_words, words_in
from boardgames.analysis.study import Study
from boardgames.core.game import Notation
from boardgames.core.match import History
from boardgames.core.tree import VERDICTS, Node
from boardgames.window.panels.game_view import GameView
from boardgames.window.panels.move_log import Sign
from boardgames.window.panels.tree_log import TreeLog, verdict_on
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.layout import columns, cut_bottom, cut_right, cut_top, inset
from boardgames.window.ui.lists import Entry
from boardgames.window.ui.text_field import TextField
from boardgames.wording import written

EDITS, EDITS_HERE = "edit", "edit here"
LONGEST_COMMENT = 1_000
REFUSALS = {
    "p": "Only a variation can be promoted, and never over the game as it was played",
    "delete": "The game as it was played cannot be deleted here",
}


class StudyView(GameView):
    """`sign_of` gives a move a sign in the place of its own."""

    room_for_an_opening = 190

    def __init__(
        self, host: Host, study: Study, flipped: bool, sign_of: Callable[[Node], Sign | None]
    ) -> None:
        self._study, self._sign_of, self._nodes = study, sign_of, study.line
        super().__init__(host, self._history(), flipped, self._nodes.index(study.node))
        self._tree = TreeLog(self.ui, study, self.show, self._offer_edits)
        self._corner: Point = (0, 0)

    def go_to(self, ply: int) -> None:
        self.show(self._nodes[ply])

    def step_back(self, notches: float) -> None:
        """For the wheel."""
        self.go_to(min(max(self.stage.ply - round(notches), 0), len(self._nodes) - 1))

    def show(self, node: Node, dropped: bool = False) -> None:
        node.position.check_look()
        before, self._study.node = self._nodes[self.stage.ply], node
        if (line := self._study.line) is not self._nodes:
            self._nodes = line
            self.stage.history = self._history()
        near = (node.parent is before or before.parent is node) and not self.ui.reduced_motion
        self.stage.show(self._nodes.index(node), self.ui.now, 0.6 * near, dropped)

    def play(self, move: Notation, dropped: bool = False) -> None:
        self._study.play([move])
        self.show(self._study.node, dropped)

    def explore(self, origin: Node, line: Sequence[Notation], plies: int) -> None:
        """Add a line, and stand after so many of its moves."""
        self._study.play(line, origin)
        self._study.play(line[:plies], origin)
        self.show(self._study.node)

    def _history(self) -> History:
        return History.along(self._study.match.start_text, self._nodes)

    def _cut_step_row(self, room: FRect) -> FRect:
        row, entries = inset(cut_bottom(room, 36), 6, 3), self._edits()
        for key, why in REFUSALS.items():  # Where the edit is possible, its own key outranks this.
            self.ui.shortcut(partial(self._host.dialogs.notify, why), key)
        lists.menu_button(self.ui, EDITS, cut_right(row, 44, 2), entries, "pen", "Comment or edit")
        lists.menu_at(self.ui, EDITS_HERE, self._corner, entries)
        if self._study.can_redo:
            self.ui.shortcut(partial(self._edit, self._study.redo), "ctrl+shift+z")
        for key, way in (("shift+up", -1), ("shift+down", 1)):
            self.ui.shortcut(partial(self._go_aside, way), key)
        return row

    def _draw_log(self, box: FRect) -> None:
        if self._study.root.children or words_in(self._study.root.preface):
            muted = self.ui.theme.muted
            self._tree.draw(box, lambda node: self._sign_of(node) or (verdict_on(node), muted))
        else:
            self.ui.text(
                "Move the pieces for either side", box, 13.5, self.ui.theme.muted, align="center"
            )

    def _edits(self) -> list[Entry]:
        study = self._study
        possible = (
            (study.can_promote, "promote", "Promote the variation", study.promote, "p"),
            (study.can_delete, "delete", "Delete from here", study.delete, "delete"),
            (study.can_undo, "undo", "Undo the last edit", study.undo, "ctrl+z"),
            (study.can_redo, "redo", "Redo it", study.redo, "ctrl+y"),
        )
        edits = [
            Entry(name, title, partial(self._edit, do), key)
            for can, name, title, do, key in possible
            if can
        ]
        return [Entry("comment", "Comment", self._ask_for_a_comment, "c"), *edits]

    def _edit(self, change: Callable[[], None]) -> None:
        change()
        self.show(self._study.node)

    def _offer_edits(self, corner: Point) -> None:
        self._corner = corner
        lists.open_list(self.ui, EDITS_HERE, "comment")

    def _go_aside(self, way: int) -> None:
        """To another move in the cursor's place."""
        if parent := self._study.node.parent:
            rivals = parent.children
            self.show(rivals[(rivals.index(self._study.node) + way) % len(rivals)])

    def _ask_for_a_comment(self) -> None:
        ui, dialogs, study = self.ui, self._host.dialogs, self._study
        ply, words = study.node.ply, words_in(study.comments)
        field = TextField(words, max(LONGEST_COMMENT, 2 * len(words)), selected=False)
        verdict = next((number for number in study.node.note.marks if number in VERDICTS), 0)

        def choose(number: int) -> None:
            nonlocal verdict
            verdict = 0 if number == verdict else number
            ui.focus = "comment"

        def save() -> None:
            is_same = field.text == words
            study.set_comments(
                study.comments if is_same else with_words(study.comments, field.text), verdict
            )
            dialogs.close()

        def draw() -> None:
            lines = len(ui.lines(field.text, 512, 13.5, 8))
            extra = 20 * lines * (lines > 1)
            title = f"Comment on {written(ply, None)}" if ply else "Comment before the first move"
            room = dialogs.box(title, 560, 196 + 46 * bool(ply) + extra)
            cancel, done = columns(cut_bottom(room, 42), 2, 10)
            field.draw(ui, "comment", cut_top(room, 42, 10), "What is worth remembering here?")
            if extra:
                ui.paragraph(field.text, cut_top(room, extra), 13.5)
            for number, box in (
                zip((3, 1, 5, 6, 2, 4), columns(cut_top(room, 36), 6), strict=True) if ply else ()
            ):
                look: widgets.Look = "accent" if number == verdict else "plain"
                widgets.button(
                    ui,
                    f"verdict {number}",
                    box,
                    partial(choose, number),
                    VERDICTS[number],
                    look=look,
                )
            widgets.button(ui, "cancel", cancel, dialogs.close, "Cancel")
            widgets.button(ui, "done", done, save, "Save", look="accent", keys=("enter",))

        dialogs.open(draw, "comment")
