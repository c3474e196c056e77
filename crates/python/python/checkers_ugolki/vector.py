"""Many games stepped at once."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Batch, Game, Position, layout

if TYPE_CHECKING:
    import gymnasium

    _Base = gymnasium.vector.VectorEnv[Any, Any, Any]
else:
    try:
        import gymnasium

        _Base = gymnasium.vector.VectorEnv
    except ModuleNotFoundError:
        gymnasium = None

        class _Base:
            """Without Gymnasium, all but the spaces still works."""

            def reset(self, *, seed: int | None) -> None:
                pass

            def close(self) -> None:
                self.close_extras()


# Gymnasium's `AutoresetMode` has these values.
_AUTORESET_MODES = {"same_step": "SameStep", "next_step": "NextStep"}


class Observation(TypedDict):
    """What the side to move sees, and may do."""

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.int8]


Step = tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]


class VectorEnv(_Base):
    """`num_envs` games of `checkers` or `ugolki`, as a Gymnasium vector environment.

    Observations and actions are from the side to move, and a reward is for the side that acted. The
    arrays that are returned are not written again while anything refers to them.

    Args:
        rules: The rule options, such as `tournament`.
        seed: Gives the same games on any number of threads. By default it is drawn at random.
        opponent: `random` or an engine level, which then plays one side. By default you play both.
        opponent_nodes: The most positions that the engine visits for a move.
        side: Yours against the opponent. By default each game draws lots.
        max_plies: After which a game is truncated. `None` is never.
        shaping: The weight of a reward for each change in material, or in the lead of the race.
        starts: FENs, positions or games, of which each game draws one.
        near_goal: Starts Ugolki with both sides so many random moves from their filled goals.
        random_plies: Opens each game with so many random plies.
        autoreset_mode: `same_step`, `next_step`, or Gymnasium's `AutoresetMode` for either.
        writable_masks: Lets you change `action_mask` in place, which makes steps slower.
    """

    def __init__(
        self,
        game: str = "checkers",
        num_envs: int = 1,
        *,
        rules: str = "",
        seed: int | None = None,
        threads: int = 1,
        opponent: str | None = None,
        opponent_nodes: int = 200_000,
        side: str | None = None,
        max_plies: int | None = 1000,
        shaping: float = 0.0,
        starts: Iterable[str | Position | Game] | None = None,
        near_goal: int | None = None,
        random_plies: int = 0,
        autoreset_mode: str | gymnasium.vector.AutoresetMode = "same_step",
        writable_masks: bool = False,
    ) -> None:
        given_mode = str(getattr(autoreset_mode, "value", autoreset_mode))
        mode = _AUTORESET_MODES.get(given_mode, given_mode)
        if mode not in _AUTORESET_MODES.values():
            raise ValueError(f"autoreset_mode is same_step or next_step, not {given_mode!r}")
        if starts is not None and near_goal is not None:
            raise ValueError("give starts or near_goal, not both")
        games = _start_games(game, rules, starts)
        options = {
            "starts": games,
            "seed": secrets.randbits(64) if seed is None else seed,
            "threads": threads,
            "opponent": opponent,
            "opponent_nodes": opponent_nodes,
            "side": side,
            "max_plies": max_plies,
            "shaping": shaping,
            "near_goal": near_goal,
            "random_plies": random_plies,
            "next_step": mode == "NextStep",
            "writable_masks": writable_masks,
        }
        self._open_batch: Batch | None = Batch(game, num_envs, options)
        self.num_envs = operator.index(num_envs)
        self.layout = layout(game, games[0].rules)
        if gymnasium is not None:
            self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode(mode)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts every game anew. Without a seed, the random numbers go on."""
        if options:
            raise ValueError(f"reset takes no options, and was given {list(options)}")
        observation, _, _, _, info = self._batch.reset(seed)
        super().reset(seed=None if seed is None else operator.index(seed))
        return observation, info

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game: the observation, rewards, terminated, truncated and info.

        An illegal action, or a wrong shape or type, raises an exception and changes no game.
        """
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        return self._batch.step(array.astype(np.int64))

    def random_actions(self) -> NDArray[np.int64]:
        """A random legal action for each game. They follow from the seed too."""
        return self._batch.random_actions()

    @property
    def positions(self) -> list[Position]:
        """The position of each game."""
        return self._batch.positions()

    def close_extras(self, **kwargs: Any) -> None:
        """Frees the games and the threads."""
        self._open_batch = None

    @property
    def _batch(self) -> Batch:
        if self._open_batch is None:
            raise RuntimeError("the environment is closed")
        return self._open_batch

    # The spaces of a batch are several times as large as its arrays, so they are made on demand.
    if not TYPE_CHECKING:

        @cached_property
        def single_observation_space(self) -> gymnasium.Space:
            _require_gymnasium()
            from ._spaces import observation_space

            return observation_space(self.layout)

        @cached_property
        def single_action_space(self) -> gymnasium.Space:
            _require_gymnasium()
            return gymnasium.spaces.Discrete(self.layout.actions)

        @cached_property
        def observation_space(self) -> gymnasium.Space:
            return self._batched(self.single_observation_space)

        @cached_property
        def action_space(self) -> gymnasium.Space:
            return self._batched(self.single_action_space)

        def _batched(self, space: gymnasium.Space) -> gymnasium.Space:
            return gymnasium.vector.utils.batch_space(space, self.num_envs)


def _require_gymnasium() -> None:
    if gymnasium is None:
        raise ImportError("spaces need Gymnasium: pip install gymnasium")


def _start_games(
    game: str, rules: str, starts: Iterable[str | Position | Game] | None
) -> list[Game]:
    if starts is None:
        return [Game(game, rules=rules)]
    if isinstance(starts, str | Position | Game):
        starts = [starts]
    usual = Game(game, rules=rules)

    def start_game(start: str | Position | Game) -> Game:
        if isinstance(start, str):
            return Game(game, start, rules)
        if not isinstance(start, Position | Game):
            raise TypeError(f"a start is a FEN, a Position or a Game, not {type(start).__name__}")
        if isinstance(start, Position):
            return Game(start.kind, start.fen(), rules or start.rules)
        if rules and start.rules != usual.rules:
            raise ValueError(f"a start has the rules {start.rules!r}, not {usual.rules!r}")
        return start

    return [start_game(start) for start in starts]
