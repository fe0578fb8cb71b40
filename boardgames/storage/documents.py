"""Versioned JSON, read within limits of size and nesting."""

import json
from typing import Any

from boardgames.core.errors import InputError

MAX_JSON_NESTING = 256


def parse_json(text: str | bytes, first_line: int = 1) -> Any:
    """Parse JSON, or raise an `InputError`. Bytes may be UTF-8, UTF-16 or UTF-32."""
    if not text.strip():
        raise InputError("the file is empty")
    try:
        document = json.loads(text)
        _check_nesting(document)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"it is cut short or is not JSON ({error.msg}: {place})") from None
    except UnicodeDecodeError:
        raise InputError("it is not saved as Unicode") from None
    except RecursionError:
        raise InputError(f"it is nested more than {MAX_JSON_NESTING} levels deep") from None
    except ValueError:
        raise InputError("it holds a number that is far too long") from None
    return document


def _check_nesting(document: Any) -> None:
    level = [document]
    for _ in range(MAX_JSON_NESTING + 1):
        containers = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        if not (level := [item for container in containers for item in container]):
            return
    raise RecursionError


class NewerVersionError(InputError):
    """The file is valid, but only a later release can read it."""


def check_version(found: object, newest: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError("it has no format version")
    if found > newest:
        raise NewerVersionError(
            f"it is in format version {found}, and this release reads up to {newest}; "
            "update boardgames"
        )
