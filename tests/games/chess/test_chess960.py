import io
from contextlib import closing
from random import Random

import chess
import chess.pgn
import pytest

import boardgames as bg
from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import Chess960, StandardChess
from boardgames.games.chess.chess960 import number_of, start_fen
from boardgames.games.chess.pgn import PGN
from boardgames.games.chess.uci.player import find_program
from boardgames.games.chess.uci.server import Server
from boardgames.session import Setup, take_seats
from boardgames.session.round import Round
from boardgames.session.setup import resumed
from boardgames.storage.library import Library
from boardgames.storage.pasted import read_pasted
from tests.support import run

GAME = Chess960()
SHUFFLED = "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1"


def compiled_perft(kernel, state, depth):
    from boardgames.ai.compiled.workspace import perft  # Only once the kernel is compiled.

    return perft(kernel, state, depth)


def their_perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += their_perft(board, depth - 1)
        board.pop()
    return total


def near_castling(rng):
    """A start without its pawns or most of its pieces, and with some pieces at random."""
    while True:
        board = chess.Board.from_chess960_pos(rng.randrange(960))
        for square, piece in board.piece_map().items():
            if piece.piece_type not in (chess.KING, chess.ROOK) and rng.random() < 0.8:
                board.remove_piece_at(square)
        for letter in rng.sample("RrQqBbNn", 3):
            square = rng.choice([rng.randrange(8), rng.randrange(64), rng.randrange(56, 64)])
            if not board.piece_at(square):
                board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.random() < 0.5
        if board.is_valid():
            return board


def read_pgn(text):
    return list(PGN.read(io.BytesIO(text.encode())))


def test_all_starts_have_the_usual_numbers_and_move_counts():
    kernel = load_kernel(GAME)
    for number in range(960):
        board, state = chess.Board.from_chess960_pos(number), Chess960(number=number).start()
        assert GAME.write_position(state) == board.fen()
        assert number_of(state.board) == number
        assert {str(move) for move in GAME.moves(state)} == {m.uci() for m in board.legal_moves}
        assert compiled_perft(kernel, state, 2) == their_perft(board, 2)


def test_moves_notation_and_positions_agree_with_python_chess_where_castling_is_near():
    rng, kernel, castlings = Random(1), load_kernel(GAME), 0
    for _ in range(150):
        board = near_castling(rng)
        state = GAME.read_position(board.fen())
        assert state == GAME.read_position(board.shredder_fen())
        assert compiled_perft(kernel, state, 2) == their_perft(board, 2)
        for _ in range(4):
            assert GAME.write_position(state) == board.fen()
            theirs = {move.uci(): move for move in board.legal_moves}
            ours = {str(move): move for move in GAME.moves(state)}
            assert ours.keys() == theirs.keys()
            castles = [text for text, move in theirs.items() if board.is_castling(move)]
            if not ours:
                break
            text = rng.choice(castles or sorted(ours))
            castlings += bool(castles)
            assert GAME.notate(state, ours[text]) == board.san(theirs[text])
            assert GAME.parse(state, board.san(theirs[text])) == ours[text]
            assert GAME.parse(state, text) == ours[text]
            state = GAME.play(state, ours[text])
            board.push(theirs[text])
    assert castlings > 50


def test_a_rook_that_shields_its_king_cannot_castle_away():
    state = GAME.read_position("4k3/8/8/8/8/8/8/rRK5 w B - 0 1")
    with pytest.raises(bg.IllegalMoveError, match="check"):
        GAME.parse(state, "O-O-O")


def test_x_fen_names_a_file_only_where_another_rook_is_further_out():
    inner = GAME.read_position("4k3/8/8/8/8/8/8/RR2K2R w HB - 0 1")
    assert GAME.write_position(inner).split()[2] == "KB"


def test_a_step_of_the_king_is_not_castling():
    state = GAME.read_position("4k3/8/8/8/8/8/8/5K1R w K - 0 1")
    assert [GAME.notate(state, GAME.parse(state, text)) for text in ("f1g1", "f1h1")] == [
        "Kg1",
        "O-O",
    ]


def test_a_king_cannot_castle_by_moving_onto_the_other_rook_of_that_side():
    state = GAME.read_position("4k3/8/8/8/8/8/8/RR2K3 w B - 0 1")
    assert GAME.notate(state, GAME.parse(state, "e1b1")) == "O-O-O"
    with pytest.raises(bg.IllegalMoveError, match="rook on a1 may not castle"):
        GAME.parse(state, "e1a1")


def test_a_resumed_game_keeps_its_start_is_not_helped_and_is_followed_by_another(registry):
    run("play", "chess960", "--terminal", "--first", "human", "--second", "level:n=1", stdin="e4\n")
    with closing(Library()) as library:
        start, setup = library.record(1).start, resumed(registry, library, 1)
    again = Round(setup, False, None, setup.resumption)
    assert (again.match.start_text, again.helped) == (start, False)
    rng = Random(1)
    following = [Round(setup, True, None, rng=rng) for _ in range(2)]
    assert len({each.match.start_text for each in following}) == 2
    assert not any(each.helped for each in following)


def test_pasting_it_into_standard_chess_does_not_drop_its_castling_rights(registry):
    text = f'[Variant "Chess960"]\n[FEN "{SHUFFLED}"]\n\n1. e4 *'
    assert read_pasted(registry, GAME, text).start_text == SHUFFLED
    with pytest.raises(bg.InputError, match="a game of Chess960, not Chess"):
        read_pasted(registry, StandardChess(), text)


