//! Puzzles, and someone's try at one.

use board_core::{Checkers, PerGame, Side, Ugolki, for_game, map_game, with_game};
use board_play::{board_pdn::Record, keyboard};
use board_study::{Answer, Attempt, StudyGame};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::{BoardView, Entry, Move},
    convert::{JsGameKind, JsSquare, all_to_js, to_js},
    refusal::{Refusal, Result},
    session::first_record,
    words::words,
};

/// One of the puzzles that come with a game.
#[derive(Serialize, Tsify)]
pub struct PuzzleListing {
    /// Its place in this release's list.
    index: usize,
    /// The same in every release.
    id: String,
    #[tsify(type = r#""easy" | "medium" | "hard""#)]
    grade: &'static str,
}

/// A puzzle as it stands.
#[derive(Serialize, Tsify)]
pub struct PuzzleView {
    board: BoardView,
    /// What is asked for, as a sentence.
    task: String,
    solver: Side,
    solved: bool,
    /// The wrong moves so far.
    misses: usize,
}

/// What came of a legal move. A wrong one is not played.
#[derive(Serialize, Tsify)]
pub struct PuzzleAnswer {
    correct: bool,
    solved: bool,
    #[serde(rename = "move")]
    mv: Move,
    /// The opponent's move, which was played too.
    reply: Option<Move>,
    text: String,
    /// The board after the solver's move, right or wrong, and before any reply.
    between: BoardView,
}

/// The puzzles of `game`, the easiest first.
#[wasm_bindgen(js_name = puzzleList)]
pub fn puzzle_list(game: &JsGameKind) -> Result<Vec<Ts<PuzzleListing>>> {
    Ok(for_game!(game.read()?, P => {
        let puzzles = board_study::Puzzle::<P>::shipped().into_iter().enumerate();
        all_to_js(puzzles.map(|(index, it)| PuzzleListing { index, id: it.id(), grade: it.grade().name() }))
    }))
}

/// A try at a puzzle. Any equally good move is accepted, and no engine is needed.
#[wasm_bindgen]
pub struct Puzzle {
    attempt: PerGame<Attempt<Checkers>, Attempt<Ugolki>>,
    entry: Entry,
}

#[wasm_bindgen]
impl Puzzle {
    /// The puzzle at `index` of the `puzzleList`.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &JsGameKind, index: usize) -> Result<Puzzle> {
        let attempt = for_game!(game.read()?, P => P::per_game(shipped::<P>(index)?));
        Ok(Puzzle { attempt, entry: Entry::default() })
    }

    /// The first puzzle of a PDN text, as `board puzzles` and `Review.retry` write them.
    #[wasm_bindgen(js_name = fromPdn)]
    pub fn from_pdn(text: &str) -> Result<Puzzle> {
        let attempt = map_game!(first_record(text)?, record => recorded(&record)?);
        Ok(Puzzle { attempt, entry: Entry::default() })
    }

    /// The puzzle as it stands.
    pub fn view(&self) -> Ts<PuzzleView> {
        to_js(&with_game!(&self.attempt, attempt => PuzzleView {
            board: self.entry.board(attempt.game(), !attempt.is_solved()),
            task: attempt.puzzle().prompt(words()),
            solver: attempt.puzzle().side(),
            solved: attempt.is_solved(),
            misses: attempt.misses(),
        }))
    }

    /// As `Session.choose`.
    pub fn choose(&mut self, square: &JsSquare) -> Result<Option<Ts<Move>>> {
        let square = square.read()?;
        let chosen = with_game!(&self.attempt, it => self.entry.choose(it.game(), square))?;
        Ok(chosen.as_ref().map(to_js))
    }

    /// As `Session.stepBack`.
    #[wasm_bindgen(js_name = stepBack)]
    pub fn step_back(&mut self) {
        self.entry.builder.step_back();
    }

    /// As `Session.clearEntry`.
    #[wasm_bindgen(js_name = clearEntry)]
    pub fn clear_entry(&mut self) {
        self.entry.builder.clear();
    }

    /// Judges a move, and plays it if it is right. An illegal one is refused, and is no miss.
    pub fn attempt(&mut self, text: &str) -> Result<Ts<PuzzleAnswer>> {
        let answer = with_game!(&mut self.attempt, attempt => judge(attempt, &self.entry, text))?;
        self.clear_entry();
        Ok(to_js(&answer))
    }

    /// A right move; none once the puzzle is solved.
    pub fn hint(&self) -> Option<Ts<Move>> {
        with_game!(&self.attempt, it => it.hint().map(|mv| to_js(&Move::next(it.game(), mv))))
    }

    /// Goes back to the puzzle's first move.
    pub fn restart(&mut self) {
        with_game!(&mut self.attempt, it => *it = Attempt::new(it.puzzle().clone()));
        self.clear_entry();
    }
}

fn shipped<P: StudyGame>(index: usize) -> Result<Attempt<P>> {
    let puzzle = board_study::Puzzle::shipped().into_iter().nth(index);
    puzzle.map(Attempt::new).ok_or_else(|| Refusal::coded("no-such-puzzle"))
}

fn recorded<P: StudyGame>(record: &Record<P>) -> Result<Attempt<P>> {
    let puzzle = board_study::Puzzle::from_record(record);
    puzzle.map(Attempt::new).map_err(|error| Refusal::new("bad-puzzle", error))
}

fn judge<P: StudyGame>(
    attempt: &mut Attempt<P>,
    entry: &Entry,
    text: &str,
) -> Result<PuzzleAnswer> {
    if attempt.is_solved() {
        return Err(Refusal::coded("puzzle-solved"));
    }
    let mut between = attempt.game().clone();
    let mv = keyboard::parse_move(between.position(), text)?;
    between.play(mv)?;
    let answer = attempt.play(mv)?;
    let reply = attempt.game().moves().get(between.moves().len());
    Ok(PuzzleAnswer {
        correct: answer != Answer::Wrong,
        solved: attempt.is_solved(),
        mv: entry.last_move(&between).expect("a move was just played"),
        reply: reply.map(|&reply| Move::next(&between, reply)),
        text: words().phrase(&answer),
        between: entry.board(&between, false),
    })
}
