"""The rows of the Saved games screen: a game's captions, and a head-to-head record."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from boardgames.core.errors import InputError
from boardgames.core.text import plural
from boardgames.storage.library import Entry
from boardgames.storage.schema import Kind
from boardgames.storage.tallies import Tally
from boardgames.window.screen import Host
from boardgames.window.ui.layout import Area
from boardgames.wording import event_details, spoken_date, title_of_study

SEPARATOR = "  ·  "


def captions(host: Host, entry: Entry) -> tuple[str, str]:
    """A game's title and details. An imported game shows its own event and date."""
    if entry.damaged:
        return entry.players, "This entry is damaged"
    title = ""
    facts = [title_of(host, entry.game), plural((entry.plies + 1) // 2, "move")]
    when = datetime.fromtimestamp(entry.changed)
    dated = [f"{spoken_date(f'{when:%Y.%m.%d}')}, {when:%H:%M}"]
    if entry.kind is not Kind.PLAYED:
        with suppress(InputError):  # The error is shown when the game is opened.
            record = host.library.record(entry.id)
            title = title_of_study(record)
            own = event_details(record.tags) if title else event_details(record.tags, "Event")
            dated = own or (dated if entry.kind is Kind.STUDY else [])
    return title or entry.players, SEPARATOR.join(facts + dated)


def draw_tally(host: Host, tally: Tally, row: Area) -> None:
    ui, theme = host.ui, host.ui.theme
    counts = (tally.wins, tally.draws, tally.losses)
    right = row.cut_right(280, 16).inset(0, 9)
    words = "{:,} won  ·  {:,} drawn  ·  {:,} lost".format(*counts)
    ui.text(words, right.cut_top(24, 3), 13.5, align="center")
    bar = right.cut_top(7)
    width = bar.width / sum(counts)
    for count, color in zip(counts, (theme.good, theme.faint, theme.bad), strict=True):
        if count:
            ui.rounded(bar.cut_left(width * count).inset(1, 0), color, 3)
    row = row.inset(0, 7)
    top = row.cut_top(23)
    top.cut_left(ui.text(tally.name or "?", top, 15.5, bold=True), 6)
    ui.text(f"against {tally.opponent or '?'}", top, 15.5)
    ui.text(title_of(host, tally.game), row, 12.5, theme.muted)


def title_of(host: Host, game_id: str, options: Mapping[str, object] | None = None) -> str:
    """The game's title, followed by any options that differ from the defaults."""
    if not (kind := host.registry.games.get(game_id)):
        return game_id
    usual = {name: option.default for name, option in kind.options().items()}
    unusual = [f"{k} {v}" for k, v in (options or {}).items() if usual.get(k) != v]
    return ", ".join([kind.title, *unusual])
