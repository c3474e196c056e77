//! A game's history.

use alloc::{string::String, vec, vec::Vec};

use crate::{
    Board, DrawRules, LineError, MoveError, Notation, Outcome, Position, Reason, Side, text,
};

/// A position with the moves that led to it: undo, redo and draw claims.
///
/// ```
/// use board_core::{Checkers, Notation, Reason};
///
/// let mut game = Checkers::new_game(Some("B:WK32:BK1"), "")?;
/// game.play_all("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32")?;
/// assert_eq!(game.outcome().map(|outcome| outcome.reason()), Some(Reason::Repetition));
///
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<P: Position> {
    /// The start and the position after each of `moves`, the undone ones included.
    positions: Vec<P>,
    /// For each of `positions`, the plies since the last irreversible move.
    quiet_plies: Vec<u32>,
    moves: Vec<P::Move>,
    played: usize,
    draw_rules: DrawRules,
    first_move_number: u16,
}

impl<P: Position> Game<P> {
    /// A game from `start`, under its usual draw rules.
    pub fn new(start: P) -> Game<P> {
        Game::resumed(start, 0, 1)
    }

    /// A game that is taken up at `start`: `quiet_plies` after the last irreversible move, and at
    /// move `move_number`, which counts from 1. A position that has its own move number keeps it.
    pub fn resumed(start: P, quiet_plies: u16, move_number: u16) -> Game<P> {
        Game {
            positions: vec![start],
            quiet_plies: vec![quiet_plies.into()],
            moves: Vec::new(),
            played: 0,
            draw_rules: P::DRAW_RULES,
            first_move_number: start.move_number().unwrap_or(move_number).max(1),
        }
    }

    /// The same game under other draw rules.
    #[must_use]
    pub fn with_draw_rules(self, draw_rules: DrawRules) -> Game<P> {
        Game { draw_rules, ..self }
    }

    /// When a draw can be claimed.
    pub fn draw_rules(&self) -> DrawRules {
        self.draw_rules
    }

    /// The first position.
    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    /// The number of the move that is played from the first position.
    pub fn first_move_number(&self) -> u16 {
        self.first_move_number
    }

    /// The current position.
    pub fn position(&self) -> &P {
        &self.positions[self.played]
    }

    /// Every position from the first to the current one.
    pub fn positions(&self) -> &[P] {
        &self.positions[..=self.played]
    }

    /// The moves that lead to the current position.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves[..self.played]
    }

    /// The moves that [`redo`](Self::redo) would play, the next one first.
    pub fn undone_moves(&self) -> &[P::Move] {
        &self.moves[self.played..]
    }

    /// The plies since the last irreversible move: in checkers, a capture or a man's move.
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies[self.played]
    }

    pub(crate) fn quiet_plies_at_start(&self) -> u32 {
        self.quiet_plies[0]
    }

    fn number_of(&self, index: usize, opener: Side) -> usize {
        let starts_midway = self.start().side_to_move() != opener;
        let whole_moves = if starts_midway { index.div_ceil(2) } else { index / 2 };
        usize::from(self.first_move_number) + whole_moves
    }

    /// Plays `mv`, and forgets the undone moves. A draw that could be claimed does not stop it.
    ///
    /// # Errors
    /// The rule that the move breaks. The game is then unchanged.
    pub fn play(&mut self, mv: P::Move) -> Result<(), MoveError> {
        let next = self.position().play(mv)?;
        self.push(mv, next);
        Ok(())
    }

    fn push(&mut self, mv: P::Move, next: P) {
        let quiet_plies = match self.position().is_irreversible(mv) {
            true => 0,
            false => self.quiet_plies().saturating_add(1),
        };
        self.moves.truncate(self.played);
        self.played += 1;
        self.positions.truncate(self.played);
        self.quiet_plies.truncate(self.played);
        self.moves.push(mv);
        self.positions.push(next);
        self.quiet_plies.push(quiet_plies);
    }

    /// Takes back the last move and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<P::Move> {
        let mv = *self.moves().last()?;
        self.played -= 1;
        Some(mv)
    }

    /// Plays the last undone move again and returns it; `None` if there is none.
    pub fn redo(&mut self) -> Option<P::Move> {
        let mv = *self.undone_moves().first()?;
        self.played += 1;
        Some(mv)
    }

    /// How often the current position has come up, this time included.
    pub fn occurrences(&self) -> usize {
        let reversible = self.positions().iter().rev().take(self.quiet_plies() as usize + 1);
        reversible.filter(|&earlier| earlier == self.position()).count()
    }

    /// The draw that can be claimed now, if any. A finished position has none.
    pub fn draw_claim(&self) -> Option<Outcome> {
        let rules = self.draw_rules;
        let is_repeated = |count: u16| {
            self.quiet_plies() + 1 >= count.into() && self.occurrences() >= count.into()
        };
        let reason = if rules.repetitions().is_some_and(is_repeated) {
            Reason::Repetition
        } else if rules.quiet_plies().is_some_and(|n| self.quiet_plies() >= n.into()) {
            Reason::NoProgress
        } else {
            return None;
        };
        self.position().outcome().is_none().then_some(Outcome::draw(reason))
    }

    /// The position's outcome, or else the draw that can be claimed.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| self.draw_claim())
    }
}

