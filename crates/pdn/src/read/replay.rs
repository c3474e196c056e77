//! Playing a game's written moves, and those of its variations.

use std::iter;

use board_core::{Board, MoveError, excerpt};

use super::{move_text, split::Part, viewpoint::Viewpoint};
use crate::{Item, Mark, Remark, escape};

type Parts<'a> = &'a [(usize, Part<'a>)];

/// No move has more hops.
const MAX_HOPS: usize = 32;

/// A line that was played to its end.
pub(super) struct Played<P: Board> {
    pub items: Vec<Item<P::Move>>,
    pub position: P,
    pub plies: usize,
    pub remarks: Vec<(usize, Remark)>,
}

/// The move at which a line stops.
pub(super) struct Refusal<P> {
    pub at: usize,
    pub text: String,
    pub cause: MoveError,
    pub position: P,
    pub plies: usize,
}

pub(super) fn line<P: Board>(
    start: P,
    mut parts: Parts<'_>,
    viewpoint: Viewpoint,
) -> Result<Played<P>, Box<Refusal<P>>> {
    let items = Vec::with_capacity(parts.len());
    let mut played = Played { items, position: start, plies: 0, remarks: Vec::new() };
    // The position before the last move, and that move's place among the items.
    let mut last = None;
    while let Some(((at, part), rest)) = parts.split_first() {
        parts = rest;
        match part {
            Part::Move(route) => {
                let Played { position, plies, .. } = played;
                let (read, rest) = read_move(&position, route, parts, viewpoint);
                let mv = match read {
                    Ok(mv) => mv,
                    Err(cause) => {
                        let Some(mv) = only_reading(&position, &cause, rest, viewpoint) else {
                            let text = quoted::<P>(route, viewpoint);
                            return Err(Box::new(Refusal {
                                at: *at,
                                text,
                                cause,
                                position,
                                plies,
                            }));
                        };
                        let remark =
                            Remark::AmbiguousMove { text: route.to_string(), read: mv.to_string() };
                        played.remarks.push((*at, remark));
                        mv
                    }
                };
                parts = rest;
                last = Some((position, played.items.len()));
                played.items.push(Item::Move(mv));
                (played.position, played.plies) = (position.play_unchecked(mv), plies + 1);
            }
            Part::Mark(mark) => match last {
                Some((_, place)) => match played.items.get_mut(place + 1) {
                    Some(Item::Mark(Mark(held))) => held.to_mut().push_str(mark),
                    _ => played.items.insert(place + 1, Item::Mark(Mark(mark.clone().into()))),
                },
                None => played.items.push(Item::Comment(mark.clone())),
            },
            &Part::Glyph(glyph) => played.items.push(Item::Glyph(glyph)),
            Part::Comment(text) | Part::Prose(text) => {
                played.items.push(Item::Comment(escape::read_comment(text)));
            }
            &Part::Group { parts: count, text } => {
                let inside;
                (inside, parts) = parts.split_at(count);
                let from = last.map_or(start, |(before, _)| before);
                played.add_group(*at, text, inside, line(from, inside, viewpoint));
            }
        }
    }
    Ok(played)
}

impl<P: Board> Played<P> {
    /// Round brackets hold a variation if their moves replay, and otherwise text.
    fn add_group(
        &mut self,
        at: usize,
        text: &str,
        inside: Parts<'_>,
        replayed: Result<Played<P>, Box<Refusal<P>>>,
    ) {
        let has_prose = || inside.iter().any(|(_, part)| matches!(part, Part::Prose(_)));
        match replayed {
            Ok(variation) if variation.plies > 0 => {
                self.remarks.extend(variation.remarks);
                return self.items.push(Item::Variation(variation.items));
            }
            Ok(notes) if !has_prose() && matches!(*notes.items, [Item::Comment(_)]) => {
                return self.items.extend(notes.items);
            }
            Err(refusal) if !has_prose() => {
                let Refusal { text, cause, .. } = *refusal;
                let remark = Remark::RefusedVariation { text, cause: cause.into() };
                self.remarks.push((at, remark));
            }
            _ => {}
        }
        self.items.push(Item::Comment(escape::read_comment(text)));
    }
}

/// The move that `route` names, and the parts after it. Hops that are written one by one, as in
/// `22x15 15x8`, are one move: the other side could not go on from there.
fn read_move<'a, P: Board>(
    position: &P,
    route: &str,
    parts: Parts<'a>,
    viewpoint: Viewpoint,
) -> (Result<P::Move, MoveError>, Parts<'a>) {
    let (mut joined, mut longest) = (None::<String>, None);
    for (index, (_, part)) in parts.iter().enumerate().take(MAX_HOPS) {
        let Part::Move(next) = part else { break };
        let so_far = joined.as_deref().unwrap_or(route);
        let Some(hops) = move_text::continuation(so_far, next) else { break };
        let longer = joined.insert(format!("{so_far}{hops}"));
        if let Ok(mv) = parse(position, longer, viewpoint) {
            longest = Some((Ok(mv), &parts[index + 1..]));
        }
    }
    longest.unwrap_or_else(|| (parse(position, route, viewpoint), parts))
}

fn parse<P: Board>(position: &P, route: &str, viewpoint: Viewpoint) -> Result<P::Move, MoveError> {
    let read = |route: &str| position.parse_move(&viewpoint.route(route));
    let is_unseparated = route.len() <= 4 && move_text::leading_digits(route) == route.len();
    if !is_unseparated || route.len() < 2 {
        return read(route);
    }
    // 117 is 11-7 or 1-17.
    let cuts = (1..route.len()).filter(|&cut| cut <= 2 && route.len() - cut <= 2);
    let readings = cuts.map(|cut| read(&format!("{}-{}", &route[..cut], &route[cut..])));
    match readings.collect::<Vec<_>>().as_slice() {
        [Ok(one), Ok(other)] => Err(MoveError::Ambiguous(vec![one.to_string(), other.to_string()])),
        [Ok(mv), ..] | [_, Ok(mv)] => Ok(*mv),
        [.., Err(cause)] => Err(cause.clone()),
        _ => position.parse_move(route),
    }
}

/// `route` for a message, followed by the game's own names for its squares where those differ.
fn quoted<P: Board>(route: &str, viewpoint: Viewpoint) -> String {
    let own = viewpoint.route(route);
    let names = move_text::squares(&own).map(|square| P::square_name(square.parse().ok()?));
    match names.collect::<Option<Vec<_>>>().filter(|names| !route.starts_with(&names[0])) {
        Some(names) => excerpt(&format!("{route} ({})", names.join("-"))),
        None => excerpt(route),
    }
}

/// The moves that an ambiguous route may stand for; none for any other refusal.
fn readings<P: Board>(position: &P, cause: &MoveError) -> Vec<P::Move> {
    let MoveError::Ambiguous(routes) = cause else { return Vec::new() };
    routes.iter().filter_map(|route| position.parse_move(route).ok()).collect()
}

/// The one reading of an ambiguous move after which the rest of its line replays, if there is one.
fn only_reading<P: Board>(
    position: &P,
    cause: &MoveError,
    rest: Parts<'_>,
    viewpoint: Viewpoint,
) -> Option<P::Move> {
    let mut fitting = readings(position, cause).into_iter();
    let mut next = || fitting.find(|&mv| replays(position.play_unchecked(mv), rest, viewpoint));
    next().filter(|_| next().is_none())
}

/// The moves that the first of `parts` may stand for, and the parts after it.
pub(super) fn candidates<'a, P: Board>(
    position: &P,
    parts: Parts<'a>,
    viewpoint: Viewpoint,
) -> (Vec<P::Move>, Parts<'a>) {
    let [(_, Part::Move(route)), rest @ ..] = parts else { return (Vec::new(), parts) };
    let (read, rest) = read_move(position, route, rest, viewpoint);
    (read.map_or_else(|cause| readings(position, &cause), |mv| vec![mv]), rest)
}

/// Whether some reading of the moves of `parts`, less its variations, replays from `start`.
fn replays<P: Board>(start: P, parts: Parts<'_>, viewpoint: Viewpoint) -> bool {
    let mut open = vec![(start, parts)];
    let mut seen = std::collections::HashSet::new();
    while let Some((position, parts)) = open.pop() {
        let Some(((_, part), rest)) = parts.split_first() else { return true };
        match part {
            Part::Move(_) => {
                let (moves, rest) = candidates(&position, parts, viewpoint);
                let after = moves.into_iter().map(|mv| position.play_unchecked(mv));
                open.extend(
                    after.filter(|&after| seen.insert((after, rest.len()))).zip(iter::repeat(rest)),
                );
            }
            _ => open.push((position, &rest[part.inner_parts()..])),
        }
    }
    false
}
