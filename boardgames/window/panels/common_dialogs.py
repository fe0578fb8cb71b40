"""The dialogs that several screens offer: settings and keys."""

from collections.abc import Mapping
from functools import partial

from boardgames import languages
from boardgames.core.phrase import tr
from boardgames.drawing.colorings import COLORINGS
from boardgames.window.screen import Host
from boardgames.window.ui import fonts, lists, widgets
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.key_titles import key_titles
from boardgames.window.ui.layout import Area

BOARD_COLORS = "board colours"
TURN_THE_BOARD = "turn the board"
FIGURINES = "figurines"
SETTINGS = {
    "light theme": tr("Light theme"),
    "reduced motion": tr("Reduce motion"),
    "muted": tr("Mute sounds"),
    "show thinking": tr("Show what my opponent is thinking"),
    TURN_THE_BOARD: tr("Turn the board between two people"),
    FIGURINES: tr("Write moves with figurines"),
}
COLORING_TITLES = {
    "": tr.in_context("a board's colours", "Default"),
    "wood": tr.in_context("a board's colours", "Wood"),
    "green": tr.in_context("a board's colours", "Green"),
    "blue": tr.in_context("a board's colours", "Blue"),
    "grey": tr.in_context("a board's colours", "Grey"),
}
KEY_HEIGHT = 26
KEYS_EVERYWHERE = {
    tr("Tab, arrows"): tr("Move between controls"),
    "Enter, Space": tr("Press, or pick a place"),
    "Esc": tr("Cancel, or go back"),
    "PgUp, PgDn": tr("Scroll a list"),
    "Ctrl+Q": tr("Quit"),
    "F11": tr("Fill the screen"),
    "F1": tr("Show these keys"),
}


def open_settings(host: Host) -> None:
    language = _LanguageRow(host)

    def draw() -> None:
        width = max(400, *(host.ui.text_width(label, 14.5) + 102 for label in SETTINGS.values()))
        room = host.dialogs.box(tr("Settings"), width, 254 + language.height + 44 * len(SETTINGS))
        language.draw(room.cut_top(language.height, 8))
        widgets.caption(host.ui, tr("Colours of a chequered board"), room.cut_top(22, 4))
        _draw_colorings(host, room.cut_top(62, 8))
        for key, label in SETTINGS.items():
            on = host.settings.get(key, False)
            widgets.switch(host.ui, key, room.cut_top(44), label, on, partial(host.remember, key))
        host.dialogs.done(room.cut_bottom(42))

    host.dialogs.open(draw)


class _LanguageRow:
    """Each language is listed by its own name, unless no installed font can show that."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._titles = {"": tr("Same as the system")}
        self._notes: dict[str, str] = {}
        for code, language in languages.available().items():
            self._titles[code] = languages.own_name(language)
            if not fonts.can_show(self._titles[code]):
                self._titles[code] = languages.english_name(language)
                self._notes[code] = tr("Its font is missing")
        self.height = 38 + 22 * languages.is_overridden()

    def draw(self, box: Area) -> None:
        host, ui = self._host, self._host.ui
        row = box.cut_top(38, 2)
        row.cut_left(max(ui.text(tr("Language"), row, 14.5), 110), 12)
        saved = languages.best_match([host.settings.get(languages.SETTING, "")])
        choose = partial(host.remember, languages.SETTING)
        lists.select(
            ui, "language", row, self._titles, saved.code if saved else "", choose, self._notes
        )
        if languages.is_overridden():
            words = tr("{variable} overrides this choice", variable=languages.VARIABLE)
            ui.text(words, box, 12.5, ui.theme.warning, align="right")


def _draw_colorings(host: Host, row: Area) -> None:
    ui, chosen = host.ui, host.settings.get(BOARD_COLORS, "")
    names = ["", *COLORINGS]
    for name, box in zip(names, row.columns(len(names), 6), strict=True):
        control_id = f"colours {name or 'own'}"
        widgets.button(ui, control_id, box, partial(host.remember, BOARD_COLORS, name))
        if name == (chosen if chosen in COLORINGS else ""):
            ui.outline(box, ui.theme.accent, 10, 2)
        room = box.inset(2, 5)
        ui.text(COLORING_TITLES[name], room.cut_bottom(18, 2), 12, align="center")
        if not name:
            ui.icon("boards", room.center, ui.theme.muted, 28)
            continue
        for row_number, strip in enumerate((-14, 0)):
            for column, left in enumerate((-14, 0)):
                square = Area(room.centerx + left, room.centery + strip, 14, 14)
                ui.fill(square, COLORINGS[name][(row_number + column) % 2])


def toggle_keys(host: Host) -> None:
    if not host.dialogs.current:
        host.dialogs.open(partial(_draw_keys, host))
    elif getattr(host.dialogs.current, "func", None) is _draw_keys:
        host.dialogs.close()


def _draw_keys(host: Host) -> None:
    """The screen's own keys, beside those that work everywhere."""
    ui = host.ui
    groups = {
        tr.in_context("on this screen", "Here"): host.screen.keys(),
        tr("Everywhere"): KEYS_EVERYWHERE,
    }
    groups = {title: keys for title, keys in groups.items() if keys}
    height = 184 + KEY_HEIGHT * max(map(len, groups.values()))
    widths = [_column_width(ui, keys) for keys in groups.values()]
    margins = 48 + 20 * (len(groups) - 1)
    share = min(1, (ui.area.width - 16 - margins) / sum(widths))
    room = host.dialogs.box(tr("Keys"), share * sum(widths) + margins, height)
    host.dialogs.done(room.cut_bottom(42).cut_right(share * widths[-1]))
    for (title, keys), width in zip(groups.items(), widths, strict=True):
        column, cap_width = room.cut_left(share * width, 20), _cap_width(ui, keys)
        widgets.caption(ui, title, column.cut_top(26, 4))
        for key, meaning in keys.items():
            row = column.cut_top(KEY_HEIGHT)
            cap = row.cut_left(cap_width, 12).inset(0, 2.5)
            ui.rounded(cap, ui.theme.raised, 6)
            ui.text(key_titles(key), cap, 12.5, bold=True, align="center")
            ui.text(meaning, row, 14)


def _column_width(ui: Ui, keys: Mapping[str, str]) -> float:
    widest = max(ui.text_width(meaning, 14) for meaning in keys.values())
    return max(356, _cap_width(ui, keys) + 12 + widest)


def _cap_width(ui: Ui, keys: Mapping[str, str]) -> float:
    return max(104, *(ui.text_width(key_titles(key), 12.5, True) + 8 for key in keys))
