"""PGN as other programs and countries write it, and as the standard wants it written."""

import io
from dataclasses import replace

import chess.pgn
import pytest

from boardgames import InputError, Note, Record
from boardgames.games.chess.pgn import PGN
from boardgames.storage.game_files import load_games
from tests.games.chess.test_pgn import written

NEXT = '\n\n[Site "Next"]\n[Result "1-0"]\n\n1. d4 1-0\n'


@pytest.fixture
def load(registry, tmp_path):
    def load(content):
        path = tmp_path / "games.pgn"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        items = list(load_games(path, registry))
        assert [item for item in items if isinstance(item, InputError)] == []
        return items

    return load


@pytest.mark.parametrize(
    ("tag", "text", "moves", "result"),
    [
        ("0-0", "0-0", "", "*"),
        ("0-0", "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 0-0 {Both left}", "Nf3 Nf6 g3 g6 Bg2 Bg7", "*"),
        ("0-0", "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0", "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O", "*"),
        (
            "0-0",
            "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0 0-0 0-0",
            "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O O-O",
            "*",
        ),
        ("+/-", "+/-", "", "1-0"),
        ("-:+", "1. e4 -:+", "e4", "0-1"),
        ("-/-", "-/-", "", "*"),
    ],
)
def test_an_unusual_result_is_no_move_and_survives_a_trip(load, tag, text, moves, result):
    (first, *_), second = load(f'[Result "{tag}"]\n\n{text}{NEXT}')
    assert (" ".join(first.moves), first.result, second.record.moves) == (moves, result, ("d4",))
    assert not any(note.marks for note in first.notes.values())
    assert f'[Result "{tag}"]' in written([first])
    assert load(written([first]))[0].record.moves == first.moves


@pytest.mark.parametrize(
    ("odd", "clean"),
    [
        ("1. e4 1:0", "1. e4 1-0"),
        ("1. e4 ½:½", "1. e4 1/2-1/2"),
        ("1. d4 D d5 N 2. c4 (2. Nf3 N) *", "1. d4 $201 d5 $146 2. c4 (2. Nf3 $146) *"),
        *(
            (f"1. e4 a6 2. e5 d5 3. exd6{mark} Qxd6 *", "1. e4 a6 2. e5 d5 3. exd6 Qxd6 *")
            for mark in ("ep", " ep", "e.p.", " e.p")
        ),
        (
            '[FEN "r3k2r/8/8/8/8/8/8/R3K2R w HBah"] 1. O-O *',
            '[FEN "r3k2r/8/8/8/8/8/8/R3K2R w Kkq"] 1. O-O *',
        ),
        *(
            (f"1. e4 e5\n\n{title}{NEXT}", f"1. e4 e5{NEXT}")
            for title in ("#12\nShort", "2. The end", "D Gukesh - Ding, 2024", "(2) Carlsen")
        ),
        ("1. e4\n\ne5\n\n2.\n\nnf3\n\n{x}\n\n+=\n\nNc6 *", "1. e4 e5 2. Nf3 {x} += Nc6 *"),
    ],
)
def test_a_habit_of_another_program_reads_like_the_standard(load, odd, clean):
    assert load(odd) == load(clean)


ENGLISH = "1. Nf3 Nf6 2. e4 d5 3. exd5 Qxd5 (3... Nxd5) 4. Be2 h5 "
ENGLISH += "5. Rg1 h4 6. Kf1 h3 7. a3 hxg2+ "
ENGLISH += "8. Ke1 Rxh2 9. Rh1 gxh1=Q+ *"


@pytest.mark.parametrize(
    "letters",
    ["K D T L S", "R D T F C", "R D T A C", "K D T L P", "Кр Ф Л С К", "Kp Ф Л C K"],  # noqa: RUF001
)
def test_a_game_in_another_language_is_read(load, letters):
    foreign = ENGLISH.translate(str.maketrans(dict(zip("KQRBN", letters.split(), strict=True))))
    assert load(foreign) == load(ENGLISH)


@pytest.mark.parametrize("rest", ["4. o-o Nf6", "4. OO", "4. NC3", "4. Bb9 a6", "4. Zz 1-0"])
def test_no_line_of_moves_is_taken_for_a_title(load, rest):
    (game,) = load(f"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5\n\n{rest}")
    assert len(game.record.moves) > 6 or game.faulty


def test_the_rules_decide_between_languages_that_share_letters(load):
    assert load("1. Pf3 Pf6 *")[0].record.moves == ("Nf3", "Nf6")
    assert load("1. Pe4 Pe5 *")[0].record.moves == ("e4", "e5")
    (game,) = load("1. e4 e5 2. Re2 Re7 *")
    assert (game.record.moves[2:], "read as the king" in game.warning) == (("Ke2", "Ke7"), True)