impl<P: Notation> Game<P> {
    /// The current position's FEN, with the move number and the quiet plies that a draw rule
    /// counts. A game that starts from it under the same [`rules`](Self::rules) has the same
    /// outcome, but for a repetition: no FEN holds the earlier positions.
    ///
    /// ```
    /// use board_core::{Checkers, Notation};
    ///
    /// let mut game = Checkers::new_game(Some("B:WK32:BK1:H78:F60"), "")?;
    /// game.play_all("1-5 32-28")?;
    /// assert_eq!(game.fen(), "B:WK28:BK5:H80:F61");
    ///
    /// let resumed = Checkers::new_game(Some(&game.fen()), &game.rules())?;
    /// assert!(resumed.outcome().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fen(&self) -> String {
        let is_counted = self.draw_rules.quiet_plies().or(P::DRAW_RULES.quiet_plies()).is_some();
        let quiet_plies = if is_counted { self.quiet_plies() } else { 0 };
        let opener = P::new_game(None, "").ok().map(|usual| usual.start().side_to_move());
        let number = self.number_of(self.played, opener.unwrap_or(self.start().side_to_move()));
        P::start_fen(&Game::resumed(
            *self.position(),
            quiet_plies.try_into().unwrap_or(u16::MAX),
            number.try_into().unwrap_or(u16::MAX),
        ))
    }

    /// The game's rule options, as [`Notation::new_game`] takes them.
    pub fn rules(&self) -> String {
        P::rule_list(self)
    }

    /// Plays the move that `text` names, and returns it.
    ///
    /// # Errors
    /// Why the text is no move, or the rule that it breaks. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<P::Move, MoveError> {
        let mv = self.position().parse_move(text)?;
        self.push(mv, self.position().play_unchecked(mv));
        Ok(mv)
    }

    /// Plays moves that are separated by spaces or commas: all of them, or none.
    ///
    /// # Errors
    /// The first refused move. The game is then unchanged.
    pub fn play_all(&mut self, line: &str) -> Result<(), LineError> {
        let words = line.split(|c: char| c.is_whitespace() || c == ',');
        let mut position = *self.position();
        let mut accepted = Vec::new();
        for (word, number) in words.filter(|word| !word.is_empty()).zip(1..) {
            let refuse = |cause| LineError { number, text: text::excerpt(word), cause };
            let mv = position.parse_move(word).map_err(refuse)?;
            position = position.play_unchecked(mv);
            accepted.push((mv, position));
        }
        accepted.into_iter().for_each(|(mv, next)| self.push(mv, next));
        Ok(())
    }
}

impl<P: Board> Game<P> {
    /// The number that a score sheet gives the move at `index` of [`moves`](Self::moves). Two
    /// plies share a number, and the side that opens a game has the first of them.
    pub fn move_number(&self, index: usize) -> usize {
        self.number_of(index, P::FIRST_TO_MOVE)
    }
}

impl<P: Position + Default> Default for Game<P> {
    fn default() -> Game<P> {
        Game::new(P::default())
    }
}
