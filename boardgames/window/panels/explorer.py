"""The explorer of the analysis screen: the library's moves and games from the shown position."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Notation
from boardgames.core.phrase import number, tr, with_detail
from boardgames.core.position import Position
from boardgames.practice.explorer import DamagedIndexError, Explorer, Found, Results
from boardgames.practice.indexing import index_path
from boardgames.practice.own_games import usual_names
from boardgames.storage.library import Entry
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField
from boardgames.wording import shown_name

LIST, EVERYONE, OTHER = "explorer list", "everyone", "other"
ROW_HEIGHT, LONGEST_NAME = 28, 80


class ExplorerPanel:
    def __init__(
        self, host: Host, game: AnyGame, open_game: Callable[[int, Position], None]
    ) -> None:
        self._host = host
        self._open_game = open_game
        self._explorer = Explorer(index_path(host.library))
        self._players: dict[str, tuple[str, int | None]] = {EVERYONE: ("", None)}
        self._titles = {EVERYONE: tr("Everyone")}
        self._sides = game.sides
        for name in usual_names(host.library, game.id):
            self._offer(name)
        self._player = EVERYONE
        self._indexing = host.index_games()
        self._asked: object = None
        self._found = Found(0, {}, [])
        self._games: list[Entry] = []
        self._failure = ""

    def close(self) -> None:
        self._explorer.close()

    def follow(self, here: Position) -> None:
        indexing = self._indexing
        asked = here, self._player, len(indexing.reports), indexing.running
        if asked == self._asked:
            return
        self._asked, self._found, self._games = asked, Found(0, {}, []), []
        self._failure = indexing.failure
        self._host.ui.redraw()
        try:
            self._found = self._explorer.find(here, *self._players[self._player])
        except DamagedIndexError:
            self._indexing = self._host.index_games()
        except InputError as error:
            self._failure = str(error)
        with suppress(InputError):
            self._games = list(filter(None, map(self._host.library.entry, self._found.latest)))

    def draw(self, box: Area, here: Position, play: Callable[[Notation], None]) -> None:
        ui, theme, found = self._host.ui, self._host.ui.theme, self._found
        ui.rounded(box, theme.panel, 14)
        room = box.inset(0, 6)
        head = room.cut_top(32, 4).inset(8, 0)
        share = self._indexing.latest if self._indexing.running else None
        if share is None:
            count = tr.plural("{count:,} game", "{count:,} games", found.games)
        else:
            count = tr("Indexing… {share:.0%}", share=share)
        head.cut_right(ui.text(count, head.move(-4, 0), 12.5, theme.muted, align="right"), 12)
        titles, label = self._titles | {OTHER: tr("Another name…")}, self._titles[self._player]
        lists.select(ui, "explored", head, titles, self._player, self._choose, label=label)
        side = self._players[self._player][1]
        side = here.turn if side is None else side
        if not found.games:
            words = "" if self._indexing.running else tr("No saved game reaches this position")
            ui.paragraph(self._failure or words, room.inset(14, 10), 13, align="center")
        moves = list(found.moves.items())
        with lists.rows(ui, LIST, room, len(moves) + len(self._games), ROW_HEIGHT, False) as rows:
            for index, place in rows:
                if index < len(moves):
                    move, results = moves[index]
                    if side != here.turn:
                        results = results._replace(wins=results.losses, losses=results.wins)
                    row = lists.item(
                        ui, f"explore {move}", place.inset(4, 0), partial(play, move), LIST
                    )
                    ui.controls[-1].tooltip = _in_words(results, self._sides[side].name)
                    self._draw_move(row, move, results)
                else:
                    if index == len(moves) > 0:
                        ui.fill(Area(place.left, place.top, place.width, 1), theme.border)
                    self._draw_game(place.inset(4, 0), self._games[index - len(moves)], here)

    def _offer(self, name: str) -> None:
        for side in (0, 1):
            self._players[key := f"{name} {side}"] = name, side
            self._titles[key] = with_detail(self._sides[side].name, shown_name(name))

    def _choose(self, player: str) -> None:
        def take(name: str) -> None:
            self._offer(name)
            self._player = f"{name} 0"

        if player == OTHER:
            self._host.dialogs.ask_for_text(
                tr("Whose games?"), TextField("", LONGEST_NAME), take, tr("Show")
            )
        else:
            self._player = player

    def _draw_move(self, row: Area, move: Notation, results: Results) -> None:
        ui = self._host.ui
        games, wins, draws, losses = results
        decided = wins + draws + losses
        score = number((wins + draws / 2) / decided, ".0%") if decided else ""
        ui.text(score, row.cut_right(38, 6), 12.5, ui.theme.muted, align="right")
        bar = row.cut_right(row.width * 0.36, 10)
        widgets.results_bar(ui, bar.centred(bar.width, 8), wins, draws, losses)
        row.cut_right(ui.text(number(games), row, 12.5, ui.theme.muted, align="right"), 6)
        ui.text(move, row, 14, bold=True)

    def _draw_game(self, box: Area, entry: Entry, here: Position) -> None:
        ui = self._host.ui
        row = lists.item(
            ui, f"explore game {entry.id}", box, partial(self._open_game, entry.id, here), LIST
        )
        result = entry.result.replace("1/2", "½").replace("-", "\N{EN DASH}").replace("*", "")
        ui.text(result, row.cut_right(38, 6), 12.5, ui.theme.muted, align="right")
        ui.text(entry.players, row, 13)


def _in_words(results: Results, side: str) -> str:
    _, wins, draws, losses = results
    words = tr("{side} won {wins:,}, drew {draws:,} and lost {losses:,}")
    return words.format(side=side, wins=wins, draws=draws, losses=losses)
