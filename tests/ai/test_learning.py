import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from boardgames import Encoding, InputError, Match
from boardgames.ai.jit.kernels import load_kernel
from boardgames.ai.learning import files, network
from boardgames.ai.learning.agent import END, play_batch
from boardgames.ai.learning.recipe import Rewards, Schedule, obstacle, recipe_for
from boardgames.ai.learning.training import Training
from boardgames.games.connect4.game import ConnectFour
from tests.support import Race, match_of, needs

SMALL = ConnectFour(width=4, height=4)
AGENTS = ["q", "dqn", "ntuple"]


def fresh(agent, game=SMALL, seed=0):
    return files.AGENTS[agent](game, np.random.default_rng(seed))


def practised(agent, game=SMALL, games=300, seed=0, **choices):
    """Trained with no exams, which is quicker."""
    learner, recipe = fresh(agent, game, seed), recipe_for(agent, game, **choices)
    learner.prepare(recipe)
    for done in range(0, games, 100):
        learner.train_batch(100, recipe, done / games)
    return learner


def values_after(agent, *lines):
    return agent.values(agent.observe([match_of(agent.game, moves).state for moves in lines]))


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    parameters = [
        p + rng.normal(0, 0.1, p.shape) for p in network.initial([(5, 3), (6, 4), (4, 3)], rng)
    ]
    batch = rng.normal(size=(8, 10)), rng.integers(3, size=8), rng.normal(size=8)
    _, gradients = network.loss_and_gradients(parameters, *batch)
    for parameter, gradient in zip(parameters, gradients, strict=True):
        for place in np.ndindex(parameter.shape):
            losses = []
            for nudge in (1e-6, -2e-6):
                parameter[place] += nudge
                losses.append(network.loss_and_gradients(parameters, *batch)[0])
            parameter[place] += 1e-6
            assert gradient[place] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-6)


@pytest.mark.parametrize(("agent", "games"), [("q", 6_000), ("dqn", 6_000), ("ntuple", 5_000)])
def test_each_agent_learns_a_small_game(registry, tmp_path, agent, games):
    game = ConnectFour(width=4, height=4, connect=4 if agent == "ntuple" else 3)
    training = Training(registry, game, recipe_for(agent, game, games=games), tmp_path / "m.npz")
    first, *_, last = [step.point for step in training.run() if step.point]
    assert (first.games, last.games) == (0, games)
    assert last.scores["random"] > first.scores["random"] + 0.08


def test_q_learns_a_tiny_game_perfectly():
    game = Race()
    game.encoding = Encoding(4, lambda state: [state[0]], kinds=13)
    agent = practised("q", game, 3_000)

    def wins(state, move):
        after = game.play(state, move)
        if game.outcome(after):
            return game.outcome(after).winner == game.turn(state)
        next_side_wins = any(wins(after, reply) for reply in game.moves(after))
        return next_side_wins == (game.turn(after) == game.turn(state))

    states = [(total, 0) for total in (0, 2, 3, 4, 6, 7, 8, 9, 10, 11)]
    for state, move in zip(states, agent.act(agent.observe(states), agent.rng), strict=True):
        assert wins(state, move) == any(wins(state, other) for other in game.moves(state))


def test_an_empty_table_breaks_ties_at_random_among_legal_moves():
    agent = fresh("q")
    positions = agent.observe([match_of(SMALL, "1111").state] * 300)
    counts = np.bincount(agent.act(positions, agent.rng))
    assert counts[0] == 0
    assert counts[1:].min() > 70


def test_a_side_learns_from_its_own_next_turn_even_when_it_moves_twice():
    game = Race()
    game.encoding = Encoding(4, lambda state: [state[0]], kinds=13)
    batch = play_batch(fresh("q", game), 50, 1.0, Rewards(step=0.25), None)
    sides, last = batch.inputs[:, -1], batch.next_rows == END
    assert (sides[batch.next_rows] == sides)[~last].all()
    assert (batch.rewards[~last] == 0.25).all()
    assert sorted(batch.rewards[last]) == [-1] * 50 + [1] * 50


@pytest.mark.parametrize("agent", AGENTS)
def test_a_draw_is_worth_its_reward_to_both_sides(agent):
    learner = practised(agent, games=3_000, rewards=Rewards(0.5, 0.5, 0.5), discount=Schedule(1, 1))
    assert (values_after(learner, "", "1").max(1) > 0.1).all()  # Zero-sum values would cancel.


