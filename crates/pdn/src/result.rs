//! A game's result, as the `Result` and `Termination` tags hold it.

use board_core::{Notation, Outcome, Reason, Side};

use crate::tags::{self, Tags};

/// The reasons that no position shows. The first name of each is the one that is written.
const TERMINATIONS: [(Reason, &[&str]); 3] = [
    (Reason::Resignation, &["resignation"]),
    (Reason::Agreement, &["agreement"]),
    (Reason::Timeout, &["time forfeit", "timeout", "time"]),
];

/// The side that moves first from the usual start, for which `1-0` is a win.
pub(crate) fn opener<P: Notation>() -> Side {
    P::new_game(None, "").map_or(Side::White, |usual| usual.start().side_to_move())
}

/// `result` with one point for a win: international draughts counts two.
pub(crate) fn in_single_points(result: &str) -> &str {
    match result.trim() {
        "2-0" => "1-0",
        "0-2" => "0-1",
        "1-1" => "1/2-1/2",
        _ => result,
    }
}

/// The outcome that the tags give. Its reason is [`Reason::Other`] unless they name one.
pub(crate) fn read<P: Notation>(tags: &Tags) -> Option<Outcome> {
    let reason = termination(tags).unwrap_or(Reason::Other);
    match tags.get(tags::RESULT)?.trim() {
        "1-0" => Some(Outcome::win(opener::<P>(), reason)),
        "0-1" => Some(Outcome::win(!opener::<P>(), reason)),
        "1/2-1/2" if reason == Reason::Resignation => Some(Outcome::draw(Reason::Other)),
        "1/2-1/2" => Some(Outcome::draw(reason)),
        _ => None,
    }
}

pub(crate) fn write_score<P: Notation>(tags: &mut Tags, outcome: Option<Outcome>) {
    let result = match outcome.map(Outcome::winner) {
        None => tags::NO_RESULT,
        Some(None) => "1/2-1/2",
        Some(Some(winner)) if winner == opener::<P>() => "1-0",
        Some(Some(_)) => "0-1",
    };
    tags.set(tags::RESULT, result);
}

pub(crate) fn write<P: Notation>(tags: &mut Tags, outcome: Option<Outcome>) {
    write_score::<P>(tags, outcome);
    let reason = outcome.map(Outcome::reason);
    if let Some((_, names)) = TERMINATIONS.iter().find(|(named, _)| Some(*named) == reason) {
        tags.set(tags::TERMINATION, names[0]);
    } else if termination(tags).is_some() {
        tags.remove(tags::TERMINATION);
    }
}

pub(crate) fn termination(tags: &Tags) -> Option<Reason> {
    let value = tags.given(tags::TERMINATION)?;
    let is_value = |name: &&str| name.eq_ignore_ascii_case(value);
    TERMINATIONS.iter().find(|(_, names)| names.iter().any(is_value)).map(|&(reason, _)| reason)
}
