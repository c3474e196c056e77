//! A session at this keyboard: the commands that both views have, each with its answer in words.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use board_core::{Reason, Side};
use board_pdn::Recordable;
use board_play::{
    Level, Refusal, Seat, Seats, Session, SquareNames, TimeControl, Words, keyboard, say,
    teaching::{self, Goal},
};
use board_study::{Answer, Review, StudyGame};

use super::{
    movetext::comment_words,
    preferences::{Occasion, Preferences, Seating},
    puzzles::Puzzles,
};
use crate::{files, text::printable};

pub struct LocalGame<P: StudyGame> {
    pub session: Session<P>,
    pub seating: Seating,
    pub preferences: Preferences,
    /// The file that was last saved to.
    pub file: Option<PathBuf>,
    pub puzzles: Option<Puzzles<P>>,
    saved_moves: Vec<P::Move>,
    /// A move that was held back with a warning, and the position in which it was.
    warned: Option<(P, P::Move)>,
    /// The clocks wait for a move, so that nobody loses time before sitting down.
    has_begun: bool,
}

/// What came of a person's move.
pub enum Attempt {
    /// What to say of the move, and the goal that it reached.
    Played(String, Option<Goal>),
    /// A wrong answer to a puzzle, or a warning, after which the same move is played.
    Held(String),
}

impl<P: StudyGame> LocalGame<P> {
    pub fn new(session: Session<P>, seating: Seating, preferences: Preferences) -> LocalGame<P> {
        let saved_moves = session.game().moves().to_vec();
        LocalGame {
            session,
            seating,
            preferences,
            file: None,
            puzzles: None,
            saved_moves,
            warned: None,
            has_begun: false,
        }
    }

    /// Like [`new`](Self::new), with the puzzles that the seating asks for.
    pub fn begin(
        session: Session<P>,
        seating: Seating,
        preferences: Preferences,
    ) -> anyhow::Result<LocalGame<P>>
    where
        P: Recordable,
    {
        let mut game = LocalGame::new(session, seating, preferences);
        if let Occasion::Puzzles(choice) = &game.seating.occasion {
            game.take_up_puzzles(Puzzles::open(choice, game.words())?);
        }
        Ok(game)
    }

    /// Puts the present one of `puzzles` on the board, in place of the game.
    pub fn take_up_puzzles(&mut self, puzzles: Puzzles<P>) {
        self.replace_session(Session::new(puzzles.attempt.game().clone()));
        self.puzzles = Some(puzzles);
        self.seating.bottom = self.session.side_to_move();
        self.seating.is_teaching = false;
        self.seating.greeting.clear();
    }

    /// Sets up the puzzle whose number `choose` gives, from that of the present one.
    pub fn pose_puzzle(&mut self, choose: impl FnOnce(usize) -> usize) -> anyhow::Result<()> {
        let Some(mut puzzles) = self.puzzles.take() else { return Ok(()) };
        let gone = puzzles.go_to(choose(puzzles.number()), self.words());
        match gone {
            Ok(()) => self.take_up_puzzles(puzzles),
            Err(_) => self.puzzles = Some(puzzles),
        }
        gone
    }

    /// The puzzles, while the board shows where the attempt stands. Elsewhere play is free.
    pub fn puzzles_in_view(&self) -> Option<&Puzzles<P>> {
        self.puzzles.as_ref().filter(|it| it.attempt.game().moves() == self.session.game().moves())
    }

    /// A right move, if a puzzle is waiting for one.
    pub fn puzzle_hint(&self) -> Option<P::Move> {
        self.puzzles_in_view()?.attempt.hint()
    }

    /// Gives the reader of somebody else's game the side to move, to play on from here.
    pub fn take_over(&mut self) {
        if matches!(self.seating.occasion, Occasion::Reading { .. }) && self.has_computer() {
            self.seat_computer(Some(!self.session.side_to_move()));
        }
    }

    pub fn words(&self) -> Words {
        self.preferences.words
    }

    pub fn title(&self) -> String {
        say!(self.words(), &format!("title-{}", P::NAME))
    }

    pub fn how_to_play(&self) -> String {
        say!(self.words(), &format!("how-to-play-{}", P::NAME))
    }

    pub fn example_move(&self) -> String {
        self.words().notation(if P::IS_NUMBERED { "11-15" } else { "b3-d3" })
    }

    pub fn shows_numbers(&self) -> bool {
        P::IS_NUMBERED && self.words().square_names() == SquareNames::Numbers
    }

