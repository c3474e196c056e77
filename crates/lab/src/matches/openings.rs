//! The positions that a match starts from.

use std::{
    collections::HashSet,
    fs::{self, File},
    path::Path,
};

use anyhow::{Context, ensure};
use board_core::{Game, Notation};
use board_pdn::{Reader, Recordable};
use fastrand::Rng;

use crate::subject::wander;

/// `count` games of `plies` random moves. They differ, as far as there are enough of them.
pub fn generate<P: Notation>(
    start: &Game<P>,
    plies: usize,
    count: usize,
    rng: &mut Rng,
) -> Vec<Game<P>> {
    const ATTEMPTS: usize = 20;
    let mut seen = HashSet::new();
    let mut opening = |_| {
        let mut game = start.clone();
        for _ in 0..ATTEMPTS {
            game = start.clone();
            wander(&mut game, plies, rng);
            if game.outcome().is_none() && seen.insert(*game.position()) {
                break;
            }
        }
        game
    };
    (0..count).map(&mut opening).collect()
}

/// Reads the games of a `.pdn` file, under their own rules. Any other file has a FEN on each line, or a tab-separated table with a `fen` column, of which rows with the
/// `status` barred are left out.
pub fn read<P: Recordable>(path: &Path, rules: &str) -> anyhow::Result<Vec<Game<P>>> {
    let read = || {
        let openings = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdn")) {
            Reader::new(File::open(path)?).games().collect::<Result<_, _>>()?
        } else {
            read_table(&fs::read_to_string(path)?, rules)?
        };
        ensure!(!openings.is_empty(), "it has no openings");
        Ok(openings)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn read_table<P: Notation>(text: &str, rules: &str) -> anyhow::Result<Vec<Game<P>>> {
    let (mut fen_column, mut status_column, mut openings) = (0, None, Vec::new());
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let cells: Vec<&str> = line.split('\t').map(|cell| cell.trim().trim_matches('"')).collect();
        let column = |name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        let is_barred = status_column.is_some() && column("barred") == status_column;
        if let Some(index) = column("fen") {
            (fen_column, status_column) = (index, column("status"));
        } else if !(line.trim().is_empty() || line.starts_with('#') || is_barred) {
            let fen = cells.get(fen_column).copied().unwrap_or_default();
            openings.push(P::new_game(Some(fen), rules).with_context(|| format!("line {number}"))?);
        }
    }
    Ok(openings)
}
