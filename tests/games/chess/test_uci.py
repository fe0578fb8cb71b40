import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack, closing

import chess
import chess.engine
import pytest

from boardgames import Clock, InputError, Limits, Match
from boardgames.ai import jit
from boardgames.ai.jit.kernels import modules_for
from boardgames.analysis.judge import fresh_judge
from boardgames.core.errors import PluginError
from boardgames.games.chess.uci import client
from boardgames.games.chess.uci.commands import read_limits
from boardgames.games.chess.uci.options import EngineOption
from boardgames.games.chess.uci.player import find_program
from tests.session.test_session import let_ai_move, session_of
from tests.support import PROGRAM, alive, compilers, eventually, match_of, run_program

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


@pytest.fixture(scope="module", autouse=True)
def compiled(registry):
    jit.wait(*modules_for(registry.game("chess")))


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
    result = run_program("uci", stdin="\r\n".join(orders))
    lines = [line.split() for line in result.stdout.splitlines()]
    moves = [words[1] for words in lines if words[0] == "bestmove"]
    assert {words[0] for words in lines} == {"id", "option", "uciok", "info", "bestmove"}
    assert (result.returncode, moves[:2], len(moves)) == (0, ["(none)"] * 2, 4)
    assert all(chess.Move.from_uci(move) in chess.Board().legal_moves for move in moves[2:])


@pytest.fixture
def talk():
    """Starts the engine. `talk(order, word)` gives its lines, up to one that begins so."""
    with ExitStack() as stack:

        def talk(order, last):
            if not hasattr(talk, "engine"):
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
                talk.engine = stack.enter_context(subprocess.Popen([*PROGRAM, "uci"], **pipes))
            print(order, file=talk.engine.stdin, flush=True)
            lines = [talk.engine.stdout.readline().strip()]
            while lines[-1] and not lines[-1].startswith(last):
                lines.append(talk.engine.stdout.readline().strip())
            return lines

        yield talk


def test_with_nothing_compiled_it_is_ready_at_once_plays_and_goes_on_compiling(
    talk, tmp_path, monkeypatch
):
    monkeypatch.setenv("BOARDGAMES_CACHE", str(tmp_path))
    assert "Still compiling" in talk("uci\nisready", "readyok")[-2]
    answer = talk("position startpos moves f2f3 e7e5 g2g4\ngo depth 1", "bestmove")
    assert ("Still compiling" in answer[0], answer[-1]) == (True, "bestmove d8h4")
    assert not list(tmp_path.rglob("checksums.json"))
    assert eventually(lambda: len(compilers(tmp_path.name, talk.engine.pid)) >= 2)
    children = compilers(tmp_path.name, talk.engine.pid)
    talk.engine.communicate("quit\n")
    assert all(map(alive, children))
    for child in children:
        child.kill()


def test_searchmoves_null_moves_and_the_move_overhead(talk):
    assert "option name Move Overhead type spin default 50 min 0 max 5000" in talk("uci", "uciok")
    mate = "position startpos moves f2f3 e7e5 g2g4"
    assert talk(f"{mate}\ngo searchmoves a7a6 depth 4", "bestmove")[-1] == "bestmove a7a6"
    assert talk("go depth 4", "bestmove")[-1] == "bestmove d8h4"
    passing = "position startpos moves f2f3 e7e5 g2g4 0000 a2a3\ngo depth 4"
    assert talk(passing, "bestmove")[-1] == "bestmove d8h4"
    assert talk("setoption name move overhead value 900\nisready", "readyok") == ["readyok"]
    words = ["wtime", "1000", "btime", "1000"]
    assert read_limits(words, None, 0.9).time_budget()[1] < 0.1 * 0.6 + 1e-9


def test_ponderhit_starts_the_time_and_is_no_stop(talk):
    talk("setoption name Ponder value true\nposition startpos\ngo ponder depth 3", "info depth")
    assert not any(line.startswith("bestmove") for line in talk("isready", "readyok"))
    assert talk("ponderhit", "bestmove")[-1].split()[2] == "ponder"
    talk("go ponder movetime 600000", "info depth")
    assert not any(line.startswith("bestmove") for line in talk("ponderhit\nisready", "readyok"))
    talk("stop", "bestmove")
    assert talk("go ponder wtime 900 btime 900\nponderhit", "bestmove")[-1].startswith("bestmove")


def test_there_is_a_script_that_needs_no_argument():
    script = shutil.which("boardgames-uci", path=sysconfig.get_path("scripts"))
    result = subprocess.run([script], input="uci\nquit\n", capture_output=True, text=True)
    assert result.stdout.endswith("uciok\n")


@posix
def test_an_outside_engine_gets_the_clocks_its_folder_a_clean_path_and_time_to_end(
    registry, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/the/app")
    monkeypatch.delenv("LD_LIBRARY_PATH_ORIG", raising=False)
    on_go = "import os; print('bestmove e7e5', flush=True); input(); time.sleep(0.5); "
    on_go += "open('heard', 'w').write(line + os.environ.get('LD_LIBRARY_PATH', 'clean')); break"
    match = match_of(registry.game("chess"), "e4")
    player = registry.player(mock_engine(tmp_path, on_go).removesuffix(",time=0.05"), match.game)
    match.ask(player, limits=Limits(clock=Clock(60, 2, opponent=30)))
    player.close()
    assert (
        tmp_path / "heard"
    ).read_text() == "go wtime 30000 btime 59950 winc 2000 binc 2000\nclean"


@posix
def test_an_engine_in_a_session_has_time_to_end_too(registry, tmp_path):
    on_go = (
        "print('bestmove e2e4', flush=True); input(); time.sleep(0.5); open('ended', 'w'); break"
    )
    with session_of(registry, "chess", (mock_engine(tmp_path, on_go), "human")) as session:
        let_ai_move(session)
    assert (tmp_path / "ended").exists()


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
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 1.0)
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


