import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from boardgames import Match, Record
from boardgames.storage import saved
from boardgames.storage.game_files import load_games, save_games
from boardgames.storage.library import Library
from tests.games.chess.test_uci import posix
from tests.support import EXAMPLES, PROGRAM, needs, refusal, run, run_program

FOOLS_MATE = '[White "Ann"]\n[Black "Bo"]\n\n1. f3 {Oh.} e5 2. g4 Qh4# 0-1\n\n'


def test_convert_goes_both_ways_and_keeps_the_good_games(tmp_path):
    pgn, middle, back = (tmp_path / name for name in ("in.PGN", "middle.json", "back.pgn"))
    pgn.write_text(FOOLS_MATE + "1. Ke3 Nf6 *\n\n" + FOOLS_MATE)
    first = run("convert", pgn, middle)
    assert (first.returncode, "game 2: White's move 1: Ke3" in first.stderr) == (1, True)
    assert run("convert", middle, back).returncode == 0
    assert back.read_text().count("1. f3 { Oh. } 1... e5 2. g4 Qh4# 0-1") == 2
    shown = [json.loads(line) for line in run("show", back, "--json").stdout.splitlines()]
    assert [(game["names"], game["plies"]) for game in shown] == [(["Ann", "Bo"], 4)] * 2


def test_convert_never_loses_what_a_file_held(tmp_path):
    pgn, out = tmp_path / "in.pgn", tmp_path / "out.json"
    out.write_text("old")
    pgn.write_text("hello there")
    assert refusal("convert", pgn, out).startswith(f"boardgames: cannot read {pgn}: no game")
    assert "must be .json or .pgn" in refusal("convert", pgn, tmp_path / "out.txt")
    pgn.write_text(text := FOOLS_MATE + "1. Ke3 *")
    assert run("convert", pgn, pgn).returncode == 2
    assert (pgn.read_text(), out.read_text()) == (text, "old")
    save_games(out, [Record("connect4")])
    assert "Connect Four games do not go in a .pgn file" in refusal("convert", out, pgn)


def test_a_json_file_past_the_size_limit_is_read_a_line_at_a_time(registry, tmp_path, monkeypatch):
    monkeypatch.setattr(saved, "MAX_MEGABYTES", 1)
    path = tmp_path / "big.json"
    save_games(path, [Record("connect4", comments=("x" * 400_000,))] * 3)
    assert len(list(load_games(path, registry))) == 3


def test_play_resumes_the_latest_unfinished_game(tmp_path):
    assert "no unfinished game" in refusal("play", "--resume", "--terminal")
    people = ["--second", "human", "--terminal"]
    run("play", "chess", *people, "--names", "Zoë", "Bo", stdin="e4\ne5\n")
    run("play", "connect4", *people, stdin="4\nresign\n")
    assert "takes only" in refusal("play", "chess", "--resume")
    run("play", "--resume", "--terminal", "--save", tmp_path / "game.pgn", stdin="Nf3\n")
    assert "Zoë - Bo  *  3 plies  e4 e5 Nf3" in run("show", tmp_path / "game.pgn").stdout
    with closing(sqlite3.connect(Library().path)) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (2,)


@posix
def test_an_engine_that_a_stored_game_names_is_not_started_unasked(tmp_path):
    engine, trace = tmp_path / "engine", tmp_path / "trace"
    engine.write_text(f"#!/bin/sh\ntouch {trace}\n")
    engine.chmod(0o755)
    with closing(Library()) as library:
        library.save(Record("chess", players=("human", f"uci:path={engine}"), moves=("e4",)))
    for answer, started in ("n", False), ("y", True):
        result = run("play", "--resume", "--terminal", stdin=f"{answer}\n")
        assert ("starts a program" in result.stdout, trace.exists()) == (True, started)


def test_the_terminal_has_hints_draws_pauses_and_clocks():
    play = ["play", "connect4", "--second", "human", "--terminal", "--moves", "121212"]
    result = run(*play, "--clock", "5+3", stdin="hint\npause\n\ndraw\nn\ndraw\ny\n")
    for words in ("Clocks: Player 1 ", "Hint: 1 (wins in 1", "Paused", "Draw: by agreement"):
        assert words in result.stdout
    assert "Yellow ran out of time" in run(*play, "--clock", "0.000001", stdin="7\n2\n").stdout


