//! One game with all that a file says about it.

use std::ops::Range;

use board_core::{Checkers, Game, Notation, Outcome, PerGame, Position, Reason, Ugolki};

use crate::{
    EditError, Item, MAX_NESTING, Mark, result,
    tags::{self, Tags},
};

/// A game with its tags, comments, variations and marks. Every move in it is legal.
///
/// It displays as PDN 3.0. Moves of the main line are indexed from 0. To walk and edit the
/// variations, make it a [`Tree`](crate::Tree).
///
/// ```
/// use board_pdn::{Mark, Record, board_core::{Game, Notation, Ugolki}};
///
/// let mut game = Game::new(Ugolki::START);
/// game.play_all("c3-c4 f6-f5")?;
///
/// let mut record = Record::new(&game).with_tag("Event", "Club night")?;
/// record.set_mark(0, Mark::MISTAKE)?;
/// record.add_comment(0, "A jump gains more.")?;
/// record.add_variation(0, &[Ugolki::START.parse_move("b3-d3")?])?;
/// assert!(record.to_string().ends_with("1. c3-c4? {A jump gains more.} (1. b3-d3) f6-f5 *\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<P: Position> {
    pub(crate) tags: Tags,
    /// The game before its first move.
    pub(crate) start: Game<P>,
    pub(crate) items: Vec<Item<P::Move>>,
    /// How it displays, which is no part of what it says.
    pub(crate) is_for_checkerboard: bool,
}

impl<P: Position> Record<P> {
    pub(crate) fn of(tags: Tags, start: Game<P>, items: Vec<Item<P::Move>>) -> Record<P> {
        Record { tags, start, items, is_for_checkerboard: false }
    }
}

impl<P: Position> PartialEq for Record<P> {
    fn eq(&self, other: &Record<P>) -> bool {
        (&self.tags, &self.start, &self.items) == (&other.tags, &other.start, &other.items)
    }
}

impl<P: Position> Eq for Record<P> {}

/// A record of either game. It displays as PDN 3.0.
pub type AnyRecord = PerGame<Record<Checkers>, Record<Ugolki>>;

impl<P: Notation> Record<P> {
    /// The moves played in `game`, with its outcome as the `Result` tag.
    ///
    /// Ugolki has no draw options, so draw rules that were added to such a game are not written.
    pub fn new(game: &Game<P>) -> Record<P> {
        let mut rewound = game.clone();
        while rewound.undo().is_some() {}
        let quiet_plies = rewound.quiet_plies().try_into().unwrap_or(u16::MAX);
        let start = Game::resumed(*game.start(), quiet_plies, game.first_move_number());
        let items = game.moves().iter().copied().map(Item::Move).collect();
        Record::of(Tags::default(), start.with_draw_rules(game.draw_rules()), items)
            .with_result(game.outcome())
    }

    /// [`set_result`](Self::set_result), for a chain of calls. With [`Reason::Other`], a
    /// `Termination` tag stays, unless it is a resignation.
    #[must_use]
    pub fn with_result(mut self, outcome: Option<Outcome>) -> Record<P> {
        if outcome.is_some_and(|outcome| outcome.reason() == Reason::Other)
            && result::termination(&self.tags) != Some(Reason::Resignation)
        {
            result::write_score::<P>(&mut self.tags, outcome);
        } else {
            self.set_result(outcome);
        }
        self
    }

