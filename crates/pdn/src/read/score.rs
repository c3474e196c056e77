//! A game's result as a file gives it: in a tag, after the moves, or both.

use board_core::{Notation, excerpt};

use super::{
    lexer::{self, Kind},
    split::Draft,
};
use crate::{
    Remark, result,
    tags::{self, Tags},
};

/// Puts the terminator into the `Result` tag, which is where PDN 3.0 keeps it.
pub(super) fn settle(draft: &mut Draft<'_>) {
    let tagged = draft.tags.given(tags::RESULT).map(|value| match lexer::result(value) {
        Some((Kind::End(result), length)) if length == value.len() => {
            result::in_single_points(result).to_owned()
        }
        _ => value.to_owned(),
    });
    let ended = draft.terminator.filter(|&(_, result)| result != tags::NO_RESULT);
    let ended = ended.map(|(at, result)| (at, result::in_single_points(result)));
    if let (Some(tagged), Some((at, ended))) = (&tagged, ended)
        && tagged != ended
    {
        let remark = Remark::TwoResults { ended: ended.into(), tagged: excerpt(tagged) };
        draft.remarks.push((at, remark));
    }
    if let Some(result) = tagged.as_deref().or(ended.map(|(_, result)| result)) {
        draft.tags.set(tags::RESULT, result);
    }
}

/// Gives a win to the other side.
pub(super) fn reverse(tags: &mut Tags) {
    match tags.get(tags::RESULT) {
        Some("1-0") => tags.set(tags::RESULT, "0-1"),
        Some("0-1") => tags.set(tags::RESULT, "1-0"),
        _ => {}
    }
}

/// Warns of a result that the last position contradicts.
pub(super) fn check<P: Notation>(draft: &mut Draft<'_>, last: &P) {
    if let Some(played) = last.outcome()
        && result::read::<P>(&draft.tags).is_some_and(|tagged| tagged.winner() != played.winner())
    {
        let result = draft.tags.given(tags::RESULT).unwrap_or_default();
        let remark = Remark::WrongResult { tagged: excerpt(result), played };
        draft.remarks.push((end_of(draft), remark));
    }
}

fn end_of(draft: &Draft<'_>) -> usize {
    let last_part = draft.parts.last().map(|&(at, _)| at);
    draft.terminator.map(|(at, _)| at).or(last_part).unwrap_or(0)
}
