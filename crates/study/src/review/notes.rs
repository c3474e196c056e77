//! A review's notes in a record: writing them, and telling an earlier review's from the author's.
//!
//! They are known by their wording, in any language, so a file needs no marker and one that an
//! earlier release wrote is known too. Rewording a message here must keep the old form known.

use std::{collections::BTreeSet, sync::LazyLock};

use board_core::Side;
use board_pdn::{EditError, Item, Mark, Record};
use board_play::{Language, Words, say};

use super::{JudgedMove, Judgement, Tactic, judged_move::LINE_PLIES};
use crate::{StudyGame, words};

/// Stands for a score or a line of moves in a sentence.
const ANY: &str = "\u{1}";
/// More pieces or jumps than a tactic can have.
const MOST: usize = 32;

/// What a sentence of a review says of the notes around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Says {
    Verdict(Judgement),
    AuthorsMark,
    /// The better line is the author's, so no variation of the review's follows.
    AuthorsLine,
    Nothing,
}

static SENTENCES: LazyLock<Vec<(String, Says)>> = LazyLock::new(|| {
    let mut sentences = Vec::new();
    for &language in Language::ALL {
        let words = words::own(Words::new(language));
        for judgement in [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder] {
            sentences.extend(Side::BOTH.map(|side| {
                let name = judgement.name();
                let verdict = say!(
                    words,
                    "review-comment",
                    judgement = name,
                    side = side,
                    before = ANY,
                    after = ANY
                );
                (verdict, Says::Verdict(judgement))
            }));
        }
        sentences.push((say!(words, "review-authors-mark"), Says::AuthorsMark));
        sentences.push((say!(words, "review-better", best = ANY), Says::AuthorsLine));
        sentences.push((say!(words, "review-turning-point"), Says::Nothing));
        let ladders = (0..MOST)
            .flat_map(|jumps| [Tactic::AllowsLadder { jumps }, Tactic::MissesLadder { jumps }]);
        let exchanges = (1..=12).flat_map(|more| (0..more).map(move |fewer| (more, fewer)));
        let shots = exchanges.flat_map(|(more, fewer)| {
            [
                Tactic::AllowsShot { lost: more, won: fewer },
                Tactic::MissesShot { won: more, lost: fewer },
            ]
        });
        let tactics: BTreeSet<_> = ladders
            .chain(shots)
            .chain([Tactic::Copies])
            .map(|it| it.sentence(words, ANY))
            .collect();
        sentences.extend(tactics.into_iter().map(|sentence| (sentence, Says::Nothing)));
    }
    sentences
});

/// Puts what `judged` says in the place of any earlier review of the move at `index`.
pub(super) fn write<P: StudyGame>(
    record: &mut Record<P>,
    index: usize,
    judged: &JudgedMove<P>,
    words: Words,
) -> Result<(), EditError> {
    let mut notes = record.remove_notes(index)?;
    while remove_review(&mut notes) {}
    if let Some(mark) = judged.mark() {
        let words = words::own(words);
        let mut comment = judged.comment(words);
        let line = Item::Variation(judged.best_line.iter().copied().map(Item::Move).collect());
        let has_line = notes.contains(&line);
        if has_line {
            let best = words.notation(judged.best_line[0]);
            comment = format!("{comment} {}", say!(words, "review-better", best = best));
        }
        match notes.first() {
            Some(Item::Mark(_)) => {
                comment = format!("{comment} {}", say!(words, "review-authors-mark"))
            }
            _ => notes.insert(0, Item::Mark(mark)),
        }
        notes.push(Item::Comment(comment));
        notes.extend((!has_line).then_some(line));
    }
    record.set_notes(index, notes)
}

/// Removes one review's mark, sentences and line, if there are any. What an author has added to its
/// comment or its line stays.
fn remove_review<M>(notes: &mut Vec<Item<M>>) -> bool {
    let found = notes.iter().enumerate().find_map(|(place, note)| match note {
        Item::Comment(text) => Some((place, split(text)?)),
        _ => None,
    });
    let Some((place, (rest, said))) = found else { return false };
    let is_bare_line = |note: &Item<M>| {
        matches!(note, Item::Variation(line)
            if line.len() <= LINE_PLIES && line.iter().all(|it| matches!(it, Item::Move(_))))
    };
    if !said.contains(&Says::AuthorsLine) && notes.get(place + 1).is_some_and(is_bare_line) {
        notes.remove(place + 1);
    }
    notes.splice(place..=place, (!rest.is_empty()).then_some(Item::Comment(rest)));
    if matches!(notes.first(), Some(Item::Mark(mark)) if own_mark(&said).as_ref() == Some(mark)) {
        notes.remove(0);
    }
    true
}

fn own_mark(said: &[Says]) -> Option<Mark> {
    match said.first() {
        Some(Says::Verdict(judgement)) if !said.contains(&Says::AuthorsMark) => judgement.mark(),
        _ => None,
    }
}

/// The author's part of a comment that holds a verdict, and what the review's sentences say.
fn split(comment: &str) -> Option<(String, Vec<Says>)> {
    // Every verdict has a colon, and few comments do, which spares making the sentences.
    let sentences = comment.contains(':').then(|| &*SENTENCES)?;
    let next = |text, is_first: bool| {
        let mut fitting =
            sentences.iter().filter(|(_, it)| matches!(it, Says::Verdict(_)) == is_first);
        fitting.find_map(|(sentence, says)| Some((after(sentence, text)?, *says)))
    };
    let mut starts = comment.char_indices().filter(|(_, letter)| letter.is_uppercase());
    let (start, (mut rest, verdict)) =
        starts.find_map(|(at, _)| Some((at, next(&comment[at..], true)?)))?;
    let mut said = vec![verdict];
    while let Some((later, says)) = next(rest.trim_start(), false) {
        rest = later;
        said.push(says);
    }
    let (mut before, mut rest) = (comment[..start].trim(), rest.trim());

    // In the form for CheckerBoard, the mark and the line are in the comment too.
    let (mark, later) = before.split_once(' ').unwrap_or((before, ""));
    if own_mark(&said).is_some_and(|own| own.to_string() == mark) {
        before = later;
    }
    if let Some((line, later)) = rest.strip_prefix('(').and_then(|it| it.split_once(')'))
        && !said.contains(&Says::AuthorsLine)
        && line.split(' ').all(|word| word.contains(char::is_numeric))
    {
        rest = later;
        said.push(Says::AuthorsLine);
    }
    Some((format!("{before} {}", rest.trim()).trim().to_owned(), said))
}

/// What follows `sentence`, if `text` starts with it.
fn after<'a>(sentence: &str, text: &'a str) -> Option<&'a str> {
    const LONGEST_FILLING: usize = 160;
    let mut pieces = sentence.split(ANY);
    let text = text.strip_prefix(pieces.next()?)?;
    pieces.try_fold(text, |text, piece| {
        // The point of a score such as +0.25 ends no sentence.
        let ends_here = |&at: &usize| {
            let rest = text[at..].strip_prefix(piece);
            rest.is_some_and(|rest| piece != "." || !rest.starts_with(char::is_numeric))
        };
        let mut places = text.char_indices().map(|(at, _)| at).take(LONGEST_FILLING);
        let end = places.find(ends_here).filter(|&end| !text[..end].contains(". "))?;
        Some(&text[end + piece.len()..])
    })
}
