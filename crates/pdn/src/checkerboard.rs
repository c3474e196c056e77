//! Records for CheckerBoard, which keeps one note for each move and knows no nested variation.

use std::mem;

use board_core::Notation;

use crate::{
    Item, Record,
    format::{MoveText, Turn},
};

impl<P: Notation> Record<P> {
    /// The same game in a form that CheckerBoard loads whole.
    ///
    /// All the notes and variations of a move become one comment, and those before the game join
    /// the first move's. A double quote in a tag becomes a single one, and a letter that
    /// CheckerBoard would take for a quote, such as `Д`, is written as `&#1044;`.
    ///
    /// ```
    /// use board_pdn::{Reader, board_core::Checkers};
    ///
    /// let text = "11-15! {Best.} (9-14 (10-14) 22-18) 23-19? *";
    /// let record = Reader::new(text.as_bytes()).records::<Checkers>().next().unwrap()?;
    /// let moves = "1. 11-15 {! Best. (1. 9-14 (1. 10-14) 22-18)} 23-19? *\n";
    /// assert!(record.for_checkerboard().to_string().ends_with(moves));
    /// # Ok::<(), board_pdn::ReadError>(())
    /// ```
    #[must_use]
    pub fn for_checkerboard(&self) -> Record<P> {
        let mut prose = MoveText::of(&self.start, true);
        let mut turn = Turn::first(&self.start);
        let mut runs = self.items.split(|item| item.as_move().is_some());
        prose.push_line(runs.next().unwrap_or_default(), turn);

        let mut items = Vec::new();
        for (mv, notes) in self.moves().zip(runs) {
            items.push(Item::Move(mv));
            let mut opening = mem::take(&mut prose.words);
            if opening.is_empty() && matches!(notes, [Item::Mark(_)]) {
                items.extend_from_slice(notes);
            } else {
                prose.push_line(notes, turn);
                opening.append(&mut prose.words);
                items.extend(comment(&opening));
            }
            turn = prose.after(turn, mv);
        }
        items.extend(comment(&prose.words));

        let mut tags = self.tags.clone();
        for (_, value) in &mut tags.0 {
            *value = value.replace('"', "'");
        }
        Record { tags, start: self.start.clone(), items, is_for_checkerboard: true }
    }
}

fn comment<M>(words: &[String]) -> Option<Item<M>> {
    (!words.is_empty()).then(|| Item::Comment(words.join(" ")))
}
