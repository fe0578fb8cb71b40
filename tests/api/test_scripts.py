"""The library, as a script uses it."""

import json
import signal
import subprocess
import sys

import numpy as np
import pytest

import boardgames as bg
from tests.support import Race, match_of, run

GAME = bg.load_game("connect4")


class Leftmost(bg.Player):
    """It has no id and no title."""

    asked = 0

    def choose(self, request):
        self.asked += 1
        return bg.Decision(request.candidates[0])


def test_a_script_with_no_guard_runs_a_tournament_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import json, boardgames as bg\nprint('begun')\n"
        "rows = bg.tournament(bg.load_game('connect4'), ['easy', 'random'], 6, 1, jobs=2)\n"
        "print(json.dumps([row.as_dict() for row in rows]))"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True)
    begun, rows = result.stdout.splitlines()
    command = run("arena", "connect4", "easy", "random", "--games", 6, "--seed", 1, "--json")
    assert (begun, result.stderr) == ("begun", "")
    assert json.loads(rows) == json.loads(command.stdout)["players"]


def test_a_scripts_own_player_and_game_play_in_its_own_process():
    mine, records = Leftmost(), []
    rows = bg.tournament(
        GAME, ["medium", mine], 4, 1, on_game=lambda n, r, so_far: records.append(r)
    )
    assert [(row.player, row.wins, row.losses) for row in rows] == [
        ("medium", 4, 0),
        ("Leftmost", 0, 4),
    ]
    assert (mine.asked > 4, records[1].names) == (True, ("Leftmost", "medium"))
    rows = bg.tournament(Race(), ["hard", "random"], 4, opening_plies=0)
    assert rows[0].wins + rows[1].wins == 4


def test_a_numpy_move_is_played_as_the_games_own():
    match = bg.Match(GAME)
    match.play(np.int64(3))
    assert (type(match.plies[0].move), type(match.state.other)) == (int, int)


def test_a_seed_gives_the_same_games_to_objects_and_to_specs():
    specs = ["minimax:depth=1", "easy"]
    objects = [bg.load_player(spec) for spec in specs]
    assert bg.tournament(GAME, objects, 8, 5) == bg.tournament(GAME, specs, 8, 5)


def test_ctrl_c_does_not_part_a_game_from_its_count():
    kept = []

    def on_game(number, record, standings):
        signal.raise_signal(signal.SIGINT)
        kept.append(record)

    with pytest.raises(KeyboardInterrupt):
        bg.tournament(GAME, ["random", Leftmost()], on_game=on_game)
    assert (len(kept), signal.getsignal(signal.SIGINT)) == (1, signal.default_int_handler)


def test_a_player_that_fails_forfeits_with_a_warning():
    broken = type("Broken", (bg.Player,), {"choose": lambda self, request: 3})()
    with pytest.warns(UserWarning, match=r"forfeit: Broken must return Decision\(move\)"):
        assert bg.tournament(GAME, ["random", broken], 2)[0].wins == 2


def test_games_are_written_and_read_and_a_bad_one_is_not_lost_in_silence(tmp_path):
    match, path = match_of(bg.load_game("chess"), "e4 e5"), tmp_path / "games.pgn"
    bg.write_games(str(path), match)
    bg.write_games(tmp_path / "copy.json", bg.read_games(path))
    assert bg.read_games(tmp_path / "copy.json")[0].replay(match.game).state == match.state
    path.write_text(path.read_text() + "1. Ke2 *")
    with pytest.raises(bg.InputError, match=r"game 2: .*skip_bad"):
        bg.read_games(path)
    with pytest.warns(UserWarning, match="game 2"):
        assert len(bg.read_games(path, skip_bad=True)) == 1
    before = path.read_bytes()
    with pytest.raises(bg.InputError, match=r"do not go in a \.pgn"):
        bg.write_games(path, [match, bg.Match(GAME)])
    assert path.read_bytes() == before


def test_the_solver_gives_the_values_that_the_command_prints():
    values, printed = bg.solve(match_of(GAME, "4453")), run("solve", "4453").stdout
    assert list(values) == list("1234567")
    assert all(f"column {move}: {score}" in printed for move, score in values.items())


def test_training_gives_a_curve_and_a_model_that_plays(tmp_path):
    game, path = bg.load_game("connect4", width=4, height=4), tmp_path / "model.npz"
    curve = bg.train(game, "q", path, games=20, seed=1, exploration=(1, 0.5))
    assert (curve[0].games, curve[-1].games, set(curve[0].scores)) == (0, 20, {"random", "medium"})
    assert bg.Match(game).ask(bg.load_player("learned", game, path=path)).move in range(4)


def test_a_plugin_that_is_installed_later_is_found(install_plugin):
    install_plugin("late", "from tests.support import Race", "Race")
    assert isinstance(bg.load_game("race"), Race)


def chess():
    return bg.Match(bg.load_game("chess"))


