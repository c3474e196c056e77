//! A table at this keyboard: the commands that both views have, each with its answer in words.

mod storing;

use std::{cell::RefCell, path::PathBuf};

use board_core::{Game, Reason, Side};
use board_pdn::{NodeId, Recordable, Tree};
use board_play::{
    Attempt, Level, Margins, Refusal, Reply, Seat, Seats, Session, SquareNames, Table, TimeControl,
    Words, keyboard, say,
};
use board_study::{Answer, StudyGame};

use super::{
    keeper::{Keeper, Shelf},
    movetext::comment_words,
    preferences::{Preferences, Purpose, Seating},
    puzzles::Puzzles,
};
use crate::text::printable;

pub struct LocalGame<P: StudyGame> {
    pub table: Table<P>,
    pub seating: Seating,
    pub preferences: Preferences,
    /// The file that was last saved to.
    pub file: Option<PathBuf>,
    pub puzzles: Option<Puzzles<P>>,
    /// The game as it was started, loaded or last saved.
    saved: Option<Tree<P>>,
    keeper: Option<Keeper<P>>,
    margins: RefCell<Margins>,
}

/// What to say of a person's move.
pub enum Feedback {
    Played {
        said: String,
        praise: Option<String>,
    },
    /// A wrong answer to a puzzle, or a warning, after which the same move is played.
    Held(String),
}

/// The sentences that there are, as one text.
pub fn sentences(all: impl IntoIterator<Item = Option<String>>) -> String {
    all.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}

impl<P: StudyGame> LocalGame<P> {
    /// A game, or the puzzles that the seating asks for. Unsaved moves are kept on `shelf`.
    pub fn begin(
        session: Session<P>,
        seating: Seating,
        preferences: Preferences,
        shelf: Option<Shelf>,
    ) -> anyhow::Result<LocalGame<P>>
    where
        P: Recordable,
    {
        let resumed = match &seating.purpose {
            Purpose::Resuming(path) => Some(path.clone()),
            _ => None,
        };
        let mut game = LocalGame {
            saved: resumed.is_none().then(|| session.tree().clone()),
            keeper: shelf.map(|shelf| Keeper::new(shelf, resumed)),
            table: Table::new(session),
            seating,
            preferences,
            file: None,
            puzzles: None,
            margins: RefCell::default(),
        };
        game.table.set_teaching(game.seating.is_teaching);
        match &game.seating.purpose {
            Purpose::Puzzles(choice) => game.take_up_puzzles(Puzzles::open(choice, game.words())?),
            Purpose::Reading { ply: Some(ply), .. } => game.table.look_at(*ply)?,
            _ => {}
        }
        Ok(game)
    }

    pub fn session(&self) -> &Session<P> {
        self.table.session()
    }

    pub fn in_view(&self) -> &Game<P> {
        self.table.in_view()
    }

    /// Puts the present one of `puzzles` on the board, in place of the game.
    pub fn take_up_puzzles(&mut self, puzzles: Puzzles<P>) {
        self.replace_table(Table::new(Session::new(puzzles.attempt.game().clone())));
        self.puzzles = Some(puzzles);
        self.seating.bottom = self.session().side_to_move();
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
        self.puzzles.as_ref().filter(|it| it.attempt.game().moves() == self.in_view().moves())
    }

