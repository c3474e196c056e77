//! Replaying Ugolki, whose records often leave out the rules or put the homes in other corners.

use board_core::{Notation, Ugolki, ugolki::Home};

use super::{
    Place, game_type, main_line, move_text,
    split::{Draft, Part},
    viewpoint::Viewpoint,
};
use crate::{BadGame, Fault, Item, Record, Remark, tags};

/// A game with no `Rules` tag that fails is read under the first rules that fit all of it. Failing
/// that, its fault names those under which it gets furthest.
pub(super) fn replay(
    draft: &mut Draft<'_>,
    place: Place<'_>,
) -> Result<Record<Ugolki>, Box<BadGame>> {
    let mut bad = match under_its_rules(draft, place) {
        Err(bad) if is_about_rules(&bad, draft) => bad,
        read => return read,
    };
    let (tags, remarks) = (draft.tags.clone(), draft.remarks.len());
    let stated = tags.given(tags::RULES);
    let mut furthest = bad.plies;
    for rules in other_rules(stated) {
        draft.tags.set(tags::RULES, &rules);
        let plies = match under_its_rules(draft, place) {
            Ok(record) if stated.is_none() => {
                draft.doubts.push((0, Remark::GuessedRules(rules)));
                return Ok(record);
            }
            Ok(_) => usize::MAX,
            Err(other) => other.plies,
        };
        draft.tags.clone_from(&tags);
        draft.remarks.truncate(remarks);
        if plies > furthest {
            (furthest, bad.better_rules) = (plies, Some(rules));
        }
    }
    Err(bad)
}

fn is_about_rules(bad: &BadGame, draft: &Draft<'_>) -> bool {
    let is_numeric = |(_, part): &(_, Part<'_>)| matches!(part, Part::Move(route) if !move_text::is_algebraic(route));
    matches!(bad.fault, Fault::Move { .. }) && !draft.parts.iter().take(1).any(is_numeric)
}

/// `stated` with each other home and with `equalize`, the commonest first.
fn other_rules(stated: Option<&str>) -> impl Iterator<Item = String> {
    let options: Vec<&str> = stated.unwrap_or_default().split(',').map(str::trim).collect();
    let homes = [None].into_iter().chain(Home::ALL.iter().map(Some));
    let changes = homes.flat_map(|home| [(home, false), (home, true)]);
    changes.skip(1).map(move |(home, equalizes)| {
        let is_kept = |it: &&str| !(it.is_empty() || home.is_some() && it.starts_with("home"));
        let kept = options.iter().copied().filter(is_kept).map(String::from);
        let added = home.map(|home| format!("home={home}")).into_iter();
        added.chain(kept).chain(equalizes.then(|| "equalize".into())).collect::<Vec<_>>().join(",")
    })
}

fn under_its_rules(
    draft: &mut Draft<'_>,
    place: Place<'_>,
) -> Result<Record<Ugolki>, Box<BadGame>> {
    const MIRRORS: [Viewpoint; 2] = [Viewpoint::MirroredFiles, Viewpoint::MirroredRanks];
    let viewpoints = match draft.tags.given(tags::FEN) {
        None => vec![Viewpoint::Usual, MIRRORS[0], MIRRORS[1]],
        Some(fen) => {
            let rules = draft.tags.given(tags::RULES).unwrap_or_default();
            let usual = Ugolki::new_game(None, rules).ok();
            let is_start = |viewpoint: &Viewpoint| {
                usual.is_some()
                    && Ugolki::new_game(Some(&viewpoint.squares(fen)), rules).ok() == usual
            };
            let mirror = MIRRORS.into_iter().find(is_start);
            if mirror.is_some() {
                draft.tags.remove(tags::FEN);
            }
            vec![mirror.unwrap_or(Viewpoint::Usual)]
        }
    };
    let (mut record, viewpoint) = main_line::play(draft, place, true, &viewpoints)?;
    if viewpoint != Viewpoint::Usual {
        draft.remarks.push((0, Remark::Mirrored));
    }
    // The tag is written from the game, so anything else that it says becomes a comment.
    let other = record.tags.given(tags::VARIANT).filter(|value| game_type::named(value).is_none());
    let note = other.map(|value| Item::Comment(format!("Variant: {value}")));
    record.items.splice(..0, note);
    record.tags.remove(tags::VARIANT);
    Ok(record)
}
