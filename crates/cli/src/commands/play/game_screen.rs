//! The screen on which a game is played.

mod analysis;
mod commands;
mod draw;
mod moving;
mod panel;
mod questions;
mod reading;
mod review_view;
mod thinking;

use std::time::Instant;

use board_core::{MoveBuilder, Square};
use board_pdn::NodeId;
use board_play::{Words, say};
use board_study::StudyGame;
use ratatui::{buffer::Buffer, crossterm::event::KeyCode};

use super::{
    dialog::Dialog,
    local_game::LocalGame,
    preferences::{Preferences, Purpose},
    screen::{Exit, Input, Screen, Targets},
    theme::Theme,
    viewer::Viewer,
    worker::Worker,
};
use crate::words::explain;
use analysis::LiveAnalysis;
use questions::Question;
use review_view::ReviewView;
use thinking::{ComputerTurn, Pending};

pub struct GameScreen<P: StudyGame> {
    game: LocalGame<P>,
    theme: Theme,
    worker: Worker,
    turn: Option<ComputerTurn<P>>,
    /// The search for a hint in the position in view.
    hinting: Option<Pending<Option<P::Move>>>,
    /// After a failure, the computer waits for the players to change something.
    has_failed: bool,
    builder: MoveBuilder,
    /// The keyboard's square. It is hidden until an arrow key is pressed.
    cursor: Option<Square>,
    typed: String,
    hint: Vec<Square>,
    /// The praise for the person's last move, which stays in view after the computer's reply.
    praise: Option<String>,
    message: Message,
    dialog: Option<(Question, Dialog)>,
    /// The rule against stalling is offered unasked only once.
    has_offered_rule: bool,
    analysis: Option<LiveAnalysis<P>>,
    review: Option<ReviewView<P>>,
    /// It takes the place of the board, unless a review lies over it.
    viewer: Option<Viewer<P>>,
    /// The moment from which the clocks are told the time.
    epoch: Instant,
    now: Instant,
    /// The square on which the mouse button went down.
    pressed: Option<Square>,
    squares: Targets<Square>,
    /// The moves of the list, by their index.
    listed: Targets<usize>,
    keys: Targets<KeyCode>,
}

#[derive(Default)]
struct Message {
    text: String,
    is_refusal: bool,
}

impl<P: StudyGame> GameScreen<P> {
    pub fn new(mut game: LocalGame<P>, worker: Worker, theme: Theme) -> GameScreen<P> {
        let mut text = std::mem::take(&mut game.seating.greeting);
        if text.is_empty() {
            text = say!(game.words(), "screen-welcome", example = game.example_move());
        }
        let is_to_be_read = matches!(game.seating.purpose, Purpose::Reading { .. });
        GameScreen {
            viewer: is_to_be_read.then(|| Viewer::new(game.session(), NodeId::ROOT, game.words())),
            game,
            theme,
            worker,
            turn: None,
            hinting: None,
            has_failed: false,
            builder: MoveBuilder::new(),
            cursor: None,
            typed: String::new(),
            hint: Vec::new(),
            praise: None,
            message: Message { text, is_refusal: false },
            dialog: None,
            has_offered_rule: false,
            analysis: None,
            review: None,
            epoch: Instant::now(),
            now: Instant::now(),
            pressed: None,
            squares: Targets::default(),
            listed: Targets::default(),
            keys: Targets::default(),
        }
    }

    pub fn preferences(&self) -> Preferences {
        self.game.preferences
    }

    fn tell(&mut self, text: String) {
        self.message = Message { text, is_refusal: false };
    }

    fn refuse(&mut self, error: anyhow::Error) {
        self.message = Message { text: explain(self.words(), error), is_refusal: true };
    }

    /// Tells of a change, and drops all that belonged to the game as it was.
    fn changed(&mut self, said: String) {
        self.turn = None;
        self.has_failed = false;
        self.viewer = None;
        self.praise = None;
        self.view_changed(said);
    }

    /// Drops all that belonged to the position that was in view.
    fn view_changed(&mut self, said: String) {
        self.builder.clear();
        self.hint.clear();
        self.hinting = None;
        self.analysis.iter_mut().for_each(LiveAnalysis::reset);
        self.tell(self.game.closing_note().unwrap_or(said));
    }

    fn obey(&mut self, input: Input) -> anyhow::Result<Option<Exit>> {
        if self.is_reading() {
            return self.obey_in_viewer(input);
        }
        let input = match input {
            Input::Press(at) => self.keys.at(at).map_or(input, Input::Key),
            _ => input,
        };
        if self.review.is_some() {
            return self.obey_in_review(input);
        }
        match input {
            Input::Key(key) => return self.press(key),
            Input::Press(at) => match self.listed.at(at) {
                Some(index) => self.look_at(index + 1)?,
                None => self.press_square(at)?,
            },
            Input::Release(at) => self.release_square(at)?,
        }
        Ok(None)
    }
}

impl<P: StudyGame> Screen for GameScreen<P> {
    fn words(&self) -> Words {
        self.game.words()
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        match self.is_reading() {
            true => self.draw_viewer(buffer),
            false => self.draw_all(buffer),
        }
        if let Some((_, dialog)) = &mut self.dialog {
            dialog.draw(buffer, self.theme);
        }
    }

    fn handle(&mut self, input: Input) -> Option<Exit> {
        let exit = match input {
            _ if self.dialog.is_some() => self.answer(input),
            Input::Release(_) if self.pressed.is_none() => None,
            _ => self.obey(input).map_err(|error| self.refuse(error)).ok().flatten(),
        };
        exit.inspect(|_| self.game.leave())
    }

    fn paste(&mut self, text: &str) {
        if self.is_reading() && self.dialog.is_none() {
            return;
        }
        let is_fen = text.contains(',') || text.to_uppercase().contains(":W");
        if is_fen && self.dialog.is_none() && self.review.is_none() {
            self.ask(Question::Position);
        }
        match &mut self.dialog {
            Some((_, dialog)) => dialog.paste(text),
            None => self.paste_move(text),
        }
    }

    fn tick(&mut self, now: Instant) {
        self.now = now;
        self.run_clocks();
        if !self.is_reading()
            && let Err(error) = self.think()
        {
            // The game can still be saved, or played on at another level.
            self.has_failed = true;
            self.turn = None;
            self.hinting = None;
            self.analysis = None;
            self.review = None;
            self.refuse(error);
        }
        if let Err(error) = self.game.keep() {
            self.refuse(error);
        }
        if self.dialog.is_none() && !self.is_reading() {
            self.raise_notices();
        }
    }
}
