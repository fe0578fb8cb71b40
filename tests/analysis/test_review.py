import json
from collections import deque
from random import Random

import pytest

import boardgames as bg
from boardgames import Decision, InputError, Player, Reasons, Score, Slip
from boardgames.analysis.accuracy import accuracy
from boardgames.analysis.judge import Judge, fresh_judge
from boardgames.analysis.reviewer import Reviewer, mark_on_last_move
from boardgames.analysis.stored import from_plain, to_plain
from boardgames.games.chess import StandardChess
from boardgames.games.connect4 import ConnectFour
from tests.support import Race, match_of, needs, random_match


def reviewed(registry, game, moves, position=None, spec=None, care=0.2):
    game = registry.game(game) if isinstance(game, str) else game
    history = match_of(game, moves, position).history
    with fresh_judge(registry, spec or registry.judge(game)[0], game) as judge:
        deque((reviewer := Reviewer(history, judge, care=care)).run(), maxlen=0)
    return reviewer.review


@pytest.mark.parametrize(
    ("game_id", "position", "moves", "why"),
    [
        ("chess", None, "f3 e5 g4", "allows mate in 1"),
        ("chess", "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 b", "Ra3", "allows mate in 1"),
        ("chess", "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w", "Rd7", "misses mate in 2"),
        ("chess", None, "e4 e5 Nf3 Nc6 Nd4", "loses a knight"),
        ("chess", None, "e4 e5 Qh5 g6 Qxg6", "loses the queen for a pawn"),
        ("chess", None, "e4 e5 Nf3 Qg5 d3", "misses winning the queen"),
        (
            "chess",
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RN1QKBNR w",
            "Qg4 Nf6 Qh5",
            "loses the queen",
        ),
        ("chess", None, "e4 d6 Qg4 a6", "misses winning the queen"),
        ("chess", "7k/8/8/8/8/8/1K4Q1/8 w", "Qg6", "gives stalemate"),
        ("kingcapture", None, "e4 f5 Qh5 a6", "leaves the king to be taken"),
        ("connect4", None, "414147", "leaves column 4 unblocked"),
        ("connect4", None, "4455", "allows a win in 2"),
        ("connect4", None, "44551", "misses a win in 2"),
    ],
)
def test_a_mark_has_its_reason(registry, game_id, position, moves, why):
    review = reviewed(registry, game_id, moves, position)
    assert review.mark(len(review.history.plies) - 1).why == why


def test_a_missed_win_or_block_is_marked_though_the_result_stays(registry):
    review = reviewed(registry, "connect4", "4455661")
    assert (review.loss(6), review.mark(6).why) == (0, "misses a win in 1")
    lost = reviewed(registry, "connect4", "414147")
    assert (lost.loss(5), lost.mark(5).kind, lost.mark(5).refutation) == (0, "mistake", ("4",))


def test_walking_into_a_short_mate_is_marked_however_bad_things_were(registry):
    review = reviewed(registry, "chess", "Rc3", "1q1r2k1/3r1ppp/8/8/8/8/5PPP/2R3K1 w")
    assert (review.loss(0) < 0.06, review.mark(0).why) == (True, "allows mate in 1")


def test_nothing_is_marked_where_no_block_would_do(registry):
    assert reviewed(registry, "connect4", "4455667").mark(6) is None
    assert reviewed(registry, "connect4", "445561").mark(5) is None


def test_every_line_is_legal_and_every_count_of_moves_is_true(registry):
    game = registry.game("connect4")
    counted = 0
    for seed in range(3):
        played = random_match(game, Random(seed), 24)
        review = reviewed(registry, game, played.notation)
        for ply, mark in review.marked().items():
            is_missed = mark.why.startswith("misses")
            ahead = played.up_to(ply + (not is_missed))
            ahead.replay(line := mark.better if is_missed else mark.refutation)
            if mark.why[-2] == " " and (moves := int(mark.why[-1])) <= 4:
                assert (ahead.outcome.winner == played.plies[ply].side) == is_missed
                assert len(line) == 2 * moves - 1
                counted += 1
    assert counted > 5


