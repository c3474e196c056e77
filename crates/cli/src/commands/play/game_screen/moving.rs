//! A person's move: by mouse, by arrow keys or typed.

use anyhow::ensure;
use board_core::{Side, Square};
use board_play::{SquareNames, say};
use board_study::StudyGame;
use ratatui::layout::Position;

use super::{GameScreen, Message};
use crate::commands::play::{
    local_game::{Feedback, sentences},
    screen::Screen,
};

const MAX_TYPED: usize = 50;

impl<P: StudyGame> GameScreen<P> {
    pub(super) fn check_is_persons_turn(&self) -> anyhow::Result<()> {
        self.game.table.check_is_open()?;
        ensure!(self.game.table.is_persons_turn(), say!(self.words(), "computers-turn"));
        Ok(())
    }

    fn attempt(&mut self, mv: P::Move) -> anyhow::Result<()> {
        match self.game.attempt(mv)? {
            Feedback::Played { said, praise } => {
                self.changed(sentences([Some(said), praise.clone()]));
                self.praise = praise;
            }
            Feedback::Held(text) => {
                self.builder.clear();
                self.message = Message { text, is_refusal: true };
            }
        }
        Ok(())
    }

    fn choose(&mut self, square: Square) -> anyhow::Result<()> {
        self.check_is_persons_turn()?;
        match self.builder.choose(self.game.in_view().position(), square)? {
            Some(mv) => self.attempt(mv)?,
            None => self.advise(),
        }
        Ok(())
    }

    /// Says what the piece in hand can do next.
    fn advise(&mut self) {
        let words = self.words();
        let name = self.builder.current().and_then(|square| words.square_names().name::<P>(square));
        self.tell(match (name, self.builder.squares().len()) {
            (None, _) => String::new(),
            (Some(name), 1) => say!(words, "choose-destination", square = name),
            (Some(name), _) if self.builder.may_stop(self.game.in_view().position()) => {
                say!(words, "choose-or-stop", square = name)
            }
            (Some(_), _) => say!(words, "choose-next-capture"),
        });
    }

    pub(super) fn press_square(&mut self, at: Position) -> anyhow::Result<()> {
        self.pressed = self.squares.at(at);
        self.cursor = None;
        self.pressed.map_or(Ok(()), |square| self.choose(square))
    }

    /// Ends a drag.
    pub(super) fn release_square(&mut self, at: Position) -> anyhow::Result<()> {
        let origin = self.pressed.take().filter(|&origin| self.builder.current() == Some(origin));
        match origin.zip(self.squares.at(at)) {
            Some((origin, square)) if square != origin => self.choose(square),
            _ => Ok(()),
        }
    }

    /// Enter takes what is typed, or else the cursor's square, or else ends a chain of jumps, or
    /// else plays on from the move in view.
    pub(super) fn enter(&mut self) -> anyhow::Result<()> {
        let typed = std::mem::take(&mut self.typed);
        let typed = typed.trim_end_matches('-');
        if typed.is_empty() {
            let is_persons_turn = self.game.table.is_persons_turn();
            let is_looking = self.game.table.is_looking();
            match self.cursor.or(self.builder.current()) {
                Some(square) if is_persons_turn || !is_looking => self.choose(square)?,
                _ if is_looking => self.play_on()?,
                _ if self.has_failed => self.changed(String::new()),
                _ => {}
            }
            return Ok(());
        }
        let is_named = |&square: &Square| P::square_name(square).is_some_and(|name| name == typed);
        if let Some(square) = Square::all().find(is_named).or(typed.parse().ok()) {
            self.game.set_square_names(SquareNames::used_in(typed));
            return self.choose(square);
        }
        self.check_is_persons_turn()?;
        let mv = self.game.parse_move(typed)?;
        self.attempt(mv)
    }

    pub(super) fn type_letter(&mut self, letter: char) {
        let is_doubled = "-x:".contains(letter) && self.typed.ends_with(['-', 'x', ':']);
        if self.typed.len() < MAX_TYPED && !is_doubled {
            self.typed.push(letter);
        }
    }

    pub(super) fn paste_move(&mut self, text: &str) {
        let letters = text
            .trim()
            .chars()
            .filter(|letter| letter.is_alphanumeric() || "-–:×".contains(*letter));
        self.typed = letters.take(MAX_TYPED).collect();
    }

    pub(super) fn erase(&mut self) {
        if self.typed.pop().is_none() {
            self.builder.step_back();
            self.advise();
        }
    }

    pub(super) fn let_go(&mut self) {
        self.builder.clear();
        self.typed.clear();
        self.message = Message::default();
    }

    /// Moves the cursor by files and ranks as the player sees them.
    pub(super) fn move_cursor(&mut self, right: i8, up: i8) {
        let sign = if self.game.seating.bottom == Side::White { 1 } else { -1 };
        self.cursor = match self.cursor {
            Some(square) => square.offset(right * sign, up * sign).or(self.cursor),
            None => {
                self.builder.current().or(self.choices().first().copied()).or(Square::new(3, 3))
            }
        };
    }

    pub(super) fn cycle_cursor(&mut self, is_forward: bool) {
        let mut choices = self.choices();
        if !is_forward {
            choices.reverse();
        }
        let current = choices.iter().position(|&square| Some(square) == self.cursor);
        let next = choices.get(current.map_or(0, |at| at + 1)).or(choices.first());
        self.cursor = next.copied().or(self.cursor);
    }

    fn choices(&self) -> Vec<Square> {
        self.builder.choices(self.game.in_view().position()).iter().collect()
    }
}
