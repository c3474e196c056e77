//! Moves that stand in a sentence, as in `I was expecting 9-14 here`, and may never have been played.
//!
//! Each is tried both ways. A reading must be legal to the end; after that, the move numbers decide,
//! and then the wording.

mod mention;

use std::{borrow::Cow, cmp::Reverse};

use board_core::{Board, excerpt};

use super::{
    replay,
    split::{Draft, Part},
    viewpoint::Viewpoint,
};
use crate::Remark;
use mention::{Mention, Written};

/// The readings that are followed at once, so that time grows with the game's length alone.
const MAX_READINGS: usize = 32;

type Parts<'a> = Vec<(usize, Part<'a>)>;

/// The game that a text most likely means.
pub(super) struct Meant<'a> {
    /// With each sentence as one part, the moves that it names included.
    pub parts: Cow<'a, [(usize, Part<'a>)]>,
    pub remarks: Vec<(usize, Remark)>,
    /// Where another reading fits too.
    pub doubt: Option<(usize, Remark)>,
}

/// One way to read the moves so far.
#[derive(Clone, Copy)]
struct Reading<P> {
    position: P,
    plies: usize,
    /// The part at which it goes on.
    next: usize,
    /// The last move number, with the plies before it.
    numbered: Option<(u32, usize)>,
    /// It can cast doubt on another reading, but is never taken.
    is_far_fetched: bool,
    wrong_numbers: usize,
    against_wording: usize,
    last_choice: Option<usize>,
}

/// That the first `named` moves of a mention are only named.
struct Choice {
    mention: usize,
    named: usize,
    earlier: Option<usize>,
}

pub(super) fn meant<'a, P: Board>(
    start: P,
    draft: &'a Draft<'a>,
    text: &'a str,
    viewpoint: Viewpoint,
) -> Meant<'a> {
    let has_prose = draft.parts.iter().any(|(_, part)| matches!(part, Part::Prose(_)));
    let moves = if has_prose { mention::main_line(&draft.parts, text) } else { Vec::new() };
    let mentions = mention::all(&moves, &draft.parts, text);
    let mut meant = Meant { parts: Cow::Borrowed(&draft.parts), remarks: Vec::new(), doubt: None };
    if mentions.is_empty() {
        return meant;
    }
    let mut choices = Vec::new();
    let (readings, is_whole) =
        read(start, &draft.parts, &moves, &mentions, viewpoint, &mut choices);
    let named_in = |reading: &Reading<P>| {
        let mut named = vec![0; mentions.len()];
        let earlier = |&index: &usize| choices[index].earlier;
        for index in std::iter::successors(reading.last_choice, earlier) {
            named[choices[index].mention] = choices[index].named;
        }
        named
    };
    let Some((best, others)) = readings.split_first() else { return meant };
    let named = named_in(best);
    let quoted = |mention: &Mention, count: usize| {
        let run = &moves[mention.first..][..count];
        (run[0].start, excerpt(&text[run[0].start..run[count - 1].end]))
    };

    let rival = others.iter().find(|it| is_whole && it.wrong_numbers <= best.wrong_numbers);
    let mut counts = named.iter().zip(rival.map(named_in).unwrap_or_default());
    let doubted = counts.position(|(&ours, theirs)| ours != theirs);
    let mut spans = Vec::new();
    for (index, (mention, &count)) in mentions.iter().zip(&named).enumerate() {
        let (at, quote) = quoted(mention, count.max(1));
        if doubted == Some(index) {
            meant.doubt = Some((at, Remark::DoubtfulMove { text: quote, is_played: count == 0 }));
        } else if count > 0 {
            meant.remarks.push((at, Remark::NamedMove(quote)));
        }
        spans.extend(&moves[mention.first..][..count]);
    }
    meant.parts = Cow::Owned(with_sentences(&draft.parts, &spans, text));
    meant
}