@pytest.mark.parametrize("game_id", ["chess", "connect4"])
def test_it_is_the_same_each_time_and_when_it_is_read_back(registry, game_id):
    moves = random_match(registry.game(game_id), Random(1), 10).notation
    first, second = (reviewed(registry, game_id, moves) for _ in range(2))
    assert first.marked()
    assert first.findings == second.findings
    kept = from_plain(json.loads(json.dumps(to_plain(first))), first.history)
    assert (kept.marked(), kept.accuracy(0)) == (first.marked(), first.accuracy(0))


@pytest.mark.parametrize("damage", [{"findings": []}, {"findings": [{}] * 5}, {"findings": 7}])
def test_a_kept_review_that_does_not_fit_is_dropped(registry, damage):
    review = reviewed(registry, "connect4", "4455")
    assert from_plain(to_plain(review) | damage, review.history) is None


def test_a_mistake_after_a_draw_that_nobody_claimed_has_its_better_move(registry):
    moves = "e4 d5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Qg4 Bxg4"
    assert reviewed(registry, "chess", moves).remark(10).startswith("Blunder: loses the queen")


def test_moves_are_not_counted_where_a_side_moves_twice(registry):
    moves = "a g b e h d i e h a j d l d k e l i d g a j f j b l k g a h c i d"
    review = reviewed(registry, needs(registry, "kalah"), moves, spec="master:depth=6")
    reasons = {mark.why for mark in review.marked().values() if "win" in mark.why}
    assert "allows a forced win" in reasons
    assert all(why.endswith(("forced win", "win in 1")) for why in reasons)


def test_a_game_may_word_its_own_reasons(registry):
    class Worded(ConnectFour, Reasons):
        def reason_for_slip(self, slip):
            return f"hands over {slip.allows} by {slip.refutation[0]}" if slip.allows == 2 else None

    marks = reviewed(registry, Worded(), "4455").marked()
    assert [marks[3].why, marks[2].why[:15]] == ["hands over 2 by 2", "allows a win in"]


def test_a_loss_of_material_is_no_reason_if_the_score_says_otherwise():
    game = StandardChess()
    here = match_of(game, "e4 e5 Nf3 Nc6").position
    move, *refutation = here.read_line(["Ng5", "Qxg5", "d4", "Qd8"])
    slip = Slip(
        here.state, move, here.read_line(["d3", "d6", "a3"]), refutation, Score(20), Score(-400)
    )
    assert game.reason_for_slip(slip) == "loses a knight"
    assert game.reason_for_slip(slip._replace(got=Score(-40))) is None


def test_a_pawn_that_is_won_back_much_later_does_not_change_the_reason():
    game = StandardChess()
    here = match_of(game, "e4 e5 Qh5 Nc6").position
    move, *refutation = here.read_line(["Qxf7+", "Kxf7", "Nf3", "Nb8", "Nxe5+", "Ke8", "d4"])
    better = here.read_line(["Bc4", "g6", "Qf3"])
    slip = Slip(here.state, move, better, refutation, Score(0), Score(-600))
    assert game.reason_for_slip(slip) == "loses the queen for a pawn"


def test_a_pawn_that_the_better_line_loses_too_is_no_reason():
    game = StandardChess()
    here = match_of(game, "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4").position
    move, *refutation = here.read_line(["Nf6", "Qb3", "Qe7", "Qxb7", "Nbd7", "Nc3"])
    better = here.read_line(["Qf6", "Qb3", "Nd7", "Qxb7", "Rb8", "Qd5"])
    slip = Slip(here.state, move, better, refutation, Score(-90), Score(-180))
    assert game.reason_for_slip(slip) is None
    much_later = here.read_line(["Qf6", "a4", "Nd7", "h3", "h5", "Qb3", "h4", "Qxb7", "Rb8"])
    assert game.reason_for_slip(slip._replace(better=much_later)) == "loses a pawn"


def test_a_move_that_is_nearly_as_good_is_accepted(registry):
    game = registry.game("chess")
    with fresh_judge(registry, "master", game) as judge:
        marks = [
            mark_on_last_move(match_of(game, f"f3 e5 {move}").history, judge)
            for move in ("e4", "Nc3", "Kf2")
        ]
    assert [bool(mark) for mark in marks] == [False, False, True]


