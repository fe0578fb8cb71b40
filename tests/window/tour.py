"""A tour of every screen, dialog and menu of the window, and of their notable states.

Each of the `LEGS` starts at the launcher of a new window, and yields a name at each stop. It finds
its way by the ids of controls, so it works in any language. No search runs: the tour answers for
the jobs itself.
"""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pygame

from boardgames import Puzzle, Record
from boardgames.ai.engine import COMPILING
from boardgames.ai.learning.curve import Point, Progress
from boardgames.analysis import reasons
from boardgames.analysis.review import Finding, Mark
from boardgames.core.clock import TimeControl
from boardgames.core.phrase import tr
from boardgames.core.player import Thought
from boardgames.core.score import Score
from boardgames.jobs import reviewing, thinking, transfer
from boardgames.jobs.training import train
from boardgames.plugins import Skipped
from boardgames.practice import blunders, chapters
from boardgames.practice.endings import Stage, endings_of
from boardgames.practice.indexing import index_library
from boardgames.practice.jobs import cache_file
from boardgames.practice.missed import MissedPuzzles
from boardgames.session import Setup, take_seats
from boardgames.session.actions import Do, Play
from boardgames.session.snapshot import Presence
from boardgames.window.frame import SMALLEST_SIZE
from boardgames.window.panels.computer_card import DESCRIPTIONS
from boardgames.window.screens.analysis import open_game
from boardgames.window.screens.setup import SetupScreen
from tests.practice.test_files import HEAD, ROW
from tests.support import match_of
from tests.window.jobs import HeldJobs

ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5 Qxg5 d4 Qxg2"
PGN = '[White "Ann"]\n[Black "Bo"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
STILL_LEARNING = tr("Still learning this game ({share:.0%}), so below full strength", share=0.4)
BAD_MOVE = reasons.CUTS_CHANCES(before=0.55, after=0.12)


class Again(str):
    """The name of a stop that looks like an earlier one, but has other words."""

    __slots__ = ()


def stops(leg, window, monkeypatch, size=SMALLEST_SIZE):
    """Travel one leg."""
    window.app.remember("reduced motion", True)
    window.resize(size)
    for name in leg(window, HeldJobs(window, monkeypatch)):
        yield type(name)(f"{leg.__name__}: {name}")


def launcher(window, jobs):
    yield "new"
    window.keys("f1")
    yield "keys"
    window.click("done", "settings")
    yield "settings"
    window.click("language")
    yield "languages"
    window.keys("escape", "escape")
    if window.has("more games"):
        window.click("more games")
        yield "more games"
        window.ui.scrolls["cards"] = 10_000
        yield "the last games"
    _save(window, "e4 e5", "*")
    window.app.open_launcher()
    yield "a game to continue"
    _save(window, "e4 e5", "*", "Bo", f"uci:path={Path(sys.executable).name}")
    window.app.open_launcher()
    window.app.registry.skipped.append(Skipped("x1", ""))
    window.click("continue")
    yield Again("a game that needs a program, and a skipped plugin")
    window.app.registry.skipped.pop()


def set_up(window, jobs):
    _save(window, "e4", opponent="Cy", spec="human")
    window.click("game chess")
    yield "the computer"
    for level in DESCRIPTIONS:
        window.slide_to(level)
        yield Again(f"level {level}")
    window.click("opponent match me")
    yield "how well do you play"
    window.click("answer 1", "options")
    yield "match me, and the options"
    for name in ("side", "own", "clock"):
        window.click(name)
        yield Again(f"the list {name}")
        window.keys("escape")
    window.click("clock", "clock 15+10", "side", "side random", "opponent others")
    yield "other opponents"
    window.click("opponent others more players")
    yield "all opponents"
    window.keys("escape")
    for spec in ("random", "mcts", "minimax"):
        window.click("opponent others")
        _pick(window, f"opponent others {spec}")
        yield f"against {spec}" if spec == "minimax" else Again(f"against {spec}")
    window.choose_opponent("phone")
    yield "a friend's phone"
    window.choose_opponent("friend")
    window.click("clock", "clock other")
    yield "a clock for each"
    window.type("0")
    window.click("done")
    yield Again("a bad clock")
    window.tab_to("seconds 0")
    window.tab_to("minutes 0")
    window.type("5")
    window.click("done", "takebacks", "hints")
    yield "a friend here"
    window.click("options")
    yield "a summary of the options"
    window.click("options", "edit")
    yield "the editor"
    window.click("clear")
    yield Again("an illegal position")
    window.click("reset", "use")
    yield "one's own position"
    window.click("back", "game connect4", "options", "own", "own computer")
    yield "two computers"


