"""One game as a PettingZoo environment, with the observations and actions of `VectorEnv`.

>>> game = env("ugolki", rules="tournament")
>>> game.reset()
>>> game.agent_selection
'player_0'
"""

from typing import Any

import numpy as np

try:
    from gymnasium import Space, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("this module needs PettingZoo: pip install pettingzoo") from error

from ._native import Game, layout
from ._spaces import observation_space
from .vector import Observation

_AGENTS = ("player_0", "player_1")


class BoardEnv(AECEnv):  # type: ignore[misc]
    """A game between `player_0`, which has the side that opens a game, and `player_1`.

    A win pays 1 and a loss -1. An illegal action raises `IllegalActionError` and changes nothing.
    """

    metadata = {"render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(
        self,
        game: str = "checkers",
        *,
        rules: str = "",
        fen: str | None = None,
        max_plies: int | None = 1000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is ansi or human, not {render_mode!r}")
        if max_plies is not None and max_plies < 1:
            raise ValueError(f"max_plies must be at least 1, not {max_plies}")
        self._start = Game(game, fen, rules)
        if self._start.is_game_over():
            raise ValueError(f"the game that starts from {fen} is over: {self._start.outcome()}")
        self._opener = Game(game).turn
        self._layout = layout(game, self._start.rules)
        self._plies = 0
        self.game = self._start.copy()
        self.max_plies = max_plies
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "name": f"{self.game.kind}_v0"}
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: observation_space(self._layout) for agent in _AGENTS}
        self.action_spaces: dict[str, Space[Any]] = {
            agent: spaces.Discrete(self._layout.actions) for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the game again. Nothing in it is random, so the seed makes no difference."""
        self.game = self._start.copy()
        self._plies = 0
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self.agent_selection = self._agent(self.game.turn)

    def observe(self, agent: str) -> Observation:
        """The board from `agent`'s side. The one that is not to move has no legal action."""
        if agent not in _AGENTS:
            raise ValueError(f"an agent is player_0 or player_1, not {agent!r}")
        planes, mask = self.game.observation(), self.game.action_mask()
        if agent != self._agent(self.game.turn):
            # The first four planes are two of the mover's and two of the opponent's.
            planes[:4] = np.roll(planes[:4, ::-1, ::-1], 2, axis=0)
            planes[self._layout.planes.index("second_player")] ^= 1
            mask[:] = 0
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("an agent whose game goes on needs an action, not None")
        self.game.push(self.game.move_for(action))
        self._plies += 1
        if outcome := self.game.outcome():
            self.terminations = dict.fromkeys(_AGENTS, True)
            if outcome.winner:
                self.rewards = dict.fromkeys(_AGENTS, -1.0) | {self._agent(outcome.winner): 1.0}
                self._accumulate_rewards()
        elif self.max_plies is not None and self._plies >= self.max_plies:
            self.truncations = dict.fromkeys(_AGENTS, True)
        self.agent_selection = self._agent(self.game.turn)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to free."""

    def _agent(self, side: str) -> str:
        return _AGENTS[side != self._opener]


raw_env = BoardEnv


def env(game: str = "checkers", **options: Any) -> AECEnv:
    """A `BoardEnv` that refuses calls before `reset`, as PettingZoo's own games do."""
    return OrderEnforcingWrapper(BoardEnv(game, **options))
