//! A set of puzzles, solved one after another.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, ensure};
use board_pdn::Recordable;
use board_play::{Words, say};
use board_study::{Attempt, Puzzle, StudyGame};

use crate::files;

/// The puzzles that are asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleChoice {
    pub text: files::TextArgs,
    /// `None` for the built-in ones.
    pub file: Option<PathBuf>,
    pub first: Option<NonZeroUsize>,
}

pub struct Puzzles<P: StudyGame> {
    set: Vec<Puzzle<P>>,
    index: usize,
    pub attempt: Attempt<P>,
}

impl<P: StudyGame> Puzzles<P> {
    pub fn open(choice: &PuzzleChoice, words: Words) -> anyhow::Result<Puzzles<P>>
    where
        P: Recordable,
    {
        let set = match &choice.file {
            None => Puzzle::shipped(),
            Some(path) => {
                let records = choice.text.open(path)?.records::<P>();
                let puzzles = records.map(|record| anyhow::Ok(Puzzle::from_record(&record?)?));
                puzzles.collect::<anyhow::Result<_>>().with_context(|| files::cannot_read(path))?
            }
        };
        Puzzles::new(set, choice.first.map_or(1, NonZeroUsize::get), words)
    }

    pub fn new(set: Vec<Puzzle<P>>, number: usize, words: Words) -> anyhow::Result<Puzzles<P>> {
        let first = set.first().cloned().with_context(|| say!(words, "no-puzzles"))?;
        let mut puzzles = Puzzles { set, index: 0, attempt: Attempt::new(first) };
        puzzles.go_to(number, words)?;
        Ok(puzzles)
    }

    /// The puzzle's place in the set, from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    pub fn go_to(&mut self, number: usize, words: Words) -> anyhow::Result<()> {
        let count = self.set.len();
        ensure!((1..=count).contains(&number), say!(words, "no-such-puzzle", count = count));
        self.index = number - 1;
        self.attempt = Attempt::new(self.set[self.index].clone());
        Ok(())
    }

    /// Which puzzle it is, and its task.
    pub fn heading(&self, words: Words) -> String {
        let puzzle = self.attempt.puzzle();
        let grade = words.phrase(&puzzle.grade());
        let place = say!(
            words,
            "puzzle-number",
            number = self.number(),
            count = self.set.len(),
            grade = grade
        );
        format!("{place} {}", puzzle.prompt(words))
    }
}
