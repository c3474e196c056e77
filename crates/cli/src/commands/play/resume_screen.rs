//! The offer to go on with a game that was interrupted.

use board_play::{Words, say};
use ratatui::{buffer::Buffer, crossterm::event::KeyCode::Char};

use super::{
    dialog::{Answer, Dialog},
    keeper::{Interrupted, Shelf},
    preferences::Preferences,
    screen::{Exit, Input, Screen},
    theme::Theme,
};
use crate::{files, words::explain};

pub struct ResumeScreen {
    shelf: Shelf,
    /// `None` once it has been turned down.
    game: Option<Interrupted>,
    /// Where the flags lead.
    otherwise: Option<Exit>,
    preferences: Preferences,
    theme: Theme,
    dialog: Dialog,
}

impl ResumeScreen {
    pub fn new(
        shelf: Shelf,
        game: Interrupted,
        otherwise: Exit,
        preferences: Preferences,
        theme: Theme,
    ) -> ResumeScreen {
        let words = preferences.words;
        let buttons =
            [(Char('y'), say!(words, "button-yes-resume")), (Char('n'), say!(words, "button-no"))];
        let text = format!("{} {}", game.describe(words), say!(words, "ask-resume"));
        let dialog = Dialog::new(say!(words, "ask-resume-title"), text, buttons);
        let (game, otherwise) = (Some(game), Some(otherwise));
        ResumeScreen { shelf, game, otherwise, preferences, theme, dialog }
    }
}

impl Screen for ResumeScreen {
    fn words(&self) -> Words {
        self.preferences.words
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        buffer.set_style(buffer.area, self.theme.page());
        self.dialog.draw(buffer, self.theme);
    }

    fn handle(&mut self, input: Input) -> Option<Exit> {
        let words = self.words();
        match (self.dialog.handle(input)?, self.game.take()) {
            (Answer::Button(Char('y')), Some(game)) => {
                Some(Exit::Play(self.preferences.resume(game).into()))
            }
            (Answer::Button(_), Some(game)) => {
                let text = match self.shelf.put_aside(&game) {
                    Ok(path) => say!(words, "put-aside", file = files::name(&path)),
                    Err(error) => explain(words, error),
                };
                self.dialog = Dialog::notice(words, say!(words, "ask-resume-title"), text);
                None
            }
            _ => self.otherwise.take(),
        }
    }

    fn paste(&mut self, _: &str) {}
}