    pub fn set_square_names(&mut self, names: SquareNames) {
        if P::IS_NUMBERED {
            self.preferences.words = self.words().with_square_names(names);
        }
    }

    /// A legal move of the current position, with every landing square.
    pub fn spelled_out(&self, mv: P::Move) -> String {
        self.words().notation(self.session.position().spelled_out(mv))
    }

    /// The side for which the keyboard acts: the person's, or the one to move where there are two.
    pub fn own_side(&self) -> Side {
        self.session.seats().lone_person().unwrap_or(self.session.side_to_move())
    }

    pub fn has_computer(&self) -> bool {
        self.session.seats() != Seats::PEOPLE
    }

    /// The plies of the main line, the undone ones included.
    pub fn length(&self) -> usize {
        self.session.game().moves().len() + self.session.game().undone_moves().len()
    }

    /// Whether leaving now would lose moves of an unfinished game.
    pub fn is_unsaved(&self) -> bool {
        let game = self.session.game();
        let is_as_saved = game.moves().iter().chain(game.undone_moves()).eq(&self.saved_moves);
        self.puzzles.is_none()
            && game.moves() != self.saved_moves
            && !is_as_saved
            && self.session.outcome().is_none()
    }

    /// Runs the clocks up to `now`, and tells whether a flag has just fallen.
    pub fn tick(&mut self, now: Duration) -> bool {
        self.has_begun && self.session.tick(now).is_some()
    }

    /// The move that a person has typed. Answers then use the same names for the squares.
    pub fn parse_move(&mut self, typed: &str) -> Result<P::Move, Refusal> {
        self.session.check_turn(self.session.side_to_move())?;
        if typed.contains(|letter: char| letter.is_ascii_digit()) {
            self.set_square_names(SquareNames::used_in(typed));
        }
        keyboard::parse_move(self.session.position(), typed)
    }

    /// Plays a person's move, unless a puzzle or teaching holds it back.
    pub fn attempt(&mut self, mv: P::Move) -> Result<Attempt, Refusal> {
        let words = self.words();
        let is_asked = self.puzzle_hint().is_some();
        if let Some(puzzles) = self.puzzles.as_mut().filter(|_| is_asked) {
            let answer = puzzles.attempt.play(mv)?;
            let played =
                puzzles.attempt.game().moves()[self.session.game().moves().len()..].to_vec();
            played.into_iter().try_for_each(|mv| self.play(mv).map(drop))?;
            return Ok(match answer {
                Answer::Wrong => Attempt::Held(words.phrase(&answer)),
                _ => Attempt::Played(words.phrase(&answer), None),
            });
        }
        let position = *self.session.position();
        if self.seating.is_teaching
            && self.warned.replace((position, mv)) != Some((position, mv))
            && let Some(gift) = teaching::gift(&position, mv)
        {
            return Ok(Attempt::Held(format!(
                "{} {}",
                words.phrase(&gift),
                say!(words, "play-it-again")
            )));
        }
        self.warned = None;
        let said = self.play(mv)?;
        let reached =
            self.seating.is_teaching.then(|| teaching::goal_just_reached(self.session.game()));
        Ok(Attempt::Played(said, reached.flatten()))
    }

    pub fn play(&mut self, mv: P::Move) -> Result<String, Refusal> {
        let side = self.session.side_to_move();
        let notation = self.spelled_out(mv);
        let before = P::opening(self.session.game());
        self.session.play(side, mv)?;
        self.has_begun = true;
        let played = say!(self.words(), "played", side = side, notation = notation);
        Ok(match P::opening(self.session.game()).filter(|&now| Some(now) != before) {
            Some(opening) => format!(
                "{played} {}",
                say!(self.words(), "opening-is", opening = self.words().phrase(&opening))
            ),
            None => played,
        })
    }

    /// What the side to move should keep in mind: a deadline, or else its goal.
    pub fn reminder(&self) -> Option<String> {
        let deadline = self.session.position().deadline().map(|it| self.words().phrase(&it));
        let side = self.session.side_to_move();
        let goal = self.seating.is_teaching.then(|| teaching::next_goal(self.session.game(), side));
        deadline.or(goal.flatten().map(|goal| self.words().phrase(&goal)))
    }

    /// What teaching has to say of a finished game.
    pub fn closing_note(&self) -> Option<String> {
        let is_due = self.seating.is_teaching && self.session.outcome().is_some();
        let note =
            is_due.then(|| self.words().phrase(&teaching::closing_note(self.session.game())));
        note.filter(|note| !note.is_empty())
    }

