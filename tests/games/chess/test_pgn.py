import csv
import io
import tracemalloc
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames import InputError, Line, Note, Record
from boardgames.core.text import clean_name, printable
from boardgames.games.chess.pgn import PGN
from boardgames.storage.game_files import load_games, save_games
from boardgames.storage.saved import JSON
from tests.support import public_data, random_match

CLEAN = """[Event "Café"]
[White "Zoë"]
[Black "Bo"]
[Result "1-0"]
[FEN "4k3/P7/8/8/8/8/6N1/4K2R w K - 0 1"]

1. O-O Kd7 2. a8=Q {A queen.} Ke6 3. Nf4+ $1 (3. Re1+ Kf5) 3... Ke5 1-0

[Event "Second"]
[Result "1/2-1/2"]

1. e4 e5 1/2-1/2
"""


@pytest.fixture(scope="module")
def read(registry, tmp_path_factory):
    def read(content, name="games.pgn"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [getattr(item, "record", item) for item in load_games(path, registry)]

    return read


def written(records, kind=PGN):
    stream = io.BytesIO()
    kind.write(stream, records)
    return stream.getvalue().decode()


def tree(node):
    """All that python-chess sees in a game's moves."""
    rows, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        comments = [
            word
            for comment in getattr(node, "starting_comments", []) + node.comments
            for word in comment.split()
        ]
        rows.append((node.move, node.nags, comments, len(node.variations)))
        waiting += node.variations
    return rows


def test_the_public_files_give_the_expected_games(registry):
    rows = csv.DictReader(
        public_data("chess/pgn/expected.tsv").read_text().splitlines(), delimiter="\t"
    )
    expected = {
        (r["file"], int(r["game"])): (int(r["plies"]), r["final_fen"], r["result"]) for r in rows
    }
    found, cut = {}, []
    for path in public_data("chess/pgn").glob("*.pgn"):
        for number, item in enumerate(load_games(path, registry), 1):
            if item.warning:
                cut.append((number, "null move" in item.warning))
            else:
                found[path.name, number] = len(item.record.moves), item.position, item.record.result
    assert found == expected
    assert cut == [(29, True), (31, True)]


@pytest.mark.parametrize(
    "name", ["linares-nested-variations", "lichess-broadcast", "dortmund-latin1"]
)
def test_python_chess_sees_the_same_game_after_a_trip_through_json(read, name):
    data = public_data(f"chess/pgn/{name}.pgn").read_bytes()
    ours = io.StringIO(written(read(written(read(data), JSON), "games.json")))
    theirs = io.StringIO(data.decode("cp1252" if "latin" in name else "utf-8"))
    while original := chess.pgn.read_game(theirs):
        copy = chess.pgn.read_game(ours)
        assert (copy.errors, dict(copy.headers)) == ([], dict(original.headers))
        assert tree(copy) == tree(original)


def test_each_odd_file_is_read_or_refused_with_its_cause(read):
    def odd(name):
        return read(public_data(f"chess/pgn_odd/{name}.pgn").read_bytes())

    assert odd("uci-moves")[0].moves[:2] == ("Nf3", "c5")
    assert "--" in list(odd("null-moves-mainline")[0].notes.values())[-1].comments[-1]
    assert {record.game for record in odd("chess960")} == {"chess960"}
    with pytest.raises(InputError, match="no game found"):
        odd("badpgn")


def test_notes_are_kept_with_their_moves(read):
    first, second = read(CLEAN)
    assert (first.names, first.tags, second.moves) == (
        ("Zoë", "Bo"),
        {"Event": "Café"},
        ("e4", "e5"),
    )
    assert first.notes == {
        2: Note(("A queen.",)),
        4: Note(marks=(1,), variations=(Line(moves=("Re1+", "Kf5")),)),
    }


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", " \n", "\n\n")),
        "My best games, 1997 (annotated)\n=====\n" + CLEAN,
        CLEAN.replace("K - 0", "K \u2013 0"),
        "My games {part 1\n" + CLEAN,
        "1. Round one\n\n" + CLEAN + "\nThanks for reading!\n\x1a",
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n", " "),
        CLEAN.replace('[Event "Second', '\ufeff[Event "Second'),
        CLEAN.replace("O-O", "0-0").replace("a8=Q", "a8Q").replace(". ", "."),
        CLEAN.replace("Nf4+ $1", "♘f4!").replace("Ke", "♚e").replace("Re1+", "♖e1"),
        CLEAN.replace(" ", "\u00a0")
        .replace("A\u00a0queen", "A queen")
        .replace("\u00a0w\u00a0K", " w K"),
        CLEAN.replace('"', "\u201d")
        .replace("1-0", "1\u20130")
        .replace("1/2", "½")
        .replace("...", "…"),
        CLEAN.replace("{A queen.}", "; A queen.\n% a private line\n"),
        CLEAN.replace("A queen.", "A\nqueen.")
        .replace(" 1-0\n", "\n")
        .replace("e4 e5", "e2e4 e7-e5"),
    ],
    ids=lambda saved: "",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert read(saved, "GAMES.PGN") == read(CLEAN)


