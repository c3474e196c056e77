"""The Gymnasium spaces of one game."""

import numpy as np
from gymnasium import spaces

from .values import Layout


def observation_space(layout: Layout, *, masks: bool = True) -> spaces.Dict:
    bounds = np.array(layout.bounds, np.uint8).repeat(64).reshape(-1, 8, 8)
    planes = spaces.Box(0, bounds, dtype=np.uint8)
    if not masks:
        return spaces.Dict(observation=planes)
    return spaces.Dict(observation=planes, action_mask=spaces.MultiBinary(layout.actions))
