"""What the library's lists say of a game, and of a pair of players."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from pygame import FRect

from boardgames.core.errors import InputError
from boardgames.core.text import plural
from boardgames.storage.library import Entry
from boardgames.storage.schema import Kind
from boardgames.storage.tallies import Tally
from boardgames.window.screen import Host
from boardgames.window.ui.layout import cut_left, cut_right, cut_top, inset
from boardgames.wording import occasion, spoken_date, title_of_study

BETWEEN = "  ·  "


def captions(host: Host, entry: Entry) -> tuple[str, str]:
    """A row's title and its facts. An imported game has its own event and date."""
    if entry.damaged:
        return entry.players, "This entry is damaged"
    title, facts = "", [title_of(host, entry.game), plural((entry.plies + 1) // 2, "move")]
    when = datetime.fromtimestamp(entry.changed)
    dated = [f"{spoken_date(f'{when:%Y.%m.%d}')}, {when:%H:%M}"]
    if entry.kind is not Kind.PLAYED:
        with suppress(InputError):  # Opening it says why.
            record = host.library.record(entry.id)
            title = title_of_study(record)
            own = occasion(record.tags) if title else occasion(record.tags, "Event")
            dated = own or (dated if entry.kind is Kind.STUDY else [])
    return title or entry.players, BETWEEN.join(facts + dated)


def draw_tally(host: Host, tally: Tally, row: FRect) -> None:
    ui, theme = host.ui, host.ui.theme
    counts = (tally.wins, tally.draws, tally.losses)
    right = inset(cut_right(row, 280, 16), 0, 9)
    words = "{:,} won  ·  {:,} drawn  ·  {:,} lost".format(*counts)
    ui.text(words, cut_top(right, 24, 3), 13.5, align="center")
    bar = cut_top(right, 7)
    width = bar.width / sum(counts)
    for count, color in zip(counts, (theme.good, theme.faint, theme.bad), strict=True):
        if count:
            ui.rounded(inset(cut_left(bar, width * count), 1, 0), color, 3)
    row = inset(row, 0, 7)
    top = cut_top(row, 23)
    cut_left(top, ui.text(tally.name or "?", top, 15.5, bold=True), 6)
    ui.text(f"against {tally.opponent or '?'}", top, 15.5)
    ui.text(title_of(host, tally.game), row, 12.5, theme.muted)


def title_of(host: Host, game_id: str, options: Mapping[str, object] | None = None) -> str:
    """With those of the options that are not the usual ones."""
    if not (kind := host.registry.games.get(game_id)):
        return game_id
    usual = {name: option.default for name, option in kind.options().items()}
    unusual = [f"{k} {v}" for k, v in (options or {}).items() if usual.get(k) != v]
    return ", ".join([kind.title, *unusual])
