//! Saving a game, and keeping it while it is not saved.

use std::path::Path;

use board_play::{Session, say};
use board_study::{Review, StudyGame};

use super::{LocalGame, sentences};
use crate::{files, words::explain};

impl<P: StudyGame> LocalGame<P> {
    /// Saves the game, with the findings of a review of it.
    pub fn save(&mut self, path: &Path, review: Option<&Review<P>>) -> anyhow::Result<String> {
        let mut record = self.session().to_record()?;
        if let Some(review) = review {
            review.annotate(&mut record, self.words())?;
        }
        let old = files::save(path, &record)?;
        self.file = Some(path.to_owned());
        self.saved = Some(self.session().tree().clone());
        Ok(sentences([
            Some(say!(self.words(), "saved", file = files::name(path))),
            old.map(|file| say!(self.words(), "old-file-kept", file = file)),
        ]))
    }

    fn is_saved(&self, session: &Session<P>) -> bool {
        self.puzzles.is_some() || self.saved.as_ref() == Some(session.tree())
    }

    /// Whether leaving now would lose moves of an unfinished game.
    pub fn is_unsaved(&self) -> bool {
        !self.is_saved(self.session()) && !self.session().is_finished()
    }

    /// Brings the kept copy of the game up to date.
    pub fn keep(&mut self) -> anyhow::Result<()> {
        let is_unsaved = self.is_unsaved();
        match &mut self.keeper {
            Some(keeper) if is_unsaved => keeper.keep(self.table.session())?,
            Some(keeper) => keeper.release(),
            None => {}
        }
        Ok(())
    }

    /// The players are done with this game.
    pub fn leave(&mut self) {
        self.keeper.iter_mut().for_each(|keeper| keeper.release());
    }

    /// Keeps a finished game that has been played on from, and says where, unless a file has it.
    pub(super) fn keep_finished(&mut self) -> Option<String> {
        let finished = self.table.take_finished()?;
        // The new game is not to be saved over the old one.
        self.file = None;
        let keeper = self.keeper.as_ref().filter(|_| !self.is_saved(&finished))?;
        Some(match keeper.keep_finished(&finished) {
            Ok(path) => say!(self.words(), "kept-finished", file = files::name(&path)),
            Err(error) => explain(self.words(), error),
        })
    }
}
