//! The dialogs of the game screen, and what their answers do.

use std::path::{Path, PathBuf};

use board_core::Side;
use board_play::{Language, Stall, say};
use board_study::StudyGame;
use ratatui::crossterm::event::KeyCode::{Char, Enter, Esc, F, PageUp, Tab};

use super::GameScreen;
use crate::{
    commands::play::{
        dialog::{self, Answer, Dialog},
        screen::{Button, Exit, Input, Screen},
        terminal,
    },
    files,
    words::explain,
};

/// A way out of the game.
#[derive(Clone)]
pub enum Way {
    Quit,
    Menu,
    List,
    Open,
    /// To a game from this FEN, which is sound.
    Position(String),
}

#[derive(Clone)]
pub enum Question {
    Help,
    Notice(String),
    /// The commands that have no button of their own.
    More,
    Resign,
    /// Whether the other person takes this side's offer.
    Draw(Side),
    Stall(Stall),
    Position,
    /// Whether to save before leaving.
    Leave(Way),
    Open,
    /// Under which name to save, and where to go then.
    Save(Option<Way>),
    Replace(PathBuf, Option<Way>),
}

impl<P: StudyGame> GameScreen<P> {
    pub(super) fn ask(&mut self, question: Question) {
        let words = self.words();
        let yes_or_no = |yes: String, no: String| vec![(Char('y'), yes), (Char('n'), no)];
        let or_play_on = |yes| yes_or_no(yes, say!(words, "button-no-play-on"));
        let dialog = match &question {
            Question::Help => {
                let text = format!("{}\n\n{}", self.game.how_to_play(), say!(words, "controls"));
                Dialog::notice(words, self.game.title(), text)
            }
            Question::Notice(text) => {
                Dialog::notice(words, say!(words, "notice-title"), text.clone())
            }
            Question::More => Dialog::list(say!(words, "more-title"), self.more_commands()),
            Question::Resign => Dialog::new(
                say!(words, "button-resign"),
                say!(words, "ask-resign", side = self.game.own_side()),
                or_play_on(say!(words, "button-yes-resign")),
            ),
            Question::Draw(side) => Dialog::new(
                say!(words, "button-draw"),
                say!(words, "ask-draw", side = *side),
                or_play_on(say!(words, "button-yes-draw")),
            ),
            Question::Stall(stall) => Dialog::new(
                say!(words, "ask-stall-title"),
                words.phrase(stall),
                or_play_on(say!(words, "button-yes-rule")),
            ),
            Question::Position => {
                let text = format!("{}\n\n{}", self.game.in_view().fen(), say!(words, "ask-fen"));
                let buttons = [
                    (Enter, say!(words, "button-set-up")),
                    (Tab, say!(words, "button-copy")),
                    (Esc, say!(words, "button-close")),
                ];
                let dialog = Dialog::new(say!(words, "ask-fen-title"), text, buttons);
                dialog.with_field("FEN:".into(), String::new())
            }
            Question::Leave(_) => {
                let mut buttons =
                    yes_or_no(say!(words, "button-yes-save"), say!(words, "button-no"));
                buttons.push((Esc, say!(words, "button-back-to-game")));
                Dialog::new(say!(words, "ask-leave-title"), say!(words, "ask-leave"), buttons)
            }
            Question::Open => Dialog::open(words),
            Question::Save(_) => {
                let last = self.game.file.as_ref().map(|file| file.to_string_lossy().into_owned());
                Dialog::save(words, last.unwrap_or_else(|| dialog::unused_name(P::NAME)))
            }
            Question::Replace(path, _) => Dialog::new(
                say!(words, "ask-save-title"),
                say!(words, "ask-replace", file = files::name(path)),
                yes_or_no(say!(words, "button-yes-replace"), say!(words, "button-no")),
            ),
        };
        self.dialog = Some((question, dialog));
    }

