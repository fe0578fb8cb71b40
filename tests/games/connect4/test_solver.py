import json
from functools import cache
from random import Random

import pytest

from boardgames import InputError, Limits, Match
from boardgames.games.connect4 import solving
from boardgames.games.connect4.game import ConnectFour
from boardgames.games.connect4.perfect import Perfect
from tests.support import match_of, public_data, random_match, refusal, run, run_program

STANDARD = ConnectFour()


@cache
def exhaustive(width, height):
    """The score by plain recursion on the Python rules."""
    game, area = ConnectFour(width=width, height=height), width * height

    @cache
    def score(state):
        if state.won:
            return -((area + 2 - state.ply) // 2)
        children = [game.play(state, move) for move in game.moves(state)]
        return max(
            (-score(child) for child in [c for c in children if c.won] or children), default=0
        )

    return score


def quiet_position(game, rng, empty_cells):
    """Random play that passes up wins, so that late positions come about."""

    def is_calm(state):
        return not (state.won or any(game.play(state, move).won for move in game.moves(state)))

    while True:
        state = game.start()
        while state and state.ply < game.width * game.height - empty_cells:
            moves = rng.sample(game.moves(state), len(game.moves(state)))
            state = next(filter(is_calm, (game.play(state, move) for move in moves)), None)
        if state:
            return state


@pytest.mark.parametrize(
    ("width", "height"),
    [(4, 4), (5, 4), (4, 5), (5, 5), (6, 4), (7, 6), (6, 7), (8, 7), (4, 15), (12, 4), (9, 6)],
)
def test_it_agrees_with_exhaustive_search(width, height):
    game, rng = ConnectFour(width=width, height=height), Random(width * height)
    solver, truth = solving.new_solver(game, 1, 1), exhaustive(game.width, game.height)
    for _ in range(24):
        state = quiet_position(game, rng, rng.randrange(1, 14))
        assert solver.score(state) == truth(state), state


def test_every_position_of_the_smallest_board_to_eight_discs():
    game = ConnectFour(width=4, height=4)
    solver, truth, states = (
        solving.new_solver(game, 1, 1),
        exhaustive(game.width, game.height),
        {game.start()},
    )
    for _ in range(9):
        assert all(solver.score(state) == truth(state) for state in states)
        states = {game.play(state, move) for state in states for move in game.moves(state)}


@pytest.mark.parametrize("name", ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"])
def test_a_sample_of_each_public_set(name):
    solver = solving.new_solver(STANDARD, 16, 1)
    for line in public_data(f"connect4/Test_{name}").read_text().splitlines()[::25]:
        moves, score = line.split()
        assert solver.score(match_of(STANDARD, moves).state) == int(score), moves


def test_threads_that_share_a_tiny_table_give_the_same_scores():
    rng = Random(1)
    one, many = solving.new_solver(STANDARD, 16, 1), solving.new_solver(STANDARD, 1, 4)
    for _ in range(25):
        state = quiet_position(STANDARD, rng, 28)
        assert many.score(state) == one.score(state)


def test_the_book_agrees_with_the_search():
    rng = Random(2)
    with_book, without = (solving.new_solver(STANDARD, 16, 1, use) for use in (True, False))
    for _ in range(12):
        state = quiet_position(STANDARD, rng, 30)
        assert with_book.score(state) == without.score(state)
    assert with_book.nodes == 0 < without.nodes


def test_an_interrupted_search_gives_no_score_and_spoils_nothing():
    game = ConnectFour(width=6, height=5)
    solver = solving.new_solver(game, 8, 2)
    assert solver.score(game.start(), keep_going=lambda: False) is None
    assert solver.score(game.start()) == 0


def ask(match, seed=0, limits=None, **options):
    player = Perfect(table=4, **options)
    player.prepare(match.game)
    return match.ask(player, seed, limits)


def test_perfect_keeps_the_score_and_counts_the_plies_to_the_end():
    game = ConnectFour(width=5, height=4)
    truth = exhaustive(game.width, game.height)
    for seed in range(12):
        match = random_match(game, Random(seed), 7)
        if match.outcome:
            continue
        foretold, start = ask(match).score, len(match.plies)
        while not match.outcome:
            value = truth(match.state)
            match.play(ask(match, seed).move)
            assert -truth(match.state) == value
        assert foretold.plies == (0 if match.outcome.winner is None else len(match.plies) - start)


def test_perfect_varies_between_equal_moves_and_blocks_when_lost():
    assert {ask(match_of(STANDARD, "4455"), seed).move + 1 for seed in range(8)} == {3, 6}
    assert {ask(match_of(STANDARD, "44553"), seed).move + 1 for seed in range(6)} <= {2, 6}


def test_in_a_drawn_position_perfect_sets_the_most_traps():
    game = ConnectFour(width=5, height=4)
    truth, telling = exhaustive(game.width, game.height), 0
    for seed in range(25):
        match = random_match(game, Random(seed), 7)
        if match.outcome or truth(match.state):
            continue
        after = {move: game.play(match.state, move) for move in match.position.moves}
        traps = {
            move: sum(truth(game.play(state, reply)) > 0 for reply in game.moves(state))
            for move, state in after.items()
            if truth(state) == 0
        }
        assert traps[ask(match, seed).move] == max(traps.values())
        telling += len(set(traps.values())) > 1
    assert telling


def test_a_guess_is_never_called_perfect():
    match = Match(ConnectFour(width=8, height=7))
    for decision in (ask(match, time=0.1), ask(match, limits=Limits(stopped=lambda: True))):
        assert (decision.proven, decision.note) == (False, "not proven")


@pytest.mark.parametrize("options", [{"width": 9, "height": 7}, {"connect": 5}])
def test_a_board_past_the_limit_is_refused(registry, options):
    game = ConnectFour(**options)
    assert "perfect" not in registry.offers(game)
    with pytest.raises(InputError, match=r"connect=4 and width x \(height \+ 1\) <= 64"):
        registry.player("perfect", game)


def test_solve_says_who_wins_and_what_each_column_is_worth():
    lines = run("solve", "").stdout.splitlines()
    assert "Red wins in 21 moves" in lines[0]
    assert [line.split(": ")[1] for line in lines[2:5]] == [
        "loses in 21",
        "draw",
        "wins in 21  (best)",
    ]
    answer = json.loads(run("solve", "1111", "-o", "width=4", "-o", "height=4", "--json").stdout)
    assert (answer["result"], answer["columns"]["1"]) == ("draw", None)


def test_a_batch_reports_bad_lines_and_does_the_rest():
    text = "\ufeff4455 99\r\n\n4 4 5\n4444444\n1212121\n" + "1" * 5000 + "\n4,4,5,5,3"
    result = run_program("solve", "--no-book", "--threads", 2, "--table", 2, stdin=text)
    assert (result.returncode, result.stdout) == (1, "4455 18\n4,4,5,5,3 -18\n")
    for cause in (
        "line 3: it has 3 words",
        "4: move 7: column 4 is full",
        "already won",
        "line 6: it is longer",
    ):
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["", "-o", "width=10"], "<= 64"),
        (["48"], "move 2: no such column"),
        (["4", "--table", "0"], "from 1"),
    ],
)
def test_solve_refuses_bad_input(arguments, cause):
    assert cause in refusal("solve", *arguments)


def test_a_second_word_that_is_not_the_score_gets_a_warning():
    result = run_program("solve", stdin="4 4\n4 -1\n")
    assert (result.returncode, result.stdout) == (0, "4 -1\n4 -1\n")
    assert [line[:29] for line in result.stderr.splitlines() if "warning" in line] == [
        "boardgames: line 1: warning: "
    ]
