"""The dialog that makes a chapter of a repertoire from a game or a study."""

from collections.abc import Callable
from functools import partial

from boardgames.analysis.study import Study, analysis_board
from boardgames.core.errors import InputError
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.core.record import SIDES
from boardgames.practice import chapters
from boardgames.storage.studies import Notebook, add_tags
from boardgames.window.screen import Host
from boardgames.wording import title_of_study


def add_to_a_repertoire(
    host: Host, notebook: Notebook, study: Study, so_far: Match, show: Callable[[int], None]
) -> None:
    """Ask for the user's side, and then `show` the chapter by its id in the library.

    A board becomes the chapter. A study is copied whole, and a game as far as `so_far` goes.
    """
    sides = so_far.game.sides
    is_whole = study.is_board or bool(title_of_study(notebook.record))

    def add(side: int) -> None:
        if study.is_board:
            notebook.save(study.record())
            game_id = notebook.game_id or 0
            add_tags(host.library, game_id, {chapters.TAG: SIDES[side]})
        elif is_whole or so_far.plies:
            record = study.record() if is_whole else analysis_board(so_far)
            (game_id,), _ = host.library.add_imported([chapters.as_chapter(record, side)], "")
        else:
            raise InputError(tr("go to the last move that you want in your repertoire first"))
        show(game_id)
        host.dialogs.notify(tr("It is now in your repertoire as {side}", side=sides[side].name))

    detail = tr("These moves become a chapter of your repertoire, to drill under Practice.")
    if not is_whole:
        detail = tr(
            "The moves up to here become a chapter of your repertoire, to drill under Practice."
        )
    answers = {tr("I play {side}", side=side.name): partial(add, n) for n, side in enumerate(sides)}
    host.dialogs.choose(tr("Add to a repertoire"), detail, dict(answers))