def every_game(window, jobs):
    """Its set-up, each step of its rules, and its start."""
    for game_id in window.app.registry.games:
        is_notable = game_id in ("connect4", "backgammon", "go")
        stop = str if is_notable else Again
        window.app.show(SetupScreen(window.app, game_id))
        window.settle()
        yield Again(f"{game_id}, set-up")
        window.choose_opponent("friend")
        window.click("options")
        yield stop(f"{game_id}, options")
        window.click("rules")
        for step in range(1, len(window.screen.walkthrough.rules) + 1):
            yield (stop if step == 2 else Again)(f"{game_id}, how to play, step {step}")
            window.keys("enter", settle=False)
        _sit(window, game_id)
        yield Again(f"{game_id}, start")


def play(window, jobs):
    _sit(window, "chess", "easy", moves=ITALIAN, clock=TimeControl(10))
    yield "your move"
    window.click("more")
    yield "the menu"
    window.click("more keys")
    yield "keys"
    window.click("done", "hint")
    yield Again("looking for a hint")
    jobs.finish(thinking.hint, Thought("Rf1", note=COMPILING))
    window.keys("t")
    yield "a hint, and the box for a move"
    window.type("Ke3")
    window.keys("enter")
    yield Again("an illegal move")
    window.click("close move box", "draw")
    yield Again("a draw is offered")
    jobs.finish(thinking.accepts_draw, False)
    window.click("h1", "f1")
    window.app.remember("show thinking", True)
    jobs.report(thinking.choose, Thought("Bxd4", Score(640), 12, 2_400_000, ["Bxd4", "c3"]))
    yield "the computer thinks"
    jobs.finish(thinking.choose, Thought("Qxf1+", note=STILL_LEARNING))
    yield Again("check, and a note")
    window.click("pause", "go left")
    yield "paused, at an earlier move"
    window.click("latest", "go on", "new")
    yield "start again"
    window.click("cancel", "resign")
    yield Again("resign")
    window.click("confirm")
    yield "lost"
    _sit(window, "chess", "random", moves=ITALIAN, clock=TimeControl(10))
    window.click("resign", "confirm", "again")
    yield "a long name"
    window.click("pause")
    yield Again("a long name, paused")

    _sit(window, "chess", position="7k/P7/8/8/8/8/8/K7 w - - 0 1", clock=TimeControl(1))
    window.click("a7", "a8")
    yield "promotion"
    window.click("choice a8=Q+", "draw")
    yield "two people and a draw"
    window.click("cancel")
    window.tick(100)
    window.settle()
    yield Again("out of time")
    window.click("again")
    yield Again("a rematch, with clocks")

    _sit(window, "connect4", "level", moves="121212")
    window.click("values")
    scores = [Score(result="win", plies=1), Score(result="draw"), Score(result="loss", plies=24)]
    jobs.report(thinking.analyse, *map(Thought, "123", scores), Thought("4", Score(40)))
    yield "what each move is worth"
    window.keys("1")
    yield "won against match me"
    window.click("again")
    yield Again("the next round")

    _sit(window, "connect4", "hard", own="level:n=12")
    yield "two computers"
    window.click("pause")
    yield Again("two computers, paused")
    window.keys("f1")
    yield Again("keys for watching")


