"""What a person meets: the default opponent, its mistakes, and how long it takes."""

import time
from collections import Counter
from random import Random

import pytest

import boardgames as bg
from benchmarks import naive
from boardgames import Level, Match, Resigning
from boardgames.ai import cost, engine, jit
from boardgames.ai.players.levels import NumberedLevel
from boardgames.games.chess import KingCapture
from boardgames.session import Session, Setup, take_seats
from tests.support import Race, eventually, match_of, needs, random_match

QUEEN, ROOK = "8/8/3k4/8/8/8/6Q1/7K w", "8/8/3k4/8/8/8/6R1/7K w"


def prepared(spec, game):
    (player := bg.load_player(spec)).prepare(game)
    return player


@pytest.fixture
def first_run(monkeypatch):
    """Nothing is compiled yet."""
    monkeypatch.setattr(jit, "ready", lambda *modules: False)


@pytest.mark.parametrize(("name", "number"), [("easy", 3), ("medium", 8), ("hard", 14)])
@pytest.mark.parametrize("game_id", ["chess", "kalah"])
def test_the_named_levels_are_three_of_the_twenty(registry, game_id, name, number):
    game = needs(registry, game_id)
    named, numbered = prepared(name, game), prepared(f"level:n={number}", game)
    for seed in range(4):
        match = random_match(game, Random(seed), 12)
        assert match.ask(named, seed) == match.ask(numbered, seed)


def test_a_game_may_set_some_of_them_itself():
    class Own(Race):
        levels = {"hard": Level(depth=2)}

    depths = [Match(Own()).ask(bg.load_player(name), 1).depth for name in ("medium", "hard")]
    assert depths == [Match(Race()).ask(bg.load_player("medium"), 1).depth, 2]


def winning_moves(game, state):
    ends = {move: game.outcome(game.play(state, move)) for move in game.moves(state)}
    return {move for move, end in ends.items() if end and end.winner == game.turn(state)}


def is_safe(game, state, move):
    after, side = game.play(state, move), game.turn(state)
    if end := game.outcome(after):
        return end.winner != 1 - side
    return game.turn(after) == side or not winning_moves(game, after)


@pytest.mark.parametrize("game_id", ["connect4", "kingcapture", "tictactoe", "gomoku", "hex"])
def test_medium_takes_a_win_and_stops_a_loss_in_one_on_a_first_run(registry, first_run, game_id):
    game, medium, seen = needs(registry, game_id), bg.load_player("medium"), Counter()
    for seed in range(8):
        whole = random_match(game, Random(seed), 400)
        for plies in (len(whole.plies) - 1, len(whole.plies) - 2):
            match = whole.up_to(plies)
            state, move = match.state, match.ask(medium, seed).move
            if wins := winning_moves(game, state):
                assert move in wins
                seen["win"] += 1
            elif is_safe(game, state, move):
                seen["safe"] += not is_safe(game, state, whole.plies[plies].move)
            else:
                assert not any(is_safe(game, state, other) for other in game.moves(state))
    assert seen["win"] * seen["safe"]


@pytest.mark.parametrize(
    ("game_id", "spec", "games"),
    [
        ("connect4", "medium", 8),
        ("connect4", "level:n=8", 8),
        ("tictactoe", "medium", 8),
        ("gomoku", "medium", 8),
        ("hex", "medium", 2),
    ],
)
def test_it_never_loses_to_a_straight_line_on_a_first_run(
    registry, first_run, game_id, spec, games
):
    game, computer = needs(registry, game_id), bg.load_player(spec)
    assert min(naive.play(game, computer, number)[0] for number in range(games)) > 0


@pytest.mark.parametrize("game_id", ["kalah", "morris", "checkers", "reversi", "go", "chess"])
def test_medium_beats_greedy_captures(registry, game_id):
    game = needs(registry, game_id)
    jit.wait(engine.ARITHMETIC)
    assert naive.play(game, prepared("medium", game), 0)[0] == 1


def test_the_naive_people_do_beat_random_play(registry):
    for game in (needs(registry, "gomoku"), needs(registry, "kalah")):
        assert sum(naive.play(game, bg.load_player("random"), n)[0] for n in range(8)) < 3


@pytest.mark.parametrize("number", [8, 11, 15])
def test_nobody_gives_a_piece_to_a_bare_king(registry, number):
    game = registry.game("chess")
    player = prepared(f"level:n={number}", game)
    for seed in range(12):
        match = match_of(game, "", "8/8/8/8/8/4k3/3R4/7K w")  # The rook is attacked.
        match.play(match.ask(player, seed).move)
        assert not [word for word in match.position.by_notation if "x" in word]


