//! Which moves stand in a sentence, and what its wording says of them.

use crate::read::{
    lexer::{Dialect, Kind, Lexer},
    split::Part,
};

/// A longer run of moves is the game itself.
const LONGEST_MENTION: usize = 24;

/// The moves that may be left out against the wording, so that the game can go on.
const MOST_UNLIKELY: usize = 2;

/// A move outside brackets, with its number and marks.
pub(super) struct Written {
    pub part: usize,
    /// Itself and its marks.
    pub parts: usize,
    pub number: Option<u32>,
    /// Where its number begins, or else the move.
    pub start: usize,
    pub end: usize,
    pub end_of_marks: usize,
    /// The part before it, if that is outside brackets too.
    before: Option<usize>,
}

/// A run of moves, of which some at the start may be only named.
pub(super) struct Mention {
    /// Its place among the written moves.
    pub first: usize,
    pub length: usize,
    /// How many are named, by the wording.
    pub likely: usize,
    /// How many could well be.
    pub most: usize,
    pub is_in_mid_sentence: bool,
}

pub(super) fn main_line(parts: &[(usize, Part<'_>)], text: &str) -> Vec<Written> {
    let lexer = Lexer::new(text, Dialect::Loose);
    let end_of = |at| lexer.at(at).next().map_or(at, |token| token.end);
    let (mut moves, mut index, mut before) = (Vec::new(), 0, None);
    while let Some((at, part)) = parts.get(index) {
        if let Part::Move(_) = part {
            let is_mark = |(_, it): &&(_, Part<'_>)| matches!(it, Part::Mark(_) | Part::Glyph(_));
            let marks = parts[index + 1..].iter().take_while(is_mark);
            let (start, number) = number_before(&text[..*at]).unzip();
            let end = end_of(*at);
            moves.push(Written {
                part: index,
                parts: 1 + marks.clone().count(),
                number,
                start: start.unwrap_or(*at),
                end,
                end_of_marks: marks.last().map_or(end, |&(at, _)| end_of(at).max(end)),
                before,
            });
        }
        before = Some(index);
        index += 1 + part.inner_parts();
    }
    moves
}

/// The move number that `text` ends with, and where it starts.
fn number_before(text: &str) -> Option<(usize, u32)> {
    let dotted = text.trim_end().strip_suffix(['.', '…'])?.trim_end_matches(['.', ' ']);
    let rest = dotted.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_apart =
        !rest.ends_with(|letter: char| letter.is_alphanumeric() || "-–:".contains(letter));
    Some((rest.len(), dotted[rest.len()..].parse().ok().filter(|_| is_apart)?))
}

pub(super) fn all(moves: &[Written], parts: &[(usize, Part<'_>)], text: &str) -> Vec<Mention> {
    let wording = Wording { moves, parts, text };
    let mut mentions: Vec<Mention> = Vec::new();
    let mut index = 0;
    while index < moves.len() {
        // As in `9-14 or 9-13`, where the second is named if the first is.
        let is_after_named = mentions.last().is_some_and(|it| it.first + it.likely == index);
        let mention = wording.mention_at(index, is_after_named);
        index += mention.as_ref().map_or(1, |it| it.length);
        mentions.extend(mention);
    }
    mentions
}

struct Wording<'a> {
    moves: &'a [Written],
    parts: &'a [(usize, Part<'a>)],
    text: &'a str,
}

impl<'a> Wording<'a> {
    fn mention_at(&self, first: usize, is_after_named: bool) -> Option<Mention> {
        let written = &self.moves[first];
        let lead = self.lead(written);
        let before = self.text[..written.start].trim_end_matches([' ', '\t']);
        let is_fresh = before.is_empty() || before.ends_with(['\n', '.', '!', '?']);
        let length = if lead.is_some() || is_fresh { self.run_from(first) } else { 1 };
        let run = &self.moves[first..][..length];
        let last = &run[length - 1];
        let tail = self.tail(last);
        let is_numbered = run.iter().any(|it| it.number.is_some());

        let Some((at, lead)) = lead else {
            // `9-14 was expected` may begin a sentence, while `9-14 and wins` ends a game.
            let words = tail?.split_whitespace().take(2).collect::<Vec<_>>();
            let is_subject = words.len() == 2 && !["and", "и"].contains(&words[0]);
            let is_short = length <= MOST_UNLIKELY && !is_numbered;
            let is_apart = before.ends_with("\n\n") || first > 0 && before.ends_with('.');
            let likely = if is_apart && is_short { length } else { 0 };
            // A longer run is the game's, but its last move may still be a sentence's first word.
            let mention =
                Mention { first, length, likely, most: length, is_in_mid_sentence: false };
            return (is_subject && is_short).then_some(mention);
        };
        let is_in_mid_sentence = lead.rsplit(char::is_whitespace).next().is_some_and(starts_small);
        let is_sentence =
            lead.contains(char::is_whitespace) || !is_in_mid_sentence || is_after_named;
        let after = self.text[last.end_of_marks..].trim_start_matches([' ', '\t']);
        let starts_line = self.text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
        let is_closed = tail.is_some()
            || after.starts_with('.') && !lead.ends_with(':')
            || is_in_mid_sentence && (starts_line || is_after_named) && after.starts_with('\n');
        let is_named = is_sentence && is_closed && length < LONGEST_MENTION;
        let unnumbered = run.iter().take(MOST_UNLIKELY).take_while(|it| it.number.is_none());
        let (likely, most) = if is_named { (length, length) } else { (0, unnumbered.count()) };
        Some(Mention { first, length, likely, most, is_in_mid_sentence })
    }

    /// The unfinished sentence that runs into a move, and where it starts.
    fn lead(&self, written: &Written) -> Option<(usize, &'a str)> {
        let &(at, Part::Prose(prose)) = &self.parts[written.before?] else { return None };
        let gap = &self.text[(at + prose.len()).min(written.start)..written.start];
        let is_wrapped = || {
            let last_word = prose.rsplit(char::is_whitespace).next().unwrap_or_default();
            starts_small(last_word) && written.number.is_none()
        };
        let is_joined = match gap.matches('\n').count() {
            0 => true,
            1 => is_wrapped(),
            _ => false,
        };
        // A note's letter, as in `22-17A`, is no sentence.
        let is_letter = prose.len() <= 2 && prose.chars().all(char::is_uppercase);
        let is_route = matches!(
            Lexer::new(&self.text[self.parts[written.part].0..], Dialect::Loose).next()?.kind,
            Kind::Move(_)
        );
        let is_open = !prose.ends_with(['.', '!', '?']) && !gap.contains('.');
        (is_joined && is_open && is_route && !is_letter).then_some((at, prose))
    }

    /// The rest of the sentence after a move.
    fn tail(&self, written: &Written) -> Option<&'a str> {
        let &(at, Part::Prose(prose)) = self.parts.get(written.part + written.parts)? else {
            return None;
        };
        let gap = &self.text[written.end_of_marks.min(at)..at];
        let is_joined = !gap.is_empty() && !gap.contains('.') && gap.matches('\n').count() < 2;
        (is_joined && starts_small(prose)).then_some(prose)
    }

    /// The moves from `first` up to a note, the end of a sentence or a numbered line.
    fn run_from(&self, first: usize) -> usize {
        let goes_on = |pair: &&[Written]| {
            let [last, next] = [&pair[0], &pair[1]];
            let gap = &self.text[last.end_of_marks.min(next.start)..next.start];
            let line_ends = gap.matches('\n').count();
            next.part == last.part + last.parts
                && !gap.contains('.')
                && line_ends <= usize::from(next.number.is_none())
        };
        1 + self.moves[first..].windows(2).take(LONGEST_MENTION - 1).take_while(goes_on).count()
    }
}

fn starts_small(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
}
