//! Which game a record is of: by its tags, or else by its moves.

use board_core::{Checkers, MoveError, Notation, Position, Ugolki, excerpt};

use super::{
    Place, move_text, prose,
    replay::{self, Played, Refusal},
    score,
    split::{Draft, Part},
    ugolki, unstarted,
    viewpoint::Viewpoint,
};
use crate::{
    AnyRecord, BadGame, Fault, Record, Recordable, Warning,
    tags::{self, Tags},
};

const INTERNATIONAL: &str = "international draughts (10x10)";

/// The standard's other `GameType` numbers, with a word by which a tag may name each.
const OTHER_VARIANTS: [(&str, &str, &str); 16] = [
    ("0", "chess", "chess"),
    ("1", "xiangqi", "Chinese chess"),
    ("20", "international", INTERNATIONAL),
    ("22", "italian", "Italian draughts"),
    ("23", "pool", "pool checkers"),
    ("24", "spanish", "Spanish draughts"),
    ("25", "russian", "Russian draughts"),
    ("26", "brazilian", "Brazilian draughts"),
    ("27", "canadian", "Canadian draughts"),
    ("28", "portuguese", "Portuguese draughts"),
    ("29", "czech", "Czech draughts"),
    ("30", "turkish", "Turkish draughts"),
    ("31", "thai", "Thai draughts"),
    ("40", "frisian", "Frisian draughts"),
    ("41", "spantsiretti", "Spantsiretti draughts"),
    ("50", "othello", "Othello"),
];

pub(super) enum Named {
    Checkers,
    Ugolki,
    Other(String),
}

/// The game that the value of a `GameType` or `Variant` tag names.
pub(super) fn named(value: &str) -> Option<Named> {
    let value = value.to_lowercase();
    let first = value.split([',', ' ']).next().unwrap_or_default();
    let says = |wanted: &&str| {
        value.split(|letter: char| !letter.is_alphabetic()).any(|word| word == *wanted)
    };
    let mut others = OTHER_VARIANTS.iter();
    if let Some((.., name)) = others.find(|(number, word, _)| *number == first || says(word)) {
        Some(Named::Other((*name).to_owned()))
    } else if ["ugolki", "corners", "уголки"].iter().any(says) {
        Some(Named::Ugolki)
    } else if first == "21" || ["english", "american", "checkers"].iter().any(says) {
        Some(Named::Checkers)
    } else {
        None
    }
}

/// Takes out the tags that name the game.
fn take_name(tags: &mut Tags) -> Option<Named> {
    let by_type = tags.given(tags::GAME_TYPE).map(|value| {
        named(value).unwrap_or_else(|| Named::Other(format!("game type \"{}\"", excerpt(value))))
    });
    tags.remove(tags::GAME_TYPE);
    // A `Variant` tag may just as well name an opening.
    let by_variant =
        tags.given(tags::VARIANT).filter(|value| move_text::leading_digits(value) == 0);
    match (by_type, by_variant.and_then(named)) {
        (_, Some(Named::Ugolki)) => Some(Named::Ugolki),
        (by_type, by_variant) => by_type.or(by_variant),
    }
}

/// The second field of a full `GameType`, such as `21,W,8,8,A0,0`, is the side that opens.
fn says_white_opens(game_type: &str) -> bool {
    game_type.split(',').nth(1).is_some_and(|side| side.trim().eq_ignore_ascii_case("w"))
}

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
        ("the result is turned round, as 1-0 is a win for Black", &[Viewpoint::Usual])
    } else {
        draft.tags.swap_colours();
        ("the colours are swapped, as Black opens", &[Viewpoint::Usual, Viewpoint::Renumbered])
    };
    draft.remarks.push((0, format!("the GameType tag has White open, so {change} in checkers")));
    Ok(play(draft, place, has_rules, viewpoints)?.0)
}

/// Replays the draft from the first viewpoint at which its first move is legal. Success takes its tags.
pub(super) fn play<P: Recordable>(
    draft: &mut Draft<'_>,
    place: Place<'_>,
    has_rules: bool,
    viewpoints: &[Viewpoint],
) -> Result<(Record<P>, Viewpoint), Box<BadGame>> {
    let bad = |at, fault| unstarted(place.number, place.line_at(at), fault);
    let stopped = |at, fault, position: P, plies| {
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| P::action(mv));
        place.stopped(at, fault, &position, &moves, plies)
    };
    let rules = draft.tags.given(tags::RULES).filter(|_| has_rules).unwrap_or_default();
    let start = P::new_game(draft.tags.given(tags::FEN), rules)
        .map_err(|cause| bad(draft.fen_at, Fault::Start(cause)))?;

    let attempt = |&viewpoint| {
        let meant = prose::meant(*start.start(), draft, place.text, viewpoint);
        let line = replay::line(*start.start(), &meant.parts, viewpoint);
        (line, (viewpoint, meant.remarks, meant.doubt))
    };
    let is_opened = |(line, _): &(Result<_, Box<Refusal<P>>>, _)| !matches!(line, Err(first) if first.plies == 0);
    let (line, (viewpoint, of_prose, doubt)) =
        viewpoints.iter().map(attempt).find(is_opened).unwrap_or_else(|| attempt(&viewpoints[0]));
    let Played { items, position, plies, remarks } = line.map_err(|refusal| {
        let Refusal { at, text, cause, position, plies } = *refusal;
        stopped(at, Fault::Move { text, cause }, position, plies)
    })?;
    if let Some((at, fault)) = draft.fault.clone() {
        return Err(stopped(at, fault, position, plies));
    }

    draft.remarks.extend(remarks.into_iter().chain(of_prose));
    draft.doubts.extend(doubt);
    score::check(draft, &position);
    let mut tags = std::mem::take(&mut draft.tags);
    tags.remove(tags::FEN);
    if has_rules {
        tags.remove(tags::RULES);
    }
    Ok((Record::of(tags, start, items), viewpoint))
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
