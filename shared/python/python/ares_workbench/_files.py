"""Game files that need no folder."""

from . import _native
from ._values import whole, whole_or_none

LARGEST_SIZE = 2**31 - 1


def samples() -> str:
    """The XML of the sample scenarios, among them `duel`, `bridge` and `village`."""
    return _native.samples()


def generate(
    seed: int = 0, *, size: int | None = None, units: int | None = None, forces: str = "rifles"
) -> str:
    """The XML of fresh country with two armies on it, as `ares-player generate` writes it.

    `size` is the tiles along each side, `units` the men of both armies together, and `forces` one of `rifles`,
    `infantry` and `combined`.
    """
    size = whole_or_none("size", size, most=LARGEST_SIZE)
    return _native.generate(whole("seed", seed), size, whole_or_none("units", units), forces)
