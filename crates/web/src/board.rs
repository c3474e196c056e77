//! A position and a move as a screen shows them, and a move that is being entered.

use std::collections::BTreeMap;

use board_core::{Board, Game, MoveBuilder, MoveError, Outcome, Reason, Role, Side, Square};
use board_play::{TableGame, say};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{convert::BySide, words::words};

/// A piece on its square.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Piece {
    pub square: Square,
    pub side: Side,
    pub role: Role,
}

impl Piece {
    fn at(position: &impl Board, square: Square) -> Option<Piece> {
        position.piece_at(square).map(|piece| Piece { square, side: piece.side, role: piece.role })
    }
}

/// A legal move.
#[derive(Serialize, Tsify)]
pub struct Move {
    /// In the game's own notation, which every call takes.
    notation: String,
    /// With the chosen names for the squares.
    label: String,
    side: Side,
    /// Its number on the score sheet.
    number: usize,
    /// The origin and each landing square.
    route: Vec<Square>,
    /// In the order of the hops.
    captured: Vec<Piece>,
    crowns: bool,
    /// A sentence that announces it.
    text: String,
}

impl Move {
    pub fn new<P: TableGame>(before: &P, mv: P::Move, number: usize) -> Move {
        Move::along(before, mv, number, &[])
    }

    /// The move `mv` at the current position of `game`.
    pub fn next<P: TableGame>(game: &Game<P>, mv: P::Move) -> Move {
        Move::new(game.position(), mv, game.move_number(game.moves().len()))
    }

    /// `moves`, played one after another from the current position of `game`.
    pub fn line<P: TableGame>(game: &Game<P>, moves: &[P::Move]) -> Vec<Move> {
        let mut position = *game.position();
        let described = moves.iter().zip(game.moves().len()..).map(|(&mv, index)| {
            let described = Move::new(&position, mv, game.move_number(index));
            position = position.play_unchecked(mv);
            described
        });
        described.collect()
    }

    /// An Ugolki move can have several routes. This takes `preferred` if it is one of them.
    fn along<P: TableGame>(before: &P, mv: P::Move, number: usize, preferred: &[Square]) -> Move {
        let fits = !preferred.is_empty()
            && before.enter(preferred).is_ok_and(|entry| entry.finished() == Some(mv));
        let route = if fits { preferred.to_vec() } else { before.route(mv).unwrap_or_default() };
        let after = before.play_unchecked(mv);
        let role_at = |at: &P, square: Option<&Square>| Some(at.piece_at(*square?)?.role);
        let side = before.side_to_move();
        let label = words().notation(mv);
        Move {
            notation: mv.to_string(),
            text: say!(words(), "played", side = side, notation = &label),
            label,
            side,
            number,
            captured: captured_along(before, &route),
            crowns: role_at(before, route.first()) != role_at(&after, route.last()),
            route,
        }
    }
}

fn captured_along<P: TableGame>(position: &P, route: &[Square]) -> Vec<Piece> {
    if position.must_capture().is_empty() {
        return Vec::new();
    }
    let jumped = |hop: &[Square]| Square::from_index(hop[0].index().midpoint(hop[1].index()));
    route.windows(2).filter_map(|hop| Piece::at(position, jumped(hop)?)).collect()
}

/// All that a board draws.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    #[tsify(type = "GameKind")]
    game: &'static str,
    pub fen: String,
    rules: String,
    pub side_to_move: Side,
    pub pieces: Vec<Piece>,
    /// The name to show for each square that the game uses.
    #[tsify(type = "Partial<Record<Square, string>>")]
    names: BTreeMap<Square, String>,
    homes: BySide<Vec<Square>>,
    /// The pieces of which one has to capture.
    must_capture: Vec<Square>,
    last_move: Option<Move>,
    entry: EntryView,
}

impl BoardView {
    /// The current position of `game`, on which no move can be entered.
    pub fn still<P: TableGame>(game: &Game<P>) -> BoardView {
        let position = game.position();
        let name = |square| Some((square, words().square_names().name::<P>(square)?));
        let home = |side| Square::all().filter(|&it| position.home_at(it) == Some(side)).collect();
        BoardView {
            game: P::NAME,
            fen: game.fen(),
            rules: game.rules(),
            side_to_move: position.side_to_move(),
            pieces: Square::all().filter_map(|square| Piece::at(position, square)).collect(),
            names: Square::all().filter_map(name).collect(),
            homes: BySide::new(home),
            must_capture: Vec::new(),
            last_move: None,
            entry: EntryView::default(),
        }
    }
}

/// The move that is being entered.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EntryView {
    /// The piece in hand, and each hop so far.
    squares: Vec<Square>,
    /// The pieces that can move or, with one in hand, its next hops and its destinations.
    choices: Vec<Square>,
    /// Whether choosing the last of `squares` again ends the move there.
    may_stop: bool,
    /// The pieces that the hops so far have taken.
    captured: Vec<Square>,
}

/// A move that is being entered. It remembers the route by which the player finished the last one.
#[derive(Default)]
pub struct Entry {
    pub builder: MoveBuilder,
    last_route: Vec<Square>,
}

impl Entry {
    pub fn choose<P: TableGame>(
        &mut self,
        game: &Game<P>,
        square: Square,
    ) -> Result<Option<Move>, MoveError> {
        let mut route = self.builder.squares().to_vec();
        let Some(mv) = self.builder.choose(game.position(), square)? else { return Ok(None) };
        route.push(square);
        route.dedup();
        self.last_route = route;
        let number = game.move_number(game.moves().len());
        Ok(Some(Move::along(game.position(), mv, number, &self.last_route)))
    }

    pub fn last_move<P: TableGame>(&self, game: &Game<P>) -> Option<Move> {
        let index = game.moves().len().checked_sub(1)?;
        let before = &game.positions()[index];
        Some(Move::along(before, game.moves()[index], game.move_number(index), &self.last_route))
    }

    /// The board of `game`, which offers moves if it `is_open`.
    pub fn board<P: TableGame>(&self, game: &Game<P>, is_open: bool) -> BoardView {
        let mut board = BoardView { last_move: self.last_move(game), ..BoardView::still(game) };
        if is_open {
            let position = game.position();
            let squares = self.builder.squares();
            board.must_capture = position.must_capture().iter().collect();
            board.entry = EntryView {
                squares: squares.to_vec(),
                choices: self.builder.choices(position).iter().collect(),
                may_stop: self.builder.may_stop(position),
                captured: captured_along(position, squares).iter().map(|it| it.square).collect(),
            };
        }
        board
    }
}

/// How a game ended.
#[derive(Serialize, Tsify)]
pub struct OutcomeView {
    /// `null` in a draw.
    winner: Option<Side>,
    /// Such as `no-moves`, `goal-filled`, `copied`, `resignation` or `timeout`.
    #[tsify(type = "string")]
    reason: Reason,
    text: String,
}

impl From<Outcome> for OutcomeView {
    fn from(outcome: Outcome) -> OutcomeView {
        let text = words().phrase(&outcome);
        OutcomeView { winner: outcome.winner(), reason: outcome.reason(), text }
    }
}

/// Whose turn it is, or else how the game ended.
pub fn status<P: TableGame>(position: &P, outcome: Option<Outcome>) -> String {
    let side = position.side_to_move();
    match outcome {
        Some(outcome) => words().phrase(&outcome),
        None if position.must_capture().is_empty() => say!(words(), "to-move", side = side),
        None => say!(words(), "to-move-and-capture", side = side),
    }
}
