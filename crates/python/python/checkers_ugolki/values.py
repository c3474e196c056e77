"""Plain results. The native module makes them by position, so the order of fields matters."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final, Literal

if TYPE_CHECKING:
    from ._native import Move, Record

Side = Literal["white", "black"]
Verdict = Literal["win", "draw", "loss"]

WHITE: Final = "white"
BLACK: Final = "black"


@dataclass(frozen=True)
class Piece:
    """A man or a king."""

    side: Side
    role: Literal["man", "king"]


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Side | None
    reason: str
    """Such as `no-pieces`, `repetition` or `goal-filled`."""
    result: Literal["1-0", "0-1", "1/2-1/2"]
    """`1-0` is a win for the side that opens a game: Black in checkers, White in Ugolki."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Margin:
    """The moves that the loser of a game of Ugolki still needed, alone on the board."""

    least: int
    most: int | None
    """Above `least` where the race is too hard to solve at once; `None` if no way was found."""


@dataclass(frozen=True, order=True)
class Score:
    """How well the side to move stands. Better scores compare greater."""

    hundredths: int
    """Of a man in checkers, and of about a move in Ugolki. A win is 30,000 less its plies."""
    proven: Verdict | None = field(compare=False)
    plies: int | None = field(compare=False)
    """Within which a proven win or loss is over."""
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Line:
    """A move, the play that the engine expects after it, and its score."""

    score: Score
    moves: list[Move]


@dataclass(frozen=True)
class Analysis:
    """What a search found."""

    best: Move | None
    """`None` only in a finished position."""
    score: Score
    lines: list[Line]
    depth: int
    nodes: int


@dataclass(frozen=True)
class JudgedMove:
    """A move of a reviewed game. Its scores are for the side that played it."""

    move: Move
    side: Side
    judgement: Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
    score: Score
    best_score: Score
    best_line: list[Move]
    headline: str
    detail: str


@dataclass(frozen=True)
class Review:
    """The engine's judgement of each move of a game."""

    moves: list[JudgedMove]
    turning_point: int | None
    """The index of the move that decided the game."""
    record: Record
    """The game with the review as its marks, comments and variations."""


@dataclass(frozen=True)
class Notes:
    """What a record says about one move."""

    mark: str | None
    comments: list[str]
    variations: list[list[Move]]
    """The main line of each alternative to the move."""


@dataclass(frozen=True)
class Exact:
    """A database's result for the side to move. It takes no account of the draw rules."""

    verdict: Verdict
    plies: int | None
    """To the end of a win or a loss, where the database keeps that."""


@dataclass(frozen=True)
class BookMove:
    """A move that stays in a book."""

    move: Move
    score: Score
    plies: int
    """For which best play stays in the book."""


@dataclass(frozen=True)
class Ballot:
    """A three-move opening of checkers."""

    number: int
    moves: str
    """As `Game.push_all` takes them."""
    is_barred: bool


@dataclass(frozen=True)
class Agreement:
    """What a `check` covered, in which it found no fault."""

    positions: int
    leaves: int
    depth: int
    merges: bool
    """Whether the generator lists one move for captures that lead to the same position."""
    is_complete: bool
    """False if the time ran out first."""


@dataclass(frozen=True)
class Layout:
    """The shape of a game's observations and actions."""

    planes: list[str]
    bounds: list[int]
    """The most that each plane can hold under the rules, and at least 1."""
    actions: int


@dataclass(frozen=True)
class RuleOption:
    """One option of a game's rule list."""

    name: str
    usage: str
    """As a rule list writes it, such as `limit=N`."""
    values: list[str]
    """Every choice or, for a number, the usual ones. The default is first."""


@dataclass(frozen=True)
class Forfeit:
    """How a player lost a game of a match other than on the board."""

    player: Literal["first", "second"]
    kind: Literal["crash", "timeout", "flood", "illegal-move"]
    cause: str
    last_lines: list[str]
    """The end of a program's output, or of a function's traceback."""


@dataclass(frozen=True)
class PlayedGame:
    """A game of a match."""

    number: int
    """From 1. Games 1 and 2 share an opening, and so on."""
    first_side: Side
    result: Verdict
    """For the first player."""
    outcome: Outcome
    forfeit: Forfeit | None
    record: Record = field(repr=False)
    """With each move's score and time as its comment."""


@dataclass(frozen=True)
class Effort:
    """What a player of a match spent on the moves that were not forced."""

    name: str
    moves: int
    mean_seconds: float
    longest_seconds: float
    nodes_per_second: float | None


@dataclass(frozen=True)
class MatchResult:
    """The result of a match, for its first player."""

    wins: int
    draws: int
    losses: int
    elo: float | None
    """`None` until both games of an opening have ended."""
    elo_range: tuple[float, float] | None
    """Of 95%. An end may be infinite."""
    sprt: Literal["passed", "failed", "undecided"] | None
    first: Effort
    second: Effort
    games: list[PlayedGame] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text
