from dataclasses import replace
from io import BytesIO
from random import Random

import pytest

from boardgames import InputError, Line, Note, Record, load_game
from boardgames.analysis.comments import Shape, shapes_in, with_shapes, with_words, words_in
from boardgames.analysis.study import Study, analysis_board
from boardgames.core.record import MAX_VARIATION_DEPTH
from boardgames.games.chess.pgn import PGN
from boardgames.storage.saved import JSON
from tests.support import BUILT_IN, EXAMPLES, match_of, needs, random_match

CHESS = load_game("chess")
PLAYED = Record("chess", names=("A", "B"), moves=("e4", "e5", "Nf3"), result="1-0")


def outline(node):
    return node.ply, node.note, node.preface, [outline(child) for child in node.children]


def rivals(study, ply):
    return [child.ply.text for child in study.main_line[ply].children]


def test_a_move_branches_and_a_known_one_is_followed():
    study = Study(PLAYED, CHESS)
    study.play(["e4"])
    assert study.revision == 0
    study.play(["c5", "c3"])
    assert study.record() == replace(
        PLAYED, notes={1: Note(variations=(Line(moves=("c5", "c3")),))}
    )
    assert [node.ply.text for node in study.line[1:]] == ["e4", "c5", "c3"]


def test_a_variation_is_promoted_but_never_over_the_game():
    study = Study(PLAYED, CHESS)
    for move in ("d4", "c4"):
        study.play([move, "e6"], study.root)
    study.promote()
    assert (rivals(study, 0), study.can_promote) == (["e4", "c4", "d4"], False)
    study.node = study.main_line[-1]
    study.delete()
    assert (study.can_delete, study.record().moves) == (False, PLAYED.moves)


def test_on_an_analysis_board_the_main_line_can_change():
    study = Study(analysis_board(match_of(CHESS, "e4")), CHESS)
    study.play(["d4", "d5"])
    study.promote()
    assert (study.record().moves, rivals(study, 0)) == (("d4", "d5"), ["d4", "e4"])


@pytest.mark.parametrize("kind", [JSON, PGN], ids=["json", "pgn"])
@pytest.mark.parametrize("seed", range(10))
def test_any_edits_survive_a_file_and_can_all_be_undone(kind, seed):
    rng, study = Random(seed), Study(PLAYED, CHESS)
    before, nodes = outline(study.root), list(study.main_line)
    for step in range(40):
        study.node = rng.choice([*study.line, *study.main_line, *study.node.children])
        words = list(study.node.position.by_notation)[:3]
        rng.choice(
            [lambda words=words: study.play([rng.choice(words)])] * 5
            + [study.promote, study.delete, study.undo, study.redo]
            + [lambda step=step: study.set_comments((f"Step {step}",), rng.randrange(3))]
        )()
    kind.write(stream := BytesIO(), [study.record()])
    (read,) = kind.read(BytesIO(stream.getvalue()))
    again = Study(read, CHESS)
    assert (outline(again.root), read.moves, read.result) == (
        outline(study.root),
        PLAYED.moves,
        "1-0",
    )
    while study.can_undo:
        study.undo()
    assert (outline(study.root), study.main_line) == (before, nodes)


def test_nesting_stops_where_a_file_could_not_hold_it():
    game = load_game("connect4", width=20, height=20, connect=20)
    study = Study(Record(game.id, game.settings, moves=("1",)), game)

    def nest():
        for depth in range(MAX_VARIATION_DEPTH + 1):
            fork = study.node
            study.play(["1"])
            study.play([str(2 + depth % 19)], fork)

    with pytest.raises(InputError, match="nested"):
        nest()
    JSON.write(stream := BytesIO(), [study.record()])
    stream.seek(0)
    assert list(JSON.read(stream)) == [study.record()]


def test_shapes_are_written_as_lichess_writes_them_and_words_leave_them_be():
    layout = match_of(CHESS).position.view.layout
    shapes = [Shape("R", (4, 4), (4, 4)), Shape("G", (6, 4), (4, 4))]
    comments = with_shapes(["Good [%clk 0:01:00] [%cal Ga1a2]"], shapes, layout)
    assert comments == ("Good [%clk 0:01:00]", "[%csl Re4] [%cal Ge2e4]")
    reworded = with_words(comments, "Bad")
    assert (words_in(reworded), shapes_in(reworded, layout)) == ("Bad", shapes)
    assert "[%clk 0:01:00]" in " ".join(reworded)
    assert shapes_in(["[%cal Gz9e4,X,Ge2] [%csl ,]"], layout) == []


@pytest.mark.parametrize("game_id", BUILT_IN + EXAMPLES)
def test_shapes_can_be_drawn_on_any_board(registry, game_id):
    layout = random_match(needs(registry, game_id), Random(1), 0).position.view.layout
    cells = layout.cells
    shapes = [Shape("B", cells[1], cells[1]), *(Shape("Y", cells[0], cell) for cell in cells[1:])]
    assert shapes_in(with_shapes([], shapes, layout), layout) == shapes


def test_a_game_whose_variations_are_as_deep_as_can_be_takes_comments():
    game, line = load_game("connect4", width=20, height=20, connect=20), Line(moves=("2",))
    for depth in range(MAX_VARIATION_DEPTH):
        line = Line(moves=(str(2 + depth % 19), "1"), notes={1: Note(variations=(line,))})
    study = Study(Record(game.id, game.settings, moves=line.moves, notes=line.notes), game)
    study.set_comments(("Kept",))
    JSON.write(stream := BytesIO(), [study.record()])
    stream.seek(0)
    assert [record.comments for record in JSON.read(stream)] == [("Kept",)]
