import os
import pathlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from . import values
from .states import States
from .vector import Step

__all__ = [
    "VERSION",
    "Batch",
    "Book",
    "Databases",
    "Engine",
    "Game",
    "LegalMoves",
    "Move",
    "NativeStates",
    "Position",
    "Reader",
    "Record",
    "action_permutation",
    "ballots",
    "check",
    "divide",
    "layout",
    "perft",
    "play_match",
    "rule_options",
    "serve_library",
    "write_pdn",
]

VERSION: str

_Path: TypeAlias = str | os.PathLike[str]
_Player: TypeAlias = _Path | Callable[[Game], Move | str]
_Kind: TypeAlias = Literal["checkers", "ugolki"]
_Divide: TypeAlias = Mapping[Any, int] | Iterable[tuple[object, int]]

@final
class Move:
    """A move of either game. It depends on no position, and `str` gives its notation."""

    def __new__(cls, game: str, text: str) -> Self:
        """A capture needs every landing square here; `Game.parse_move` also takes its ends."""
    @property
    def kind(self) -> _Kind: ...
    @property
    def index(self) -> int:
        """The same in every release. It is the move's action for the side that opens a game."""
    @property
    def from_square(self) -> str: ...
    @property
    def to_square(self) -> str: ...
    @property
    def captured(self) -> list[str]:
        """The squares of the pieces that it takes."""
    def turned(self) -> Move: ...
    def mirrored(self) -> Move: ...
    def __hash__(self) -> int: ...

@final
class LegalMoves(Sequence[Move]):
    """The legal moves of one position, in a fixed order. It equals a list of the same moves."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Move: ...
    @overload
    def __getitem__(self, key: slice, /) -> list[Move]: ...
    def __iter__(self) -> Iterator[Move]: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __eq__(self, value: object, /) -> bool: ...
    def index(self, value: object) -> int: ...  # type: ignore[override]
    def count(self, value: object) -> int: ...

@final
class Position:
    """A position, which never changes. It has no history, and so claims no draws."""

    def __new__(cls, game: str = "checkers", fen: str | None = None, rules: str = "") -> Self: ...
    @property
    def kind(self) -> _Kind: ...
    @property
    def rules(self) -> str: ...
    @property
    def turn(self) -> values.Side: ...
    @property
    def key(self) -> int:
        """A hash of 64 bits that is the same in every release."""
    @property
    def legal_moves(self) -> LegalMoves: ...
    def fen(self) -> str: ...
    def parse_move(self, text: str) -> Move: ...
    def play(self, move: Move | str) -> Position:
        """The position after the move."""
    def route(self, move: Move | str) -> list[str]:
        """The origin and each landing square."""
    def outcome(self) -> values.Outcome | None: ...
    def piece_at(self, square: str) -> values.Piece | None: ...
    def piece_map(self) -> dict[str, values.Piece]: ...
    def action_for(self, move: Move | str) -> int:
        """The action by which the mover plays a legal move in an environment."""
    def move_for(self, action: SupportsIndex) -> Move:
        """The legal move that an environment's action stands for."""
    def turned(self) -> Position:
        """The board turned half round, with the colours swapped."""
    def mirrored(self) -> Position:
        """An Ugolki position's image in the a1-h8 diagonal, at the same move number."""
    def svg(
        self, *, arrow: Move | str | None = None, bottom: str | None = None, size: int | None = None
    ) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __hash__(self) -> int: ...

