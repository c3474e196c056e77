//! What `analyse` has to say of a position.

use std::{
    fmt::{self, Display},
    time::Duration,
};

use board_core::{Outcome, Side, Verdict};
use board_play::Answer;
use search::{Line, Score};
use serde_json::{Value, json};

/// It displays as the best moves with their scores, or as the game's outcome.
pub enum Finding<M> {
    Answer(Answer<M>, Duration),
    Over(Outcome, Score),
}

impl<M: Copy + Display> Finding<M> {
    pub fn of_outcome(outcome: Outcome, side_to_move: Side) -> Finding<M> {
        let score = match outcome.verdict(side_to_move) {
            Verdict::Win => Score::Win { plies: 0 },
            Verdict::Draw => Score::Draw,
            Verdict::Loss => Score::Loss { plies: 0 },
        };
        Finding::Over(outcome, score)
    }

    /// The best one first; none in a finished game.
    pub fn lines(&self) -> &[Line<M>] {
        match self {
            Finding::Answer(answer, _) => answer.lines(),
            Finding::Over(..) => &[],
        }
    }

    pub fn to_json(&self) -> Value {
        let (score, (depth, nodes), time, outcome) = match self {
            Finding::Answer(answer, time) => {
                (answer.score(), answer.depth_and_nodes(), *time, None)
            }
            Finding::Over(outcome, score) => (*score, (0, 0), Duration::ZERO, Some(outcome)),
        };
        let plies = match score {
            Score::Win { plies } | Score::Loss { plies } => Some(plies),
            Score::Estimate(_) | Score::Draw => None,
        };
        let lines = self.lines().iter().map(|line| {
            let (score, moves) =
                (line.score(), Vec::from_iter(line.moves().iter().map(M::to_string)));
            json!({ "moves": moves, "score": score.hundredths(), "proven": score.proven() })
        });
        let is_book = matches!(self, Finding::Answer(Answer::Book(_), _));
        json!({
            "best": self.lines().first().map(|line| line.moves()[0].to_string()),
            "score": score.hundredths(), "proven": score.proven(), "plies": plies,
            "depth": depth, "nodes": nodes, "seconds": if is_book { 0.0 } else { time.as_secs_f64() },
            "lines": lines.collect::<Value>(), "outcome": outcome, "book": is_book,
        })
    }
}

impl<M: Copy + Display> Display for Finding<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.lines().iter().map(|it| format!("{} ({})", it.moves()[0], it.score()));
        let moves = moves.collect::<Vec<_>>().join(", ");
        match self {
            Finding::Answer(Answer::Search(_), _) => f.write_str(&moves),
            Finding::Answer(Answer::Book(_), _) => write!(f, "{moves}, from the book"),
            Finding::Over(outcome, _) => write!(f, "The game is over. {outcome}"),
        }
    }
}