def test_games_need_no_tags(read):
    games = read("Two games\n\n1.e4 e5 1-0\n1. d4 *\n\nc4 c5")
    assert [(game.moves, game.result) for game in games] == [
        (("e4", "e5"), "1-0"),
        (("d4",), "*"),
        (("c4", "c5"), "*"),
    ]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1. Ke3 Nf6 *", "White's move 1: Ke3 is illegal"),
        ("1. e4 e5 2. Sf3 Nc6 3. Ab5 *", "letters (S, N, A) fit no one language"),
        ("1. e4 { never closed\n2. d4 *", "line 3: a { is never closed"),
        ("1. e4 (1. d4 d5 *", "line 3: a ( is never closed"),
        ("1. e4 e5\n7. d4 d5 1-0", "line 4: some moves before move 7 are missing"),
        ("1. e4 e5 2.", "cut short at move 2"),
        ("1. e4 ) e5 *", "closes nothing"),
        ("1. e4 " + "(1. d4 " * 10_000 + ")" * 10_000 + " *", "line 3: variations are nested"),
        ("1. e4 " + " " * 1_000_000 + "e5 *", "line 3: it is longer than"),
        ("1. e4 {" + "word\n" * 280_000 + "} e5 *", "line 3: a comment is longer than 1,000,000"),
        (
            "Nf3 Nf6 Ng1 Ng8 {1-0}\n" * 50_000 + "*",
            "line 5003: the game has more than 20,000 plies",
        ),
        ('[FEN "4k3/8/8/8/8/8/4R3/4K3 w"]\n{Oops} *', "Black is in check"),
        ('[White "Cut', "is not a whole tag"),
        ('[FEN "8/8/8/8/8/8/8/8 w"]\n*', "bad FEN"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_game_is_named_and_does_not_cost_the_others(read, moves, cause):
    bad, *good = read(f'[Event "Bad"]\n\n{moves}\n\n{CLEAN}')
    assert "games.pgn, game 1: " in str(bad)
    assert cause in str(bad)
    assert good == read(CLEAN)


def test_no_tagless_game_is_dropped_merged_or_taken_for_a_title(read):
    games = read("1. nf3 nf6 2. g3 g6\n3. c4 *\n1. Jf3 Jf6 0-1\n1. e4 e5\n\n1. d4 d5 2. c4+-")
    assert "'Jf3' is not a move" in str(games.pop(1))
    assert [len(game.moves) for game in games] == [5, 2, 3]


@pytest.mark.parametrize("text", ["", "hello there", "{ only a comment }"])
def test_text_with_no_game_says_so(read, text):
    with pytest.raises(InputError, match="no game found"):
        read(text)


@pytest.mark.parametrize("name", ["games.pgn", "games.zip"])
def test_a_file_that_is_not_text_is_refused_in_one_sentence(read, name):
    with pytest.raises(InputError, match="it is not text; if it is an archive, unpack it"):
        read(Random(0).randbytes(50_000), name)


@pytest.mark.parametrize(
    ("anchored", "plain"),
    [
        (
            "1. e4 Z0 (1... c5 2. c3 -- (2... d5 3. exd5) (2... Nf6)) (1... e6 {French}) *",
            "1. e4 c5 (1... e6 {French}) 2. c3 d5 (2... Nf6) 3. exd5 *",
        ),
        (
            "{Mine} Z0 {Either} ({Best} 1. e4 (1. c4)) (1. d4) *",
            "{Mine} {Either} {Best} 1. e4 (1. c4) (1. d4) *",
        ),
        (
            "1. e4 e5 (1... c5 2. -- {Two ways} (2. c3) (2. Nf3)) 2. f4 *",
            "1. e4 e5 (1... c5 {Two ways} 2. c3 (2. Nf3)) 2. f4 *",
        ),
        ("1. e4 -- (1... e5) 2. d4 {The plan} *", "1. e4 e5 (1... -- 2. d4 {The plan}) *"),
        ("1. e4 0000 (1... e5) (1... c5) 1-0", "1. e4 (1. e4 e5) (1. e4 c5) 1-0"),
    ],
    ids=["repertoire", "first move", "in a variation", "with a plan", "finished game"],
)
def test_variations_that_hang_on_a_null_move_join_the_tree(read, anchored, plain):
    games = read(f'[Event "Repertoire"]\n\n{anchored}')
    assert games == read(f'[Event "Repertoire"]\n\n{plain}')
    assert written(read(written(games))) == written(games)


@pytest.mark.parametrize(
    "board", ["8/pp6/8/8/8/8/PP6/8", "8/8/8/3N4/8/8/8/K7", "8/8/8/8/8/8/8/8", "kKK5/8/8/8/8/8/8/P7"]
)
def test_a_chapter_that_cannot_be_played_from_is_kept_as_a_diagram(read, registry, board):
    [game] = read(f'[Event "Pawns"]\n[FEN "{board} b - -"]\n\n{{Look.}} *')
    assert (game.start, game.comments) == (f"{board} b - - 0 1", ("Look.",))
    assert read(written([game], JSON), "games.json") == [game]
    [again] = read(written([game]))
    match = again.replay(registry.game("chess"))
    assert (match.position_text, match.result, match.root.preface) == (game.start, "*", ("Look.",))
    with pytest.raises(InputError, match="it is a diagram"):
        match.replay("a6")


@pytest.mark.parametrize(
    "variant", ["Odds Chess", "odds", "Custom Position", "Thematic", "Regular"]
)
def test_the_usual_rules_go_by_many_names(read, variant):
    [game] = read(f'[Variant "{variant}"]\n[FEN "4k3/8/8/8/8/8/8/4K2R w K"]\n\n1. O-O *')
    assert (game.game, game.moves, game.tags["Variant"]) == ("chess", ("O-O",), variant)


def test_the_moves_of_a_chapter_without_kings_are_kept_as_a_comment(read):
    [game] = read('[FEN "8/p7/8/8/8/8/P7/8 w"]\n\n{A race} 1. a4 a5 *')
    assert (game.moves, game.comments) == ((), ("A race", "Could not be played: 1. a4 a5"))


def test_the_deepest_variations_that_pgn_allows_also_fit_in_json(read):
    games = read("1. e4 " + "(1. d4 {a} " * 60 + ")" * 60 + " *")
    assert read(written(games, JSON), "games.json") == games


@pytest.mark.parametrize("moves", ["1. e4 (1. d4 d1/2 5) e5 *", "1. e4 (1. d4 Z0 2. c4) e5 *"])
def test_a_variation_that_cannot_be_played_is_kept_as_it_was_written(read, moves):
    (game,) = read(moves)
    assert len(game.notes[0].variations[0].moves) > 1
    assert read(written([game]))[0].notes == game.notes


def test_reading_streams(small_sample, registry, tmp_path):
    path = tmp_path / "many.pgn"
    path.write_text(CLEAN.replace("A queen.", "A queen. " * 2000) * 150, "utf-8")
    tracemalloc.start()
    assert sum(1 for _ in load_games(path, registry)) == 300
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 4
    stream = io.BytesIO(path.read_bytes())
    assert len(list(islice(PGN.read(stream), 1))) == 1
    assert stream.tell() < path.stat().st_size / 10


words = st.text().map(lambda text: " ".join(printable(text).replace("}", "").split())).filter(bool)


@given(st.sampled_from(["chess", "kingcapture"]), st.integers(0, 10**6), words, words, words)
def test_a_game_comes_back_from_pgn_and_json(registry, read, game_id, seed, name, tag, comment):
    match = random_match(registry.game(game_id), Random(seed), 1 + seed % 80)
    aside = Line(moves=(match.notation[0],), comments=(comment,))
    record = replace(
        Record.of(match, (clean_name(name), 'Al "Rook" \\')),
        tags={"Event": tag, "Site": '"] [x "', "Date": "?", "Round": "?"},
        comments=(comment,),
        notes={0: Note((comment, "x"), (seed % 256,), (aside,))},
    )
    assert read(written([record])) == read(written([record], JSON), "games.json") == [record]
    assert ('[Variant "King-capture"]' in written([record])) == (game_id == "kingcapture")
    if game_id == "chess":
        game = chess.pgn.read_game(io.StringIO(written([record])))
        assert (game.errors, game.end().board().fen()) == ([], match.position_text)


def test_an_empty_name_is_written_as_unknown():
    assert '[White "?"]\n[Black "?"]' in written([Record("chess")])


def test_pgn_refuses_other_games_and_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match=r"connect4 games do not go in a \.pgn file"):
        save_games(tmp_path / "x.pgn", [Record("connect4")], PGN)
    assert not list(tmp_path.iterdir())


@given(st.data())
def test_a_mangled_file_gives_games_that_replay_or_clear_errors(registry, read, data):
    kind = data.draw(st.sampled_from([PGN, JSON]))
    text = list(written(read(CLEAN), kind))
    for _ in range(data.draw(st.integers(1, 4))):
        text[data.draw(st.integers(0, len(text) - 1))] = data.draw(
            st.text('{}()[]"\\;$-0189.KQaex \n', max_size=2)
        )
    with suppress(InputError):
        for item in read("".join(text), f"games.{kind.id}"):
            assert "failed" not in str(item)
            if not isinstance(item, InputError):
                assert item.replay(registry.game(item.game)).notation == list(item.moves)
