//! Replaying a game of which nothing is known but its notation.

use board_core::{Notation, excerpt};

use super::{
    Place,
    split::{Draft, Part},
    unstarted,
};
use crate::{BadGame, Fault, Item, Mark, Record, escape, tags};

pub(super) fn replay<P: Notation>(
    mut draft: Draft<'_>,
    place: Place<'_>,
) -> Result<Record<P>, Box<BadGame>> {
    let bad = |at, fault| unstarted(place.number, place.line_at(at), fault);
    if let Some((at, fault)) = draft.fault {
        return Err(bad(at, fault));
    }
    let name_tag = if P::GAME_TYPE.is_some() { tags::GAME_TYPE } else { tags::VARIANT };
    let name = P::GAME_TYPE.map_or_else(|| P::NAME.to_owned(), |number| number.to_string());
    let named = draft.tags.given(name_tag).or(draft.tags.given(tags::GAME_TYPE));
    if let Some(named) = named.filter(|named| named.to_lowercase() != name) {
        return Err(bad(0, Fault::NotNamed { found: excerpt(named), wanted: P::NAME }));
    }

    let rules = draft.tags.given(tags::RULES).unwrap_or_default();
    let start = P::new_game(draft.tags.get(tags::FEN), rules)
        .map_err(|cause| bad(draft.fen_at, Fault::Start(cause)))?;
    let items = line(*start.start(), 0, &draft.parts, place)?;
    for name in [name_tag, tags::GAME_TYPE, tags::RULES, tags::FEN] {
        draft.tags.remove(name);
    }
    Ok(Record::of(draft.tags, start, items))
}

/// The items of a line that starts from `position`, after `plies` of the game.
fn line<P: Notation>(
    mut position: P,
    mut plies: usize,
    mut parts: &[(usize, Part<'_>)],
    place: Place<'_>,
) -> Result<Vec<Item<P::Move>>, Box<BadGame>> {
    let mut items = Vec::new();
    let mut before = (position, plies);
    while let Some(((at, part), rest)) = parts.split_first() {
        parts = rest;
        match part {
            Part::Move(text) => {
                let mv = position.parse_move(text).map_err(|cause| {
                    let fault = Fault::Move { text: excerpt(text), cause };
                    place.stopped(*at, fault, &position, &position.legal_moves(), plies)
                })?;
                before = (position, plies);
                position = position.play_unchecked(mv);
                plies += 1;
                items.push(Item::Move(mv));
            }
            Part::Mark(mark) if matches!(items.last(), Some(Item::Move(_))) => {
                items.push(Item::Mark(Mark(mark.clone().into())));
            }
            Part::Mark(mark) => items.push(Item::Comment(mark.clone())),
            &Part::Glyph(glyph) => items.push(Item::Glyph(glyph)),
            Part::Comment(text) | Part::Prose(text) => {
                items.push(Item::Comment(escape::read_comment(text)));
            }
            &Part::Group { parts: count, .. } => {
                let inside;
                (inside, parts) = parts.split_at(count);
                let variation = line(before.0, before.1, inside, place)?;
                if variation.iter().any(|item| item.as_move().is_some()) {
                    items.push(Item::Variation(variation));
                } else {
                    items.extend(variation);
                }
            }
        }
    }
    Ok(items)
}