def examples(window, jobs):
    games = window.app.registry.games
    if "backgammon" in games:
        _sit(window, "backgammon", "easy", position="4HPwATDgc/ABMA 65")
        window.click("24", "19")
        yield "backgammon, a refused click"
        window.click("hint")
        jobs.finish(thinking.hint, Thought("24/18 13/8"))
        window.click("24", "18")
        yield Again("backgammon, a hint and the next man")
        window.click("18", "13")
        yield "backgammon, a move to confirm"
        _sit(window, "backgammon", real_dice=True)
        yield "backgammon, real dice"
        window.app.open_board(match_of(window.state.game, ["31", "8/5 6/5"]))
        window.settle()
        yield "backgammon, analysis"
    if "go" in games:
        _sit(window, "go", "easy", moves="E5 pass")
        yield "go, after a pass"
        _sit(window, "go", moves="E5")
        window.click("move pass")
        yield "go, a pass that loses"
        _sit(window, "go", moves="E5 C3 pass")
        _act(window, 1, Play("pass"))
        yield "go, counted"
    if "morris" in games:
        _sit(window, "morris", moves="a1 b2 d1 b4")
        window.click("g1")
        yield Again("morris, a man to take")
    if "pig" in games:
        _sit(window, "pig", moves="6 roll 1 4", real_dice=True)
        yield "pig, a turn that passed"


def guests(window, jobs):
    _sit(window, "chess", "guest", clock=TimeControl(5))
    yield "the invitation"
    window.click("link None", "copy link")
    yield Again("the link to watch")
    window.click("done")
    yield "waiting"
    window.session.set_presence(1, Presence.HERE)
    _act(window, 0, Play("e4"))
    _act(window, 1, Play("e5"))
    _act(window, 1, Do.UNDO)
    yield "a takeback is asked for"
    window.click("decline", "draw")
    yield Again("one's own offer")
    _act(window, 1, Do.DECLINE)
    window.session.set_presence(1, Presence.AWAY)
    window.settle()
    yield Again("declined, and away")
    window.click("back")
    yield Again("leave")
    window.click("cancel")
    _act(window, 1, Do.RESIGN)
    yield "the guest has resigned"
    _act(window, 1, Do.REMATCH)
    yield Again("a rematch is offered")
    window.click("accept")
    yield Again("the next round")
    _sit(window, "connect4", "guest", own="guest")
    yield Again("two guests")


def analysis(window, jobs):
    _save(window, "e4 c5")
    open_game(window.app, _save(window, ITALIAN, "0-1"))
    window.settle()
    yield "a saved game"
    window.keys("f1")
    yield "keys"
    window.click("done", "review")
    yield Again("a review begins")
    _review(window, jobs)
    yield "reviewed"
    window.click("mistake right", "engine")
    line = ["Qxg5", "d4"]
    mate, lead = Score(result="win", plies=23), Score(310)
    jobs.report(reviewing.live_lines, [Thought("Qxg5", s, 14, line=line) for s in (mate, lead)])
    yield "a mistake, and the engine"
    window.click("more")
    yield Again("the menu")
    window.click("more repertoire")
    yield "add to a repertoire"
    window.keys("escape")
    window.click("judge")
    yield Again("the judges")
    window.keys("escape", "e", "left", "left")
    yield Again("an only move")
    window.keys("end")
    yield Again("the end")
    window.keys("home", "x")
    jobs.report(index_library, 0.4)
    yield Again("indexing")
    jobs.run(index_library)
    window.click("explored")
    yield "the explorer"
    window.click("explored other")
    yield Again("whose games")
    window.click("cancel", "explorer", "d2", "d4", "edit")
    yield "a variation, and its menu"
    window.click("edit comment")
    yield "a comment"
    window.click("cancel", "retry")
    yield "retry"
    window.click("h2", "h3")
    jobs.finish(reviewing.judge_last_move, Mark("mistake", BAD_MOVE, ["d3"], []))
    yield Again("another bad move")
    window.click("skip")
    yield Again("all retried")
    window.click("done", "play on")
    yield Again("play from here")
    window.app.open_board(match_of(window.app.registry.game("connect4")))
    window.settle()
    window.keys("e", "x")
    yield "an empty board"
    thoughts = [
        Thought(n, Score(result="win", plies=23), line=[n], note=STILL_LEARNING) for n in "453"
    ]
    jobs.report(reviewing.live_lines, thoughts)
    jobs.run(index_library)
    yield Again("an engine's note")
    open_game(window.app, _save(window, "4 4 5", "*", game="connect4"))
    window.click("review")
    won, blunder = Score(result="win", plies=21), Mark("blunder", BAD_MOVE, ["3"], [])
    findings = (
        Finding(ply, Thought("3", won, line=["3"], proven=True), blunder if ply < 3 else None)
        for ply in range(4)
    )
    jobs.report(reviewing._review, *findings)
    jobs.finish(reviewing._review)
    yield "a turning point"


