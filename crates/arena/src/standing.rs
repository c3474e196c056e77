//! The standing of a match.

use std::{collections::HashMap, fmt, time::Duration};

use board_core::{Side, Verdict};

use crate::{Ending, FaultKind, MatchGame, Pairs, PlayedGame, PlayedMove, Slot, statistics};

/// What an entrant spent on its moves. Those that were forced are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    moves: u32,
    time: Duration,
    longest: Duration,
    nodes: u64,
    /// The time of the moves whose nodes are known.
    counted_time: Duration,
}

impl Effort {
    fn add<M: Copy>(&mut self, mv: &PlayedMove<M>) {
        self.moves = self.moves.saturating_add(1);
        self.time += mv.time;
        self.longest = self.longest.max(mv.time);
        if let Some(nodes) = mv.nodes() {
            self.nodes = self.nodes.saturating_add(nodes);
            self.counted_time += mv.time;
        }
    }

    /// The number of moves.
    pub const fn moves(&self) -> u32 {
        self.moves
    }

    /// The mean time of a move.
    pub fn mean_time(&self) -> Duration {
        self.time / self.moves.max(1)
    }

    /// The time of the slowest move.
    pub const fn longest_time(&self) -> Duration {
        self.longest
    }

    /// Its speed, if it reports nodes.
    pub fn nodes_per_second(&self) -> Option<f64> {
        (!self.counted_time.is_zero()).then(|| self.nodes as f64 / self.counted_time.as_secs_f64())
    }
}

/// The result of a match so far, for its first entrant. It displays as one line.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    planned_games: usize,
    /// By the first entrant's half points.
    verdicts: [usize; 3],
    pairs: Pairs,
    /// By their pair, the results of games whose twin has not ended.
    unpaired: HashMap<usize, Verdict>,
    white_half_points: usize,
    lengths: Vec<usize>,
    unfinished: usize,
    efforts: [Effort; 2],
    faults: HashMap<(Slot, FaultKind), usize>,
}

impl Standing {
    pub(crate) fn new(planned_games: usize) -> Standing {
        Standing { planned_games, ..Standing::default() }
    }

    pub(crate) fn add<P: MatchGame>(&mut self, game: &PlayedGame<P>) {
        let (verdict, pair) = (game.verdict(), game.round.pair());
        self.verdicts[statistics::half_points(verdict)] += 1;
        match self.unpaired.remove(&pair) {
            Some(twin) => self.pairs.add([twin, verdict]),
            None => self.unpaired.extend([(pair, verdict)]),
        }
        self.white_half_points += statistics::half_points(game.outcome().verdict(Side::White));
        self.lengths.push(game.game().moves().len());
        for mv in game.moves().iter().filter(|mv| !mv.was_forced) {
            self.efforts[game.slot_of(mv.side()) as usize].add(mv);
        }
        match game.ending() {
            Ending::Played(_) => {}
            Ending::Unfinished => self.unfinished += 1,
            Ending::Forfeit(loser, fault) => {
                *self.faults.entry((game.slot_of(*loser), fault.kind())).or_default() += 1;
            }
        }
    }

    /// The games that the match has, unless it is stopped or its SPRT is decided.
    pub const fn planned_games(&self) -> usize {
        self.planned_games
    }

    /// The games that have ended.
    pub fn games(&self) -> usize {
        self.lengths.len()
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[statistics::half_points(verdict)]
    }

    /// The games that the first entrant won.
    pub fn wins(&self) -> usize {
        self.count(Verdict::Win)
    }

    /// The games that were drawn or left unfinished.
    pub fn draws(&self) -> usize {
        self.count(Verdict::Draw)
    }

    /// The games that the first entrant lost.
    pub fn losses(&self) -> usize {
        self.count(Verdict::Loss)
    }

    /// The games that reached the limit on their length.
    pub const fn unfinished(&self) -> usize {
        self.unfinished
    }

    /// The openings of which both games have ended, from which the Elo comes.
    pub const fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    /// White's share of the points, from 0 to 1.
    pub fn white_score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.white_half_points as f64 / (2 * self.games()) as f64)
    }

    /// The median and the greatest length of a game, in plies.
    pub fn median_and_most_plies(&self) -> Option<(usize, usize)> {
        let mut lengths = self.lengths.clone();
        lengths.sort_unstable();
        Some((*lengths.get(lengths.len() / 2)?, *lengths.last()?))
    }

    /// What an entrant spent.
    pub const fn effort(&self, slot: Slot) -> Effort {
        self.efforts[slot as usize]
    }

    /// The games that an entrant lost by faults of one kind.
    pub fn faults(&self, slot: Slot, kind: FaultKind) -> usize {
        self.faults.get(&(slot, kind)).copied().unwrap_or(0)
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.games() == 1 { "game" } else { "games" };
        write!(
            f,
            "{} {noun}: +{} ={} -{}",
            self.games(),
            self.wins(),
            self.draws(),
            self.losses()
        )?;
        if self.unfinished > 0 {
            write!(f, " ({} unfinished)", self.unfinished)?;
        }
        if !self.faults.is_empty() {
            write!(f, " ({} forfeited)", self.faults.values().sum::<usize>())?;
        }
        match self.pairs.count() as usize {
            0 => Ok(()),
            pairs if 2 * pairs == self.games() => write!(f, ", {}", self.pairs),
            _ => write!(f, "; in whole pairs {}", self.pairs),
        }
    }
}
