//! Checkers endings, where the databases tell how well the engine plays.

pub mod conversion;
pub mod slips;

use std::path::Path;

use anyhow::{bail, ensure};
use board_core::{
    Board, Checkers, Oracle, Piece, Position, Role, Side, Verdict,
    checkers::{Move, Setup, Square},
};
use board_endgame::Databases;
use fastrand::Rng;

use crate::lab_game::open_endgames;

const ATTEMPTS: usize = 1_000_000;
/// One position in so many is for measuring, and never for training.
const KEPT_APART: u64 = 32;

/// The networks see a position as its mover does, so both colours fall on the same side.
pub fn is_kept_apart(position: &Checkers) -> bool {
    let is_blacks_turn = position.side_to_move() == Side::Black;
    if is_blacks_turn { *position } else { position.turned() }
        .key()
        .get()
        .is_multiple_of(KEPT_APART)
}

/// The first that `accept` takes of some random positions, with Black to move. Their `pieces` are
/// split as evenly as they go, and each is as likely a king as a man.
pub fn find<T>(
    pieces: usize,
    rng: &mut Rng,
    mut accept: impl FnMut(Checkers) -> Option<T>,
) -> anyhow::Result<T> {
    let mut squares: Vec<Square> = Square::all().collect();
    for _ in 0..ATTEMPTS {
        let mut setup = Setup::empty(Side::Black);
        let first = rng.usize(..2);
        for number in 0..pieces {
            let drawn = rng.usize(number..squares.len());
            squares.swap(number, drawn);
            let role = if rng.bool() { Role::Man } else { Role::King };
            let piece = Piece { side: Side::BOTH[(first + number) % 2], role };
            setup = setup.with(squares[number], Some(piece));
        }
        if let Some(found) = setup.position().ok().and_then(&mut accept) {
            return Ok(found);
        }
    }
    bail!("the databases hold no such position of {pieces} pieces")
}

/// The databases in `dir`, which must reach to so many `pieces`.
fn open_covering(dir: &Path, pieces: u8) -> anyhow::Result<Databases> {
    let databases = open_endgames(dir)?;
    let is_covered = databases.most_pieces() >= pieces.into();
    ensure!(is_covered, "the databases in {} do not cover {pieces} pieces", dir.display());
    Ok(databases)
}

/// The moves that keep the mover's `verdict`, if the databases can judge every move.
pub fn solutions(
    oracle: &dyn Oracle<Checkers>,
    position: &Checkers,
    verdict: Verdict,
) -> Option<Vec<Move>> {
    let mut solutions = Vec::new();
    for mv in position.legal_moves() {
        if verdict_after(oracle, position, mv)? == verdict {
            solutions.push(mv);
        }
    }
    Some(solutions)
}

/// The mover's result after `mv`.
pub fn verdict_after(
    oracle: &dyn Oracle<Checkers>,
    position: &Checkers,
    mv: Move,
) -> Option<Verdict> {
    let next = position.play_unchecked(mv);
    match next.outcome() {
        Some(outcome) => Some(outcome.verdict(position.side_to_move())),
        None => oracle.probe(&next).map(|exact| -exact.verdict()),
    }
}

/// A position in which at most half of the moves keep the result.
pub struct Problem {
    pub position: Checkers,
    pub verdict: Verdict,
    pub solutions: Vec<Move>,
}

impl Problem {
    pub fn of(oracle: &dyn Oracle<Checkers>, position: Checkers) -> Option<Problem> {
        let verdict = oracle.probe(&position)?.verdict();
        if verdict == Verdict::Loss {
            return None;
        }
        let solutions = solutions(oracle, &position, verdict)?;
        let is_hard = 2 * solutions.len() <= position.count_moves();
        is_hard.then_some(Problem { position, verdict, solutions })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_kept_apart_in_both_colours_or_in_neither() {
        let mut rng = Rng::with_seed(1);
        let positions: Vec<Checkers> =
            (0..1000).map(|_| crate::lab_game::LabGame::training_start(&mut rng)).collect();
        assert!(positions.iter().all(|it| is_kept_apart(it) == is_kept_apart(&it.turned())));
        assert!((10..60).contains(&positions.iter().filter(|it| is_kept_apart(it)).count()));
    }
}