@final
class Game:
    """A game with its history. It changes, so hash its `position` instead."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, game: str = "checkers", fen: str | None = None, rules: str = "") -> Self: ...
    @property
    def kind(self) -> _Kind: ...
    @property
    def rules(self) -> str: ...
    @property
    def position(self) -> Position: ...
    @property
    def positions(self) -> list[Position]:
        """From the first to the current one."""
    @property
    def turn(self) -> values.Side: ...
    @property
    def legal_moves(self) -> LegalMoves:
        """A draw that can be claimed leaves them as they are."""
    @property
    def move_stack(self) -> list[Move]: ...
    @property
    def opening(self) -> str | None:
        """The name of a checkers opening."""
    @property
    def ballot(self) -> int | None:
        """The number of its three-move ballot."""
    def fen(self) -> str: ...
    def parse_move(self, text: str) -> Move: ...
    def push(self, move: Move | str) -> None: ...
    def push_all(self, moves: str) -> None:
        """Plays moves that are separated by spaces or commas: all of them, or none."""
    def peek(self) -> Move: ...
    def pop(self) -> Move: ...
    def outcome(self) -> values.Outcome | None:
        """How the game has ended, or else the draw that can be claimed."""
    def margin(self) -> values.Margin | None:
        """By how many moves a game of Ugolki was won, if that was by a filled goal."""
    def is_game_over(self) -> bool: ...
    def result(self) -> Literal["1-0", "0-1", "1/2-1/2", "*"]: ...
    def piece_at(self, square: str) -> values.Piece | None: ...
    def piece_map(self) -> dict[str, values.Piece]: ...
    def observation(self) -> NDArray[np.uint8]:
        """The planes that an environment would show."""
    def action_mask(self) -> NDArray[np.int8]: ...
    def action_for(self, move: Move | str) -> int: ...
    def move_for(self, action: SupportsIndex) -> Move: ...
    def copy(self) -> Game: ...
    def svg(self, *, bottom: str | None = None, size: int | None = None) -> str:
        """The board, with an arrow for the last move."""
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...

@final
class Engine:
    """The engine, for either game. A search ends at the first of its limits; `time` is seconds."""

    def __new__(
        cls, *, threads: int = 1, table_mib: int = 16, databases: _Path | None = None
    ) -> Self: ...
    def play(
        self,
        game: Game | Position,
        *,
        level: str = "max",
        seed: int = 0,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> Move:
        """A move at the level `beginner`, `easy`, `normal`, `hard` or `max`. It is not pushed."""
    def analyse(
        self,
        game: Game | Position,
        *,
        lines: int = 1,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> values.Analysis: ...
    def analyse_many(
        self,
        positions: Iterable[Game | Position],
        *,
        lines: int = 1,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> list[values.Analysis]:
        """Each as from a new engine with one thread. The engine's threads share the positions."""
    @overload
    def evaluate(self, positions: Game | Position) -> int:
        """The static evaluation for the side to move, in hundredths. A won game is 30,000."""
    @overload
    def evaluate(self, positions: States | Iterable[Game | Position]) -> NDArray[np.int32]: ...
    def clear(self) -> None:
        """Forgets all earlier searches."""
    def review(
        self,
        game: Game | Record,
        *,
        language: str = "en",
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> values.Review:
        """Judges each move, in `en` or `ru`. The limits are for one position."""

@final
class Record:
    """A game with its tags, comments, variations and marks. `str` gives its PDN."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, source: Game | Record | str, tags: dict[str, str] | None = None) -> Self:
        """The record of a game, a copy of a record, or the one game of some PDN text."""
    @property
    def kind(self) -> _Kind: ...
    @property
    def tags(self) -> Mapping[str, str]: ...
    @property
    def moves(self) -> list[Move]: ...
    @property
    def warnings(self) -> list[str]:
        """What the reader had to decide."""
    def game(self) -> Game:
        """The main line, played to its end."""
    def outcome(self) -> values.Outcome | None:
        """The result that the tags give."""
    def notes(self, index: int) -> values.Notes: ...
    def set_tag(self, name: str, value: str | None) -> None:
        """`None` removes the tag."""
    def set_mark(self, index: int, mark: str) -> None: ...
    def add_comment(self, index: int, text: str) -> None: ...
    def add_variation(self, index: int, moves: Sequence[Move | str]) -> None:
        """Adds an alternative to the move at `index`."""

@final
class Databases:
    """Checkers endgame databases, read on demand. The default folder is the `board` command's."""

    def __new__(cls, folder: _Path | None = None, *, cache_mib: int = 256) -> Self: ...
    @staticmethod
    def build(
        pieces: int,
        folder: _Path | None = None,
        *,
        per_side: int | None = None,
        memory_mib: int | None = None,
        threads: int | None = None,
    ) -> Databases:
        """Solves what the folder lacks. A build that is broken off goes on from there next time."""
    @property
    def folder(self) -> pathlib.Path: ...
    @property
    def pieces(self) -> int:
        """The most with which every position is covered."""
    @property
    def most_pieces(self) -> int:
        """The most with which any position is."""
    def probe(self, position: Game | Position) -> values.Exact | None: ...
    def best_move(self, position: Game | Position) -> Move | None: ...

@final
class Book:
    """An opening book: the built-in one, or a file's."""

    def __new__(cls, game: str = "checkers", path: _Path | None = None) -> Self: ...
    def moves(self, position: Game | Position) -> list[values.BookMove]:
        """The moves that stay in the book, the best first."""
    def choose(self, position: Game | Position, *, seed: int = 0) -> Move | None:
        """One of the best moves, if the book trusts any."""
    def __len__(self) -> int: ...

@final
class Reader:
    def __new__(cls, source: _Path | bytes, encoding: str | None = None) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Record: ...

@final
class Batch:
    def __new__(cls, game: str, games: int, options: Mapping[str, object]) -> Self: ...
    def reset(self, seed: int | None, which: NDArray[np.bool_]) -> Step: ...
    def step(self, actions: NDArray[np.int64]) -> Step: ...
    def random_actions(self) -> NDArray[np.int64]: ...
    def positions(self) -> list[Position]: ...
    def choose(
        self, logits: NDArray[np.floating[Any]], temperature: float
    ) -> NDArray[np.int64]: ...
    def legal_actions(self, width: int) -> NDArray[np.int32]: ...
    def states(self) -> NativeStates: ...
    def snapshot(self) -> object: ...
    def restore(self, snapshot: object) -> None: ...

@final
class NativeStates:
    def __new__(cls, game: str, games: Sequence[Game | Position]) -> Self: ...
    @property
    def kind(self) -> _Kind: ...
    def __len__(self) -> int: ...
    def gather(self, indices: NDArray[np.int64]) -> NativeStates: ...
    def scatter(self, indices: NDArray[np.int64], source: NativeStates) -> None: ...
    def apply(self, actions: NDArray[np.int64]) -> None: ...
    def observations(self) -> NDArray[np.uint8]: ...
    def legal_actions(self, width: int) -> NDArray[np.int32]: ...
    def action_masks(self) -> NDArray[np.int8]: ...
    def outcomes(self) -> tuple[NDArray[np.bool_], NDArray[np.float32]]: ...
    def leads(self) -> NDArray[np.float32]: ...
    def games(self) -> list[Game]: ...

def write_pdn(path: _Path, records: Iterable[Record | Game], *, force: bool = False) -> int:
    """Writes a file, which is replaced whole or not at all, and returns the number of games.

    Unless `force` is set, a file that holds no games raises `FileExistsError`, and one with games
    that `records` lack is kept beside the new one, with a warning.
    """

def perft(position: Game | Position, depth: int, *, threads: int = 1, table_mib: int = 0) -> int:
    """The number of sequences of `depth` moves."""

def divide(
    position: Game | Position, depth: int, *, threads: int = 1, table_mib: int = 0
) -> dict[Move, int]:
    """Each legal move with its share of `perft`."""

def check(
    generator: Callable[[int, str, list[str]], _Divide],
    game: str = "checkers",
    fen: str | None = None,
    rules: str = "",
    *,
    depth: int | None = None,
    time: float | None = None,
    seed: int = 0,
) -> values.Agreement:
    """Checks a move generator against this one, and raises `CheckError` where they differ.

    `generator(depth, fen, moves)` plays the moves from the FEN, and returns each legal move there
    with its leaves at that depth. With `fen`, only the tree below that position is checked.
    """

def play_match(
    first: _Player,
    second: _Player,
    game: str = "checkers",
    rules: str = "",
    *,
    openings: _Path | Iterable[Game | Position] | None = None,
    random_plies: int | None = None,
    pairs: int | None = None,
    seed: int = 1,
    time: float | None = None,
    clock: float | None = None,
    increment: float | None = None,
    nodes: int | None = None,
    grace: float | None = None,
    max_plies: int | None = None,
    sprt: tuple[float, float] | list[float] | None = None,
    jobs: int = 1,
    first_params: dict[str, Any] | None = None,
    second_params: dict[str, Any] | None = None,
    on_game: Callable[[values.PlayedGame], object] | None = None,
) -> values.MatchResult:
    """Plays each opening with both colours, and returns the result for `first`.

    A player is a function from a `Game` to its move, a level's name, the command line of a Hub
    program, or the path of a CheckerBoard library. `openings` is `ballots`, `11-man`, `balanced`,
    a file, or games. Times are in seconds, and the default is 0.03 a move with a `grace` of 1.

    A function runs on another thread. If it raises, is late or moves illegally, it loses that game
    with a `RuntimeWarning`. An exception that ends the match, such as `KeyboardInterrupt`, has the
    result so far as `match_result`.
    """

def serve_library(path: _Path) -> None:
    """The process in which `play_match` loads a CheckerBoard library."""

def ballots() -> list[values.Ballot]:
    """The three-move ballots of checkers."""

def rule_options(game: str = "checkers") -> list[values.RuleOption]:
    """The options that a game's `rules` may have."""

def layout(game: str = "checkers", rules: str = "") -> values.Layout:
    """The planes of a game's observations, and the number of its actions."""

def action_permutation(game: str, symmetry: str, rules: str = "") -> NDArray[np.int64]:
    """The image of each `Move.index` under the symmetry `mirror` or `turn`.

    The mirror maps an environment's actions in the same way. The turn leaves those as they are.
    """
