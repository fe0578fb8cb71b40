"""The score of each move, shown on the board where the move is made."""

from collections.abc import Mapping, Sequence

from boardgames.core.game import Notation
from boardgames.core.layout import CellId
from boardgames.core.match import History
from boardgames.core.phrase import changed, tr, translate
from boardgames.core.player import Thought
from boardgames.core.position import Position
from boardgames.core.record import Record
from boardgames.core.score import Score, percent
from boardgames.jobs.thinking import analyse
from boardgames.jobs.worker import Task, Worker
from boardgames.window.board.geometry import Geometry
from boardgames.window.ui.controls import Ui

LINE_HEIGHT = 15
FEW_MOVES = 10
HEADROOM = 14 + 2 * LINE_HEIGHT
"""The height that the tags need above a board whose pieces fall."""
RESULTS = {
    "win": tr.in_context("a position's score", "win"),
    "draw": tr.in_context("a position's score", "draw"),
    "loss": tr.in_context("a position's score", "loss"),
}
_LONG_SCORE = Score(result="loss", plies=40)


class MoveValues:
    """Scores each move of the shown position in the background, while it is `on`."""

    def __init__(self, spec: str) -> None:
        self.on = False
        self.worker = Worker()
        self.task: Task[Thought, None] | None = None
        self.position: Position | None = None
        self._spec = spec

    def follow(self, history: History, ply: int) -> bool:
        """Analyse the position after `ply` moves. Returns whether there is anything new."""
        shown = history.positions[ply]
        position = shown if self.on and not (shown.outcome or shown.chances) else None
        if position is self.position:
            return bool(self.task and self.task.poll())
        self.worker.cancel()
        self.position = position
        self.task = None
        if position:
            self.task = self.worker.start(analyse, Record.of(history.up_to(ply)), self._spec)
        return True

    def labels(self, shown: Position) -> dict[Notation, str]:
        """For the moves that are buttons."""
        scores = _latest(self.task.reports) if self.task and shown is self.position else {}
        scale = shown.game.estimate_scale
        return {
            move: RESULTS[score.result] if score.result else percent(score.chance(scale))
            for move, score in scores.items()
            if score
        }

    def draw(self, ui: Ui, geometry: Geometry, shown: Position) -> None:
        if self.task and shown is self.position:
            draw_tags(ui, geometry, shown, _latest(self.task.reports))


def _latest(reports: Sequence[Thought]) -> dict[Notation, Score | None]:
    """Each move's latest score. Stale estimates beyond the best few moves are dropped."""
    scores: dict[Notation, Score | None] = {}
    for each in reversed(reports):
        if len(scores) < FEW_MOVES or not (each.score and each.score.doubt):
            scores.setdefault(each.move, each.score)
    return scores


def draw_tags(
    ui: Ui, geometry: Geometry, position: Position, scores: Mapping[Notation, Score | None]
) -> None:
    """Wins are bright, draws grey and losses hollow, so they differ without colour vision."""
    theme = ui.theme
    best = max(filter(None, scores.values()), default=None)
    width = min(geometry.rect(cell).width for cell in geometry.layout.places) / ui.scale - 5
    size = 12.5 if width >= 50 else 11
    two_lines = ui.text_width(str(_LONG_SCORE), size, True) + 6 > width
    height = 11 + LINE_HEIGHT * (1 + two_lines)
    for cell, score in _by_place(position, scores).items():
        box = ui.units(geometry.rect(cell)).centred(width, height)
        if geometry.layout[cell].shape == "pit":  # Above the heap, so as not to hide it.
            box.centery = geometry.rect(cell).top / ui.scale + 6
        if geometry.layout.falls:
            box.bottom = geometry.frame.top / ui.scale - 5
        fill, border, text_color = {
            "win": (theme.good, "", theme.on_accent),
            "draw": (theme.faint, "", "#ffffff"),
            "loss": (theme.background, theme.bad, theme.bad),
            None: (theme.panel, theme.border, theme.muted),
        }[score.result if score else None]
        text = str(score or "…")
        if score and not score.result:
            text = percent(score.chance(position.game.estimate_scale))
            box = box.centred(min(width, 44), 22)
            fill = theme.accent if score == best else fill
            text_color = theme.on_accent if score == best else theme.text
        elif score and score.result and width < 44:
            text = RESULTS[score.result]
            box = box.centred(width + 4, 22)
        ui.rounded(box, fill, 8, border)
        room = box.inset(1, 5)
        if two_lines and " " in translate(text, ui.language):
            first, text = changed(_first_word, text), changed(_other_words, text)
            ui.text(first, room.cut_top(LINE_HEIGHT), size, text_color, True, "center")
        ui.text(text, room, size, text_color, True, "center")


def _first_word(text: str) -> str:
    return text.partition(" ")[0]


def _other_words(text: str) -> str:
    return text.partition(" ")[2]


def _by_place(
    position: Position, scores: Mapping[Notation, Score | None]
) -> dict[CellId, Score | None]:
    """The best score of the moves that end in each place.

    If there are few moves, those not yet scored are included, as None.
    """
    gestures = position.written_gestures
    places: dict[CellId, Score | None] = {}
    for move, gesture in gestures.items():
        if gesture.steps and (scores.get(move) or len(gestures) <= FEW_MOVES):
            cell = gesture.path[-1] if gesture.path else gesture.steps[0].cells[0]
            places[cell] = max(filter(None, [places.get(cell), scores.get(move)]), default=None)
    return places
