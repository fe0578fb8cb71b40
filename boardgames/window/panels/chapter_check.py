"""Master's warning, while a chapter of a repertoire is open, that one of its moves is a blunder."""

from boardgames.core.identity import PositionIds
from boardgames.core.phrase import sentences, tr
from boardgames.core.tree import Node
from boardgames.practice.blunders import BlunderCheck, OwnMove
from boardgames.practice.repertoire import is_warning
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area
from boardgames.wording import in_a_sentence, spoken

# Translators: {why} says what the move does, such as "loses a knight".
WARNING = tr("Master warns: {move} {why}. Better is {better}")


class ChapterCheck:
    """It judges the person's moves on the way to the shown position, the latest first."""

    def __init__(self, host: Host, root: Node, start: str | None, side: int) -> None:
        self._ui = host.ui
        self._start, self._side = start, side
        self._ids = PositionIds(root.position.game)
        self._check = BlunderCheck(host.library, root.position.game)
        self._shown: object = None
        self._moves: dict[Node, OwnMove] = {}

    def close(self) -> None:
        self._check.close()
        self._shown = None

    def follow(self, node: Node) -> None:
        if self._shown != (node, node.note):
            self._shown = node, node.note
            self._moves = dict(reversed(self._own_moves(node).items()))
            self._check.watch(list(self._moves.values()))
        if self._check.poll():
            self._ui.redraw()

    def draw(self, room: Area) -> None:
        """Draw the latest warning at the top of `room`."""
        ui = self._ui
        for node, move in self._moves.items():
            if (blunder := self._check.verdict(move)) and node.ply and node.parent:
                better = spoken(node.parent.position, blunder.better)
                played = in_a_sentence(node.parent.position, node.ply)
                words = WARNING.format(move=played, why=blunder.why, better=better)
                words = sentences(words, stop=True)
                height = 19 * len(ui.wrap(words, room.width - 24, 13, 3)) + 16
                box = widgets.tinted(ui, room.cut_top(height, 8), ui.theme.bad)
                ui.paragraph(words, box.inset(12, 8), 13, ui.theme.text)
                return

    def _own_moves(self, node: Node) -> dict[Node, OwnMove]:
        """Up to one that the person has marked as bad themselves."""
        moves, line = {}, []
        for each in node.path():
            if (ply := each.ply) and each.parent:
                line.append(ply.text)
                if ply.side == self._side and not ply.is_roll:
                    if is_warning(each.note):
                        break
                    moves[each] = OwnMove(
                        self._ids(each.parent.position.state), self._start, tuple(line)
                    )
        return moves
