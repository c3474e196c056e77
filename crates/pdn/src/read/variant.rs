//! Which game a record is of: by its tags, or else by its moves.

use board_core::{Checkers, MoveError, Notation, Position, Ugolki};

use super::{
    Place,
    game_type::{INTERNATIONAL, Named, says_white_opens, take_name},
    main_line::play,
    move_text, score,
    split::{Draft, Part},
    ugolki, unstarted,
    viewpoint::Viewpoint,
};
use crate::{
    AnyRecord, BadGame, Fault, Record, Remark, Warning,
    tags::{self, Tags},
};

pub(super) fn replay(
    mut draft: Draft<'_>,
    place: Place<'_>,
) -> Result<(AnyRecord, Vec<Warning>), Box<BadGame>> {
    let does_white_open = draft.tags.given(tags::GAME_TYPE).is_some_and(says_white_opens);
    draft.tags.name_red();
    let name = take_name(&mut draft.tags);
    score::settle(&mut draft);
    let record = match name {
        Some(Named::Other(name)) => {
            return Err(unstarted(place.number, place.line, Fault::OtherVariant(name)));
        }
        Some(Named::Checkers) if does_white_open => {
            AnyRecord::Checkers(as_checkers_opened_by_white(&mut draft, place)?)
        }
        Some(Named::Checkers) => AnyRecord::Checkers(as_checkers(&mut draft, place)?),
        Some(Named::Ugolki) => AnyRecord::Ugolki(ugolki::replay(&mut draft, place)?),
        None => match as_checkers(&mut draft, place) {
            Ok(record) => AnyRecord::Checkers(record),
            Err(mut bad) => match ugolki::replay(&mut draft, place) {
                Ok(record) => AnyRecord::Ugolki(record),
                Err(further) if further.plies > bad.plies || further.better_rules.is_some() => {
                    return Err(further);
                }
                Err(_) => {
                    bad.resembles = resemblance(&draft, &bad);
                    return Err(bad);
                }
            },
        },
    };
    Ok((record, place.warnings(draft)))
}

fn as_checkers(draft: &mut Draft<'_>, place: Place<'_>) -> Result<Record<Checkers>, Box<BadGame>> {
    let has_rules = has_checkers_rules(&draft.tags);
    Ok(play(draft, place, has_rules, &[Viewpoint::Usual, Viewpoint::Turned])?.0)
}

/// Other programs use a `Rules` tag for such things as "3-move". That is no fault.
fn has_checkers_rules(tags: &Tags) -> bool {
    tags.given(tags::RULES).is_some_and(|rules| {
        Checkers::new_game(None, rules).is_ok()
            || Ugolki::new_game(None, rules).is_ok()
            || rules.contains('=')
    })
}

/// In such a record `1-0` is a win for White. Each player must keep their moves and their result.
fn as_checkers_opened_by_white(
    draft: &mut Draft<'_>,
    place: Place<'_>,
) -> Result<Record<Checkers>, Box<BadGame>> {
    let has_rules = has_checkers_rules(&draft.tags);
    let (change, viewpoints): (_, &[Viewpoint]) = if draft.tags.given(tags::FEN).is_some() {
        score::reverse(&mut draft.tags);
        (Remark::ResultReversed, &[Viewpoint::Usual])
    } else {
        draft.tags.swap_colours();
        (Remark::ColoursSwapped, &[Viewpoint::Usual, Viewpoint::Renumbered])
    };
    draft.remarks.push((0, change));
    Ok(play(draft, place, has_rules, viewpoints)?.0)
}

/// The variant that a game with no tag for it looks like, given how it failed as checkers.
fn resemblance(draft: &Draft<'_>, bad: &BadGame) -> Option<&'static str> {
    let routes = draft.parts.iter().filter_map(|(_, part)| match part {
        Part::Move(route) => Some(route.as_ref()),
        _ => None,
    });
    let fen = draft.tags.given(tags::FEN);
    let numbers =
        routes.chain(fen).flat_map(|text| text.split(|letter: char| !letter.is_ascii_digit()));
    let off_board = numbers.filter(|number| matches!(number.parse(), Ok(33..=50))).count();
    // One such square after a good start is a slip of the pen.
    if bad.plies == 0 && off_board > 0 || off_board > 3 {
        return Some(INTERNATIONAL);
    }

    let Fault::Move { text, cause } = &bad.fault else { return None };
    let is_opening = bad.plies == 0 && fen.is_none();
    match move_text::squares(text).next()?.parse() {
        Ok(31 | 32) if is_opening => Some(INTERNATIONAL),
        Ok(21..=24) if is_opening => {
            Some("Italian draughts or another variant in which White opens")
        }
        Ok(_) => None,
        // These are written in letters, and part from checkers at a capture or a king's move.
        Err(_) => {
            let is_out_of_reach = matches!(
                cause,
                MoveError::Backward
                    | MoveError::EndsOnCrowning(_)
                    | MoveError::MustCapture(_)
                    | MoveError::MustContinue(_)
                    | MoveError::NothingToJump { .. }
                    | MoveError::OutOfReach { .. }
                    | MoveError::StepInChain
            );
            let position: Checkers = bad.fen.as_ref()?.parse().ok()?;
            let has_king = !position.kings(position.side_to_move()).is_empty();
            (is_out_of_reach && (has_king || text.contains('x')))
                .then_some("Russian, Brazilian or Czech draughts")
        }
    }
}
