from dataclasses import replace
from random import Random

import pytest

from boardgames import Match, Place
from boardgames.core.picker import Picker
from boardgames.core.refusal import why_refused
from boardgames.games.chess import StandardChess
from boardgames.games.connect4.game import ConnectFour
from tests.support import match_of, needs
from tests.test_variants import NoTaking

PINNED = "e4 e5 Nc3 Bb4 d3 Nf6"


def reason(match, *names):
    here = match.position
    layout, picker = here.view.layout, Picker(here.written_gestures)
    *good, last = (next(c for c in layout.cells if layout.name(c) == name) for name in names)
    for cell in good:
        assert why_refused(here, picker, cell) == ""
        picker = picker.click(cell)
    return why_refused(here, picker, last)


@pytest.mark.parametrize(
    ("game_id", "moves", "clicks", "words"),
    [
        ("chess", "", "a1", "That piece is blocked"),
        ("chess", "", "a8", "That is not your piece"),
        ("chess", "", "e4", "First pick one of your pieces"),
        ("chess", "", "g1 g3", "A knight moves in an L"),
        ("chess", "", "g1 g1", ""),
        ("chess", "", "g1 e2", ""),
        ("chess", PINNED, "c3", "That would leave your king in check"),
        ("chess", "e4 f5 Qh5+", "g7 g5", "Your king is in check"),
        ("chess", "e4 b6 g3 Ba6 Bg2 e6 Nf3 d6 d4 h6", "e1 g1", "You cannot castle out of"),
        ("chess", "e4 b6 g3 Ba6", "e1", "Your king has no safe square"),
        ("kingcapture", PINNED, "c3 d5", ""),
        ("checkers", "", "11 8", "That piece is blocked"),
        ("checkers", "", "11 19", "A man moves one square diagonally forward"),
        ("kalah", "", "g", "That pit is not on your side"),
        ("kalah", "c", "c", "That pit is empty"),
        ("reversi", "", "a1", "A move must turn at least one disc"),
        ("gomoku", "h8", "h8", "That place is taken"),
        ("morris", "a7", "a7", "That place is taken"),
        ("morris", "a7 b4 d7 d2", "g7 a1", "Take one of the other side's men"),
        ("go", "b4 c4 a3 d3 b2 c2 c3 b3", "c3", "That would repeat the board (ko)"),
        ("go", "a2 j9 b1", "a1", "Your group would have no liberty"),
    ],
)
def test_a_click_is_refused_in_the_games_words(registry, game_id, moves, clicks, words):
    match = Match(needs(registry, game_id))
    match.replay(moves)
    found = reason(match, *clicks.split())
    assert found.startswith(words) if words else found == ""


def test_a_move_that_only_a_variant_forbids_is_not_blamed_on_check():
    assert reason(match_of(NoTaking(), "e4 d5"), "e4", "d5") == "That piece cannot go there"


@pytest.mark.parametrize(
    ("base", "words"),
    [(StandardChess, "First pick one of your pieces"), (ConnectFour, "You cannot play there")],
)
def test_a_variant_may_have_places_beside_the_board(base, words):
    class WithAHand(base):
        def view(self, state):
            view = super().view(state)
            return replace(view, grid=view.grid.with_places({"hand": Place(950, 50)}))

    assert reason(Match(WithAHand()), "hand") == words


def test_every_click_in_every_game_either_does_something_or_says_why_not(registry):
    rng = Random(1)
    for game_id in registry.games:
        match = Match(registry.game(game_id))
        while not match.outcome and len(match.plies) < 40:
            here = match.position
            picker = Picker(here.written_gestures)
            cells = [cell for cell in here.view.layout.cells if cell not in here.view.layout.dice]
            for cell in rng.choices(cells, k=0 if here.chances else 12):
                after, is_selected = picker.click(cell), any(cell in s.cells for s in picker.taken)
                advances = bool(after.taken) and after != picker
                assert bool(why_refused(here, picker, cell)) != advances or is_selected
                picker = after.cleared() if after.finished else after
            match.play(rng.choice(here.moves))
