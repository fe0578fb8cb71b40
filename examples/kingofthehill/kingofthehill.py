"""King of the Hill: a variant of chess."""

from dataclasses import replace

from boardgames import Level, Messages, Outcome, Rule, Tutorial
from boardgames.games.chess import Move, StandardChess, State
from boardgames.games.chess.teaching import PIECE_RULES

tr = Messages(__file__, "kingofthehill.locale")

HILL = [(3, 3), (3, 4), (4, 3), (4, 4)]


class KingOfTheHill(StandardChess):
    id = "kingofthehill"
    title = tr("King of the Hill")
    rules = tr("Chess, but you also win by bringing your king to one of the four middle squares.")
    how_to_play = Tutorial(
        Rule(
            tr(
                "Chess, but you also win by bringing your king to one of the four middle squares. "
                "It may not step into check, but even a lone king can win."
            ),
            position="r5k1/5ppp/3p4/8/8/4K3/8/8 w - - 0 1",
            task=tr("Step onto the hill."),
            answers="Kd4 Ke4",
        ),
        *PIECE_RULES,
    )
    grid = replace(StandardChess.grid, colors=("#eaebd0", "#7a9a5c"), stars=HILL)
    numbered_levels = {  # Those of chess need its kernel, which knows nothing of the hill.
        1: Level(1, 150, noise=130, oversight=0.85),
        10: Level(4, 500, oversight=0.2),
        15: Level(7, 1_800, oversight=0.06),
        20: Level(20, 9_000),
    }

    def moves(self, state: State) -> list[Move]:
        return [] if divmod(state.king(1 - state.turn), 8) in HILL else super().moves(state)

    def outcome(self, state: State) -> Outcome | None:
        if (king := divmod(state.king(1 - state.turn), 8)) in HILL:
            return Outcome(1 - state.turn, tr("the king is on the hill"), [king])
        return super().outcome(state)

    def can_win(self, state: State, side: int) -> bool:
        return True