    /// Sets the `Result` tag and, after a resignation, an agreement or a loss on time,
    /// `Termination`. `1-0` is a win for the side that opens a game, and `None` is an unfinished one.
    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        result::write::<P>(&mut self.tags, outcome);
    }

    /// The result that the tags give, if any. Its reason is the one that they name, or that of the
    /// last position where it agrees, or else [`Reason::Other`].
    pub fn result(&self) -> Option<Outcome> {
        self.result_given(self.game().outcome())
    }

    /// The result as the tags alone give it, which needs no replay. Its reason is the one that they
    /// name, or else [`Reason::Other`].
    pub fn tagged_result(&self) -> Option<Outcome> {
        result::read::<P>(&self.tags)
    }

    /// The result, where the moves end in `played`.
    pub(crate) fn result_given(&self, played: Option<Outcome>) -> Option<Outcome> {
        let tagged = self.tagged_result()?;
        let played = played.filter(|_| tagged.reason() == Reason::Other);
        played.filter(|played| played.winner() == tagged.winner()).or(Some(tagged))
    }

    /// [`set_tag`](Self::set_tag), for a chain of calls.
    ///
    /// # Errors
    /// Those of `set_tag`.
    pub fn with_tag(mut self, name: &str, value: &str) -> Result<Record<P>, EditError> {
        self.set_tag(name, value)?;
        Ok(self)
    }

    /// Sets a tag. The value may be any text. A `Result` of `2-0`, `0-2` or `1-1` becomes `1-0`,
    /// `0-1` or `1/2-1/2`.
    ///
    /// # Errors
    /// A name that PDN does not allow, or one of the tags that are written from the game itself.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        let name = tags::checked(name)?;
        if tags::DERIVED.contains(&name.as_str()) {
            return Err(EditError::DerivedTag(name));
        }
        let value = if name == tags::RESULT { result::in_single_points(value) } else { value };
        self.tags.set(&name, value);
        Ok(())
    }

    /// Removes a tag, if the record has it.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.remove(name);
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Each tag's name and value, but for those that became the game's kind, rules and start.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The position before the first move.
    pub fn start(&self) -> &P {
        self.start.start()
    }

    /// The main line with its notes.
    pub fn items(&self) -> &[Item<P::Move>] {
        &self.items
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = P::Move> {
        self.items.iter().filter_map(Item::as_move)
    }

    /// The main line as a game, played to its end.
    pub fn game(&self) -> Game<P> {
        let mut game = self.start.clone();
        let played = self.moves().try_for_each(|mv| game.play(mv));
        debug_assert_eq!(played, Ok(()));
        game
    }

    /// Adds a move to the main line. The result becomes that of the new last position.
    ///
    /// ```
    /// use board_pdn::{Reader, board_core::{Checkers, Notation}};
    ///
    /// let mut records = Reader::new("11-15 {Best.} (9-14) *".as_bytes()).records::<Checkers>();
    /// let mut record = records.next().unwrap()?;
    /// record.push(record.game().position().parse_move("23-19")?)?;
    /// assert!(record.to_string().ends_with("1. 11-15 {Best.} (1. 9-14) 23-19 *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn push(&mut self, mv: P::Move) -> Result<(), EditError> {
        let mut game = self.game();
        game.play(mv)?;
        self.items.push(Item::Move(mv));
        self.set_result(game.outcome());
        Ok(())
    }

    /// Keeps the first `plies` moves with their notes. If that drops any, the result becomes that
    /// of the new last position.
    pub fn truncate(&mut self, plies: usize) {
        if let Ok(place) = self.place_of(plies) {
            self.items.truncate(place);
            self.set_result(self.game().outcome());
        }
    }

    /// Removes the mark, glyphs, comments and variations of the move at `index`, and returns them.
    ///
    /// # Errors
    /// An index past the last move.
    pub fn remove_notes(&mut self, index: usize) -> Result<Vec<Item<P::Move>>, EditError> {
        let notes = self.notes_of(index)?;
        Ok(self.items.drain(notes).collect())
    }

    /// Makes `notes` all that is said of the move at `index`.
    ///
    /// # Errors
    /// An index past the last move, or a move or an illegal variation among `notes`.
    pub fn set_notes(
        &mut self,
        index: usize,
        mut notes: Vec<Item<P::Move>>,
    ) -> Result<(), EditError> {
        let place = self.notes_of(index)?;
        if notes.iter().any(|note| note.as_move().is_some()) {
            return Err(EditError::NotANote);
        }
        check_line(self.position_before(index), &notes, 0)?;
        notes.sort_by_key(|note| !matches!(note, Item::Mark(_)));
        self.items.splice(place, notes);
        Ok(())
    }

    /// Marks the move at `index`, in place of any mark that it has.
    ///
    /// # Errors
    /// An index past the last move.
    pub fn set_mark(&mut self, index: usize, mark: Mark) -> Result<(), EditError> {
        let place = self.place_of(index)? + 1;
        match self.items.get_mut(place) {
            Some(Item::Mark(held)) => *held = mark,
            _ => self.items.insert(place, Item::Mark(mark)),
        }
        Ok(())
    }

    /// Adds a comment to the move at `index`, unless it has that one already.
    ///
    /// # Errors
    /// An index past the last move.
    pub fn add_comment(&mut self, index: usize, text: &str) -> Result<(), EditError> {
        self.add_note(index, Item::Comment(text.to_owned()))
    }

    /// Adds `moves` as an alternative to the move at `index`, unless it has that one already.
    ///
    /// # Errors
    /// An index past the last move, or the rule that one of `moves` breaks.
    pub fn add_variation(&mut self, index: usize, moves: &[P::Move]) -> Result<(), EditError> {
        self.place_of(index)?;
        moves.iter().try_fold(self.position_before(index), |at, &mv| at.play(mv))?;
        if moves.is_empty() {
            return Ok(());
        }
        self.add_note(index, Item::Variation(moves.iter().copied().map(Item::Move).collect()))
    }

    fn add_note(&mut self, index: usize, note: Item<P::Move>) -> Result<(), EditError> {
        let notes = self.notes_of(index)?;
        if !self.items[notes.clone()].contains(&note) {
            self.items.insert(notes.end, note);
        }
        Ok(())
    }

    fn position_before(&self, index: usize) -> P {
        self.moves().take(index).fold(*self.start.start(), |at, mv| at.play_unchecked(mv))
    }

    fn notes_of(&self, index: usize) -> Result<Range<usize>, EditError> {
        let first = self.place_of(index)? + 1;
        Ok(first..self.place_of(index + 1).unwrap_or(self.items.len()))
    }

    fn place_of(&self, index: usize) -> Result<usize, EditError> {
        let mut places = (0..self.items.len()).filter(|&at| self.items[at].as_move().is_some());
        places.nth(index).ok_or(EditError::NoSuchMove(index))
    }
}

fn check_line<P: Position>(
    mut position: P,
    items: &[Item<P::Move>],
    depth: usize,
) -> Result<(), EditError> {
    let mut before = position;
    for item in items {
        match item {
            &Item::Move(mv) => (before, position) = (position, position.play(mv)?),
            Item::Variation(_) if depth == MAX_NESTING => return Err(EditError::TooDeep),
            Item::Variation(items) => check_line(before, items, depth + 1)?,
            _ => {}
        }
    }
    Ok(())
}
