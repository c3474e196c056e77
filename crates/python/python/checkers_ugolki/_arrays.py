"""Checking the arrays that a caller gives."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def actions_for(games: int, actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.shape != (games,):
        raise ValueError(f"actions must have the shape ({games},), not {array.shape}")
    if array.dtype.kind not in "iu" and games > 0:
        raise TypeError(f"actions must be integers, not {array.dtype}")
    return array.astype(np.int64)
