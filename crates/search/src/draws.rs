//! The draw rules, along the game and the line that is being searched.

use board_core::{Game, Key, Position};

use crate::value::MAX_PLY;

#[derive(Clone, Copy)]
struct Visit {
    key: Key,
    quiet_plies: u32,
}

/// The positions since the last irreversible move of the game, then those of the current line.
#[derive(Clone)]
pub struct Trail {
    visits: Vec<Visit>,
    root: usize,
    repetitions: Option<u16>,
    quiet_limit: u32,
    /// Whether the game has a position that would draw if it came up once more.
    is_near_repetition: bool,
}

impl Trail {
    pub fn new<P: Position>(game: &Game<P>) -> Trail {
        let (rules, quiet_plies) = (game.draw_rules(), game.quiet_plies());
        let reversible = rules.repetitions().map_or(0, |_| quiet_plies as usize);
        let positions = game.positions();
        let recent = &positions[positions.len().saturating_sub(reversible + 1)..];
        let mut keys: Vec<Key> = recent.iter().map(P::key).collect();

        let mut visits = Vec::with_capacity(keys.len() + MAX_PLY + 1);
        visits.extend(keys.iter().map(|&key| Visit { key, quiet_plies }));
        keys.sort_unstable();
        let most_visits = keys.chunk_by(Key::eq).map(<[Key]>::len).max().unwrap_or(0);
        Trail {
            root: visits.len() - 1,
            visits,
            repetitions: rules.repetitions(),
            quiet_limit: rules.quiet_plies().map_or(u32::MAX, u32::from),
            is_near_repetition: rules.repetitions().is_some_and(|n| most_visits + 1 >= n.into()),
        }
    }

    #[inline]
    fn current(&self) -> Visit {
        self.visits[self.visits.len() - 1]
    }

    /// The key for a search of `depth` from here. Where it may reach the limit on quiet plies,
    /// its result holds for this count of them alone.
    #[inline]
    pub fn table_key(&self, depth: i32) -> Key {
        let Visit { key, quiet_plies } = self.current();
        let plies_left = self.quiet_limit.saturating_sub(quiet_plies);
        if plies_left <= depth.unsigned_abs() {
            Key::of([key.get(), plies_left.into()])
        } else {
            key
        }
    }

    #[inline]
    pub fn push(&mut self, key: Key, is_irreversible: bool) {
        let quiet_plies = self.current().quiet_plies.saturating_add(1);
        self.visits.push(Visit { key, quiet_plies: if is_irreversible { 0 } else { quiet_plies } });
    }

    #[inline]
    pub fn pop(&mut self) {
        self.visits.pop();
    }

    /// Whether a draw can be claimed here. With `anticipate`, a position that the line itself
    /// repeats counts too: whoever chose to repeat it once can do so again.
    #[inline]
    pub fn is_drawn(&self, anticipate: bool) -> bool {
        let Visit { key, quiet_plies } = self.current();
        if quiet_plies >= self.quiet_limit {
            return true;
        }
        let Some(needed) = self.repetitions else { return false };
        let last = self.visits.len() - 1;
        let mut occurrences = 1;
        for back in (2..=last.min(quiet_plies as usize)).step_by(2) {
            if self.visits[last - back].key == key {
                occurrences += 1;
                if occurrences >= needed || anticipate && last - back >= self.root {
                    return true;
                }
            }
        }
        false
    }

    /// Whether no draw rule can cut short a forced line of `plies` that repeats no position.
    #[inline]
    pub fn has_room_for(&self, plies: u32) -> bool {
        let quiet_plies = self.current().quiet_plies;
        let can_reach_the_game = quiet_plies as usize >= self.visits.len() - 1 - self.root;
        quiet_plies.saturating_add(plies) <= self.quiet_limit
            && !(self.is_near_repetition && can_reach_the_game)
    }

    /// Whether the way here can make no difference to what follows.
    #[inline]
    pub fn is_forgotten(&self) -> bool {
        self.current().quiet_plies == 0
            || self.repetitions.is_none() && self.quiet_limit == u32::MAX
    }
}
