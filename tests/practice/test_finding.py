from random import Random

import pytest

import boardgames as bg
from boardgames import InputError, Puzzle
from boardgames.analysis.judge import fresh_judge
from boardgames.practice.attempt import Attempt
from boardgames.practice.finding import computer_game, puzzles_in
from tests.analysis.test_review import reviewed


def found(registry, game_id, moves, position=None, **terms):
    review = reviewed(registry, game_id, moves, position)
    with fresh_judge(registry, registry.judge(game := review.history.game)[0], game) as judge:
        return list(puzzles_in(review, judge, **terms))


def test_a_missed_mate_is_a_puzzle_to_its_end(registry):
    (puzzle,) = found(
        registry, "chess", "Rd7", "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w", missed_only=True
    )
    assert (puzzle.moves, puzzle.solution) == ((), ("Rd8+", "Rxd8", "Rxd8#"))


def test_a_mistake_with_many_cures_is_one_only_for_whoever_made_it(registry):
    own = found(registry, "chess", "f3 e5 g4 Qh4#", missed_only=True)[-1]
    assert (own.moves, len(own.solution)) == (("f3", "e5"), 1)
    assert found(registry, "chess", "f3 e5 g4 Qh4#", sides=[0]) == []
    assert [each.solution for each in found(registry, "chess", "f3 e5 g4 Qh4#")] == [("Qh4#",)]


def test_the_solver_finds_no_other_move_as_good(registry):
    game, rng, puzzles = registry.game("connect4"), Random(2), []
    while len(puzzles) < 4:
        puzzles += found(registry, "connect4", [p.text for p in computer_game(game, rng).plies])
    for puzzle in puzzles:
        scores = bg.solve(puzzle.posed(game))
        worth = {move: score.chance() for move, score in scores.items()}
        assert [move for move in worth if worth[move] >= worth[puzzle.solution[0]]] == [
            puzzle.solution[0]
        ]


def test_any_move_that_wins_on_the_spot_is_right(registry):
    puzzle = Puzzle(game="connect4", moves=tuple("4455"), solution=tuple("637"))
    attempt = Attempt(puzzle, registry.game("connect4"))
    assert [attempt.is_right(word) for word in "63"] == [True, False]
    attempt.play("6")
    assert not attempt.solvers_turn
    attempt.play()
    attempt.play("7")
    assert attempt.is_over
    last = Attempt(
        Puzzle(game="connect4", moves=tuple("445566"), solution=("7",)), attempt.match.game
    )
    assert [last.is_right(word) for word in "371"] == [True, True, False]


def test_a_puzzle_whose_solution_is_illegal_is_refused(registry):
    with pytest.raises(InputError, match="move 1"):
        Attempt(Puzzle(game="chess", solution=("e5",)), registry.game("chess"))