@pytest.mark.parametrize("position", [QUEEN, ROOK])
def test_level_11_mates_a_bare_king(registry, position):
    match = match_of(registry.game("chess"), "", position)
    players = prepared("level:n=11", match.game), prepared("master:nodes=3000", match.game)
    while not match.outcome:
        match.play(match.ask(players[match.turn], 1).move)
    assert match.outcome.code == "chess.checkmate"


class Slow(Race):
    """It never ends, and each of its moves takes 10 ms by its own clock."""

    seconds = 0.0

    def start(self):
        return 0, 0

    def moves(self, state):
        return list(range(20))

    def play(self, state, move):
        Slow.seconds += 0.01
        return (state[0] * 31 + move) % 100_003, 1 - state[1]

    def outcome(self, state):
        return None

    def view(self, state):
        return super().view((state[0] % 13, state[1]))

    def gesture(self, state, move):
        return bg.Gesture(choice=bg.Choice(str(move)))


class SlowUnjudged(Slow):
    evaluate = bg.Game.evaluate


@pytest.mark.parametrize("kind", [Slow, SlowUnjudged])
def test_no_level_asks_more_of_slow_rules_than_it_has_time_for(kind, own_cache, monkeypatch):
    monkeypatch.setattr(cost, "_known", {})
    monkeypatch.setattr(time, "perf_counter", lambda: Slow.seconds)
    match, spent = match_of(kind(), "1 2"), []
    for number in (1, 8, 14, 20):
        before = Slow.seconds
        decision = match.ask(NumberedLevel(n=number), 1)
        spent.append(Slow.seconds - before)
        assert decision == match.ask(NumberedLevel(n=number), 1)
    assert 0.4 < max(spent) < 1.5


def test_with_slow_rules_medium_still_wins_in_one_and_stops_a_loss_in_one(registry, monkeypatch):
    class Unlearned(type(needs(registry, "gomoku"))):
        id = "unlearned"

    monkeypatch.setattr(cost, "_known", {(Unlearned, "{}"): cost.Cost(1e-5, 0.00176, 1e-5, 0, 256)})
    for moves, wanted in (("h3 g3 i3 a15 j3 c15 k3", "l3"), ("h3 g3 i3 a15 j3 c15 k3 e15", "l3")):
        match = match_of(Unlearned(), moves)
        chosen = {match.ask(bg.load_player("medium"), seed).move for seed in range(4)}
        assert chosen == {match.parse(wanted)}


def test_rules_that_slow_down_later_cannot_make_a_move_take_too_long(monkeypatch):
    monkeypatch.setattr(cost, "_known", {(Slow, "{}"): cost.Cost(1e-6, 1e-6, 1e-6, 1e-6, 16)})
    monkeypatch.setattr(time, "monotonic", lambda: Slow.seconds)
    match = match_of(Slow(), "1 2")
    before = Slow.seconds
    match.ask(NumberedLevel(n=20), 1)
    assert 1.2 < Slow.seconds - before < 1.5


def test_a_variant_of_chess_may_give_a_piece_to_a_bare_king():
    class Giveaway(KingCapture):
        def outcome(self, state):
            return super().outcome(state)

    for game, has_moves in ((KingCapture(), True), (Giveaway(), False)):
        state = game.read_position("8/8/8/8/3k4/7R/8/K7 w - - 0 1")
        assert bool(game.basic_ending_moves(state)) == has_moves


def test_a_cost_is_measured_once_and_again_if_its_file_is_damaged(own_cache, monkeypatch):
    measured = iter([cost.Cost(0.001, 0.002, 0, 0, 7), cost.Cost(0.1, 0.2, 0, 0, 7)])
    monkeypatch.setattr(cost, "measure", lambda game: next(measured))
    plays = []
    for damage in (False, True, False):
        monkeypatch.setattr(cost, "_known", {})
        plays.append(cost.cost_of(Race()).play)
        for path in (own_cache / "costs").iterdir() if damage else ():
            path.write_text("{}")
    assert plays == pytest.approx([0.00352, 0.00352, 0.22528])


class Hopeless(Race, Resigning):
    """From 8, whoever is to move loses."""

    def start(self):
        return 8, 0

    def play(self, state, move):
        return state[0] + move, 1 - state[1]

    def may_resign(self, state):
        return True


def test_a_computer_resigns_a_lost_game_where_that_is_the_custom(install_plugin):
    registry = install_plugin("hopeless", "from tests.ai.test_opponents import *", "Hopeless")
    game, records = registry.game("race"), []
    with Session(
        registry, Setup(game, take_seats(registry, game, ("minimax", "human")))
    ) as session:
        assert eventually(lambda: session.poll(wait=0.1).over)
        assert (session.snapshot.outcome.winner, session.record().reason) == (1, "resignation")
    players = [bg.load_player("minimax") for _ in range(2)]
    bg.tournament(game, players, 2, opening_plies=0, on_game=lambda *game: records.append(game[1]))
    assert {(record.result, record.reason) for record in records} == {("0-1", "resignation")}