/// The readings that get furthest, best first, and whether that is to the end.
fn read<P: Board>(
    position: P,
    parts: &[(usize, Part<'_>)],
    moves: &[Written],
    mentions: &[Mention],
    viewpoint: Viewpoint,
    choices: &mut Vec<Choice>,
) -> (Vec<Reading<P>>, bool) {
    let mut readings = vec![Reading {
        position,
        plies: 0,
        next: 0,
        numbered: None,
        is_far_fetched: false,
        wrong_numbers: 0,
        against_wording: 0,
        last_choice: None,
    }];
    let mut mentions = mentions.iter().enumerate().peekable();
    for (index, written) in moves.iter().enumerate() {
        let mention = mentions.next_if(|(_, mention)| mention.first == index);
        let mut longer = Vec::new();
        for &reading in &readings {
            let Some((number, mention)) = mention.filter(|_| reading.next <= written.part) else {
                longer.extend(reading.after(written, parts, viewpoint));
                continue;
            };
            for named in 0..=mention.length {
                let mut reading = reading;
                reading.against_wording += usize::from(named != mention.likely);
                if named > 0 {
                    let (is_far_fetched, is_all) = (named > mention.most, named == moves.len());
                    if is_far_fetched && !mention.is_in_mid_sentence || is_all {
                        continue;
                    }
                    choices.push(Choice { mention: number, named, earlier: reading.last_choice });
                    reading.last_choice = Some(choices.len() - 1);
                    reading.is_far_fetched |= is_far_fetched;
                    reading.next = moves[index + named - 1].part + 1;
                }
                longer.extend(reading.after(written, parts, viewpoint));
            }
        }
        // A game that has moves keeps one at least, or any text would pass for either game.
        longer.retain(|reading| reading.plies > 0 || index + 1 < moves.len());
        longer.sort_by_key(|it| {
            (it.is_far_fetched, it.wrong_numbers, it.against_wording, Reverse(it.plies))
        });
        longer.truncate(MAX_READINGS);
        if longer.first().is_none_or(|best| best.is_far_fetched) {
            readings.retain(|reading| reading.plies > 0);
            return (readings, false);
        }
        readings = longer;
    }
    (readings, true)
}

impl<P: Board> Reading<P> {
    /// What follows from playing `written`, unless this reading is past it already.
    fn after(
        mut self,
        written: &Written,
        parts: &[(usize, Part<'_>)],
        viewpoint: Viewpoint,
    ) -> Vec<Reading<P>> {
        if self.next > written.part {
            return vec![self];
        }
        if let Some(number) = written.number {
            let is_wrong = |(last, plies): (u32, usize)| {
                (2 * (i64::from(number) - i64::from(last)) - (self.plies - plies) as i64).abs() > 1
            };
            self.wrong_numbers += usize::from(self.numbered.is_some_and(is_wrong));
            self.numbered = Some((number, self.plies));
        }
        let (moves, rest) = replay::candidates(&self.position, &parts[written.part..], viewpoint);
        let (plies, next) = (self.plies + 1, parts.len() - rest.len());
        let play = |mv| Reading { position: self.position.play_unchecked(mv), plies, next, ..self };
        moves.into_iter().map(play).collect()
    }
}

/// `parts` with each of the `named` moves joined to the prose around it.
fn with_sentences<'a>(parts: &[(usize, Part<'a>)], named: &[&Written], text: &'a str) -> Parts<'a> {
    let mut joined: Parts<'a> = Vec::with_capacity(parts.len());
    let mut named = named.iter().peekable();
    // The prose that ends `joined` may grow: where it starts and ends, and whether that is in a move.
    let mut open: Option<(usize, usize, bool)> = None;
    let mut index = 0;
    while let Some((at, part)) = parts.get(index) {
        let (start, end, is_move, length) = match (named.next_if(|it| it.part == index), part) {
            (Some(it), _) => (it.start, it.end_of_marks, true, it.parts),
            (None, Part::Prose(prose)) => (*at, at + prose.len(), false, 1),
            (None, _) => {
                let length = 1 + part.inner_parts();
                joined.extend_from_slice(&parts[index..][..length]);
                (open, index) = (None, index + length);
                continue;
            }
        };
        let is_close = |&(_, last, was_move): &(usize, usize, bool)| {
            (is_move || was_move) && text[last.min(start)..start].matches('\n').count() < 2
        };
        let first = open.filter(is_close).map_or(start, |(first, ..)| {
            joined.pop();
            first
        });
        let end = end + usize::from(is_move && text[end..].starts_with('.'));
        joined.push((first, Part::Prose(&text[first..end])));
        (open, index) = (Some((first, end, is_move)), index + length);
    }
    joined
}
