//! The draw rules, along the game and the line that is being searched.

use board_core::{DrawRules, Game, Key, Position, Reason};

use crate::value::MAX_PLY;

#[derive(Clone, Copy)]
struct Visit {
    key: Key,
    /// How far back a repetition can lie.
    reversible_plies: u32,
    /// The quiet plies that may still be played before they draw.
    plies_left: u32,
}

/// The positions since the last irreversible move of the game, then those of the current line.
#[derive(Clone)]
pub struct DrawTracker {
    visits: Vec<Visit>,
    root: usize,
    /// A search counts the second visit to a position as a draw, if the first was from here on.
    anticipated_from: usize,
    repetitions: Option<u16>,
    quiet_limit: u32,
    /// Whether the game has a position that would draw if it came up once more.
    is_near_repetition: bool,
}

impl DrawTracker {
    /// A draw that could be claimed now has been passed up, so its count starts again.
    pub fn new<P: Position>(game: &Game<P>) -> DrawTracker {
        let rules = game.draw_rules();
        let is_repeated = game.draw_claim().is_some_and(|it| it.reason() == Reason::Repetition);
        let has_history = rules.repetitions().is_some() && !is_repeated;
        let earlier = if has_history { game.quiet_plies() as usize } else { 0 };
        let positions = game.positions();
        let recent = &positions[positions.len().saturating_sub(earlier + 1)..];
        DrawTracker::after(recent, game.quiet_plies(), rules)
    }

    /// As if the game began at its current position.
    pub fn without_history<P: Position>(game: &Game<P>) -> DrawTracker {
        DrawTracker::after(&[*game.position()], 0, game.draw_rules())
    }

    fn after<P: Position>(recent: &[P], quiet_plies: u32, rules: DrawRules) -> DrawTracker {
        let quiet_limit = rules.quiet_plies().map_or(u32::MAX, u32::from);
        let plies_left = match quiet_limit.saturating_sub(quiet_plies) {
            0 => quiet_limit,
            left => left,
        };
        let mut keys: Vec<Key> = recent.iter().map(P::key).collect();
        let mut visits = Vec::with_capacity(keys.len() + MAX_PLY + 1);
        let visit = |&key| Visit { key, reversible_plies: quiet_plies, plies_left };
        visits.extend(keys.iter().map(visit));

        keys.sort_unstable();
        let most_visits = keys.chunk_by(Key::eq).map(<[Key]>::len).max().unwrap_or(0);
        DrawTracker {
            root: visits.len() - 1,
            anticipated_from: visits.len() - 1,
            visits,
            repetitions: rules.repetitions(),
            quiet_limit,
            is_near_repetition: rules.repetitions().is_some_and(|n| most_visits + 1 >= n.into()),
        }
    }

    /// For a side that is known to win: coming back to a position of the `game` is no progress,
    /// whatever the draw rules say.
    pub fn shun_repetition<P: Position>(&mut self, game: &Game<P>) {
        let root = self.current();
        let earlier = game.positions().iter().rev().take(game.quiet_plies() as usize + 1);
        let earlier = earlier.skip(self.visits.len()).rev();
        self.visits.splice(..0, earlier.map(|position| Visit { key: position.key(), ..root }));
        self.root = self.visits.len() - 1;
        self.anticipated_from = 0;
        self.repetitions = self.repetitions.or(Some(u16::MAX));
    }

    /// The key of the line's last position.
    #[inline(always)]
    pub fn key(&self) -> Key {
        self.current().key
    }

    #[inline(always)]
    fn current(&self) -> Visit {
        self.visits[self.visits.len() - 1]
    }

    /// The key for a search of `depth` from here. Where it may reach the limit on quiet plies,
    /// its result holds for this count of them alone.
    #[inline(always)]
    pub fn table_key(&self, depth: i32) -> Key {
        let Visit { key, plies_left, .. } = self.current();
        if plies_left <= depth.unsigned_abs() {
            Key::of([key.get(), plies_left.into()])
        } else {
            key
        }
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, is_irreversible: bool) {
        let last = self.current();
        self.visits.push(if is_irreversible {
            Visit { key, reversible_plies: 0, plies_left: self.quiet_limit }
        } else {
            Visit {
                key,
                reversible_plies: last.reversible_plies.saturating_add(1),
                plies_left: last.plies_left.saturating_sub(1),
            }
        });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.visits.pop();
    }

    /// Whether a draw can be claimed here. With `anticipate`, a position that the line itself
    /// repeats counts too: whoever chose to repeat it once can do so again.
    #[inline(always)]
    pub fn is_drawn(&self, anticipate: bool) -> bool {
        let Visit { key, reversible_plies, plies_left } = self.current();
        if plies_left == 0 {
            return true;
        }
        let Some(needed) = self.repetitions else { return false };
        let last = self.visits.len() - 1;
        let mut occurrences = 1;
        for back in (2..=last.min(reversible_plies as usize)).step_by(2) {
            if self.visits[last - back].key == key {
                occurrences += 1;
                if occurrences >= needed || anticipate && last - back >= self.anticipated_from {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a draw can be claimed after `mv`, or after a reply to it.
    pub fn allows_a_claim<P: Position>(&mut self, position: &P, mv: P::Move) -> bool {
        let next = position.play_unchecked(mv);
        self.push(next.key(), position.is_irreversible(mv));
        let mut is_allowed = self.is_drawn(false);
        next.for_each_move(|reply| {
            self.push(next.play_unchecked(reply).key(), next.is_irreversible(reply));
            is_allowed |= self.is_drawn(false);
            self.pop();
        });
        self.pop();
        is_allowed
    }

    /// Whether no draw rule can cut short a forced line of `plies` that repeats no position.
    #[inline(always)]
    pub fn has_room_for(&self, plies: u32) -> bool {
        let Visit { reversible_plies, plies_left, .. } = self.current();
        let can_reach_the_game = reversible_plies as usize >= self.visits.len() - 1 - self.root;
        plies <= plies_left && !(self.is_near_repetition && can_reach_the_game)
    }

    /// Whether the way here can make no difference to what follows.
    #[inline(always)]
    pub fn is_path_independent(&self) -> bool {
        self.current().reversible_plies == 0
            || self.repetitions.is_none() && self.quiet_limit == u32::MAX
    }
}
