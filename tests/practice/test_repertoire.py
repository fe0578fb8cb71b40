import json
import time
from contextlib import closing

import pytest

from boardgames import InputError, Record, load_game, read_games
from boardgames.practice import chapters, drill
from boardgames.practice.blunders import BlunderCheck, own_moves
from boardgames.practice.drill import Drill, workload
from boardgames.practice.own_games import games_of
from boardgames.practice.repertoire import Repertoire
from boardgames.practice.schedule import DAY, Schedule
from tests.support import Race, eventually, run

CHESS = load_game("chess")
QUEENS_PAWN = """[White "1.d4"]
[Black "All replies"]

1. d4 Z0 (1... d5 2. c4 {The gambit.} (2. Nf3) (2. e4?) e6 3. Nc3 Nf6 4. Bg5)
(1... Nf6 2. c4 e6 3. Nc3 d5) *

"""


@pytest.fixture
def written(tmp_path):
    def write(text, name="repertoire.pgn"):
        (path := tmp_path / name).write_text(text)
        return path

    return write


@pytest.fixture
def stored(library, written):
    def store(text=QUEENS_PAWN, side=0):
        library.add_imported([chapters.as_chapter(r, side) for r in read_games(written(text))], "")
        return chapters.load(library, CHESS, side)

    return store


def place_after(repertoire, moves):
    *_, (position, _) = repertoire.ids.along(None, moves.split())
    return repertoire.places[position]


def test_a_transposition_is_one_position_and_a_move_marked_bad_is_left_out(stored):
    repertoire = stored()
    joined = place_after(repertoire, "d4 Nf6 c4 e6 Nc3 d5")
    assert joined is place_after(repertoire, "d4 d5 c4 e6 Nc3 Nf6")
    assert list(joined.moves) == ["Bg5"]
    assert list(place_after(repertoire, "d4 d5").moves) == ["c4", "Nf3"]
    assert (len(repertoire.places), len(repertoire.questions)) == (13, 6)
    assert [chapter.title for chapter in repertoire.chapters] == ["1.d4 \N{EN DASH} All replies"]


def test_the_command_finds_each_games_first_deviation_even_after_a_transposition(written):
    games = (
        "1. d4 d5 2. Nf3 Nf6 *",
        "1. e4 *",
        "1. Ke2 *",
        "1. d4 e6 2. c4 d5 3. Nf3 *",
        "1. d4 f5 *",
    )
    path = written("".join(f'[Event "?"]\n\n{moves}\n\n' for moves in games), "games.pgn")
    result = run("repertoire", written(QUEENS_PAWN), "--side", "first", "--games", path, "--json")
    assert json.loads(result.stdout) == {
        "positions": 13,
        "deviations": [
            {"game": 2, "ply": 1, "move": "e4", "expected": ["d4"]},
            {"game": 4, "ply": 5, "move": "Nf3", "expected": ["Nc3"]},
        ],
    }
    assert (result.returncode, "game 3" in result.stderr) == (1, True)


def test_a_bad_chapter_costs_no_other(written):
    path = written(
        f'[FEN "nonsense"]\n\n1. e4 *\n\n{QUEENS_PAWN}[Event "?"]\n\n1. c4 (1. g3 Ke7) *'
    )
    result = run("repertoire", path, "--side", "first")
    assert (result.returncode, result.stdout) == (1, "15 positions, and a move for White in 6\n")


def test_a_damaged_chapter_in_the_library_is_listed_with_its_fault(stored, library):
    library.add_imported([chapters.as_chapter(Record("chess", start="?", moves=("e4",)), 0)], "")
    repertoire = stored()
    assert [bool(chapter.fault) for chapter in repertoire.chapters] == [True, False]
    assert len(repertoire.places) == 13


