"""What a tool is."""

from collections.abc import Callable
from typing import NamedTuple


class Tool(NamedTuple):
    """A function whose name, docstring and typed parameters are all that the model knows of it.

    Its first parameter is the `Context`. It returns text, or what `masked_json` takes, and raises `MorrowError`.
    """

    function: Callable[..., object]
    read_only: bool
    only_adds: bool = False  # it changes and removes nothing that is there