@pytest.mark.parametrize(
    ("slip", "way"),
    [
        (lambda: bg.Match("chess"), "load_game('chess')"),
        (lambda: bg.Match(Race), "use Race()"),
        (lambda: bg.Match(None), "load_game("),
        (lambda: chess().play("e4"), "match.replay('e4')"),
        (lambda: chess().play(chess().ask(Leftmost())), "decision.move"),
        (lambda: bg.Match(GAME).replay([4]), "such as '4'"),
        (lambda: bg.Match(GAME).play(7), "match.position.moves are (0, 1"),
        (lambda: chess().ask("hard"), "load_player('hard')"),
        (lambda: chess().ask(Leftmost), "use Leftmost()"),
        (lambda: chess().ask(bg.load_player("perfect")), "Perfect cannot play Chess"),
        (lambda: bg.load_game("shogi"), "try connect4"),
        (lambda: bg.load_game("connect4", wide=8), "its options are width"),
        (lambda: bg.load_player(GAME, "hard"), "id first"),
        (lambda: bg.tournament("chess", ["easy", "hard"]), "load_game('chess')"),
        (lambda: bg.tournament(GAME, "hard"), "list of two players"),
        (lambda: bg.tournament(GAME, ["easy", Leftmost]), "use Leftmost()"),
        (lambda: bg.tournament(GAME, ["easy", "hard"], 0), "games must be a whole number"),
        (lambda: bg.write_games([chess()], "a.pgn"), "path is needed"),
        (lambda: bg.Note(comments="Good"), "tuple of texts"),
        (lambda: bg.Note(marks=("!",)), "1 is !"),
        (lambda: chess().ask(Leftmost(), bg.Limits(1)), "limits=Limits("),
        (lambda: bg.Match(bg.Record("chess")), "record.replay(game)"),
        (lambda: chess().go_to(1), "takes a node"),
        (lambda: bg.train(GAME, "q", "m.npz", exploration=0.1), "tuple of 2 numbers"),
        (lambda: bg.Match(GAME).ask(bg.load_player("learned")), "learned:path=FILE"),
        (lambda: bg.solve("4453"), "takes a Match"),
        (lambda: bg.solve(chess()), "no solver takes Chess"),
        (lambda: bg.train(GAME, "best", "m.npz"), "try ntuple"),
    ],
)
def test_a_slip_gets_a_message_that_shows_the_way(slip, way):
    with pytest.raises(bg.InputError) as error:
        slip()
    assert way in str(error.value)


class Timed(Leftmost):
    def choose(self, request):
        self.time = request.limits.time
        return super().choose(request)


def test_players_of_one_class_are_told_apart_or_named_and_given_a_time():
    players, records = [Timed(), Timed()], []
    assert [row.player for row in bg.tournament(GAME, players, 2)] == ["Timed #1", "Timed #2"]
    rows = bg.tournament(
        GAME, players, 2, names=["Old", "New"], time=0.25, on_game=lambda n, r, _: records.append(r)
    )
    assert ([row.player for row in rows], records[1].names) == (["Old", "New"], ("New", "Old"))
    assert [each.time for each in players] == [0.25, 0.25]


def test_a_time_bounds_the_moves_of_players_in_other_processes():
    rows = bg.tournament(GAME, ["minimax:depth=42", "random"], 2, names=["A", "B"], time=0.01)
    assert (rows[0].player, rows[0].wins + rows[0].draws + rows[0].losses) == ("A", 2)


@pytest.mark.parametrize("terms", [{"names": "AB"}, {"names": ["A"]}, {"time": 0}, {"time": "x"}])
def test_bad_names_or_a_bad_time_are_refused(terms):
    with pytest.raises(bg.InputError, match=next(iter(terms))):
        bg.tournament(GAME, ["random", "random"], 2, **terms)


def test_a_review_has_the_commands_keys_and_values_as_attributes(tmp_path):
    match = bg.Match(bg.load_game("chess"))
    match.replay("f3 e5 g4 Qh4#")
    bg.write_games(path := tmp_path / "game.json", match)
    review, printed = bg.review(match), json.loads(run("review", path, "--json").stdout)
    assert review.as_dict() == printed == bg.review(bg.read_games(path)[0], "master").as_dict()
    assert vars(review.moves[2]) == printed["moves"][2] | {"luck": None}  # Printed only with dice.
    assert review.accuracy == printed["accuracy"]
    assert (review.record.notes[2].marks, "g4??" in str(review)) == ((4,), True)


def test_a_scripts_own_game_is_reviewed_by_its_own_player():
    match = bg.Match(Race())
    for move in (3, 3, 3, 3):
        match.play(move)
    marks = [move.mark for move in bg.review(match, bg.load_player("minimax:depth=12")).moves]
    assert (any(marks), marks[-1]) == (True, None)
    with pytest.raises(bg.InputError, match="a Match or a Record"):
        bg.review("e4")
