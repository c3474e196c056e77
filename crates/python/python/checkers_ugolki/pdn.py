"""Reading PDN."""

import codecs
import os
import warnings
from collections.abc import Iterator
from typing import IO, Literal, get_args

from ._native import Reader, Record
from .errors import PdnError

OnError = Literal["raise", "warn", "skip"]


def read_pdn(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    errors: OnError = "raise",
    encoding: str | None = None,
) -> Iterator[Record]:
    """The games of a file, in `encoding` or else the likeliest, with every move checked.

    A path is read a game at a time, and an open file all at once. `errors` says what a game that
    does not replay does: it raises `PdnError`, or is left out with or without a warning.
    """
    if isinstance(source, str | os.PathLike):
        return _records(Reader(source, _web_name(encoding)), errors)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    return parse_pdn(source.read(), errors=errors, encoding=encoding)


def parse_pdn(
    text: str | bytes, *, errors: OnError = "raise", encoding: str | None = None
) -> Iterator[Record]:
    """Like `read_pdn`, for the text itself."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected str or bytes, not {type(text).__name__}")
    if isinstance(text, str):
        return _records(Reader(text.encode(), "utf-8"), errors)
    return _records(Reader(text, _web_name(encoding)), errors)


def _web_name(encoding: str | None) -> str | None:
    """The reader knows an encoding by its name on the web, which is nearly Python's own."""
    if encoding is None:
        return None
    name = codecs.lookup(encoding).name
    return name.removesuffix("-sig").replace("-16-", "-16").replace("mac-cyr", "x-mac-cyr")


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
