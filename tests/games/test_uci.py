import os
import subprocess
import sys

import chess
import chess.engine
import pytest

from boardgames import InputError, Limits, Match
from boardgames.core.errors import PluginError
from boardgames.games.chess.uci import client
from boardgames.games.chess.uci.player import find_program
from tests.support import PROGRAM, match_of, run

posix = pytest.mark.skipif(os.name == "nt", reason="the mock engines are scripts")

MOCK = """#!{python}
import sys, time
for line in sys.stdin:
    if line.strip() == "uci":
        print("id name Mock\\noption name Skill Level type spin\\nuciok", flush=True)
    elif line.strip() == "isready":
        print("readyok", flush=True)
    elif line.startswith("go"):
        {on_go}
        sys.stdout.flush()
"""


def mock_engine(folder, on_go):
    path = folder / "mock, engine"
    path.write_text(MOCK.format(python=sys.executable, on_go=on_go))
    path.chmod(0o755)
    return f"uci:path={path},time=0.05"


def test_it_plays_under_python_chess():
    board = chess.Board()
    with chess.engine.SimpleEngine.popen_uci([*PROGRAM, "uci"], timeout=200) as engine:
        engine.configure({"Hash": 8, "Threads": 2})
        clock = chess.engine.Limit(white_clock=0.001, black_clock=2, white_inc=0, black_inc=0.1)
        for limit in (chess.engine.Limit(depth=6), chess.engine.Limit(time=0.05), clock, clock):
            board.push(engine.play(board, limit).move)
        mate = engine.analyse(
            chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 0 1"), chess.engine.Limit(depth=12)
        )
        with engine.analysis(board) as endless:
            next(info for info in endless if info.get("depth", 0) > 6)
    assert (board.is_valid(), len(board.move_stack)) == (True, 4)
    assert mate["score"].white() == chess.engine.Mate(2)


def test_isready_and_stop_during_an_endless_search():
    with subprocess.Popen(
        [*PROGRAM, "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def exchange(order, answer):
            print(order, file=engine.stdin, flush=True)
            return [*iter(lambda: engine.stdout.readline().split()[0], answer)]

        exchange("isready", "readyok")
        exchange("position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1\ngo infinite", "info")
        assert "bestmove" not in exchange("isready", "readyok")
        exchange("stop", "bestmove")
        assert engine.communicate("stop\nquit\n")[0] == ""


def test_each_go_gets_one_bestmove_and_only_protocol_is_printed():
    orders = [
        "nonsense",
        "joho uci",
        "setoption name Hash value 0",
        "position startpos moves f2f3 e7e5 g2g4 d8h4",
        "go depth 3",
        "position startpos moves e2e5",
        "go depth 3",
        "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8",
        "go wtime 1 btime 1 banana",
        "go depth x",
    ]
    result = run("uci", stdin="\r\n".join(orders))
    lines = [line.split() for line in result.stdout.splitlines()]
    moves = [words[1] for words in lines if words[0] == "bestmove"]
    assert {words[0] for words in lines} == {"id", "option", "uciok", "info", "bestmove"}
    assert (result.returncode, moves[:2], len(moves)) == (0, ["(none)"] * 2, 4)
    assert all(chess.Move.from_uci(move) in chess.Board().legal_moves for move in moves[2:])


def test_uciok_does_not_wait_for_the_compiler(tmp_path):
    result = run("uci", stdin="uci\nquit\n", env={"BOARDGAMES_CACHE": str(tmp_path)})
    assert result.stdout.endswith("uciok\n")
    assert not list(tmp_path.rglob("checksums.json"))


@posix
@pytest.mark.parametrize(
    ("on_go", "cause"),
    [
        ("pass", "did not say bestmove"),
        ("sys.exit('out of memory')", "ended before it said bestmove: 'out of memory'"),
        ("print('bestmove e2e5')", "illegal move: 'e2e5'"),
        ("print('bestmove')", "illegal move"),
        ("[print('info ' * 9999) for _ in iter(int, 1)]", "did not say bestmove"),
    ],
)
def test_a_failing_engine_is_named_after_a_bounded_wait(
    registry, tmp_path, monkeypatch, on_go, cause
):
    match = Match(registry.game("chess"))
    player = registry.player(mock_engine(tmp_path, on_go), match.game)
    player.prepare(match.game)
    monkeypatch.setattr(client, "PATIENCE", 1.0)
    with pytest.raises(PluginError, match=f"Mock .*{cause}"):
        match.ask(player)


@posix
def test_an_engine_that_floods_its_error_stream_is_still_heard(registry, tmp_path):
    on_go = "sys.stderr.write('x' * 10**7); "
    on_go += "print('info depth 3 score mate -2 pv e2e4 zz\\nbestmove e2e4')"
    match = Match(registry.game("chess"))
    player = registry.player(mock_engine(tmp_path, on_go) + ",skill level=3", match.game)
    decision = match.ask(player, limits=Limits(time=5))
    player.close()
    assert (match.position.notate_line(decision.line), str(decision.score)) == (
        ["e4"],
        "loses in 2",
    )


@posix
def test_a_missing_engine_or_option_is_refused(registry, tmp_path):
    game = registry.game("chess")
    with pytest.raises(InputError, match="is missing"):
        registry.player(f"uci:path={tmp_path / 'none'}", game)
    with pytest.raises(InputError, match="no option 'Speed'; it has Skill Level"):
        registry.player(mock_engine(tmp_path, "pass") + ",Speed=9", game).prepare(game)


@pytest.mark.skipif(not find_program("stockfish"), reason="Stockfish is not installed")
def test_stockfish_is_offered_for_standard_chess_and_plays(registry):
    match = match_of(registry.game("chess"), "f3 e5 g4")
    specs = {title: spec for spec, title in registry.offers(match.game).items()}
    assert "Stockfish" not in registry.offers(registry.game("kingcapture")).values()
    player = registry.player(specs["Stockfish"] + ",depth=5", match.game)
    assert match.position.notate(match.ask(player).move) == "Qh4#"
    player.close()
