//! What holds a level back: a short sight, misjudgements, and moves made without thought.

use board_core::{Game, Key, Position, Rng};

use crate::{Depth, Level, Limits, value::Value};

/// A level that is this far ahead, and getting nowhere, concentrates on finishing.
const WINNING_LEAD: Value = 50;

/// How a level plays one move.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    pub depth: Depth,
    pub nodes: u64,
    /// The most by which a position is misjudged.
    pub noise: Value,
    /// The chance, in hundredths, of making the move that gains most at first sight.
    pub impulse: usize,
    /// The chance, in hundredths, of losing track of a move at each jump after its first.
    pub oversight: usize,
    /// The quiet plies after which a lead is played out with [`FINISHING`](Self::FINISHING).
    pub patience: u32,
}

/// How a move strikes a person who does not look ahead.
#[derive(Clone, Copy, Debug)]
pub struct FirstSight {
    /// What it seems to win.
    pub gain: i32,
    /// The jumps that must be followed to see it.
    pub jumps: usize,
    /// Above 0 if it meets a danger that is plain to see, although it lies beyond a level's depth.
    /// Only the most urgent moves are considered.
    pub urgency: i32,
}

impl Handicap {
    /// Takes over when a level is ahead but getting nowhere, so that won games end.
    pub const FINISHING: Handicap = Handicap::sight(24, 200_000, 0);

    /// A level that thinks about every move.
    pub const fn sight(depth: u8, nodes: u64, noise: Value) -> Handicap {
        Handicap { depth: Depth(depth), nodes, noise, impulse: 0, oversight: 0, patience: 6 }
    }

    pub const fn with_lapses(self, impulse: usize, oversight: usize) -> Handicap {
        Handicap { impulse, oversight, ..self }
    }

    /// For a game that has no tuning of its own. `None` is full strength.
    pub const fn usual(level: Level) -> Option<Handicap> {
        match level {
            Level::Beginner => Some(Handicap::sight(1, 2_000, 90).with_lapses(60, 0)),
            Level::Easy => Some(Handicap::sight(1, 2_000, 90)),
            Level::Normal => Some(Handicap::sight(3, 10_000, 50)),
            Level::Hard => Some(Handicap::sight(6, 50_000, 20)),
            Level::Max => None,
        }
    }

    /// This, or [`FINISHING`](Self::FINISHING) where the mover's `lead` is getting nowhere.
    pub fn or_finishing<P: Position>(
        self,
        game: &Game<P>,
        lead: impl FnOnce() -> Value,
    ) -> Handicap {
        let is_stalled =
            P::DRAW_RULES.quiet_plies().is_some() && game.quiet_plies() >= self.patience;
        if is_stalled && lead() >= WINNING_LEAD { Handicap::FINISHING } else { self }
    }

    pub fn restrict(self, limits: Limits) -> Limits {
        let depth = limits.depth.map_or(self.depth, |depth| depth.min(self.depth));
        let nodes = limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes));
        limits.with_depth(depth).with_nodes(nodes)
    }

    /// Those of the `noticed` moves that the level thinks about this time. It may be none.
    pub fn noticed_moves<P: Position>(
        self,
        game: &Game<P>,
        mut noticed: Vec<(P::Move, FirstSight)>,
        seed: u64,
    ) -> Vec<P::Move> {
        let root = game.position();
        let mut rng = Rng::new(Key::of([seed, game.moves().len() as u64, root.key().get()]).get());
        keep_the_most(&mut noticed, |sight| sight.urgency);
        // A player who finds nothing looks again.
        let mut is_seen =
            |sight: &FirstSight| (1..sight.jumps).all(|_| !occurs(self.oversight, &mut rng));
        let seen: Vec<_> = noticed.iter().copied().filter(|(_, sight)| is_seen(sight)).collect();
        if !seen.is_empty() {
            noticed = seen;
        }
        if occurs(self.impulse, &mut rng) {
            keep_the_most(&mut noticed, |sight| sight.gain);
            let chosen = noticed.get(rng.below(noticed.len())).copied();
            noticed = chosen.into_iter().collect();
        }
        noticed.into_iter().map(|(mv, _)| mv).collect()
    }
}

fn keep_the_most<M>(moves: &mut Vec<(M, FirstSight)>, measure: impl Fn(&FirstSight) -> i32) {
    let most = moves.iter().map(|(_, sight)| measure(sight)).max();
    moves.retain(|(_, sight)| Some(measure(sight)) == most);
}

fn occurs(percent: usize, rng: &mut Rng) -> bool {
    rng.below(100) < percent
}
