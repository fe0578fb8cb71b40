import json

import chess
import pytest

from boardgames import Record, read_games, write_games
from boardgames.games.chess.uci.player import find_program
from tests.practice.test_files import HEAD, ROW
from tests.support import public_data, refusal, run

FOOLS_MATE = Record("chess", moves=("f3", "e5", "g4", "Qh4#"), result="0-1")


def lines_of(*arguments):
    result = run(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("judge", ["master:nodes=20000", "uci:path=stockfish,depth=6"])
def test_analyse_names_the_opening_and_gives_legal_lines_in_order(judge):
    if "uci" in judge and not find_program("stockfish"):
        pytest.skip("Stockfish is not installed")
    (found,) = lines_of("analyse", "chess", "--moves", "e4 c5", "--lines", 4, "--player", judge)
    scores = [line["score"] for line in found["lines"]]
    assert found["opening"] == {"eco": "B20", "name": "Sicilian Defense"}
    assert (len({line["move"] for line in found["lines"]}), scores) == (4, sorted(scores)[::-1])
    for line in found["lines"]:
        board = chess.Board()
        for move in ("e4", "c5", *line["line"]):
            board.push_san(move)
        assert line["line"][0] == line["move"]


def test_analyse_gives_each_columns_exact_worth():
    (found,) = lines_of("analyse", "connect4", "--lines", 9)
    worth = {line["move"]: (line["score"] > 0) - (line["score"] < 0) for line in found["lines"]}
    assert (found["opening"], [worth[str(n)] for n in range(1, 8)]) == (
        None,
        [-1, -1, 0, 1, 0, -1, -1],
    )


def test_analyse_refuses_a_finished_game_and_a_judge_with_no_scores():
    assert "already won" in refusal("analyse", "connect4", "--moves", "1212121")
    assert "gives no score" in refusal("analyse", "connect4", "--player", "random")


def test_a_review_has_reasons_and_writes_its_marks_once(tmp_path):
    write_games(path := tmp_path / "game.pgn", FOOLS_MATE)
    for _ in range(2):
        (found,) = lines_of("review", path, "--out", path, "--player", "master:nodes=20000")
    bad, mate = found["moves"][2:]
    assert (bad["why"], bad["refutation"], mate["why"]) == ("It allows mate in 1.", ["Qh4#"], None)
    assert (bad["line"][0], mate["line"], found["opening"]["eco"]) == (
        bad["better"],
        ["Qh4#"],
        "A00",
    )
    (record,) = read_games(path)
    (comment,), (better,) = record.notes[2].comments, record.notes[2].variations
    assert (record.moves, record.notes[2].marks, list(better.moves)) == (
        FOOLS_MATE.moves,
        (4,),
        bad["line"],
    )
    assert comment.startswith("Blunder: allows mate in 1; ")


def test_a_review_never_writes_over_games_that_it_could_not_read(tmp_path):
    (path := tmp_path / "games.pgn").write_text(text := "1. e4 *\n\n1. e5 *\n")
    result = run("review", path, "--out", path)
    assert (result.returncode, "left as it was" in result.stderr, path.read_text()) == (
        2,
        True,
        text,
    )


def test_puzzles_come_from_games_of_any_kind(tmp_path):
    write_games(
        path := tmp_path / "games.json", [FOOLS_MATE, Record("connect4", moves=tuple("1212123"))]
    )
    mate, *others = lines_of("puzzles", path)
    win = next(each for each in others if len(each["position"]) == 11)
    assert (mate["position"].split()[1], mate["solution"]) == ("b", ["Qh4#"])
    assert (win["game"], win["position"], win["solution"]) == ("connect4", "1 2 1 2 1 2", ["1"])


def test_a_lichess_puzzle_begins_after_the_opponents_move(tmp_path):
    (path := tmp_path / "p.csv").write_text(HEAD + ROW.replace("d2d8", "d2e3") + ROW)
    result = run("puzzles", path, "--json")
    assert (result.returncode, "line 2: move 2" in result.stderr) == (1, True)
    found = json.loads(result.stdout)
    assert (found["position"][:4], found["solution"]) == ("r5k1", ["Rd8+", "Rxd8", "Rxd8#"])


def test_every_public_puzzle_is_read():
    assert len(lines_of("puzzles", public_data("chess/lichess_puzzles.csv"))) == 2_000


def test_a_diagram_passes_through_a_review_and_holds_no_puzzle(tmp_path):
    (path := tmp_path / "study.pgn").write_text('[FEN "8/p7/8/8/8/8/P7/8 w"]\n\n{Pawns} *')
    assert run("review", path, "--out", out := tmp_path / "out.pgn").returncode == 0
    assert ("{ Pawns }" in out.read_text(), run("puzzles", path).returncode) == (True, 0)


def test_puzzles_lists_those_that_come_with_a_game():
    puzzles = lines_of("puzzles", "--game", "connect4")
    assert len(puzzles) >= 500
    assert all({"game", "position", "solution", "rating"} <= each.keys() for each in puzzles)
    assert "comes with no puzzles" in run("puzzles", "--game", "go").stderr
    assert "chekers" in refusal("puzzles", "--game", "chekers")
