//! The dialogs of the table, and what their answers do.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use ratatui::crossterm::event::KeyCode::{Char, Enter, Esc};

use super::Table;
use crate::commands::play::{
    dialog::{self, Answer, Dialog},
    kind::Kind,
    screen::{Exit, Input},
    sitting::{AnySitting, sentence},
};
use crate::files;

const CONTROLS: &str = "\
Mouse     Click a piece and then its square, or drag it there.
Keys      Arrows move the frame, and Tab skips to the next choice.
          Enter chooses. Backspace goes a hop back. Esc lets go.
Typing    Type a whole move, or one square, and then Enter.
Players   Swap changes sides. Friend seats a person for the
          computer, and the computer again the next time.

>  <  the piece in hand     ()    where it can go
!  !  must capture          *  *  the hint
··    the last move         ><    a piece that was taken";

/// A way out of the game.
#[derive(Clone, Copy)]
pub enum Way {
    Quit,
    Menu,
    Open,
}

#[derive(Clone)]
pub enum Question {
    Help,
    Resign,
    /// Whether to save before leaving.
    Leave(Way),
    Open,
    /// Under which name to save, and where to go then.
    Save(Option<Way>),
    Replace(PathBuf, Option<Way>),
}

impl<P: Kind> Table<P> {
    pub(super) fn ask(&mut self, question: Question) {
        let dialog = match &question {
            Question::Help => Dialog::new(
                P::TITLE,
                format!("{}\n\n{CONTROLS}", P::HOW_TO_PLAY),
                &[(Enter, "Close")],
            ),
            Question::Resign => {
                let text = format!("Does {} give up this game?", self.sitting.resigner());
                Dialog::new(
                    "Resign",
                    text,
                    &[(Char('y'), "Yes, resign"), (Char('n'), "No, play on")],
                )
            }
            Question::Leave(_) => {
                let buttons =
                    [(Char('y'), "Yes, save it"), (Char('n'), "No"), (Esc, "Back to the game")];
                Dialog::new("Leave this game", "Do you want to save it first?", &buttons)
            }
            Question::Open => Dialog::open(),
            Question::Save(_) => Dialog::save(match &self.sitting.file {
                Some(file) => file.to_string_lossy().into_owned(),
                None => dialog::unused_name(P::NAME),
            }),
            Question::Replace(path, _) => {
                let text = format!("{} is already there. Replace it?", files::name(path));
                Dialog::new(
                    "Save the game",
                    text,
                    &[(Char('y'), "Yes, replace it"), (Char('n'), "No")],
                )
            }
        };
        self.dialog = Some((question, dialog));
    }

    pub(super) fn leave(&mut self, way: Way) -> Option<Exit> {
        if self.sitting.is_unsaved() {
            self.ask(Question::Leave(way));
            return None;
        }
        self.go(way)
    }

    fn go(&mut self, way: Way) -> Option<Exit> {
        match way {
            Way::Quit => return Some(Exit::Quit),
            Way::Menu => return Some(Exit::Menu),
            Way::Open => self.ask(Question::Open),
        }
        None
    }

    /// Passes `input` to the dialog, which stays open with the cause if its answer fails.
    pub(super) fn answer(&mut self, input: Input) -> Option<Exit> {
        let answer = self.dialog.as_mut()?.1.handle(input)?;
        let (question, mut dialog) = self.dialog.take()?;
        self.act_on(question.clone(), answer).unwrap_or_else(|error| {
            dialog.error = sentence(error);
            self.dialog = Some((question, dialog));
            None
        })
    }

    fn act_on(&mut self, question: Question, answer: Answer) -> anyhow::Result<Option<Exit>> {
        match (question, answer) {
            (Question::Resign, Answer::Button(Char('y'))) => {
                self.sitting.resign()?;
                self.changed(String::new());
            }
            (Question::Leave(way), Answer::Button(Char('y'))) => {
                self.ask(Question::Save(Some(way)))
            }
            (Question::Leave(way), Answer::Button(_)) => return Ok(self.go(way)),
            (Question::Open, Answer::File(path)) => {
                let sitting = AnySitting::load(&path, NonZeroUsize::MIN, &mut self.players)?;
                return Ok(Some(Exit::Play(sitting.into())));
            }
            (Question::Save(then), Answer::File(path)) => {
                if !path.is_file() || self.sitting.file.as_ref() == Some(&path) {
                    return self.save(&path, then);
                }
                self.ask(Question::Replace(path, then));
            }
            (Question::Replace(path, then), Answer::Button(Char('y'))) => {
                return self.save(&path, then);
            }
            (Question::Replace(_, then), Answer::Button(_)) => self.ask(Question::Save(then)),
            _ => {}
        }
        Ok(None)
    }

    fn save(&mut self, path: &Path, then: Option<Way>) -> anyhow::Result<Option<Exit>> {
        let said = self.sitting.save(path, self.study.as_ref().and_then(|study| study.review()))?;
        self.say(said);
        Ok(then.and_then(|way| self.go(way)))
    }
}
