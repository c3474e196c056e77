//! Checkers positions and moves as text.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, str::FromStr};

use super::{Bitboard, Checkers, Move, Setup, Square};
use crate::{
    FenError, Game, MoveError, Notation, Piece, Position, RuleOption, Side, StartError, draw_rules,
    fen::{self, Fields},
    text,
};

impl Notation for Checkers {
    const NAME: &'static str = "checkers";
    const RULE_OPTIONS: &[RuleOption] = &draw_rules::OPTIONS;
    const GAME_TYPE: Option<u8> = Some(21);

    /// The rule list is that of [`DrawRules`](crate::DrawRules).
    fn new_game(fen: Option<&str>, rules: &str) -> Result<Game<Checkers>, StartError> {
        let game = match fen.map(Fields::parse).transpose()? {
            None => Game::new(Checkers::START),
            Some(fields) => Game::resumed(
                position(&fields)?,
                fields.quiet_plies.unwrap_or(0),
                fields.move_number.unwrap_or(1),
            ),
        };
        Ok(game.with_draw_rules(rules.parse()?))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let path = text::route::<Square>(text, Move::EXAMPLE)?;
        let mut exact = None;
        let mut same_ends: Vec<Move> = Vec::new();
        self.for_each_move(|mv| {
            if mv.from() != path[0] {
            } else if mv.path().eq(path.iter().copied()) {
                exact = Some(mv);
            } else if *path == [mv.from(), mv.to()]
                && same_ends.iter().all(|other| other.captured() != mv.captured())
            {
                same_ends.push(mv);
            }
        });
        match (exact, same_ends.as_slice()) {
            (Some(mv), _) | (None, &[mv]) => Ok(mv),
            (None, []) => Err(self.objection_to(&path)),
            (None, moves) => Err(MoveError::Ambiguous(moves.iter().map(Move::to_string).collect())),
        }
    }

    /// A capture is written by its ends, unless another has the same.
    fn recorded_move(&self, mv: Move) -> String {
        let is_twin =
            |other: Move| other != mv && (other.from(), other.to()) == (mv.from(), mv.to());
        if mv.captured().len() > 1 && !self.legal_moves().into_iter().any(is_twin) {
            format!("{}x{}", mv.from(), mv.to())
        } else {
            mv.to_string()
        }
    }

    fn start_fen(game: &Game<Checkers>) -> String {
        match (game.quiet_plies_at_start(), game.first_move_number()) {
            (0, 1) => game.start().to_string(),
            (quiet_plies, number) => format!("{}:H{quiet_plies}:F{number}", game.start()),
        }
    }

    fn rule_list(game: &Game<Checkers>) -> String {
        game.draw_rules().to_list()
    }
}

fn position(fields: &Fields) -> Result<Checkers, FenError> {
    let mut setup = Setup::empty(fields.side_to_move);
    let mut named = Bitboard::EMPTY;
    for (side, entry) in fields.entries() {
        let (piece, squares) = match entry.strip_prefix('k') {
            Some(squares) => (Piece::king(side), squares),
            None => (Piece::man(side), entry),
        };
        let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
        let range = first.parse::<Square>()?..=last.parse()?;
        if range.is_empty() {
            return Err(FenError::BackwardRange(text::excerpt(squares)));
        }
        for square in Square::all().filter(|square| range.contains(square)) {
            fen::claim(&mut named, square)?;
            setup = setup.with(square, Some(piece));
        }
    }
    Ok(setup.position()?)
}

impl FromStr for Checkers {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Checkers, FenError> {
        position(&Fields::parse(fen)?)
    }
}

impl fmt::Display for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.side_to_move().letter())?;
        for side in Side::BOTH {
            write!(f, ":{}", side.letter())?;
            let mut comma = "";
            for square in self.pieces(side) {
                let crown = if self.kings(side).contains(square) { "K" } else { "" };
                write!(f, "{comma}{crown}{square}")?;
                comma = ",";
            }
        }
        Ok(())
    }
}
