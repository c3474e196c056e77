//! Whether a new file has all the games of the one that it replaces.

use std::{
    collections::HashSet,
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Seek},
};

use board_core::{Notation, with_game};

use crate::{Item, ReadError, Reader, Record, tags};

/// The tags that tell a game from another with the same moves.
const HEADING: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

/// A move and its reply.
const MAX_TAKEN_BACK: usize = 2;

/// Games that part sooner than this are two games that open alike.
const LEAST_SHARED: usize = 6;

/// Where more games than this differ, the file counts as another, so that time grows with size.
const MAX_CHANGED: usize = 256;

pub(super) fn has_games_not_in(old: &File, mut new: &File) -> io::Result<bool> {
    let in_new: HashSet<u64> = outlines(new).flatten().map(|game| hash(&game)).collect();
    let (mut in_old, mut changed) = (HashSet::new(), Vec::new());
    for game in outlines(old) {
        // What cannot be read cannot have been written again.
        let (Ok(game), true) = (game, changed.len() <= MAX_CHANGED) else { return Ok(true) };
        let print = hash(&game);
        if in_old.insert(print) && !in_new.contains(&print) {
            changed.push(game);
        }
    }
    if changed.is_empty() {
        return Ok(false);
    }
    new.rewind()?;
    for game in outlines(new).flatten().filter(|game| !in_old.contains(&hash(game))) {
        if let Some(index) = changed.iter().position(|old| old.lives_on_in(&game)) {
            changed.remove(index);
        }
    }
    Ok(!changed.is_empty())
}

fn outlines(file: &File) -> impl Iterator<Item = Result<Outline, ReadError>> {
    Reader::new(file).map(|game| Ok(with_game!(game?.record(), it => Outline::of(it))))
}

/// A game of either kind. A line of play is a hash of its start and its moves.
#[derive(Hash)]
struct Outline {
    /// The main line after 0, 1, 2, ... plies.
    main_line: Vec<u64>,
    variations: Vec<u64>,
    heading: [Option<u64>; HEADING.len()],
    result: Option<u64>,
    /// The plies before the first comment or variation.
    first_note: Option<usize>,
}

impl Outline {
    fn of<P: Notation>(record: &Record<P>) -> Outline {
        // A game may go on under another rule, so the rules and their counters are left out.
        let fen = record.start().to_string();
        let mut main_line = vec![hash(&(P::NAME, fen.split(':').take(3).collect::<Vec<_>>()))];
        let mut variations = Vec::new();
        follow::<P>(&record.items, main_line[0], &mut main_line, &mut variations);
        let is_note = |item: &_| matches!(item, Item::Comment(_) | Item::Variation(_));
        let first_note = record.items.iter().position(is_note);
        let tag = |name| record.tags.given(name).map(|value| hash(&value));
        Outline {
            main_line,
            variations,
            heading: HEADING.map(tag),
            result: tag(tags::RESULT),
            first_note: first_note
                .map(|at| record.items[..at].iter().filter_map(Item::as_move).count()),
        }
    }

    /// Whether `new` is this game at another moment.
    fn lives_on_in(&self, new: &Outline) -> bool {
        let is_kept = |old: &Option<u64>, new: &Option<u64>| old.is_none() || old == new;
        let has_tags = self.heading.iter().zip(&new.heading).all(|(old, new)| is_kept(old, new));
        if !has_tags || !is_kept(&self.result, &new.result) {
            return false;
        }
        let same = self.main_line.iter().zip(&new.main_line).take_while(|(old, new)| old == new);
        let Some(shared) = same.count().checked_sub(1) else { return false };
        let (plies, new_plies) = (self.main_line.len() - 1, new.main_line.len() - 1);
        let is_whole = shared == plies || new.variations.contains(&self.main_line[plies]);
        let is_taken_back = self.result.is_none()
            && plies - shared <= MAX_TAKEN_BACK
            && (shared == new_plies && shared > 0 || shared >= LEAST_SHARED);
        let is_stripped =
            new.first_note.is_none() && self.first_note.is_some_and(|ply| ply <= shared);
        (is_whole || is_taken_back) && !is_stripped
    }
}

/// Adds each line that `items` make from `line` on: their own to `own`, and the rest to `others`.
fn follow<P: Notation>(
    items: &[Item<P::Move>],
    mut line: u64,
    own: &mut Vec<u64>,
    others: &mut Vec<u64>,
) {
    let mut before = line;
    for item in items {
        match item {
            Item::Move(mv) => {
                (before, line) = (line, hash(&(line, mv.to_string())));
                own.push(line);
            }
            Item::Variation(items) => {
                let mut variation = Vec::new();
                follow::<P>(items, before, &mut variation, others);
                others.append(&mut variation);
            }
            _ => {}
        }
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