@pytest.mark.parametrize(
    ("text", "plies", "comment", "warning", "faulty"),
    [
        ("1. e4 e5 2. Ke4 Kd5 1-0", 2, "2. Ke4 Kd5", "White's move 2: Ke4 is illegal", False),
        (
            "1. e4 Z0 2. d4 {Why} 1-0",
            1,
            "1... -- 2. d4 ( Why )",
            "Black's move 1: -- is a null",
            False,
        ),
        ("1. f3 e5 2. g4 Qh4# 1/2-1/2", 4, "The result was given as 1/2-1/2", "Qh4# ends", False),
        ("1. f3 e5 2. g4 Qh4# 3. a3 0-1", 4, "3. a3", "a3 cannot be played", True),
        ("1. e4 e5 2. Lc4 Sc5 *", 3, "2... Nc5", "Black's move 2: Nc5 is illegal", True),
    ],
)
def test_the_legal_moves_are_kept_and_the_rest_is_a_comment(
    load, text, plies, comment, warning, faulty
):
    (game,) = load(text)
    (kept,) = game.record.notes[plies - 1].comments
    assert (len(game.record.moves), kept.removeprefix("Could not be played: ")) == (plies, comment)
    assert (warning in game.warning, game.faulty) == (True, faulty)
    assert load(written([game.record]))[0].warning == ""


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 ( 2... Nc6 3. Bb5 ) *",
        "1. e4 e5 ( 2. Nf3 Nc6 ) 2. d4 *",
        "1. e4 e5 2. Nf3 ( 2. Ke3 d6 9. Bb5 ( 9. Bc4 ) ) *",
    ],
)
def test_a_variations_own_numbers_are_written_again(load, text):
    assert text in written([load(text)[0].record])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("Иванов, Пётр", "Таль")),
        ("koi8-r", ("Иванов, Пётр", "Орлова, Анна")),
        ("cp1250", ("Łukasz Wójcik", "Świątek, Paweł")),
        ("cp1253", ("Παπαδόπουλος", "Γιώργος")),
        ("gb18030", ("丁立人", "侯逸凡")),
        *(
            ("cp1252", (name, "Bo"))
            for name in (
                "Hélène à",
                "Jørgensen",
                "Peña",
                "Þórðarson",
                "João Gonçalves",
                "Pötzsch ½",
            )
        ),
    ],
)
def test_an_older_encoding_is_told_from_the_text(load, encoding, names):
    text = '[White "{}"]\n[Black "{}"]\n\n1. e4 *\n\n'.format(*names)
    assert load(text.encode(encoding))[0].record.names == names


def test_utf8_is_read_however_much_ascii_comes_before_it(load, small_sample):
    games = load(b"1. d4 *\n\n" * 500 + '[White "Zoë"]\n\n1. e4 *'.encode())
    assert games[-1].record.names[0] == "Zoë"


@pytest.mark.parametrize(
    ("reason", "termination"),
    [
        ("checkmate", "normal"),
        ("White ran out of time", "time forfeit"),
        ("forfeit: it crashed", "rules infraction"),
        ("1,000 plies were played", "adjudication"),
        ("a plugin's own", "normal"),
        ("Abandoned", "Abandoned"),
    ],
)
def test_termination_has_the_standards_values_and_the_reason_is_kept(load, reason, termination):
    text = written([Record("chess", result="0-1", reason=reason)])
    assert chess.pgn.read_headers(io.StringIO(text))["Termination"] == termination
    ((record, *_),) = load(text)
    assert (record.reason, written([record])) == (reason, text)


def test_an_old_export_is_read_and_another_programs_termination_stays(load):
    old, other = load('[Termination "resignation"] 1-0\n\n[Termination "Bo won on time"] 1-0')
    assert (old.record.reason, other.record.reason) == ("resignation", "Bo won on time")
    assert '[Termination "normal"]' in written([old.record])
    assert '[Termination "Bo won on time"]' in written([other.record])


def test_a_time_control_is_in_whole_seconds():
    assert '[TimeControl "180+2"]\n\n' in written([Record("chess", clock="3+2")])
    assert '[TimeControl "20+0"]' in written([Record("chess", clock="0.33+0.5")])


def test_clocks_that_differ_are_both_written():
    text = written([Record("chess", clock="3+2", tags={"SecondClock": "1+0"})])
    assert '[WhiteTimeControl "180+2"]\n[BlackTimeControl "60+0"]' in text
    assert "[TimeControl" not in text


def test_a_long_comment_is_broken_and_reads_back_whole(load):
    comment = " ".join(['[Event "x"] %word [%clk 0:01]'] * 30)
    record = Record("chess", moves=("e4",), notes={0: Note((comment,))})
    text = written([record], PGN)
    assert max(map(len, text.splitlines())) < 80
    assert replace(load(text)[0].record, tags={}, names=("", "")) == record
    assert chess.pgn.read_game(io.StringIO(text)).end().comments[0].split() == comment.split()
