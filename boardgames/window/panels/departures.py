"""Saying where a game left the person's repertoire, with a button to add that line."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from boardgames.core.errors import InputError, PluginError
from boardgames.core.match import History
from boardgames.core.phrase import one_of, sentences, tr, with_commas
from boardgames.practice import chapters
from boardgames.practice.chapters import StoredRepertoire
from boardgames.practice.repertoire import Departure, Repertoire
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Control
from boardgames.window.ui.layout import Area
from boardgames.wording import in_a_sentence, spoken

LINE_HEIGHT = 18.2
TO_ADD, ADDED = tr("Add {moves} to {chapter}"), tr("Added {moves} to {chapter}")


def in_words(repertoire: Repertoire, departure: Departure, is_own_game: bool = True) -> str:
    """Unless it `is_own_game`, nobody is called "you"."""
    _, place, move = departure
    match = place.posed(repertoire.game)
    before = match.position
    match.replay([move])
    played = in_a_sentence(before, match.plies[-1])
    if before.chances:
        return tr(
            "Your repertoire has no line for the roll {roll} at move {number}",
            roll=move,
            number=match.plies[-1].number,
        )
    if not place.moves:
        return tr("Your repertoire ends before {move}", move=played)
    if not is_own_game:
        side = repertoire.game.sides[before.turn].name
        left = tr("{side} left your repertoire with {move}", side=side, move=played)
    elif place.is_own_turn:
        left = tr("You left your repertoire with {move}", move=played)
    else:
        left = tr("Your opponent left your repertoire with {move}", move=played)
    if not place.is_own_turn:
        return left
    expected = one_of(spoken(before, each) for each in place.moves)
    # Translators: "It" is the repertoire.
    return sentences(left, tr("It has {moves}", moves=expected))


def addition(
    repertoire: StoredRepertoire, departure: Departure, moves: Sequence[str]
) -> dict[str, str]:
    """The `moves` that Add would add, and the `chapter` that gets them."""
    match, known = chapters.line_to_add(repertoire, departure, moves), len(departure.place.line)
    words = map(in_a_sentence, match.positions[known:], match.plies[known:])
    titles = {chapter.key.id: chapter.title for chapter in repertoire.chapters}
    return {"moves": with_commas(words), "chapter": titles[departure.place.chapter]}


def add(
    host: Host, repertoire: StoredRepertoire, departure: Departure, moves: Sequence[str]
) -> None:
    chapters.add_line(host.library, repertoire, departure, moves)
    host.ui.ignore_double_click()
    host.dialogs.notify(ADDED.format(**addition(repertoire, departure, moves)))


class DeparturesPanel:
    """It draws nothing unless that side has a repertoire, and the game has left it."""

    def __init__(self, host: Host, history: History, side: int, is_own_game: bool) -> None:
        self._host, self.history, self.side = host, history, side
        self._moves = [ply.text for ply in history.plies]
        self._rows: list[tuple[Departure, str, str]] = []
        with suppress(InputError, PluginError):  # The game is shown without the note.
            repertoire = self._repertoire()
            found = repertoire.compare(history.start_text, self._moves) if repertoire.places else ()
            for each in filter(None, found):
                tip = TO_ADD.format(**addition(repertoire, each, self._moves))
                self._rows.append((each, in_words(repertoire, each, is_own_game), tip))

    def draw(self, room: Area, go_to: Callable[[int], object]) -> None:
        """Draw at the top of `room`. A click on the words goes to that move."""
        ui = self._host.ui
        label = tr("Add")
        width = widgets.button_width(ui, label, least=60)
        for number, (departure, words, tip) in enumerate(self._rows):
            lines = len(ui.wrap(words, room.width - 32 - width, 12.5, 4))
            box = room.cut_top(max(LINE_HEIGHT * lines + 12, 42), 6)
            ui.rounded(box, ui.theme.panel, 12)
            ui.add(Control(f"departure {number}", box, partial(go_to, departure.ply + 1)))
            row = box.inset(12, 0)
            place = row.cut_right(width, 8).centred(width, 30)
            widgets.button(
                ui, f"add line {number}", place, partial(self._add, number), label, tooltip=tip
            )
            ui.paragraph(
                words, row.centred(row.width, LINE_HEIGHT * lines + 1), 12.5, ui.theme.text
            )

    def _repertoire(self) -> StoredRepertoire:
        return chapters.load(self._host.library, self.history.game, self.side)

    def _add(self, number: int) -> None:
        add(self._host, self._repertoire(), self._rows[number][0], self._moves)
        del self._rows[number]
