"""Python's values as the compiled part takes them."""

import codecs
import operator
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import SupportsIndex, TypeAlias

import numpy as np

from ._native import AresError

Source: TypeAlias = str | bytes | os.PathLike[str]
Settings: TypeAlias = Mapping[str, object]

LARGEST = 2**64 - 1


class AresWarning(UserWarning):
    """Something in a file or a batch is doubtful, though it can be fought."""


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, AresWarning, stacklevel=3)


def native_source(source: Source) -> str | bytes:
    """A path as text, or XML as bytes."""
    if isinstance(source, str) and source.lstrip("\ufeff \t\r\n").startswith("<"):
        # The mark overrules an encoding that the text declares, and no longer has.
        return codecs.BOM_UTF8 + source.lstrip("\ufeff \t\r\n").encode()
    return source if isinstance(source, bytes) else os.fsdecode(source)


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = LARGEST) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise AresError(f"`{name}` is {number}, and must be {bound}")
    return number


def whole_or_none(name: str, value: SupportsIndex | None, least: int = 0, most: int = LARGEST) -> int | None:
    return None if value is None else whole(name, value, least, most)


def spelled(value: object) -> str:
    """As an attribute of a game file would have it."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, list | tuple):
        return " ".join(map(spelled, value))
    return "" if value is None else str(value)


def pairs(settings: Settings | None) -> tuple[tuple[str, str], ...]:
    if not isinstance(settings, Mapping | None):
        raise TypeError('`set` must be a dict, such as {"red.lag": 9}')
    return tuple((key, spelled(value)) for key, value in (settings or {}).items())
