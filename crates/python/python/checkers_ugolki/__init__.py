"""American checkers and Ugolki: rules, an engine, PDN, and fast learning environments.

>>> game = Game("checkers")
>>> game.push("11-15")
>>> len(game.legal_moves)
7
"""

from collections.abc import Sequence

from ._native import (
    VERSION,
    Book,
    Databases,
    Engine,
    Game,
    LegalMoves,
    Move,
    Position,
    Record,
    action_permutation,
    ballots,
    check,
    divide,
    layout,
    perft,
    play_match,
    rule_options,
    write_pdn,
)
from .errors import CheckError, FenError, IllegalActionError, IllegalMoveError, PdnError
from .pdn import parse_pdn, read_pdn
from .states import States
from .values import (
    BLACK,
    WHITE,
    Agreement,
    Analysis,
    Ballot,
    BookMove,
    Effort,
    Exact,
    Forfeit,
    JudgedMove,
    Layout,
    Line,
    Margin,
    MatchResult,
    Notes,
    Outcome,
    Piece,
    PlayedGame,
    Review,
    RuleOption,
    Score,
)
from .vector import VectorEnv, register_ids

__version__ = VERSION

Sequence.register(LegalMoves)
register_ids()

__all__ = [
    "BLACK",
    "WHITE",
    "Agreement",
    "Analysis",
    "Ballot",
    "Book",
    "BookMove",
    "CheckError",
    "Databases",
    "Effort",
    "Engine",
    "Exact",
    "FenError",
    "Forfeit",
    "Game",
    "IllegalActionError",
    "IllegalMoveError",
    "JudgedMove",
    "Layout",
    "LegalMoves",
    "Line",
    "Margin",
    "MatchResult",
    "Move",
    "Notes",
    "Outcome",
    "PdnError",
    "Piece",
    "PlayedGame",
    "Position",
    "Record",
    "Review",
    "RuleOption",
    "Score",
    "States",
    "VectorEnv",
    "action_permutation",
    "ballots",
    "check",
    "divide",
    "layout",
    "parse_pdn",
    "perft",
    "play_match",
    "read_pdn",
    "rule_options",
    "write_pdn",
]