def test_go_mate_finds_one_by_zugzwang(talk):
    said = talk("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo mate 2", "bestmove")
    assert "mate 2" in str(said[-2])
    assert "a1a6" in str(said[-1])


SWITCH = "option name UCI_LimitStrength type check default false"
ELO = "option name UCI_Elo type spin default 1350 min 1350 max 2850"
STYLE = "option name Play Style type combo default Solid var Solid var Very Risky"


@pytest.mark.parametrize(
    ("declared", "typed", "sent"),
    [
        (SWITCH, "True", "UCI_LimitStrength value true"),
        (SWITCH, "0", "UCI_LimitStrength value false"),
        (ELO, " 1500.0", "UCI_Elo value 1500"),
        (STYLE, "very risky", "Play Style value Very Risky"),
        ("option name Clear Hash type button", "true", "Clear Hash"),
        ("option name Book type string default", "My Book.bin", "Book value My Book.bin"),
    ],
)
def test_an_option_is_written_as_its_type_requires(declared, typed, sent):
    assert EngineOption.read(declared).command(typed) == f"setoption name {sent}"


@pytest.mark.parametrize(
    ("declared", "typed", "cause"),
    [
        (SWITCH, "maybe", "true or false, not 'maybe'"),
        (ELO, "800", "UCI_Elo is from 1350 to 2850, not '800'"),
        (ELO, "high", "a whole number"),
        ("option name Skill Level type spin default 20 min 0 max 20", "-1", "from 0 to 20"),
        (STYLE, "Wild", "one of Solid, Very Risky"),
    ],
)
def test_a_value_that_an_engine_would_ignore_is_refused(declared, typed, cause):
    with pytest.raises(InputError, match=cause):
        EngineOption.read(declared).command(typed)


@posix
@pytest.mark.parametrize("bound", ["lowerbound", "upperbound"])
def test_the_last_exact_score_and_line_count(registry, tmp_path, bound):
    said = (
        "info depth 5 score cp 20 pv e2e4 e7e5\\n"
        f"info depth 6 score cp 900 {bound} pv e2e4\\ninfo depth 7 currmove a2a3\\nbestmove e2e4"
    )
    match = Match(registry.game("chess"))
    with closing(registry.player(mock_engine(tmp_path, f"print('{said}')"), match.game)) as player:
        decision = match.ask(player)
    assert (decision.score.estimate, decision.depth, len(decision.line)) == (20, 5, 2)


@posix
@pytest.mark.parametrize("by_nodes", ["depth 1 nodes 6", "depth 30 nodes 900000000"])
def test_an_engine_that_ignores_a_limit_of_nodes_is_given_time(registry, tmp_path, by_nodes):
    answers = (
        f"'info {by_nodes} score cp 1 pv g1h3\\nbestmove g1h3' if 'nodes' in line else "
        "'info depth 9 score cp 2 pv e2e4\\nbestmove e2e4'"
    )
    spec, game = mock_engine(tmp_path, f"print({answers})"), registry.game("chess")
    with fresh_judge(registry, spec.removesuffix(",time=0.05"), game) as judge:
        assert [judge.think(Match(game), 0.1).move for _ in range(2)] == ["e4", "e4"]


@pytest.mark.parametrize("program", ["stockfish", "ethereal-chess"])
def test_a_real_engine_gives_several_deep_lines(registry, program):
    if not find_program(program):
        pytest.skip(f"{program} is not installed")
    match = match_of(game := registry.game("chess"), "e4 e5 Nf3 Qg5")
    with fresh_judge(registry, f"uci:path={program}", game) as judge:
        lines = judge.best_lines(match, 3, 0.3)
    assert (lines[0].move, len({line.move for line in lines})) == ("Nxg5", 3)
    assert min(line.depth for line in lines) > 1


def test_go_mate_that_is_cut_short_still_has_a_searched_move(talk):
    kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
    assert "score" in str(talk(f"position fen {kiwipete}\ngo mate 4 movetime 100", "bestmove")[-2])


@pytest.mark.parametrize(
    ("more", "limited"), [({}, ["true"]), ({"uci_limitstrength": "No"}, ["false"])]
)
def test_a_rating_switches_the_limit_of_strength_on(monkeypatch, more, limited):
    if not (program := find_program("stockfish")):
        pytest.skip("Stockfish is not installed")
    sent, send = [], client.UciEngine._send
    monkeypatch.setattr(
        client.UciEngine, "_send", lambda e, line: sent.append(line) or send(e, line)
    )
    client.UciEngine(program, {"UCI_Elo": "1500"} | more).close()
    assert [line.split()[-1] for line in sent if "UCI_LimitStrength" in line] == limited