def review(path):
    result = run("review", path, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_review_finds_the_blunder_and_the_better_move(tmp_path):
    (tmp_path / "game.pgn").write_text(FOOLS_MATE)
    found = review(tmp_path / "game.pgn")
    assert [move["mark"] for move in found["moves"][2:]] == ["blunder", None]
    assert found["moves"][2]["better"] not in (None, "g4")
    assert found["accuracy"][0] < 60 < 85 < found["accuracy"][1]


def test_a_solved_game_is_reviewed_exactly(tmp_path):
    path = tmp_path / "game.json"
    save_games(path, [Record("connect4", names=("Ann", "Bo"), moves=tuple("4455663"))])
    found = review(path)
    assert all(move["proven"] for move in found["moves"])
    assert [move["chance"] for move in found["moves"]] == [1, 0, 0, 0, 1, 0, 1]
    assert found["turning_point"] == 4
    assert "Move 2, by Bo: Column 5 lost the win." in run("review", path).stdout


@pytest.mark.parametrize("game_id", EXAMPLES)
def test_the_examples_have_hints_clocks_the_library_and_review(registry, tmp_path, game_id):
    game, path = needs(registry, game_id), tmp_path / "game.json"
    match = Match(game)
    while match.position.chances:
        match.play(match.roll(1))
    match.play(match.position.moves[0])
    arguments = "--second", "human", "--terminal", "--clock", "9+1", "--seed", 1
    run("play", game_id, *arguments, stdin=f"{match.notation[-1]}\n")
    while match.position.chances:
        match.play(match.roll(1))
    resumed = run("play", "--resume", "--terminal", "--save", path, stdin="hint\nresign\n").stdout
    assert ("Hint: " in resumed, "Clocks: " in resumed) == (True, True)
    assert [entry["move"] for entry in review(path)["moves"]] == match.notation


WRITERS = {
    "play": "play connect4 --second human --terminal --save",
    "convert": "convert in.pgn",
    "arena": "arena connect4 random random --games 2 --jobs 1 --out",
    "train": "train connect4 -o width=4 -o height=4 --agent q --games 1 --out",
}


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_that_is_replaced_is_kept_unless_forced(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.pgn").write_text(FOOLS_MATE)
    out, words = tmp_path / "out.json", [*WRITERS[command].split(), "out.json"]
    for copy in ("out.json.bak", "out.json.bak2"):
        out.write_text(copy)
        result = run(*words, stdin="4\n4\n")
        assert (result.returncode, f"is kept as {copy}" in result.stderr) == (0, True)
        assert (tmp_path / copy).read_text() == copy != out.read_text("latin-1")
    assert run(*words, "--force").returncode == 0
    assert len(list(tmp_path.glob("*.bak*"))) == 2
    out.write_text("mine")
    out.chmod(0o444)
    assert "it is read-only" in refusal(*words, "--force")
    assert out.read_text() == "mine"


def test_a_warning_names_the_move_and_only_a_real_fault_sets_the_status(tmp_path):
    path = tmp_path / "game.pgn"
    for moves, status in (("2. c4 -- 3. Nc3", 0), ("2. c4 Ke6 3. Nc3", 1)):
        path.write_text(f"1. d4 d5 {moves} 1-0")
        result = run("show", path)
        assert (result.returncode, "3 plies" in result.stdout) == (status, True)
        assert "warning: " in result.stderr
        assert "Black's move 2: " in result.stderr


def test_an_encoding_can_be_named_and_redirected_output_is_utf8_in_place_of_a_code_page(tmp_path):
    path = tmp_path / "game.pgn"
    path.write_bytes(FOOLS_MATE.replace("Ann", "Łukasz").encode("cp852"))
    code_page = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    assert "Łukasz" in run_program("show", path, "--encoding", "cp852", env=code_page).stdout
    assert "no encoding is called 'hex'" in refusal("show", path, "--encoding", "hex")


def test_a_closed_pipe_ends_show_quietly(tmp_path):
    (path := tmp_path / "many.pgn").write_text(FOOLS_MATE * 5000)
    with subprocess.Popen(
        [*PROGRAM, "show", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as show:
        show.stdout.readline()
        show.stdout.close()
        assert (show.stderr.read(), show.wait()) == (b"", 0)


def test_letters_that_the_encoding_lacks_get_a_warning(tmp_path):
    (path := tmp_path / "g.pgn").write_bytes('[White "Карпов"]\n\n1. e4 *\n'.encode("cp1251"))
    assert "--encoding" in run("show", path, "--encoding", "utf-8").stderr
    assert run("show", path, "--encoding", "cp1251").stderr == ""
