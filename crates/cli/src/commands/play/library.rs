//! A file of many games, from which one is chosen.

use std::path::Path;

use anyhow::Context;
use board_pdn::{GoodGame, ReadError, Warning};
use board_play::{AnySession, Words, say};
use board_study::{Collection, Listing};

use crate::{files, text::printable};

pub struct Library {
    pub collection: Collection,
    pub file: String,
    /// The games that cannot be read, and so are not listed.
    bad: usize,
    /// What the reader had to guess about a game, by its number.
    doubts: Vec<(usize, Warning)>,
}

impl Library {
    /// # Errors
    /// The file cannot be read to its end, or has no good game.
    pub fn read(
        path: &Path,
        entries: impl Iterator<Item = Result<GoodGame, ReadError>>,
    ) -> anyhow::Result<Library> {
        let mut collection = Collection::default();
        let mut first_fault = None;
        let (mut bad, mut doubts) = (0, Vec::new());
        for entry in entries {
            match entry {
                Ok(game) => {
                    collection.push(&game);
                    let own = game.warnings().iter().filter(|it| it.is_doubt());
                    doubts.extend(own.map(|doubt| (game.number(), doubt.clone())));
                }
                Err(fault @ ReadError::Game(_)) => {
                    bad += 1;
                    first_fault.get_or_insert(fault);
                }
                Err(error) => return Err(error).with_context(|| files::cannot_read(path)),
            }
        }
        match first_fault.filter(|_| collection.games().is_empty()) {
            Some(fault) => Err(fault).with_context(|| files::cannot_read(path)),
            None => Ok(Library { collection, file: files::name(path), bad, doubts }),
        }
    }

    pub fn summary(&self, words: Words) -> String {
        let games = self.collection.games().len();
        let good = say!(words, "list-summary", file = &self.file, games = games);
        let bad = (self.bad > 0).then(|| say!(words, "list-bad-games", games = self.bad));
        [good].into_iter().chain(bad).collect::<Vec<_>>().join(" ")
    }

    /// The games that `text` finds: the one with that number first, and then those with its words.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let numbered = text.trim().parse().ok().and_then(|number| self.index_of(number));
        let named = self.collection.search(text).into_iter().filter(|&it| Some(it) != numbered);
        numbered.into_iter().chain(named).collect()
    }

    pub fn index_of(&self, number: usize) -> Option<usize> {
        self.collection.games().binary_search_by_key(&number, Listing::number).ok()
    }

    /// The number, the players, the result, and the event with its date.
    pub fn columns(&self, index: usize) -> [String; 4] {
        let game = &self.collection.games()[index];
        let players = game.players().map(|name| if name.is_empty() { "?" } else { name });
        let occasion = format!("{} {}", game.event(), game.date());
        [&game.number().to_string(), &players.join(" - "), game.result(), occasion.trim()]
            .map(printable)
    }

    /// A game, and what to say of where it comes from.
    pub fn game(&self, index: usize, words: Words) -> Option<(AnySession, String)> {
        let session = AnySession::from_record(&self.collection.record(index)?);
        let number = self.collection.games()[index].number();
        let mut greeting = say!(words, "loaded-one-of-several", number = number, file = &self.file);
        for (_, doubt) in self.doubts.iter().filter(|(game, _)| *game == number) {
            greeting += &format!(" {}", words.phrase(doubt));
        }
        Some((session, greeting))
    }
}
