"""Drawing, controls and widgets. It knows no game."""
