//! From a draft to the record of a known game.

use super::{
    Place, prose,
    replay::{self, Played, Refusal},
    score,
    split::Draft,
    unstarted,
    viewpoint::Viewpoint,
};
use crate::{BadGame, Fault, Record, Recordable, tags};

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