def test_lines_are_of_different_moves_and_the_best_is_first(registry):
    match = match_of(game := registry.game("chess"), "e4 d5 Qg4")
    with fresh_judge(registry, "master", game) as judge:
        lines = judge.best_lines(match, 3, 0.02)
    assert (lines[0].move, len({line.move for line in lines})) == ("Bxg4", 3)
    assert lines[0].score.estimate > lines[1].score.estimate + 300


def test_a_judge_must_give_scores_and_need_not_leave_moves_out():
    class Stubborn(Player):
        title, score = "Stubborn", None

        def choose(self, request):
            return Decision(1, self.score)

    judge = Judge(player := Stubborn(), lambda: False)
    with pytest.raises(InputError, match="Stubborn gives no score"):
        judge.best_lines(match_of(Race()), 3, 0.01)
    player.score = Score(5)
    assert len(judge.best_lines(match_of(Race()), 3, 0.01)) == 1


def test_accuracy_follows_lichess_formulas():
    level = [0.5] * 41
    assert accuracy({0: 0.0, 2: 0.0}, level) == 100
    assert accuracy({0: 0.2}, level) == pytest.approx(41.0, abs=0.1)
    # Grades of 100 and 9.5: their mean is 54.8, and their harmonic mean 17.4.
    assert accuracy({0: 0.0, 2: 0.5}, level) == pytest.approx(36.1, abs=0.1)
    # The swing gives the second 12 times a weight of 1, against 0.5 for the first.
    assert accuracy({0: 0.0, 2: 0.5}, [0.5, 0.5, 0.5, 0.0]) == pytest.approx(15.3, abs=0.1)


def test_easy_moves_do_not_hide_the_loss_of_a_queen_and_a_rook(registry):
    review = reviewed(registry, "chess", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Qe2 b5 Qxb5 axb5")
    assert review.accuracy(0) < 65 < 85 < review.accuracy(1)


@pytest.mark.parametrize("game_id", ["chess", "kingcapture"])
def test_a_game_that_went_past_fifty_moves_is_judged_as_going_on(registry, game_id):
    moves, position = "Kb2 Kg7 Kb1 Kg8 Qd5+ Kg7 Qg5+ Kf7 Qg6+", "6k1/8/8/8/8/8/3Q4/K7 w - - 97 90"
    review = reviewed(registry, game_id, moves.replace("+", ""), position)
    assert [review.chance(ply, 0) > 0.9 for ply in range(9)] == [True] * 9
    assert (review.mark(8).kind, review.mark(8).refutation[0]) == ("blunder", "Kxg6")


def test_a_game_that_went_past_a_repetition_is_judged_as_going_on(registry):
    review = reviewed(registry, "chess", "Kb2 Kg7 Ka1 Kg8 " * 3, "6k1/8/8/8/8/8/3Q4/K7 w")
    assert min(review.chance(ply, 0) for ply in range(13)) > 0.9


def test_a_draw_that_was_passed_over_does_not_hide_the_one_that_ended_the_game(registry):
    game, moves = registry.game("chess"), "Kb2 Kg7 Ka1 Kg8 " * 2 + "Kb1 Kg7 Kc1 Kg8"
    history = match_of(game, moves, "6k1/8/8/8/8/8/3Q4/K7 w - - 88 90").history
    with fresh_judge(registry, "master", game) as judge:
        deque((reviewer := Reviewer(history, judge, is_drawn=True, care=0.2)).run(), maxlen=0)
    assert [ply for ply in reviewer.review.marked() if ply >= 8] == []


@pytest.mark.parametrize(
    ("moves", "praised"),
    [
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d3", []),
        ("e4 e5 Nf3 Nc6 Nc3 Nf6 Bc4 Nxe4 Nxe4 d5 Bd3 dxe4", ["d5"]),
    ],
)
def test_an_only_move_is_praised_but_not_a_recapture(moves, praised):
    found = bg.review(match_of(bg.load_game("chess"), moves))
    assert [move.move for move in found.moves if move.only_move] == praised
    assert ("found 1 only move" in str(found)) == bool(praised)
