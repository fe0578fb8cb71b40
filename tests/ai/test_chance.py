from itertools import product
from random import Random

import pytest

import boardgames as bg
from boardgames.ai.learning.value.model import Value
from boardgames.core.match import History
from boardgames.core.position import Position
from boardgames.games.connect4 import ConnectFour
from tests.support import Claims, Gamble, exact_chance, match_of, needs, refusal

STATES = [(steps, side, False) for steps in product(range(9), repeat=2) for side in (0, 1)]


class Judged(Gamble):
    def evaluate(self, state):
        return 150 * (state[0][state[1]] - state[0][1 - state[1]] + 1)


def at(game, state):
    return History(None, (Position(game, state),), ()).up_to(0)


def loss(game, state, move):
    side = game.turn(state)
    return exact_chance(game, state, side) - exact_chance(game, game.play(state, move), side)


@pytest.mark.parametrize("game", [Gamble(), Judged()])
def test_minimax_finds_the_exact_chance_and_proves_only_what_needs_no_roll(game):
    player = bg.load_player("minimax:depth=20")
    for state in STATES[::5]:
        decision = at(game, state).ask(player, 0)
        assert loss(game, state, decision.move) < 1e-3
        assert decision.score.chance() == pytest.approx(
            exact_chance(game, state, state[1]), abs=2e-3
        )
        assert decision.proven == (state[0][state[1]] >= 7)


@pytest.mark.parametrize("spec", ["mcts:nodes=1500", "master:nodes=3000", "level:n=20"])
def test_a_search_takes_a_risk_only_where_that_is_best(spec):
    game = Judged()
    clear = [s for s in STATES[::2] if max(loss(game, s, move) for move in game.moves(s)) > 0.12]
    player = bg.load_player(spec)
    chosen = {state: at(game, state).ask(player, 0).move for state in clear}
    assert set(chosen.values()) == {"walk", "risk"}
    assert sum(loss(game, *each) > 0 for each in chosen.items()) <= len(clear) // 10


def test_a_lucky_roll_is_no_win_in_one_and_an_unlucky_one_no_loss():
    decision = at(Gamble(), ((4, 7), 0, False)).ask(bg.load_player("mcts:nodes=2000"), 0)
    assert (decision.move, decision.proven) == ("risk", False)


def test_a_search_that_is_cut_short_neither_plays_nor_proves_a_loss_that_it_can_avoid():
    class Traps(Gamble):
        """The first two moves look best, but the reply to either wins."""

        def start(self):
            return ()

        def turn(self, state):
            return len(state) % 2

        def chances(self, state):
            return {}

        def moves(self, state):
            return [1, 2, 3]

        def play(self, state, move):
            return (*state, move)

        def outcome(self, state):
            return bg.Outcome(1, "a trap") if state[1:] and state[0] < 3 else None

        def evaluate(self, state):
            return 100 * state[0]

        def notate(self, state, move):
            return str(move)

    decision = bg.Match(Traps()).ask(bg.load_player("minimax:nodes=10"), 0)
    assert (decision.move, decision.proven) == (3, False)


@pytest.mark.parametrize("spec", ["minimax:depth=3", "mcts:nodes=30", "level:n=9"])
def test_rolls_may_begin_a_game_come_in_a_row_and_end_it(spec):
    match, player = bg.Match(Claims()), bg.load_player(spec)
    while not match.outcome:
        match.play(match.ask(player, 2).move)
    assert (match.plies[0].is_roll, match.plies[-1].is_roll) == (True, True)


def test_the_learner_finds_the_true_chances(tmp_path):
    from boardgames.ai.learning import files

    bg.train(game := Gamble(), agent="value", games=2_000, seed=1, out=tmp_path / "m.npz")
    model = files.load(tmp_path / "m.npz", game)
    assert isinstance(model, Value)
    for moves in ("", "risk", "walk risk", "risk 1"):
        state = match_of(game, moves).state
        chance = 1 / (1 + 2.718 ** -model.evaluation.log_odds(state))
        assert chance == pytest.approx(exact_chance(game, state, 0), abs=0.05)


def test_a_lower_level_loses_more_by_its_choices(registry):
    game, best = needs(registry, "backgammon"), bg.load_player("minimax:depth=1")
    match, positions = bg.Match(game), []
    while len(positions) < 40:
        positions += [] if match.position.chances else [match.up_to(len(match.plies))]
        match.play(match.ask(best, 3).move)

    def total(number):
        level = bg.load_player(f"level:n={number}")
        return -sum(game.evaluate(game.play(m.state, m.ask(level, 1).move)) for m in positions)

    assert total(1) < total(8) < total(16)


def test_both_games_of_a_pair_have_the_same_dice():
    class Roller(bg.Player):
        id = title = "roller"

        def choose(self, request):
            return bg.Decision("risk")

    records = []
    bg.tournament(
        Gamble(),
        [Roller(), Roller()],
        8,
        1,
        opening_plies=0,
        on_game=lambda _, record, __: records.append(record),
    )
    games = [record.moves for record in records]
    assert games[::2] == games[1::2]
    assert len(set(games)) > 1


def test_what_cannot_take_chance_says_so(registry):
    class Windy(ConnectFour):
        def chances(self, state):
            return {}

    needs(registry, "pig")
    assert "takes no game of chance" in refusal("train", "pig", "--agent", "q", "--out", "q.npz")
    assert "must roll first" in refusal("best", "pig")
    with pytest.raises(bg.InputError, match="cannot play"):
        bg.load_player("perfect", Windy())


def test_pettingzoo_rolls_for_the_agents(registry):
    adapter = pytest.importorskip("boardgames.pettingzoo")

    def played(seed):
        (environment := adapter.env(needs(registry, "pig"))).reset(seed)
        rng, rewards = Random(0), []
        for _ in environment.agent_iter():
            seen, reward, is_over, _, _ = environment.last()
            assert is_over or seen["action_mask"].tolist() == [1, 1]
            rewards += [reward] * is_over
            environment.step(None if is_over else int(rng.random() < 0.2))
        assert sorted(rewards) == [-1, 1]
        return environment.unwrapped.match.notation

    assert played(1) == played(1) != played(2)
