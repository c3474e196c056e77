//! What `analyse` has to say of a position.

use std::{
    fmt::{self, Display},
    iter,
    num::NonZeroUsize,
    time::Instant,
};

use board_core::{Game, Outcome, Position, Verdict};
use board_play::board_book::{Book, BookMove};
use search::{Report, Score};
use serde_json::{Value, json};

/// It displays as the best moves with their scores, or as the game's outcome.
pub struct Finding<M> {
    score: Score,
    /// The best one first; none in a finished game.
    pub lines: Vec<(Score, Vec<M>)>,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    Search { depth: u32, nodes: u64, seconds: f64 },
    Book,
    Rules(Outcome),
}

impl<M: Copy + Display> Finding<M> {
    /// The outcome of a finished game, or the moves of a book that would be played from here.
    pub fn without_search<P: Position<Move = M>>(
        game: &Game<P>,
        book: Option<&Book<P>>,
        lines: NonZeroUsize,
    ) -> Option<Finding<M>> {
        let position = game.position();
        if let Some(outcome) = game.outcome() {
            let score = match outcome.verdict(position.side_to_move()) {
                Verdict::Win => Score::Win { plies: 0 },
                Verdict::Draw => Score::Draw,
                Verdict::Loss => Score::Loss { plies: 0 },
            };
            return Some(Finding { score, lines: Vec::new(), source: Source::Rules(outcome) });
        }
        let book = book.filter(|book| book.choose(game, 0).is_some())?;
        let moves = book.moves(position).into_iter().take(lines.get());
        let lines: Vec<_> = moves.map(|it| (it.score(), book_line(book, position, it))).collect();
        Some(Finding { score: lines.first()?.0, lines, source: Source::Book })
    }

    pub fn of_search(search: impl FnOnce() -> Report<M>) -> Finding<M> {
        let started = Instant::now();
        let report = search();
        let seconds = started.elapsed().as_secs_f64();
        Finding {
            score: report.score(),
            lines: report.lines().iter().map(|it| (it.score(), it.moves().to_vec())).collect(),
            source: Source::Search { depth: report.depth(), nodes: report.nodes(), seconds },
        }
    }

    pub fn to_json(&self) -> Value {
        let plies = match self.score {
            Score::Win { plies } | Score::Loss { plies } => Some(plies),
            Score::Estimate(_) | Score::Draw => None,
        };
        let lines = self.lines.iter().map(|(score, moves)| {
            let moves: Vec<_> = moves.iter().map(M::to_string).collect();
            json!({ "moves": moves, "score": score.hundredths(), "proven": score.proven() })
        });
        let mut object = json!({
            "best": self.lines.first().map(|(_, moves)| moves[0].to_string()),
            "score": self.score.hundredths(), "proven": self.score.proven(), "plies": plies,
            "depth": 0, "nodes": 0, "seconds": 0.0, "lines": lines.collect::<Value>(),
            "outcome": null, "book": false,
        });
        match self.source {
            Source::Search { depth, nodes, seconds } => {
                object["depth"] = depth.into();
                object["nodes"] = nodes.into();
                object["seconds"] = seconds.into();
            }
            Source::Book => object["book"] = true.into(),
            Source::Rules(outcome) => object["outcome"] = json!(outcome),
        }
        object
    }
}

impl<M: Display> Display for Finding<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.lines.iter().map(|(score, moves)| format!("{} ({score})", moves[0]));
        let moves = moves.collect::<Vec<_>>().join(", ");
        match self.source {
            Source::Search { .. } => f.write_str(&moves),
            Source::Book => write!(f, "{moves}, from the book"),
            Source::Rules(outcome) => write!(f, "The game is over. {outcome}"),
        }
    }
}

/// `first`, and the best play after it for as long as that stays in the book.
fn book_line<P: Position>(book: &Book<P>, start: &P, first: BookMove<P::Move>) -> Vec<P::Move> {
    let line = iter::successors(Some((*start, first.mv())), |&(position, mv)| {
        let next = position.play_unchecked(mv);
        Some((next, book.moves(&next).first()?.mv()))
    });
    line.take(usize::from(first.plies()).max(1)).map(|(_, mv)| mv).collect()
}