    /// A right move, if a puzzle is waiting for one.
    pub fn puzzle_hint(&self) -> Option<P::Move> {
        self.puzzles_in_view()?.attempt.hint()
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

    /// A legal move of the position in view, with every landing square.
    pub fn spelled_out(&self, mv: P::Move) -> String {
        self.words().notation(self.in_view().position().spelled_out(mv))
    }

    /// The side for which the keyboard acts: the person's, or the one to move where there are two.
    pub fn own_side(&self) -> Side {
        self.session().seats().lone_person().unwrap_or(self.session().side_to_move())
    }

    pub fn has_computer(&self) -> bool {
        self.session().seats() != Seats::PEOPLE
    }

    /// The plies of the main line, the undone ones included.
    pub fn length(&self) -> usize {
        self.session().game().moves().len() + self.session().game().undone_moves().len()
    }

    /// The move that a person has typed. Answers then use the same names for the squares.
    pub fn parse_move(&mut self, typed: &str) -> Result<P::Move, Refusal> {
        self.table.check_is_open()?;
        if typed.contains(|letter: char| letter.is_ascii_digit()) {
            self.set_square_names(SquareNames::used_in(typed));
        }
        keyboard::parse_move(self.in_view().position(), typed)
    }

    /// Plays a person's move, unless a puzzle or teaching holds it back.
    pub fn attempt(&mut self, mv: P::Move) -> Result<Feedback, Refusal> {
        let words = self.words();
        let before = self.in_view().clone();
        let is_asked = self.puzzle_hint().is_some();
        if let Some(puzzles) = self.puzzles.as_mut().filter(|_| is_asked) {
            let answer = puzzles.attempt.play(mv)?;
            let played = &puzzles.attempt.game().moves()[before.moves().len()..];
            played.iter().try_for_each(|&mv| self.table.play(mv))?;
            return Ok(match answer {
                Answer::Wrong => Feedback::Held(words.phrase(&answer)),
                _ => Feedback::Played { said: words.phrase(&answer), praise: None },
            });
        }
        let was_looking = self.table.is_looking();
        Ok(match self.table.attempt(mv)? {
            Attempt::Held(gift) => {
                Feedback::Held(format!("{} {}", words.phrase(&gift), say!(words, "play-it-again")))
            }
            Attempt::Played(goal) => {
                self.take_over(was_looking.then_some(before.position().side_to_move()));
                let said = sentences([Some(self.announce(&before, mv)), self.keep_finished()]);
                Feedback::Played { said, praise: goal.map(|goal| goal.praise(words)) }
            }
        })
    }

    pub fn take_reply(&mut self, reply: Reply<P::Move>) -> Result<String, Refusal> {
        let before = self.session().game().clone();
        let asked = self.session().draw_offer().map(Side::opponent);
        self.table.take_reply(reply)?;
        let declined = asked.filter(|_| reply.takes_draw == Some(false));
        Ok(sentences([
            declined.map(|side| say!(self.words(), "draw-declined", side = side)),
            reply.mv.map(|mv| self.announce(&before, mv)),
        ]))
    }

    /// Tells of the move `mv`, which has just been played after `before`.
    fn announce(&self, before: &Game<P>, mv: P::Move) -> String {
        let words = self.words();
        let side = before.position().side_to_move();
        let notation = words.notation(before.position().spelled_out(mv));
        let opening =
            P::opening(self.session().game()).filter(|&it| Some(it) != P::opening(before));
        sentences([
            Some(say!(words, "played", side = side, notation = notation)),
            opening.map(|opening| say!(words, "opening-is", opening = words.phrase(&opening))),
        ])
    }

    /// Lets the game go on from a node of its tree.
    pub fn play_on_from(&mut self, node: NodeId) -> Result<String, Refusal> {
        self.table.play_on_from(node)?;
        self.take_over(Some(self.session().side_to_move()));
        Ok(self.keep_finished().unwrap_or_default())
    }

    /// Once a finished game goes on, gives it the seats and the clock that were asked for. The
    /// reader of somebody else's game takes the side `played_on`.
    fn take_over(&mut self, played_on: Option<Side>) {
        if let Some(seats) = self.seating.deferred
            && self.table.set_seats(seats).is_ok()
        {
            self.seating.deferred = None;
            if self.preferences.clock.is_some() {
                _ = self.table.set_time_control(self.preferences.clock);
            }
        }
        let is_reader = matches!(self.seating.purpose, Purpose::Reading { .. });
        if let Some(side) = played_on.filter(|_| is_reader && self.has_computer()) {
            _ = self.seat_computer(Some(!side));
        }
    }

    /// What the side to move should keep in mind: a deadline, or else its goal.
    pub fn reminder(&self) -> Option<String> {
        let deadline = self.in_view().position().deadline().map(|it| self.words().phrase(&it));
        deadline.or(self.table.goal().map(|goal| self.words().phrase(&goal)))
    }

    /// How the game has ended, with any margin, if its end is in view.
    pub fn ending(&self) -> Option<String> {
        let outcome = self.table.outcome_in_view()?;
        let race = self.margins.borrow_mut().of(self.in_view().position());
        Some(race.map_or_else(|| self.words().phrase(&outcome), |it| self.words().phrase(&it)))
    }

    /// What teaching has to say of a finished game.
    pub fn closing_note(&self) -> Option<String> {
        let note = self.table.closing_note().map(|note| self.words().phrase(&note));
        note.filter(|note| !note.is_empty())
    }

    /// The comments on the move in view, on one line.
    pub fn comments(&self) -> String {
        let node = self.session().tree().node(self.table.node_in_view());
        let notes = node.map_or(&[][..], |node| node.notes());
        printable(&comment_words(notes).collect::<Vec<_>>().join(" "))
    }

    pub fn undo(&mut self) -> Result<String, Refusal> {
        let reason = self.session().outcome().map(|outcome| outcome.reason());
        let plies = self.table.undo()?;
        self.take_over(None);
        Ok(match plies {
            0 if reason == Some(Reason::Resignation) => say!(self.words(), "took-back-resignation"),
            0 => say!(self.words(), "took-back-end"),
            plies => {
                let moves = self.listed(&self.session().game().undone_moves()[..plies]);
                say!(self.words(), "took-back", moves = moves)
            }
        })
    }

    pub fn redo(&mut self) -> Result<String, Refusal> {
        let first = self.session().game().moves().len();
        self.table.redo()?;
        let moves = self.listed(&self.session().game().moves()[first..]);
        Ok(say!(self.words(), "played-again", moves = moves))
    }

    fn listed(&self, moves: &[P::Move]) -> String {
        let moves: Vec<String> = moves.iter().map(|mv| self.words().notation(mv)).collect();
        moves.join(&format!(" {} ", say!(self.words(), "and")))
    }

    /// Gives the computer a side or none.
    pub fn seat_computer(&mut self, side: Option<Side>) -> Result<String, Refusal> {
        let Some(side) = side else {
            self.table.set_seats(Seats::PEOPLE)?;
            return Ok(say!(self.words(), "two-players-now"));
        };
        self.table.set_seats(Seats::PEOPLE.with(side, Seat::Computer(self.seating.level)))?;
        self.seating.bottom = !side;
        Ok(say!(self.words(), "you-now-play", side = !side))
    }

    /// Gives the computer the other side or, if it has none, the side to move.
    pub fn swap_sides(&mut self) -> Result<String, Refusal> {
        self.seat_computer(Some(self.own_side()))
    }

    /// A finished game keeps the level at which it was played.
    pub fn set_level(&mut self, level: Level) -> String {
        self.seating.level = level;
        let seats = self.seating.deferred.unwrap_or(self.session().seats());
        if let Some(person) = seats.lone_person() {
            let seats = Seats::PEOPLE.with(!person, Seat::Computer(level));
            self.seating.deferred = self.table.set_seats(seats).is_err().then_some(seats);
        }
        say!(self.words(), "level-now", level = self.words().phrase(&level))
    }

    pub fn set_teaching(&mut self, is_on: bool) -> String {
        self.table.set_teaching(is_on);
        self.preferences.teaching = Some(is_on);
        if is_on { say!(self.words(), "teaching-on") } else { say!(self.words(), "teaching-off") }
    }

    /// For the next games too, and for them alone once this one is finished.
    pub fn set_clock(&mut self, control: Option<TimeControl>) -> String {
        self.preferences.clock = control;
        _ = self.table.set_time_control(control);
        match control {
            Some(control) => say!(self.words(), "clock-set", clock = control.to_string()),
            None => say!(self.words(), "clock-off"),
        }
    }

    pub fn forbid_stalling(&mut self) -> Result<String, Refusal> {
        let stall = self.table.forbid_stalling()?;
        Ok(say!(self.words(), "rule-adopted", number = stall.leave_by))
    }

    /// The next game from `fen`, which may still be in its PDN tag.
    pub fn table_at(&self, fen: &str) -> anyhow::Result<Table<P>> {
        let fen = fen.trim().trim_start_matches("[FEN").trim_end_matches(']');
        Ok(self.table.next_game(Some(fen), self.session().seed())?)
    }

    pub fn set_position(&mut self, fen: &str) -> anyhow::Result<String> {
        let table = self.table_at(fen)?;
        let deferred = self.seating.deferred;
        self.replace_table(table);
        self.seating.deferred = deferred;
        self.take_over(None);
        Ok(say!(self.words(), "position-set"))
    }

    fn replace_table(&mut self, table: Table<P>) {
        self.saved = Some(table.session().tree().clone());
        self.table = table;
        self.seating.deferred = None;
        self.puzzles = None;
        self.file = None;
    }
}
