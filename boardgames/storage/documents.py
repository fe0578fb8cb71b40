"""Versioned JSON, read within limits of size and nesting."""

import json
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr

MAX_JSON_NESTING = 256
_TOO_DEEP = tr.plural(
    "it is nested more than {count} level deep",
    "it is nested more than {count} levels deep",
    MAX_JSON_NESTING,
)


def parse_json(text: str | bytes, first_line: int = 1) -> Any:
    """Parse JSON, or raise an `InputError`. Bytes may be UTF-8, UTF-16 or UTF-32."""
    if not text.strip():
        raise InputError(tr("the file is empty"))
    try:
        document = json.loads(text)
        _check_nesting(document)
    except json.JSONDecodeError as error:
        message = tr("it is cut short or is not JSON ({error}: line {line}, column {column})")
        line = first_line + error.lineno - 1
        raise InputError(message.format(error=error.msg, line=line, column=error.colno)) from None
    except UnicodeDecodeError:
        raise InputError(tr("it is not saved as Unicode")) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError(tr("it holds a number that is far too long")) from None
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
        raise InputError(tr("it has no format version"))
    if found > newest:
        message = tr(
            "it is in format version {found}, and this release reads up to {newest}; "
            "update boardgames"
        )
        raise NewerVersionError(message.format(found=found, newest=newest))
