"""Many games stepped at once."""

from __future__ import annotations

import copy
import operator
import re
import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import actions_for
from ._native import Batch, Game, Position, layout
from .states import States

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
_AUTORESET_MODES = {"same_step": "SameStep", "next_step": "NextStep", "disabled": "Disabled"}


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
        autoreset_mode: `same_step`, `next_step`, `disabled`, or Gymnasium's `AutoresetMode`.
        illegal_action: `raise`, or `lose` the game.
        masks: With `False`, an observation has no `action_mask`, and steps are faster.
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
        illegal_action: str = "raise",
        masks: bool = True,
    ) -> None:
        given_mode = str(getattr(autoreset_mode, "value", autoreset_mode))
        mode = _AUTORESET_MODES.get(given_mode, given_mode)
        if mode not in _AUTORESET_MODES.values():
            raise ValueError(
                f"autoreset_mode is same_step, next_step or disabled, not {given_mode!r}"
            )
        if illegal_action not in ("raise", "lose"):
            raise ValueError(f"illegal_action is raise or lose, not {illegal_action!r}")
        if gymnasium is not None:
            _check_gymnasium_version()
        if starts is not None and near_goal is not None:
            raise ValueError("give starts or near_goal, not both")
        games = _start_games(game, rules, starts)
        options: dict[str, Any] = {
            "starts": [start.copy() for start in games],
            "seed": secrets.randbits(64) if seed is None else seed,
            "threads": threads,
            "opponent": opponent,
            "opponent_nodes": opponent_nodes,
            "side": side,
            "max_plies": max_plies,
            "shaping": shaping,
            "near_goal": near_goal,
            "random_plies": random_plies,
            "autoreset": mode,
            "forfeits": illegal_action == "lose",
            "masks": masks,
        }
        self._open_batch: Batch | None = Batch(game, num_envs, options)
        self._game, self._options = game, options
        self.num_envs = operator.index(num_envs)
        self.layout = layout(game, games[0].rules)
        if gymnasium is not None:
            self.autoreset_mode = gymnasium.vector.AutoresetMode(mode)
            self.metadata = {"autoreset_mode": self.autoreset_mode}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts every game anew, or those of the option `reset_mask`.

        Without a seed, the random numbers go on.
        """
        others = dict(options or {})
        which = np.asarray(others.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if others:
            raise ValueError(f"reset's one option is reset_mask, and it was given {list(others)}")
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        observation, _, _, _, info = self._batch.reset(seed, which)
        super().reset(seed=None if seed is None else operator.index(seed))
        return observation, info

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game: the observation, rewards, terminated, truncated and info.

        An illegal action, or a wrong shape or type, raises an exception and changes no game.
        """
        return self._batch.step(actions_for(self.num_envs, actions))

    def choose(self, logits: ArrayLike, temperature: float = 1.0) -> NDArray[np.int64]:
        """A legal action for each game, drawn by the softmax of its legal actions' logits.

        No other entry is read. At a temperature of 0 the greatest is taken.
        """
        array, shape = np.asarray(logits), (self.num_envs, self.layout.actions)
        if array.shape != shape:
            raise ValueError(f"logits must have the shape {shape}, not {array.shape}")
        if array.dtype not in (np.float32, np.float64) or not array.flags.aligned:
            array = array.astype(np.float32)
        return self._batch.choose(array, temperature)

    def legal_actions(self, width: int = 1) -> NDArray[np.int32]:
        """A row for each game, filled up with -1 to the longest row, and to at least `width`."""
        return self._batch.legal_actions(width)

    def states(self) -> States:
        """A copy of the games as they stand, from which a tree search can start."""
        return States(self._batch.states())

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

    def __getstate__(self) -> dict[str, Any]:
        state = dict(self.__dict__)
        batch = state.pop("_open_batch")
        return state | {"snapshot": None if batch is None else batch.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        snapshot, self._open_batch = self.__dict__.pop("snapshot"), None
        if snapshot is not None:
            self._open_batch = Batch(self._game, self.num_envs, self._options)
            self._open_batch.restore(snapshot)

    def __copy__(self) -> VectorEnv:
        return copy.deepcopy(self)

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

            return observation_space(self.layout, masks=self._options["masks"])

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


def _check_gymnasium_version() -> None:
    # Earlier ones count episodes wrongly in the same-step mode, and say nothing.
    if tuple(map(int, re.findall(r"\d+", gymnasium.__version__)[:2])) < (1, 4):
        raise ImportError(f"Gymnasium 1.4 or later is needed, not {gymnasium.__version__}")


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


def register_ids() -> None:
    """Lets `gymnasium.make` and `make_vec` find both games, if Gymnasium is there."""
    if gymnasium is None:
        return
    for game in ("checkers", "ugolki"):
        gymnasium.register(
            f"checkers_ugolki/{game.title()}-v0",
            entry_point="checkers_ugolki.single:Env",
            vector_entry_point="checkers_ugolki.vector:VectorEnv",
            kwargs={"game": game, "opponent": "random", "illegal_action": "lose"},
        )
