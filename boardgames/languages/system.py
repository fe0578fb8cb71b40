"""Asking the operating system for its user's languages."""

import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

MAC_PREFERENCES = Path("Library", "Preferences", ".GlobalPreferences.plist")


def system_languages() -> list[str]:
    """In order of preference. The usual variables count first, on every system."""
    if named := _from_the_environment():
        return named
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return _from_the_preferences_of_macos() if sys.platform == "darwin" else []


def _from_the_environment() -> list[str]:
    """As gettext reads it. `LC_ALL=C` is how a script asks for English."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return ["en"]
    values = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next((value.split(":") for value in values if value), [])


def _from_the_preferences_of_macos() -> list[str]:
    """An app that is opened from the Finder has none of the variables."""
    import plistlib
    from xml.parsers.expat import ExpatError

    with suppress(OSError, RuntimeError, ValueError, ExpatError):
        match plistlib.loads((Path.home() / MAC_PREFERENCES).read_bytes()):
            case {"AppleLanguages": list(tags)}:
                return [tag for tag in tags if isinstance(tag, str)]
    return []
