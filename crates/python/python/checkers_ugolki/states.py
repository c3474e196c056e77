"""Games that you copy and step as you like, for a tree search."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import actions_for
from ._native import Game, NativeStates, Position


class States:
    """A list of games of one kind, each with the history that its draw rules need.

    `states[indices]` copies some of them, and `states[indices] = others` overwrites them. The
    indices are an array, a list, a slice or a mask. Observations and actions are those of
    `VectorEnv`, and a game that ends stays as it is.
    """

    def __init__(self, games: Iterable[Game | Position] | NativeStates) -> None:
        if not isinstance(games, NativeStates):
            games = list(games)
            if not games:
                raise ValueError("States needs at least one game, to know its kind")
            games = NativeStates(getattr(games[0], "kind", "checkers"), games)
        self._native = games

    @property
    def kind(self) -> str:
        return self._native.kind

    def __len__(self) -> int:
        return len(self._native)

    def __getitem__(self, indices: ArrayLike | slice) -> States:
        return States(self._native.gather(self._places(indices)))

    def __setitem__(self, indices: ArrayLike | slice, source: States) -> None:
        if not isinstance(source, States):
            raise TypeError(f"expected States, not {type(source).__name__}")
        source = self.copy() if source is self else source
        self._native.scatter(self._places(indices), source._native)

    def __iter__(self) -> Iterator[Game]:
        """A copy of each game, from its last irreversible move on."""
        return iter(self._native.games())

    def copy(self) -> States:
        return self[:]

    __copy__ = copy

    def apply(self, actions: ArrayLike) -> None:
        """Plays one action in each game, or none for -1. If one is illegal, no game changes."""
        self._native.apply(actions_for(len(self), actions))

    def observations(self) -> NDArray[np.uint8]:
        return self._native.observations()

    def legal_actions(self, width: int = 1) -> NDArray[np.int32]:
        """A row for each game, filled up with -1 to the longest row, and to at least `width`."""
        return self._native.legal_actions(width)

    def action_masks(self) -> NDArray[np.int8]:
        return self._native.action_masks()

    def outcomes(self) -> tuple[NDArray[np.bool_], NDArray[np.float32]]:
        """Whether each game is over, and its result for the side to move: 1, -1, or else 0."""
        return self._native.outcomes()

    def leads(self) -> NDArray[np.float32]:
        """How far the side to move is ahead, as `shaping` measures it."""
        return self._native.leads()

    def __getstate__(self) -> tuple[str, list[Game]]:
        return self.kind, list(self)

    def __setstate__(self, state: tuple[str, list[Game]]) -> None:
        self._native = NativeStates(*state)

    def _places(self, indices: ArrayLike | slice) -> NDArray[np.int64]:
        if isinstance(indices, slice):
            return np.arange(*indices.indices(len(self)), dtype=np.int64)
        array = np.asarray(indices)
        if array.dtype.kind == "b" and array.shape == (len(self),):
            array = np.flatnonzero(array)
        if array.ndim != 1 or array.size > 0 and array.dtype.kind not in "iu":
            raise IndexError("indices must be a slice, a mask, or integers in one dimension")
        return array.astype(np.int64)
