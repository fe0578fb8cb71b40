"""The colours of everything but the boards, which games colour themselves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    background: str
    panel: str
    raised: str
    hover: str
    sunken: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    on_accent: str
    good: str
    warning: str
    bad: str


DARK = Theme(
    background="#0b1429",
    panel="#141f3b",
    raised="#1f2d52",
    hover="#2c3f70",
    sunken="#0e1830",
    border="#26365f",
    text="#eef2fb",
    muted="#9aa9cc",
    faint="#596a94",
    accent="#4cc2ff",
    accent_hover="#8ad8ff",
    on_accent="#06182e",
    good="#4ade9a",
    warning="#fbbf4a",
    bad="#ff7878",
)


LIGHT = Theme(
    background="#e9edf6",
    panel="#ffffff",
    raised="#d8e0f1",
    hover="#c3d0ec",
    sunken="#f6f8fd",
    border="#c6d0e6",
    text="#131d38",
    muted="#4a5a82",
    faint="#7886a8",
    accent="#0f62d6",
    accent_hover="#3480ea",
    on_accent="#ffffff",
    good="#0b8250",
    warning="#a35c00",
    bad="#c92f3a",
)
