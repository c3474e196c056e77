//! A game as plain text.

use board_core::{Piece, Side, Square};
use board_play::say;
use board_study::StudyGame;

use crate::commands::play::local_game::LocalGame;

/// The board with its square names, how each side stands, and whose turn it is.
pub fn picture<P: StudyGame>(game: &LocalGame<P>) -> String {
    let words = game.words();
    let [white, black] =
        Side::BOTH.map(|side| words.phrase(&game.in_view().position().tally(side)));
    let mut lines = vec![board(game), String::new()];
    lines.push(say!(words, "lines-tallies", white = white, black = black));
    if let Some(clocks) = game.session().clocks() {
        let [white, black] = Side::BOTH.map(|side| words.phrase(&clocks.remaining(side)));
        lines.push(say!(words, "lines-clocks", white = white, black = black));
    }
    if let Some(stall) = game.session().stall().filter(|_| !game.table.is_looking()) {
        lines.push(format!("{} {}", words.phrase(&stall), say!(words, "lines-adopt-rule")));
    }
    lines.push(state(game));
    lines.extend(game.closing_note());
    lines.join("\n")
}

fn board<P: StudyGame>(game: &LocalGame<P>) -> String {
    let position = game.in_view().position();
    let mut squares: Vec<Square> = Square::all().collect();
    if game.seating.bottom == Side::Black {
        squares.reverse();
    }
    let mut text = String::new();
    for rank in squares.chunks(8).rev() {
        let mut row = format!("\n{} ", rank[0].rank() + 1);
        for &square in rank {
            let empty = match position.home_at(square) {
                Some(_) => '+',
                None => P::square_name(square).map_or(' ', |_| '.'),
            };
            row.extend([' ', position.piece_at(square).map_or(empty, Piece::letter)]);
        }
        if game.shows_numbers() {
            let number = |&square| format!("{:>2}", P::square_name(square).unwrap_or_default());
            row += "    ";
            row.extend(rank.iter().map(number));
        }
        text += row.trim_end();
    }
    text += "\n  ";
    text.extend(squares[..8].iter().flat_map(|square| [' ', char::from(b'a' + square.file())]));
    text
}

fn state<P: StudyGame>(game: &LocalGame<P>) -> String {
    let words = game.words();
    let side = game.in_view().position().side_to_move();
    if let Some(puzzles) = game.puzzles_in_view() {
        return match puzzles.attempt.is_solved() {
            true => say!(words, "lines-next-puzzle"),
            false => puzzles.heading(words),
        };
    }
    if let Some(ending) = game.ending() {
        return ending;
    }
    let turn = match game.in_view().position().must_capture().is_empty() {
        true => say!(words, "to-move", side = side),
        false => say!(words, "to-move-and-capture", side = side),
    };
    [turn].into_iter().chain(game.reminder()).collect::<Vec<_>>().join(" ")
}