    /// The comments on the last move, on one line.
    pub fn comments(&self) -> String {
        let notes =
            self.session.tree().node(self.session.node()).map_or(&[][..], |node| node.notes());
        printable(&comment_words(notes).collect::<Vec<_>>().join(" "))
    }

    pub fn undo(&mut self) -> Result<String, Refusal> {
        let reason = self.session.outcome().map(|outcome| outcome.reason());
        Ok(match self.session.undo()? {
            0 if reason == Some(Reason::Resignation) => say!(self.words(), "took-back-resignation"),
            0 => say!(self.words(), "took-back-end"),
            plies => {
                let moves = self.listed(&self.session.game().undone_moves()[..plies]);
                say!(self.words(), "took-back", moves = moves)
            }
        })
    }

    pub fn redo(&mut self) -> Result<String, Refusal> {
        let first = self.session.game().moves().len();
        self.session.redo()?;
        let moves = self.listed(&self.session.game().moves()[first..]);
        Ok(say!(self.words(), "played-again", moves = moves))
    }

    fn listed(&self, moves: &[P::Move]) -> String {
        let moves: Vec<String> = moves.iter().map(|mv| self.words().notation(mv)).collect();
        moves.join(&format!(" {} ", say!(self.words(), "and")))
    }

    /// Gives the computer a side or none.
    pub fn seat_computer(&mut self, side: Option<Side>) -> String {
        let Some(side) = side else {
            self.session.set_seats(Seats::PEOPLE);
            return say!(self.words(), "two-players-now");
        };
        self.session.set_seats(Seats::PEOPLE.with(side, Seat::Computer(self.seating.level)));
        self.seating.bottom = !side;
        say!(self.words(), "you-now-play", side = !side)
    }

    /// Gives the computer the other side or, if it has none, the side to move.
    pub fn swap_sides(&mut self) -> String {
        self.seat_computer(Some(self.own_side()))
    }

    pub fn set_level(&mut self, level: Level) -> String {
        self.seating.level = level;
        if let Some(person) = self.session.seats().lone_person() {
            self.session.set_seats(Seats::PEOPLE.with(!person, Seat::Computer(level)));
        }
        say!(self.words(), "level-now", level = self.words().phrase(&level))
    }

    pub fn set_teaching(&mut self, is_on: bool) -> String {
        self.seating.is_teaching = is_on;
        self.preferences.teaching = Some(is_on);
        if is_on { say!(self.words(), "teaching-on") } else { say!(self.words(), "teaching-off") }
    }

    pub fn set_clock(&mut self, control: Option<TimeControl>) -> String {
        self.session.set_time_control(control);
        self.has_begun = false;
        match control {
            Some(control) => say!(self.words(), "clock-set", clock = control.to_string()),
            None => say!(self.words(), "clock-off"),
        }
    }

    pub fn forbid_stalling(&mut self) -> Result<String, Refusal> {
        let stall = self.session.forbid_stalling()?;
        Ok(say!(self.words(), "rule-adopted", number = stall.leave_by))
    }

    /// A new session at `fen`, which may still be in its PDN tag, with the same rules and players.
    pub fn session_at(&self, fen: &str) -> anyhow::Result<Session<P>> {
        let fen = fen.trim().trim_start_matches("[FEN").trim_end_matches(']');
        let mut session = Session::new(P::new_game(Some(fen), &self.session.game().rules())?);
        session.set_seats(self.session.seats());
        session.set_seed(self.session.seed());
        session.set_time_control(self.session.clocks().map(|clocks| clocks.control()));
        Ok(session)
    }

    pub fn replace_session(&mut self, session: Session<P>) -> String {
        self.session = session;
        self.puzzles = None;
        self.file = None;
        self.saved_moves.clear();
        self.has_begun = false;
        say!(self.words(), "position-set")
    }

    /// Saves the game, with the findings of a review of it.
    pub fn save(&mut self, path: &Path, review: Option<&Review<P>>) -> anyhow::Result<String> {
        let mut record = self.session.to_record()?;
        if let Some(review) = review {
            review.annotate(&mut record, self.words())?;
        }
        let kept = files::save(path, &record)?;
        self.file = Some(path.to_owned());
        self.saved_moves = self.session.game().moves().to_vec();
        let kept =
            kept.map(|file| format!(" {}", say!(self.words(), "old-file-kept", file = file)));
        Ok(say!(self.words(), "saved", file = files::name(path)) + &kept.unwrap_or_default())
    }
}