def saved_games(window, jobs):
    folder = _folder(window)
    window.click("games")
    for tab in ("played", "imported", "studies", "records"):
        window.click(f"tab {tab}")
        yield f"no {tab}" if tab == "records" else Again(f"no {tab}")
    window.click("open file")
    yield "open a file"
    window.click("back", "back")
    for result in ("1-0", "1/2-1/2", "0-1"):
        _save(window, "e4 c5", result, tags={"Helped": "yes"} if result == "1-0" else {})
    open_game(window.app, _save(window, ITALIAN, "0-1"))
    window.click("review")
    _review(window, jobs)
    unfinished = _save(window, "d4", "*", "Bo", "human")
    tries = [(bytes([n]), 1_758_500_000 + n * 1e6, 1000 + 9 * n) for n in range(9)]
    query = "INSERT INTO puzzle_tries VALUES (NULL, 'Ann', 'chess', ?, ?, 1, ?, 80)"
    window.app.library.write(lambda db: db.executemany(query, tries))
    window.app.open_board(match_of(window.app.registry.game("chess")))
    window.click("e2", "e4", "back", "back", "games")
    yield "played"
    window.click("select all")
    yield Again("all selected")
    window.click("delete list")
    yield "delete several"
    window.click("cancel", f"delete game {unfinished}")
    yield Again("delete one")
    window.click("cancel", "tab studies")
    yield Again("studies")
    window.click(f"rename game {unfinished + 1}")
    yield Again("rename")
    window.click("cancel", "tab records")
    yield "records"
    window.click("tab played", "back up")
    yield Again("back up")
    window.click("choose")
    yield "saving"
    jobs.run(transfer.back_up_library)
    window.click("back up", "choose")
    yield Again("replace a file")
    window.click("cancel", "back")
    _drop(window, next(folder.glob("*.json")))
    yield "a backup is opened"
    window.keys("escape")
    _drop(window, folder / "club.pgn", f"{PGN}1. Ke2 *\n\n{PGN}")
    jobs.run(transfer.import_file)
    yield "an import with problems"
    window.click("done")
    yield Again("imported")
    _sit(window, "connect4")
    with closing(sqlite3.connect(window.app.library.path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        window.keys("4", "ctrl+q", settle=False)
        yield Again("a game that is not saved")


def puzzles(window, jobs):
    window.click("practice")
    yield "practice"
    _save(window, "e4", opponent="Cy", spec="human")
    solved = Puzzle(game="connect4", moves=tuple("121212"), solution=("1",), themes=("winIn1",))
    missed = [replace(solved, rating=1200), Puzzle(game="chess", solution=("e4",))]
    MissedPuzzles(window.app.library).add(missed, 0)
    window.click("game", "game connect4")
    yield "some are due"
    window.click("puzzles")
    yield "a puzzle"
    window.keys("f1")
    yield Again("keys")
    window.keys("escape", "5")
    yield Again("a wrong move")
    window.keys("1")
    window.click("more")
    yield "solved"
    window.keys("escape")
    window.click("next", "solution", "source")
    yield Again("a solution, and the sources")
    window.keys("escape")
    _drop(window, _folder(window) / "club.csv", HEAD + ROW.replace(" short", "") + "1\n")
    yield Again("reading a file")
    jobs.run(cache_file)
    yield "from a file"


def repertoire(window, jobs):
    library = window.app.library
    window.app.remember("puzzles", "chess")
    window.click("practice", "repertoire 0")
    yield "none yet"
    _drop(window, _folder(window) / "club.pgn", PGN)
    yield Again("what a file holds")
    window.keys("escape", "escape")
    lines = (Record("chess", moves=moves) for moves in (("d4", "d5", "c4"), ("g4",)))
    library.add_imported([chapters.as_chapter(line, 0) for line in lines], "")
    for moves in ("d4 d5 Bf4", "d4 f5"):
        _save(window, moves)
    window.click("back", "practice", "repertoire 0")
    yield Again("being checked")
    jobs.report(blunders._judge_lines, None, blunders.Blunder(BAD_MOVE, "e4"), None)
    jobs.finish(blunders._judge_lines)
    yield "chapters and findings"
    window.click("delete chapter 1")
    yield Again("delete a chapter")
    window.click("cancel", "blunder 0")
    yield "a warning"
    window.click("back", "drill")
    yield Again("a question")
    window.click("hint")
    yield "one to learn"
    drill = window.screen.drill
    for _ in range(50):
        if drill.place and drill.is_asking:
            window.screen._try(next(iter(drill.place.moves)), False)
            yield Again("right")
        window.settle()
    yield "drilled"
    _sit(window, "chess", "easy", moves="d4 d5 Bf4 Nf6")
    window.click("resign", "confirm")
    yield "a game that left it"


def endings(window, jobs):
    window.app.remember("puzzles", "chess")
    window.click("practice", "endings")
    yield "the first"
    window.click("ending")
    yield "the list"
    window.keys("escape")
    for number in range(2, len(endings_of(window.app.registry.game("chess"))) + 1):
        window.keys("n", settle=False)
        yield Again(f"ending {number}")
    window.click("ending", "ending 3", "hint", "g5", "f6")
    yield Again("a draw to hold")
    window.screen.attempt.stage = Stage.REACHED
    yield "reached"
    window.click("again", "g5", "h4")
    reply = next(iter(window.screen.attempt.match.position.by_notation))
    jobs.finish(thinking.choose, Thought(reply, Score(result="win", plies=9)))
    yield Again("missed")


def training(window, jobs):
    window.click("train")
    yield "the form"
    window.click("method")
    yield "the methods"
    window.click("method q", "train")
    yield Again("getting ready")
    points = [Point(n * 500, {"random": 0.5 + n / 5, "easy": 0.1 + n / 4}) for n in range(3)]
    jobs.report(train, *(Progress(each.games, 0.4, each, tuple("4455")) for each in points))
    yield "learning"
    jobs.finish(train)
    yield "learned"
    window.click("more", "game", "game chess")
    yield Again("by the clock")


LEGS = (
    *(launcher, set_up, every_game, play, examples, guests),
    *(analysis, saved_games, puzzles, repertoire, endings, training),
)


def _sit(window, game_id, opponent="human", own="human", **setup):
    game = window.app.registry.game(game_id)
    names = ("Ann" if own == "human" else "", "Bo" if opponent == "human" else "")
    seats = take_seats(window.app.registry, game, (own, opponent), names)
    window.app.open_session(Setup(game, seats, seed=1, **setup))
    window.settle()


def _act(window, side, action):
    window.session.act(side, action)
    window.settle()


def _pick(window, control_id):
    """An entry of a list, which may be scrolled out of view."""
    window.ui.focus = control_id
    window.keys("enter")


def _save(window, moves, result="1-0", opponent="Level 3", spec="level:n=3", **more):
    record = Record("chess", names=("Ann", opponent), players=("human", spec), result=result)
    return window.app.library.save(replace(record, moves=tuple(moves.split()), **more)).id


def _folder(window):
    folder = window.app.library.path.with_name("files")
    folder.mkdir(parents=True, exist_ok=True)
    window.app.remember("folder", str(folder))
    return folder


def _drop(window, path, text=""):
    if text:
        path.write_text(text, "utf-8")
    window.post(pygame.DROPFILE, file=str(path))
    window.settle()


def _review(window, jobs):
    """Answer the review of the `ITALIAN` game, in which Ng5 is a blunder."""
    moves, marks = ITALIAN.split(), {6: Mark("blunder", BAD_MOVE, ["d3", "Nf6"], ["Qxg5"])}
    findings = []
    for ply, move in enumerate([*moves, "Rf1"]):
        best = marks[ply].better[0] if ply in marks else move
        score = Score((30 if ply <= 6 else -400) * (-1) ** ply)
        findings.append(Finding(ply, Thought(best, score, line=[best]), marks.get(ply), ply == 4))
    jobs.report(reviewing._review, *findings)
    jobs.finish(reviewing._review)
