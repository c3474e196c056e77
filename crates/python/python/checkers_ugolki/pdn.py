"""Reading PDN."""

import os
import warnings
from collections.abc import Iterator
from typing import IO, Literal, get_args

from ._native import Reader, Record
from .errors import PdnError

OnError = Literal["raise", "warn", "skip"]


def read_pdn(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], *, errors: OnError = "raise"
) -> Iterator[Record]:
    """The games of a file, in any usual encoding, with every move checked.

    A path is read a game at a time, and an open file all at once. `errors` says what a game that
    does not replay does: it raises `PdnError`, or is left out with or without a warning.
    """
    if isinstance(source, str | os.PathLike):
        return _records(Reader(source), errors)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    return parse_pdn(source.read(), errors=errors)


def parse_pdn(text: str | bytes, *, errors: OnError = "raise") -> Iterator[Record]:
    """Like `read_pdn`, for the text itself."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected str or bytes, not {type(text).__name__}")
    return _records(Reader(text.encode() if isinstance(text, str) else text), errors)


def _records(reader: Reader, errors: OnError) -> Iterator[Record]:
    if errors not in get_args(OnError):
        raise ValueError(f"errors is raise, warn or skip, not {errors!r}")

    def next_record() -> Record | None:
        while True:
            try:
                return next(reader, None)
            except PdnError as error:
                if errors == "raise":
                    raise
                if errors == "warn":
                    warnings.warn(str(error), stacklevel=2)

    return iter(next_record, None)
