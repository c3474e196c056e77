//! One game between two engines, under a time control.

use std::time::Duration;

use board_core::{Game, Outcome, Side};
use board_hub::{HubGame, Message};

use super::player::{Fault, Player};

/// A search by depth or nodes that takes this long has hung.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TimeControl {
    /// Milliseconds a move [default: 30]
    #[arg(long, value_name = "MS", group = "control")]
    move_time: Option<u32>,
    /// Milliseconds a side for the game
    #[arg(long, value_name = "MS", group = "control")]
    clock: Option<u32>,
    /// Milliseconds added to the clock before each move
    #[arg(long, value_name = "MS", default_value_t = 0, requires = "clock")]
    increment: u32,
    /// Nodes a move
    #[arg(long, value_name = "N", group = "control")]
    nodes: Option<u64>,
    /// Milliseconds past the move time after which a game is lost; a clock has no grace
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    grace: u32,
}

fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

impl TimeControl {
    pub fn is_timed(&self) -> bool {
        self.nodes.is_none()
    }

    /// The `level` line for a side with `clock` left, and how long to wait for its move.
    fn level(&self, clock: Duration) -> (Message, Duration) {
        let level = Message::new("level");
        if let Some(nodes) = self.nodes {
            (level.with("nodes", nodes), UNTIMED_PATIENCE)
        } else if self.clock.is_some() {
            let increment = millis(self.increment);
            let level =
                level.with("time", clock.as_secs_f64()).with("inc", increment.as_secs_f64());
            (level, clock + increment)
        } else {
            let time = millis(self.move_time.unwrap_or(30));
            (level.with("move-time", time.as_secs_f64()), time + millis(self.grace))
        }
    }
}

/// What an engine spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub moves: u32,
    pub time: Duration,
    pub longest: Duration,
    pub nodes: u64,
}

impl Effort {
    pub fn add(&mut self, other: Effort) {
        self.moves += other.moves;
        self.time += other.time;
        self.longest = self.longest.max(other.longest);
        self.nodes += other.nodes;
    }
}

#[derive(Clone, Debug)]
pub enum Ending {
    Played(Outcome),
    /// This side lost by a fault.
    Forfeit(Side, Fault),
    /// The game was still going at the limit on its length, and counts as a draw.
    Unfinished,
}

impl Ending {
    pub fn winner(&self) -> Option<Side> {
        match self {
            Ending::Played(outcome) => outcome.winner(),
            Ending::Forfeit(loser, _) => Some(!*loser),
            Ending::Unfinished => None,
        }
    }
}

pub struct Record<P: HubGame> {
    pub game: Game<P>,
    pub ending: Ending,
    /// White's, then Black's. Moves that were forced are left out.
    pub efforts: [Effort; 2],
}

/// Plays on from `opening`, with `players` as White and Black.
pub fn play<P: HubGame>(
    opening: &Game<P>,
    mut players: [&mut Player; 2],
    control: &TimeControl,
    max_plies: usize,
) -> Record<P> {
    let (mut game, mut efforts) = (opening.clone(), [Effort::default(); 2]);
    let mut clocks = [millis(control.clock.unwrap_or(0)); 2];
    let mut play_out = || {
        for side in Side::BOTH {
            players[side as usize].new_game().map_err(|fault| (side, fault))?;
        }
        while game.outcome().is_none() && game.moves().len() < max_plies {
            let (position, side) = (*game.position(), game.position().side_to_move());
            let moves: Vec<String> = game.moves().iter().map(|&mv| P::move_to_hub(mv)).collect();
            let line = Message::new("pos").with("pos", game.start().to_hub());
            let line = if moves.is_empty() { line } else { line.with("moves", moves.join(" ")) };

            let (level, patience) = control.level(clocks[side as usize]);
            let answer = players[side as usize].think(line, level, patience);
            let answer = answer.map_err(|fault| (side, fault))?;
            let illegal = |cause: String| (side, Fault::IllegalMove(cause));
            let mv = position.read_hub_move(&answer.mv).map_err(|it| illegal(it.to_string()))?;
            game.play(mv).map_err(|cause| illegal(cause.to_string()))?;

            clocks[side as usize] = patience.saturating_sub(answer.time);
            if position.count_moves() > 1 {
                let (time, nodes) = (answer.time, answer.nodes);
                efforts[side as usize].add(Effort { moves: 1, time, longest: time, nodes });
            }
        }
        Ok(game.outcome().map_or(Ending::Unfinished, Ending::Played))
    };
    let ending = play_out().unwrap_or_else(|(side, fault)| Ending::Forfeit(side, fault));
    Record { game, ending, efforts }
}
