//! Answering from finished databases.

use std::{collections::HashMap, fmt, fs, path::Path};

use board_core::{Checkers, Exact, Game, Oracle, Position, Verdict, checkers::Move};

use super::{
    MAX_PIECES,
    error::DatabaseError,
    file::{SliceFile, StoredTable},
    material::{Material, Slice},
    pieces::{self, Army},
    value::Detail,
};
use crate::Bytes;

/// Checkers endgame databases, held in memory and probed through [`Oracle`].
///
/// Nothing changes after opening, so probes take no lock, and whatever happens to the files
/// later cannot affect them. Results ignore the draw rules: see [`Databases::is_proven`].
pub struct Databases {
    /// By [`Material::id`].
    tables: Vec<Option<StoredTable>>,
    pieces: usize,
}

impl Databases {
    /// Reads the databases in `dir`, for as many pieces as it has every slice of.
    ///
    /// A folder with none gives databases that cover 0 pieces.
    ///
    /// # Errors
    /// A folder that is missing or unreadable; a truncated, damaged, foreign or newer file; or
    /// files that are larger than the free memory.
    pub fn open(dir: impl AsRef<Path>) -> Result<Databases, DatabaseError> {
        Databases::open_up_to(dir, MAX_PIECES)
    }

    /// Like [`open`](Self::open), but leaves the files for more than `pieces` unread.
    ///
    /// # Errors
    /// Those of [`open`](Self::open).
    pub fn open_up_to(dir: impl AsRef<Path>, pieces: usize) -> Result<Databases, DatabaseError> {
        let dir = dir.as_ref();
        fs::read_dir(dir).map_err(DatabaseError::io("read", dir))?;
        let tables = (0..Material::IDS).map(|_| None).collect();
        let mut databases = Databases { tables, pieces: 0 };
        for pieces in 2..=pieces.min(MAX_PIECES) {
            let files = Slice::all(pieces).into_iter().map(|slice| SliceFile::find(dir, slice));
            let Some(files) = files.collect::<Option<Vec<_>>>() else { break };
            let sizes = files.iter().filter_map(|file| Some(fs::metadata(&file.path).ok()?.len()));
            let needed = Bytes(sizes.fold(0, u64::saturating_add));
            if needed.or_what_is_free() < needed {
                return Err(DatabaseError::TooLargeToOpen { pieces, needed });
            }
            for file in files {
                for (material, table) in file.read()? {
                    databases.tables[material.id()] = Some(table);
                }
            }
            databases.pieces = pieces;
        }
        Ok(databases)
    }

    /// The most pieces with which every position is covered.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// A move that keeps the result; `None` if the position is finished or not covered.
    ///
    /// Where distances are known it is the quickest win or the longest defence. Where they are not,
    /// a winner's move keeps the win but may bring it no nearer.
    pub fn best_move(&self, position: &Checkers) -> Option<Move> {
        self.probe(position)?;
        let merit = |&mv: &Move| {
            let reply = self.probe(&position.play_unchecked(mv))?;
            let plies = reply.plies().map_or(i32::MAX, i32::from);
            Some(match -reply.verdict() {
                Verdict::Win => (Verdict::Win, -plies, position.is_irreversible(mv)),
                other => (other, plies, !position.is_irreversible(mv)),
            })
        };
        position.legal_moves().iter().copied().max_by_key(merit)
    }

    /// Whether the result of the game's position is sure to stand under the game's draw rules.
    ///
    /// A draw is. A win or a loss is if its distance is known and ends the game before any claim
    /// could be made. `false` means only that the databases cannot tell.
    pub fn is_proven(&self, game: &Game<Checkers>) -> bool {
        let Some(exact) = self.probe(game.position()) else { return false };
        if exact.verdict() == Verdict::Draw || game.position().outcome().is_some() {
            return true;
        }
        let (rules, quiet_plies) = (game.draw_rules(), game.quiet_plies());
        let ends_in_time = rules.quiet_plies().is_none_or(|limit| {
            exact.plies().is_some_and(|plies| quiet_plies + u32::from(plies) <= limit.into())
        });
        // The quickest win repeats nothing, so it adds at most one occurrence to other positions.
        let may_repeat = rules.repetitions().is_some_and(|limit| {
            let mut counts = HashMap::<_, usize>::new();
            let earlier = game.positions().iter().rev().take(quiet_plies as usize + 1);
            earlier.for_each(|seen| *counts.entry(seen).or_default() += 1);
            counts.remove(game.position());
            counts.values().any(|count| count + 1 >= limit.into())
        });
        ends_in_time && !may_repeat && game.draw_claim().is_none()
    }

    /// The result of a position with few enough pieces.
    fn look_up(&self, position: &Checkers) -> Option<Exact> {
        let armies = Army::both(position);
        if armies[0].is_empty() || armies[1].is_empty() {
            return self.by_successors(position);
        }
        let (material, slot) = pieces::stored_slot(armies);
        let table = self.tables[material.id()].as_ref()?;
        if table.detail == Detail::Verdicts && has_capture(position) {
            return self.by_successors(position);
        }
        table.get(slot)
    }

    /// The result that follows from those of a position's successors.
    pub(super) fn by_successors(&self, position: &Checkers) -> Option<Exact> {
        let mut best = Exact::new(Verdict::Loss, Some(0));
        for &mv in position.legal_moves().iter() {
            let reply = self.look_up(&position.play_unchecked(mv))?;
            let (verdict, plies) = (-reply.verdict(), reply.plies().map(|plies| plies + 1));
            if verdict > best.verdict() {
                best = Exact::new(verdict, plies);
            } else if verdict == best.verdict() {
                let better = if verdict == Verdict::Win { u16::min } else { u16::max };
                best = Exact::new(verdict, plies.zip(best.plies()).map(|(a, b)| better(a, b)));
            }
        }
        Some(best)
    }

    pub(super) fn detail(&self, material: Material) -> Option<Detail> {
        self.tables[material.id()].as_ref().map(|table| table.detail)
    }
}

fn has_capture(position: &Checkers) -> bool {
    !position.capturers(position.side_to_move()).is_empty()
}

impl Oracle<Checkers> for Databases {
    #[inline]
    fn probe(&self, position: &Checkers) -> Option<Exact> {
        if position.occupied().len() > self.pieces { None } else { self.look_up(position) }
    }
}

impl fmt::Debug for Databases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Databases").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}