def test_each_game_has_a_start_of_its_own_unless_one_is_chosen(registry):
    def starts(game, **given):
        setup, rng = Setup(game, take_seats(registry, game, ("human", "human")), **given), Random(1)
        return {Round(setup, False, None, rng=rng).match.start_text for _ in range(5)}

    assert len(starts(GAME)) == 5
    assert starts(Chess960(number=7)) == {start_fen(7)}
    assert starts(GAME, position=SHUFFLED) == {SHUFFLED}


def test_both_games_of_a_pair_in_the_arena_have_the_same_start():
    records = []
    bg.tournament(GAME, ["random", "random"], 4, 1, on_game=lambda n, r, _: records.append((n, r)))
    first, second, third, fourth = (record.start for _, record in sorted(records))
    assert first == second != third == fourth


def test_the_editor_offers_each_rook_that_could_castle():
    pieces = GAME.view(GAME.read_position("4k3/8/8/8/8/8/8/RR2K2R w - - 0 1")).pieces
    assert GAME.editor_rights(pieces, 0) == {
        "H": "White may castle short",
        "A": "White may castle long (a-file)",
        "B": "White may castle long (b-file)",
    }
    assert GAME.editor_rights_held(GAME.editor_state(pieces, 0, {"B", "H"})) == ["H", "B"]
    with pytest.raises(bg.InputError, match="only one rook"):
        GAME.editor_state(pieces, 0, {"A", "B"})


@pytest.mark.parametrize(
    ("tags", "moves", "game"),
    [
        (f'[Variant "Chess960"][FEN "{SHUFFLED}"]', "1. O-O", "chess960"),
        (f'[Variant "Fischerandom"][FEN "{SHUFFLED}"]', "1. e4", "chess960"),
        (f'[FEN "{SHUFFLED}"]', "1. e4", "chess960"),
        (f'[Variant "From Position"][FEN "{SHUFFLED}"]', "1. e4", "chess960"),
        ('[FEN "1k6/8/8/8/8/8/8/1K4R1 w G - 0 1"]', "1. Ka1", "chess960"),
        ('[FEN "1k6/8/8/8/8/8/8/1K4R1 w K - 0 1"]', "1. O-O", "chess960"),
        ('[FEN "1k6/8/8/8/8/8/8/1K4R1 w KQkq - 0 1"]', "1. Ka1", "chess"),
        (f'[FEN "{SHUFFLED.replace("KQkq", "-")}"]', "1. e4", "chess"),
        (f'[FEN "{start_fen(518).replace("KQkq", "HAha")}"]', "1. e4", "chess"),
    ],
)
def test_a_pgn_is_chess960_by_its_tag_or_by_its_fen(tags, moves, game):
    (record,) = read_pgn(f"{tags}\n\n{moves} *\n")
    assert record.game == game
    assert record.replay(bg.load_game(game)).plies


def test_python_chess_reads_the_pgn_of_a_numbered_start():
    match = bg.Match(Chess960(number=3))
    match.replay(["O-O", "O-O"])
    PGN.write(stream := io.BytesIO(), [bg.Record.of(match)])
    theirs = chess.pgn.read_game(io.StringIO(stream.getvalue().decode()))
    assert theirs.board().chess960
    assert theirs.end().board().fen() == match.position_text
    assert read_pgn(stream.getvalue().decode())[0].moves == ("O-O", "O-O")


@pytest.mark.parametrize(("is_on", "castling"), [("true", "e1h1"), ("false", "e1g1")])
def test_as_an_engine_it_writes_castling_as_uci_chess960_says(capsys, is_on, castling):
    load_kernel(GAME)
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    option = f"setoption name UCI_Chess960 value {is_on}"
    Server().serve([option, f"position fen {fen}", f"go depth 2 searchmoves {castling}"])
    assert f"bestmove {castling}" in capsys.readouterr().out


@pytest.mark.skipif(not find_program("stockfish"), reason="Stockfish is not installed")
def test_an_outside_engine_castles_in_either_kind_of_chess():
    engine = bg.load_player("uci:path=stockfish,depth=2")
    for game, fen in ((GAME, SHUFFLED), (StandardChess(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1")):
        match = bg.Match(game, fen)
        limits = bg.Limits(root_moves=[match.parse("O-O")])
        assert match.ask(engine, 1, limits).move == match.parse("O-O")
    engine.close()


def test_an_ordinary_game_is_not_pasted_onto_another_start(registry):
    text = '[Event "?"]\n\n1. e4 e5 2. d4 d5 *'
    assert len(read_pasted(registry, Chess960(), text).plies) == 4
    with pytest.raises(bg.InputError, match="a game of Chess, not Chess960"):
        read_pasted(registry, Chess960(number=7), text)


@pytest.mark.parametrize(("moves", "game"), [("Ka1", "chess"), ("Ka1 (1. O-O Ka8)", "chess960")])
def test_castling_in_a_variation_gives_the_game_away(tmp_path, moves, game):
    (path := tmp_path / "game.pgn").write_text(
        f'[FEN "1k6/8/8/8/8/8/8/1K4R1 w K - 0 1"]\n\n1. {moves} *'
    )
    assert [record.game for record in bg.read_games(path)] == [game]
