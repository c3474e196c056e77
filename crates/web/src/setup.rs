//! Pieces that are placed freely, and may not be a position yet.

use board_core::{Game, GameKind, MoveError, Role, Side, for_game};
use board_play::{TableGame, Tally, say};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::{BoardView, Piece},
    convert::{from_js, to_js},
    refusal::Result,
    words::words,
};

/// What stands on an editor's board.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    game: GameKind,
    rules: String,
    pieces: Vec<Piece>,
    side_to_move: Side,
}

/// A set-up as an editor shows it.
#[derive(Serialize, Tsify)]
pub struct SetupView {
    board: BoardView,
    /// `null` unless the pieces are a position.
    fen: Option<String>,
    /// Why they are none.
    problem: Option<String>,
    /// Why no game can be played from a position.
    unplayable: Option<String>,
    /// The kinds of piece that the game has.
    roles: Vec<Role>,
}

/// Checks a set-up. Only a bad rule list is refused.
#[wasm_bindgen(js_name = setupView)]
pub fn setup_view(setup: &Ts<Setup>) -> Result<Ts<SetupView>> {
    let setup = from_js(setup)?;
    Ok(to_js(&for_game!(setup.game, P => view::<P>(setup))?))
}

fn view<P: TableGame>(setup: Setup) -> Result<SetupView> {
    let usual = P::new_game(None, &setup.rules)?;
    let written = fen::<P>(&setup);
    let game = P::new_game(Some(&written), &setup.rules);
    let unplayable = game.as_ref().ok().and_then(|game| unplayable(game, &setup.pieces));
    let checked = game.map(|game| game.fen());
    let mut board = BoardView::still(&usual);
    board.fen = checked.clone().unwrap_or(written);
    board.side_to_move = setup.side_to_move;
    board.pieces = setup.pieces;
    Ok(SetupView {
        board,
        problem: checked.as_ref().err().map(|error| words().phrase(error)),
        fen: checked.ok(),
        unplayable,
        roles: match usual.position().tally(Side::White) {
            Tally::Pieces { .. } => vec![Role::Man, Role::King],
            _ => vec![Role::Man],
        },
    })
}

fn unplayable<P: TableGame>(game: &Game<P>, pieces: &[Piece]) -> Option<String> {
    let is_absent = |side: &Side| pieces.iter().all(|piece| piece.side != *side);
    match Side::BOTH.into_iter().find(is_absent) {
        _ if pieces.is_empty() => Some(say!(words(), "setup-empty")),
        Some(side) => Some(say!(words(), "setup-no-pieces", side = side)),
        None => game.outcome().map(|outcome| words().phrase(&MoveError::GameOver(outcome))),
    }
}

fn fen<P: TableGame>(setup: &Setup) -> String {
    let written = |piece: &Piece| {
        let crown = if piece.role == Role::King { "K" } else { "" };
        let name = P::square_name(piece.square).unwrap_or_else(|| piece.square.to_string());
        format!("{crown}{name}")
    };
    let [white, black] = Side::BOTH.map(|side| {
        let pieces = setup.pieces.iter().filter(|piece| piece.side == side);
        pieces.map(written).collect::<Vec<_>>().join(",")
    });
    let to_move = if setup.side_to_move == Side::White { 'W' } else { 'B' };
    format!("{to_move}:W{white}:B{black}")
}
