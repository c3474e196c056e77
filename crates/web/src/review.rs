//! The engine's judgement of each move of a game.

use board_core::{Checkers, Game, PerGame, Side, Ugolki, map_game, with_game};
use board_play::{Computer, board_pdn::Recordable};
use board_study::{QUICK_REVIEW, Reviewer, StudyGame};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::Move,
    computer::ScoreView,
    convert::{BySide, to_js},
    refusal::{Refusal, Result},
    session::{Session, first_record},
    words::words,
};

/// A finished review.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView {
    moves: Vec<JudgedMove>,
    /// The index of the move where the loser went wrong.
    turning_point: Option<usize>,
    /// Each side's faults, in words.
    tallies: BySide<String>,
}

/// One move of a review.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct JudgedMove {
    #[serde(rename = "move")]
    played: Move,
    /// The engine's choice.
    best: Move,
    /// As in `12.`, or `12...` for the side that moves second.
    number_text: String,
    #[tsify(type = r#""forced" | "best" | "good" | "inaccuracy" | "mistake" | "blunder""#)]
    judgement: &'static str,
    /// `?!`, `?` or `??` for a fault.
    mark: Option<String>,
    /// After the move.
    score: ScoreView,
    /// One sentence of judgement.
    headline: String,
    /// What a fault led to and what was better, or else the score.
    detail: String,
}

struct Work<P: StudyGame> {
    game: Game<P>,
    reviewer: Reviewer<P>,
    done: Option<board_study::Review<P>>,
}

/// A review of a game, which is made a step at a time.
#[wasm_bindgen]
pub struct Review {
    work: PerGame<Work<Checkers>, Work<Ugolki>>,
    /// Its own, so that no earlier search colours the verdicts.
    computer: Computer,
}

#[wasm_bindgen]
impl Review {
    /// A review of the moves that lead to the session's position.
    #[wasm_bindgen(constructor)]
    pub fn new(session: &Session) -> Review {
        let work = map_game!(PerGame::from(&session.inner), session => Work::new(session.game()));
        Review { work, computer: Computer::default() }
    }

    /// Looks at one more position, and returns the review once it is finished.
    pub fn step(&mut self) -> Result<Option<Ts<ReviewView>>> {
        let view = with_game!(&mut self.work, work => work.step(&mut self.computer))?;
        Ok(view.as_ref().map(to_js))
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        with_game!(&self.work, work => work.reviewer.progress())
    }

    /// The fault at `index` of a finished review, as a puzzle for `Puzzle.fromPdn`.
    pub fn retry(&mut self, index: usize) -> Result<String> {
        with_game!(&self.work, work => {
            let puzzle = work.finished()?.retry(index, self.computer.engine()?, || false);
            Ok(puzzle.ok_or_else(|| Refusal::coded("no-such-puzzle"))?.to_record().to_string())
        })
    }

    /// The game `pdn` with a mark, a comment and a variation for each fault.
    pub fn annotate(&self, pdn: &str) -> Result<String> {
        with_game!(&self.work, work => annotated(work.finished()?, pdn))
    }
}

fn annotated<P: StudyGame + Recordable>(
    review: &board_study::Review<P>,
    pdn: &str,
) -> Result<String> {
    let mut record = P::narrow(first_record(pdn)?).ok_or(board_play::Refusal::NoSuchMove)?;
    review.annotate(&mut record, words())?;
    Ok(record.to_string())
}

impl<P: StudyGame> Work<P> {
    fn new(game: &Game<P>) -> Work<P> {
        Work { game: game.clone(), reviewer: Reviewer::new(game, &QUICK_REVIEW), done: None }
    }

    fn finished(&self) -> Result<&board_study::Review<P>> {
        self.done.as_ref().ok_or_else(|| Refusal::bad_argument("the review is not finished"))
    }

    fn step(&mut self, computer: &mut Computer) -> Result<Option<ReviewView>> {
        if self.done.is_none() {
            self.done = self.reviewer.step(computer.engine()?, || false);
        }
        Ok(self.done.as_ref().map(|review| self.view(review)))
    }

    fn view(&self, review: &board_study::Review<P>) -> ReviewView {
        let moves = review.moves().iter().enumerate().map(|(index, judged)| {
            let described =
                |mv| Move::new(&self.game.positions()[index], mv, self.game.move_number(index));
            JudgedMove {
                played: described(judged.played()),
                best: described(judged.best_line()[0]),
                number_text: judged.number(),
                judgement: judged.judgement().name(),
                mark: judged.mark().map(|mark| mark.to_string()),
                score: ScoreView::new::<P>(judged.score(), judged.side()),
                headline: judged.headline(words()),
                detail: judged.detail(words()),
            }
        });
        ReviewView {
            moves: moves.collect(),
            turning_point: review.turning_point(),
            tallies: BySide::new(|side: Side| review.tally(side, words())),
        }
    }
}
