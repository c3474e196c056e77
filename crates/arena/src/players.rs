//! Entrants that have been started, as the referee sees them.

pub mod bot;
pub mod hub;
pub mod level;
mod pipes;

use std::time::{Duration, Instant};

use board_core::{Game, Position, excerpt};
use search::{Score, Stop};

use crate::{EntrantError, Fault, FaultKind, TimeControl};

/// How often a wait looks up to see whether the match has been stopped.
pub const POLL: Duration = Duration::from_millis(20);
/// For starting, and for getting ready for a game.
const PREPARATION_TIME: Duration = Duration::from_secs(60);

pub trait Player<P: Position> {
    /// Returns once it is ready, so that clearing a table is not on its clock.
    fn new_game(&mut self, seed: u64, stop: &Stop) -> Result<(), Fault>;

    fn decide(
        &mut self,
        game: &Game<P>,
        control: TimeControl,
        deadline: &Deadline<'_>,
    ) -> Result<Decision<P::Move>, Fault>;

    /// Ends it after a fault, and returns the last lines that it wrote.
    fn end(&mut self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub value: String,
}

impl Parameter {
    pub fn unknown(&self) -> EntrantError {
        EntrantError::NoParameter(excerpt(&self.name))
    }
}

/// The end of a wait for a player: its time is up, or the match is stopped.
#[derive(Debug)]
pub struct Deadline<'a> {
    started: Instant,
    patience: Duration,
    stop: &'a Stop,
}

impl Deadline<'_> {
    pub fn new(patience: Duration, stop: &Stop) -> Deadline<'_> {
        Deadline { started: Instant::now(), patience, stop }
    }

    fn for_preparation(stop: &Stop) -> Deadline<'_> {
        Deadline::new(PREPARATION_TIME, stop)
    }

    /// How long to wait before asking again.
    pub fn check(&self) -> Result<Duration, Fault> {
        let left = self.patience.checked_sub(self.started.elapsed());
        left.filter(|_| !self.stop.is_stopped()).map(|left| left.min(POLL)).ok_or_else(|| {
            let seconds = self.patience.as_secs_f64();
            Fault::new(FaultKind::Timeout, format_args!("no answer in {seconds:.3} s"))
        })
    }
}

/// What a [bot](crate::Entrant::bot) is asked.
#[derive(Clone, Debug)]
pub struct Turn<P: Position> {
    game: Game<P>,
    control: TimeControl,
    seed: u64,
    stop: Stop,
}

impl<P: Position> Turn<P> {
    /// The game so far, which has a legal move.
    pub const fn game(&self) -> &Game<P> {
        &self.game
    }

    /// What the bot has for this move.
    pub const fn time_control(&self) -> TimeControl {
        self.control
    }

    /// A number that is fixed by the match's seed, the game and the side.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// It is given once nobody waits for the answer: the time is up, or the match is over.
    pub const fn stop(&self) -> &Stop {
        &self.stop
    }
}

/// A player's move, and what it says of its search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision<M> {
    pub(crate) mv: M,
    pub(crate) score: Option<Score>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// The status line of a CheckerBoard library.
    pub(crate) status: Option<String>,
}

impl<M> Decision<M> {
    /// A move, with nothing said of it.
    pub const fn new(mv: M) -> Decision<M> {
        Decision { mv, score: None, depth: None, nodes: None, status: None }
    }

    /// Adds the score for the side that moves.
    #[must_use]
    pub fn with_score(self, score: Score) -> Decision<M> {
        Decision { score: Some(score), ..self }
    }

    /// Adds the depth, in plies, and the nodes that were searched.
    #[must_use]
    pub fn with_depth_and_nodes(self, depth: u32, nodes: u64) -> Decision<M> {
        Decision { depth: Some(depth), nodes: Some(nodes), ..self }
    }
}
