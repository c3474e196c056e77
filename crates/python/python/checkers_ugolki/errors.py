"""The package's own exceptions. Other bad arguments raise `ValueError` or `TypeError`."""


class FenError(ValueError):
    """Text that is no position."""

    code: str
    """A name for the cause that is the same in every release, such as `square-used-twice`."""


class IllegalMoveError(ValueError):
    """A move that cannot be read, or that breaks a rule. No game has changed."""

    code: str
    """A name for the cause that is the same in every release, such as `must-capture`."""


class IllegalActionError(IllegalMoveError):
    """An action that the mask does not allow. No game has changed."""

    env_index: int | None = None
    """The first game of a `VectorEnv` whose action is illegal."""


class PdnError(ValueError):
    """A game of a PDN file that does not replay."""

    number: int
    """The game's place in the file, from 1."""
    line: int
    plies: int
    """The plies that were played before the fault."""
    fen: str | None
    """The last position reached, if the game could be started."""


class CheckError(AssertionError):
    """Where a move generator goes wrong. Its text is a report with a diagram."""

    explanation: str
    fen: str
    moves: list[str]
    """The moves that the generator played from `fen` before the fault showed."""
    depth: int
    missing: list[str]
    extra: list[str]