def test_the_q_table_keeps_to_its_cap():
    agent = practised("q", ConnectFour(), games=4_000, megabytes=1, rewards=Rewards(step=0.1))
    held = sum(array.nbytes for array in agent.arrays().values())
    assert 0.74 * 2**20 < held <= 0.75 * 2**20


@pytest.mark.parametrize("agent", ["q", "ntuple"])
def test_mirror_images_have_mirrored_values(agent):
    left, right = values_after(
        practised(agent, games=1_000, rewards=Rewards(step=0.1)), "112", "443"
    )
    assert left.any()
    assert left == pytest.approx(right[::-1], abs=1e-5)


@pytest.mark.parametrize("agent", AGENTS)
def test_a_seed_repeats_a_run_and_a_saved_model_has_the_same_values(tmp_path, agent):
    first, again, other = (practised(agent, games=1_000, seed=seed) for seed in (1, 1, 2))
    files.save(tmp_path / "m.npz", first)
    loaded = files.load(tmp_path / "m.npz", SMALL)
    lines = [str(a) + str(b) + "1212" for a in (3, 4) for b in (1, 2, 3, 4)]
    values = [values_after(each, *lines).tolist() for each in (first, again, loaded, other)]
    assert values[0] == values[1] == values[2] != values[3]


@pytest.mark.parametrize("agent", AGENTS)
def test_it_learns_from_a_list_of_opponents(registry, tmp_path, agent):
    recipe = recipe_for(agent, SMALL, games=64, opponents=("random", "easy"))
    list(Training(registry, SMALL, recipe, tmp_path / "m.npz").run())
    learned = files.load(tmp_path / "m.npz", SMALL)
    assert learned.games_played == 64
    pairs = zip(learned.arrays().values(), fresh(agent).arrays().values(), strict=True)
    assert not all(np.array_equal(*pair) for pair in pairs)


def test_stopping_keeps_what_was_learned_and_it_can_be_continued(registry, tmp_path):
    path, done = tmp_path / "m.npz", []
    recipe = recipe_for("q", SMALL, games=10**6)
    for step in Training(registry, SMALL, recipe, path, stopped=lambda: any(done)).run():
        done.append(step.done)
    assert 0 < files.load(path, SMALL).games_played == done[-1] < 10**6
    list(Training(registry, SMALL, replace(recipe, games=1), path, start=path).run())
    assert files.load(path, SMALL).games_played == done[-1] + 1


def edited(path, about=None, **arrays):
    with np.load(path) as archive:
        content = dict(archive) | arrays
    content["about"] = np.array(json.dumps(json.loads(str(content["about"])) | (about or {})))
    np.savez(path, **content)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda p: p.write_bytes(b""), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:-200]), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes().replace(b"\x07", b"\x08")), "damaged"),
        (lambda p: zipfile.ZipFile(p, "w").close(), "not a boardgames model"),
        (lambda p: edited(p, {"version": 4}), "format version 4"),
        (lambda p: edited(p, {"game": "chess"}), "trained for 'chess'"),
        (lambda p: edited(p, {"options": {"width": 5}}), "trained for 'width=5"),
        (lambda p: edited(p, {"agent": []}), "not whole"),
        (lambda p: edited(p, places=np.array([-1])), "outside its own tables"),
        (lambda p: edited(p, weights=np.zeros(3, np.float32)), "wrong type, shape"),
        (lambda p: edited(p, weights=np.array([print], object)), "allow_pickle"),
    ],
)
def test_a_bad_model_is_refused_with_the_cause(tmp_path, damage, cause):
    files.save(tmp_path / "m.npz", practised("ntuple", games=100))
    damage(tmp_path / "m.npz")
    with pytest.raises(InputError, match=f"m.npz: .*{cause}"):
        files.load(tmp_path / "m.npz", SMALL)


def test_models_are_offered_by_name_for_their_own_board_alone(registry, home):
    (home / "models").mkdir(parents=True)
    files.save(home / "models" / "Zoë.npz", fresh("q"))
    (home / "models" / "junk.npz").write_text("junk")
    offered = [registry.offers(game).get("learned:name=Zoë") for game in (SMALL, ConnectFour())]
    assert offered == ["Zoë", None]
    assert Match(SMALL).ask(registry.player("learned:name=Zoë", SMALL)).move in range(4)


def test_ntuple_is_not_offered_where_the_kernel_gives_no_cells(registry):
    assert obstacle("ntuple", registry.game("connect4")) == ""
    game = needs(registry, "reversi")
    assert ("no cells" in obstacle("ntuple", game), obstacle("dqn", game)) == (True, "")
    assert not load_kernel(game).cells