    fn more_commands(&self) -> Vec<Button> {
        let words = self.words();
        let game = &self.game;
        let opponent = match game.has_computer() {
            true => say!(words, "more-friend"),
            false => say!(words, "more-computer"),
        };
        let teaching = match game.table.is_teaching() {
            true => say!(words, "more-stop-teaching"),
            false => say!(words, "more-teach"),
        };
        let squares = match game.shows_numbers() {
            true => say!(words, "more-letters"),
            false => say!(words, "more-numbers"),
        };
        let languages: Vec<String> = Language::ALL.iter().map(|it| words.phrase(it)).collect();
        let mut buttons = vec![
            (Char('w'), say!(words, "more-swap")),
            (Char('p'), opponent),
            (Char('l'), say!(words, "more-level", level = words.phrase(&game.seating.level))),
            (Char('k'), teaching),
        ];
        buttons.extend(P::IS_NUMBERED.then_some((Char('j'), squares)));
        buttons.extend([
            (Char('/'), say!(words, "more-fen")),
            (PageUp, say!(words, "more-earlier")),
            (F(3), say!(words, "more-read")),
            (F(2), languages.join(" / ")),
            (Esc, say!(words, "button-back-to-game")),
        ]);
        buttons
    }

    pub(super) fn leave(&mut self, way: Way) -> Option<Exit> {
        if self.game.is_unsaved() {
            self.ask(Question::Leave(way));
            return None;
        }
        self.go(way)
    }

    fn go(&mut self, way: Way) -> Option<Exit> {
        match way {
            Way::Quit => return Some(Exit::Quit),
            Way::Menu => return Some(Exit::Menu),
            Way::List => return Some(Exit::BackToList),
            Way::Open => self.ask(Question::Open),
            Way::Position(fen) => {
                let said = self.game.set_position(&fen).ok()?;
                self.has_offered_rule = false;
                self.changed(said);
            }
        }
        None
    }

    /// Passes `input` to the dialog, which stays open with the cause if its answer fails.
    pub(super) fn answer(&mut self, input: Input) -> Option<Exit> {
        let answer = self.dialog.as_mut()?.1.handle(input)?;
        let (question, mut dialog) = self.dialog.take()?;
        self.act_on(question.clone(), answer).unwrap_or_else(|error| {
            dialog.remark = explain(self.words(), error);
            self.dialog = Some((question, dialog));
            None
        })
    }

    fn act_on(&mut self, question: Question, answer: Answer) -> anyhow::Result<Option<Exit>> {
        let is_yes = matches!(answer, Answer::Button(Char('y')));
        match (question, answer) {
            (Question::More, Answer::Button(key)) => return self.press(key),
            (Question::Resign, _) if is_yes => {
                self.game.table.resign(self.game.own_side())?;
                self.changed(String::new());
            }
            (Question::Draw(_), _) => self.answer_draw_offer(is_yes)?,
            (Question::Stall(_), _) if is_yes => {
                let said = self.game.forbid_stalling()?;
                self.changed(said);
            }
            (Question::Position, Answer::Typed(fen)) => {
                self.game.table_at(&fen)?;
                return Ok(self.leave(Way::Position(fen)));
            }
            (Question::Position, Answer::Button(_)) => {
                terminal::copy(&self.game.in_view().fen())?;
                self.tell(say!(self.words(), "copied"));
            }
            (Question::Leave(way), _) if is_yes => self.ask(Question::Save(Some(way))),
            (Question::Leave(way), Answer::Button(_)) => return Ok(self.go(way)),
            (Question::Open, Answer::Typed(name)) => {
                return Ok(Some(self.game.preferences.open(&dialog::path(&name))?.into()));
            }
            (Question::Save(then), Answer::Typed(name)) => {
                let path = dialog::path(&name);
                if !path.is_file() || self.game.file.as_ref() == Some(&path) {
                    return self.save(&path, then);
                }
                self.ask(Question::Replace(path, then));
            }
            (Question::Replace(path, then), _) if is_yes => return self.save(&path, then),
            (Question::Replace(_, then), Answer::Button(_)) => self.ask(Question::Save(then)),
            _ => {}
        }
        Ok(None)
    }

    fn save(&mut self, path: &Path, then: Option<Way>) -> anyhow::Result<Option<Exit>> {
        let said = self.game.save(path, self.review.as_ref().and_then(|view| view.findings()))?;
        self.tell(said);
        Ok(then.and_then(|way| self.go(way)))
    }
}
