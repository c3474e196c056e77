//! Choosing a game of a file, and stepping through it.

use anyhow::Context;
use board_play::{Refusal, Seat, Words, say};
use board_study::StudyGame;

use crate::commands::play::{
    library::Library,
    local_game::LocalGame,
    movetext::Movetext,
    preferences::{Preferences, Purpose, Start},
};

const LISTED_GAMES: usize = 20;

/// The first of the games that `text` finds.
pub fn list(library: &Library, text: &str, words: Words) -> String {
    let found = library.search(text);
    let row = |&index: &usize| {
        let [number, players, result, occasion] = library.columns(index);
        format!("{number:>6}. {players}, {result}  {occasion}").trim_end().to_owned()
    };
    let mut lines = vec![library.summary(words)];
    lines.extend(found.iter().take(LISTED_GAMES).map(row));
    match found.len().saturating_sub(LISTED_GAMES) {
        _ if found.is_empty() => lines.push(say!(words, "list-none-found")),
        0 => {}
        more => lines.push(say!(words, "lines-more-games", games = more)),
    }
    lines.push(say!(words, "lines-choose-game"));
    lines.join("\n")
}

/// The game with this number, before its first move.
pub fn choose(
    library: &Library,
    number: &str,
    preferences: &mut Preferences,
) -> anyhow::Result<Start> {
    let index = number.parse().ok().and_then(|number| library.index_of(number));
    let start = index.and_then(|index| preferences.start_listed(library, index));
    let mut start = start.with_context(|| say!(preferences.words, "lines-no-such-game"))?;
    start.seating.purpose = Purpose::Reading { is_from_list: true, ply: Some(0) };
    Ok(start)
}

/// Goes a ply on or back, and tells of the move that is then in view.
pub fn step<P: StudyGame>(game: &mut LocalGame<P>, plies: isize) -> Result<String, Refusal> {
    let ply = game.in_view().moves().len().checked_add_signed(plies);
    game.table.look_at(ply.ok_or(Refusal::NoSuchMove)?)?;
    Ok(notes(game))
}

/// Shows a person's first turn with this number.
pub fn go_to_move<P: StudyGame>(game: &mut LocalGame<P>, number: &str) -> anyhow::Result<String> {
    let number: usize =
        number.parse().ok().with_context(|| say!(game.words(), "lines-name-a-move"))?;
    let played = game.session().game();
    let first = played.start().side_to_move();
    let is_wanted = |&ply: &usize| {
        let side = if ply % 2 == 0 { first } else { !first };
        played.move_number(ply) == number && game.session().seats()[side] == Seat::Person
    };
    let ply = (0..=game.length()).find(is_wanted);
    game.table.look_at(ply.ok_or(Refusal::NoSuchMove)?)?;
    Ok(game.comments())
}

/// The move in view, with its comments and variations.
pub fn notes<P: StudyGame>(game: &LocalGame<P>) -> String {
    Movetext::new(game.session(), game.words()).one_step(game.table.node_in_view())
}