@pytest.mark.parametrize(
    ("moves", "own", "end", "added"),
    [
        ("d4 f5 g3 Nf6 Bg2", None, "f5", "d4 f5 g3"),
        ("d4 d5 Bf4 Nf6", "Bf4", None, "d4 d5 Bf4"),
        ("d4 Nf6 c4 e6 Nc3 d5 Bg5 Be7 e3 h6", None, "Be7", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3"),
    ],
)
def test_a_line_that_left_the_repertoire_can_be_added(stored, library, moves, own, end, added):
    repertoire = stored()
    found = repertoire.compare(None, moves.split())
    assert [each and each.move for each in found] == [own, end]
    chapters.add_line(library, repertoire, found.own or found.end, moves.split())
    repertoire = chapters.load(library, CHESS, 0)
    last = place_after(repertoire, added)
    assert (last.line, last.moves, len(repertoire.chapters)) == (added.split(), {}, 1)


def test_a_move_that_is_kept_as_a_warning_is_not_said_to_be_added(stored, library):
    repertoire, moves = stored(), ["d4", "d5", "e4"]
    with pytest.raises(InputError, match="marks e4 as a mistake"):
        chapters.add_line(library, repertoire, repertoire.compare(None, moves).own, moves)


def drilled(repertoire, library, answer):
    """The lines that a drill of today's positions goes through."""
    schedule = Schedule(library)
    session, lines = (
        Drill(repertoire, schedule, workload(repertoire, schedule, time.time()).today),
        [],
    )
    while session.next_line():
        while session.is_asking or session.reply():
            if session.is_asking:
                session.answer(answer(session))
        lines.append(" ".join(session.match.notation))
    return session, lines


def first_move(session):
    return next(iter(session.place.moves))


def test_a_drill_asks_each_position_once_and_then_nothing_is_due(stored, library):
    repertoire = stored()
    session, lines = drilled(repertoire, library, first_move)
    assert lines == ["d4 d5 c4 e6 Nc3 Nf6 Bg5", "d4 Nf6 c4 e6 Nc3"]
    assert session.right_at_once == len(session.asked) == 6
    due = [
        len(workload(repertoire, Schedule(library), time.time() + d * DAY).today) for d in (0, 3)
    ]
    assert due == [0, 6]


def test_another_move_of_the_repertoire_is_right_and_skips_nothing(stored, library):
    session, lines = drilled(stored(), library, lambda session: list(session.place.moves)[-1])
    assert (lines[0], session.right_at_once) == ("d4 d5 Nf3", 6)


def test_a_missed_position_is_asked_again_and_is_due_sooner(stored, library):
    repertoire, wrong = stored(), ["a3", "a4"]

    def answer(session):
        return (
            wrong.pop() if wrong and session.match.notation == ["d4", "d5"] else first_move(session)
        )

    session, lines = drilled(repertoire, library, answer)
    assert (lines[-1], session.right_at_once) == ("d4 d5 c4", 5)
    soonest = workload(repertoire, Schedule(library), time.time()).later[0]
    assert soonest.line == ["d4", "d5"]


def test_only_so_many_new_positions_come_in_a_day(stored, library, monkeypatch):
    monkeypatch.setattr(drill, "NEW_A_DAY", 4)
    repertoire = stored()
    assert len(drilled(repertoire, library, first_move)[0].asked) == 4
    new = [
        len(workload(repertoire, Schedule(library), time.time() + d * DAY).new) for d in (0, 1.1)
    ]
    assert new == [0, 2]


def test_editing_keeps_the_history_of_the_positions_that_remain(stored, library):
    drilled(stored(), library, first_move)
    library.delete(*(entry.key for entry in library.entries()))
    repertoire = stored("1. d4 d5 2. Bf4 c5 3. e3 *")
    today = workload(repertoire, Schedule(library), time.time()).today
    assert [place.line for place in today] == [["d4", "d5", "Bf4", "c5"]]


def test_a_line_that_repeats_a_position_ends(stored, library):
    _, lines = drilled(stored("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *", side=1), library, first_move)
    assert lines == ["Nf3 Nf6 Ng1 Ng8"]


def test_each_set_of_options_has_its_own(library, registry):
    for options in ({}, {"width": 8}):
        library.add_imported(
            [chapters.as_chapter(Record("connect4", options, moves=("4", "4")), 1)], ""
        )
    library.add_imported([chapters.as_chapter(Record("gone", moves=("a",)), 0)], "")
    found = chapters.all_repertoires(library, registry)
    summary = [(each.game.width, each.side, len(each.chapters)) for each in found]
    assert summary == [(7, 1, 1), (8, 1, 1)]


def repertoire_of(game, *lines):
    repertoire = Repertoire(game, 0)
    for line in lines:
        repertoire.add(Record(game.id, moves=tuple(line.split())))
    return repertoire


def test_a_check_that_fails_says_so_once_and_is_not_tried_again(library):
    not_installed = Race()
    moves = own_moves(repertoire_of(not_installed, "b1", "c1"))
    with closing(BlunderCheck(library, not_installed)) as check:
        check.watch(moves)
        with pytest.raises(InputError, match="no game is called"):
            eventually(check.poll)
        check.watch(moves)
        assert (check.has_failed, check.unchecked, check.poll()) == (True, 0, False)


def test_imported_games_are_in_the_order_of_their_dates(library):
    dates = "2024.02.01", "2024.03.01", "2023.12.31", "????.??.??"
    games = [Record("chess", names=("A", "B"), moves=("e4",), tags={"Date": day}) for day in dates]
    library.add_imported(games, "")
    assert [own.id for own in games_of(library, CHESS, "B", 9)] == [4, 2, 1, 3]
