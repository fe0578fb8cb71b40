"""Drives the real window through pygame's event queue, on a clock that the test controls."""

import time

import pygame

from boardgames import MovesInParts
from boardgames.core.draft import draft_of
from tests.support import names_of_parts

KEY_NAMES = {"enter": "return"}
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Driver:
    def __init__(self):
        self.now = 1000.0
        self.app = None

    @property
    def ui(self):
        return self.app.ui

    @property
    def screen(self):
        return self.app.screen

    @property
    def session(self):
        return self.app.screen.session

    @property
    def state(self):
        return self.session.snapshot

    @property
    def moves(self):
        return [ply.text for ply in self.state.history.plies]

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))

    def tick(self, seconds=0.02):
        self.now += seconds
        return self.app.step()

    def settle(self):
        """Let animations end."""
        for _ in range(3):
            self.tick(0.6)

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            self.tick(0.2)
            time.sleep(0.005)
        self.tick()

    def wait_for_turn(self):
        self.wait_until(lambda: self.state.person_to_move or self.state.over)
        self.settle()

    def has(self, control_id):
        self.tick()
        control = self.ui.find(control_id)
        return control is not None and (control.activate is not None or control.focusable)

    def place(self, target):
        """The pixel at the centre of a control, of a cell, or of a cell by its name."""
        if isinstance(target, str) and (control := self.ui.find(target)):
            return self.ui.pixels(control.box).center
        geometry = self.screen.view.geometry
        if isinstance(target, str):
            cells = [cell for cell in geometry.layout.cells if geometry.layout.name(cell) == target]
            assert cells, f"no {target} among {[control.id for control in self.ui.controls]}"
            target = cells[0]
        return geometry.rect(target).center

    def hover(self, target):
        self.tick()
        self.post(pygame.MOUSEMOTION, pos=self.place(target))
        self.tick()

    def press(self, place):
        self.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)

    def release(self, place):
        self.post(pygame.MOUSEBUTTONUP, pos=place, button=1)

    def click(self, *targets, settle=True):
        for target in targets:
            self.tick()
            place = self.place(target)
            self.press(place)
            self.release(place)
            self.tick()
            if settle:
                self.settle()

    def click_along(self, control_id, share):
        """Click a control this far from its left end to its right."""
        self.tick()
        box = self.ui.pixels(self.ui.find(control_id).box)
        place = box.left + share * (box.width - 1), box.top + box.height // 4
        self.press(place)
        self.release(place)
        self.settle()

    def choose_opponent(self, kind):
        self.click_along("opponent", {"computer": 0.1, "friend": 0.5, "phone": 0.9}[kind])

    def slide_to(self, level, slider="opponent level"):
        self.tab_to(slider)
        self.keys("home", *["right"] * (level - 1), settle=False)

    def drag(self, origin, target):
        self.tick()
        self.press(self.place(origin))
        self.hover(target)
        self.release(self.place(target))
        self.tick()
        self.settle()

    def right_drag(self, origin, target=None):
        self.tick()
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.place(origin), button=3)
        self.post(pygame.MOUSEBUTTONUP, pos=self.place(target or origin), button=3)
        self.settle()

    def keys(self, *names, settle=True):
        for name in names:
            *held, last = name.split("+")
            key = pygame.key.key_code(KEY_NAMES.get(last, last))
            mod = sum(MODIFIERS[modifier] for modifier in held)
            self.post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
            self.post(pygame.KEYUP, key=key, mod=mod, unicode="")
            self.tick()
            if settle:
                self.settle()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.tick()

    def tab_to(self, control_id):
        for _ in range(len(self.ui.controls) + 1):
            if self.ui.focus == control_id:
                return
            self.keys("tab", settle=False)
        raise AssertionError(f"Tab never reaches {control_id}")

    def make_move(self, move):
        """Click a legal move's gesture."""
        here = self.state.position
        gesture = here.gestures[move]
        if isinstance(here.game, MovesInParts) and gesture.steps:
            draft = draft_of(here)
            for name in names_of_parts(draft, move):
                self.click(*(step.cells[0] for step in draft.gestures[name].steps), settle=False)
                draft = draft.after(name)
            self.click("move done", settle=False)
            return
        for step in gesture.steps:
            self.click(step.cells[0], settle=False)
        if not gesture.steps:
            self.click(f"move {here.notate(move)}", settle=False)
            if self.state.position is here:  # It asks before a pass that may lose.
                self.tick(0.5)
                self.click("confirm", settle=False)
        elif self.state.position is here:
            self.tick(0.5)
            self.click(f"choice {here.notate(move)}", settle=False)

    def resize(self, size):
        self.app.window.size = size
        self.settle()

    def texts(self):
        """Every text that one frame draws."""
        drawn, original = [], self.ui.text

        def spy(text, *args, **kwargs):
            drawn.append(text)
            return original(text, *args, **kwargs)

        self.ui.text = spy
        self.ui.redraw()
        self.tick()
        del self.ui.text
        return drawn

    def says(self, phrase):
        return phrase in " ".join(" ".join(self.texts()).split())

    def picture(self):
        self.ui.redraw()
        self.tick()
        return self.ui.surface.copy()
