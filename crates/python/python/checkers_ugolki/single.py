"""One game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .vector import VectorEnv

_Observation = dict[str, NDArray[Any]]


class Env(gymnasium.Env[_Observation, np.int64]):
    """One game against an opponent. It takes the settings of `VectorEnv`, with two other defaults.

    Args:
        opponent: `random` by default. With `None` you play both sides.
        illegal_action: By default it loses the game, since Gymnasium's tools ignore masks.
        render_mode: `ansi` makes `render` return the board as text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        game: str = "checkers",
        *,
        opponent: str | None = "random",
        illegal_action: str = "lose",
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is ansi, not {render_mode!r}")
        self.render_mode = render_mode
        self._games = VectorEnv(
            game,
            1,
            opponent=opponent,
            illegal_action=illegal_action,
            autoreset_mode="disabled",
            **settings,
        )
        self.layout = self._games.layout
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        super().reset(seed=seed)
        return _only(self._games.reset(seed=seed, options=options)[0]), {}

    def step(self, action: np.int64) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        seen, rewards, terminated, truncated, info = self._games.step(np.reshape(action, 1))
        facts = {"illegal_action": True} if "illegal_action" in info else {}
        return _only(seen), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), facts

    def action_masks(self) -> NDArray[np.bool_]:
        """True at each legal action, as sb3-contrib asks for it."""
        return self._games.states().action_masks().ravel().view(np.bool_)

    def render(self) -> Any:
        return str(self._games.positions[0]) if self.render_mode else None

    def close(self) -> None:
        self._games.close()


def _only(seen: Any) -> _Observation:
    return {name: array[0] for name, array in seen.items()}
