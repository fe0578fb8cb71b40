from random import Random

import pytest

from boardgames import InputError, MoveError
from boardgames.games.connect4.game import ConnectFour
from tests.support import match_of, public_data, random_match

SIZES = [(7, 6, 4), (4, 4, 3), (8, 5, 5), (20, 20, 4), (4, 20, 9), (9, 7, 8)]


def windows(game):
    steps = range(game.connect)
    for row in range(game.height):
        for column in range(game.width):
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                cells = [(row + n * down, column + n * right) for n in steps]
                if cells[-1][0] < game.height and 0 <= cells[-1][1] < game.width:
                    yield cells


def evaluate_by_hand(game, state):
    sides = {cell: piece.side for cell, piece in game.view(state).pieces.items()}
    me, length, score, threats = game.turn(state), game.connect, 0, (set(), set())
    for cells in windows(game):
        held = [sides.get(cell) for cell in cells]
        own, other, gaps = held.count(me), held.count(1 - me), held.count(None)
        score += 5 * (own == length - 1 and gaps == 1) + 2 * (own == length - 2 and gaps == 2)
        score -= 4 * (other == length - 1 and gaps == 1)
        if gaps == 1 and not (own and other):
            row, column = cells[held.index(None)]
            if row == game.height - 1 or (row + 1, column) in sides:
                threats[bool(other)].add(column)
    centre = {game.width // 2, (game.width - 1) // 2}
    score += 3 * sum(side == me and column in centre for (_, column), side in sides.items())
    return score + 20 * (len(threats[0]) > 1) - 20 * (len(threats[1]) > 1)


@pytest.mark.parametrize(("width", "height", "connect"), SIZES)
def test_wins_and_evaluation_agree_with_a_scan_of_every_window(width, height, connect):
    game, rng = ConnectFour(width=width, height=height, connect=connect), Random(1)
    for _ in range(2 if width == 20 else 15):
        match = random_match(game, rng, 400)
        for position in match.positions[:-1]:
            assert game.evaluate(position.state) == evaluate_by_hand(game, position.state)
        for position in match.positions[-2:]:
            pieces = position.view.pieces
            full = [
                w for w in windows(game) if w[0] in pieces and len(set(map(pieces.get, w))) == 1
            ]
            line = position.outcome.line if position.outcome else ()
            assert set(line) == {cell for window in full for cell in window}


def test_distinct_positions_at_each_ply_match_the_published_counts():
    rows = public_data("connect4/positions_per_ply.tsv").read_text().splitlines()[1:10]
    game = ConnectFour()
    states = [game.start()]
    for row in rows:
        assert len(states) == int(row.split()[1])
        if row != rows[-1]:
            after = (game.play(state, move) for state in states for move in game.moves(state))
            states = list({game.key(state): state for state in after}.values())


def test_a_win_with_the_last_disc_is_no_draw():
    assert match_of(ConnectFour(), "334311557316671145724454316354757267266222").result == "0-1"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("4444444", "move 7: column 4 is full"),
        ("12121212", "move 8: the game is already won"),
        ("0", "move 1: no such column"),
        ("48", "move 2: no such column"),
        ("44²", "move 3: no such column"),
    ],
)
def test_a_bad_move_is_named_with_its_number(moves, cause):
    with pytest.raises(MoveError, match=cause):
        match_of(ConnectFour(), moves)


def test_wide_boards_need_separators():
    wide = ConnectFour(width=12)
    assert match_of(wide, "12,1 11").notation == ["12", "1", "11"]
    with pytest.raises(MoveError, match="spaces or commas"):
        match_of(wide, "4453")


@pytest.mark.parametrize("size", [0, 3, 21, 1000])
def test_a_board_past_the_limits_is_refused(size):
    with pytest.raises(InputError, match="from 4 to 20"):
        ConnectFour(width=size, height=size)


def test_a_line_must_fit_on_the_board():
    with pytest.raises(InputError, match="from 3 to 7 on a 7x6 board"):
        ConnectFour(connect=8)
