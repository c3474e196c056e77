//! Positions and moves as the protocol writes them.

use board_core::{
    Board, Checkers, Notation, Piece, Position, Side, Square, Ugolki, checkers, excerpt, ugolki,
};

use crate::HubError;

/// A game that can be played over the protocol.
pub trait HubGame: Board {
    /// The values of the `variant` parameter that mean this game, the usual one first.
    const VARIANTS: &'static [&'static str];

    /// The side to move, then a letter for each square.
    fn to_hub(&self) -> String;

    /// The position that `letters` describe, under this position's rule options.
    ///
    /// # Errors
    /// The wrong number or kind of letters, or pieces that make no position.
    fn read_hub(&self, letters: &str) -> Result<Self, HubError>;

    /// The move as the protocol writes it.
    fn move_to_hub(mv: Self::Move) -> String {
        mv.to_string()
    }

    /// The legal move that `text` names, in the protocol's notation or else the game's own.
    ///
    /// # Errors
    /// Why the text is no move, or the rule that the move breaks.
    fn read_hub_move(&self, text: &str) -> Result<Self::Move, HubError> {
        read_plain_move(self, text)
    }
}

fn read_plain_move<P: Notation>(position: &P, text: &str) -> Result<P::Move, HubError> {
    position.parse_move(text).map_err(|cause| HubError::Move { text: excerpt(text), cause })
}

fn write_letters<P: Board>(position: &P, squares: impl Iterator<Item = Square>) -> String {
    let pieces = squares.map(|square| position.piece_at(square).map_or('e', Piece::letter));
    [Piece::king(position.side_to_move()).letter()].into_iter().chain(pieces).collect()
}

/// The side to move, and what is on each of `N` squares.
fn read_letters<const N: usize>(
    letters: &str,
    kinds: &[fn(Side) -> Piece],
    expected: &'static str,
) -> Result<(Side, [Option<Piece>; N]), HubError> {
    let piece = |letter: char| {
        let mut pieces = kinds.iter().flat_map(|&kind| Side::BOTH.map(kind));
        (letter == 'e').then_some(None).or(pieces.find(|it| it.letter() == letter).map(Some))
    };
    let read = || {
        let mut letters = letters.chars();
        let first = letters.next()?;
        let side = Side::BOTH.into_iter().find(|&side| Piece::king(side).letter() == first)?;
        Some((side, letters.map(piece).collect::<Option<Vec<_>>>()?.try_into().ok()?))
    };
    read().ok_or_else(|| HubError::bad_value("pos", expected, letters))
}

impl HubGame for Checkers {
    const VARIANTS: &'static [&'static str] = &["english", "american", "checkers"];

    fn to_hub(&self) -> String {
        write_letters(self, checkers::Square::all().map(Square::from))
    }

    fn read_hub(&self, letters: &str) -> Result<Checkers, HubError> {
        let expected = "B or W, then 32 letters of b, w, B, W and e";
        let (side, pieces) = read_letters::<32>(letters, &[Piece::man, Piece::king], expected)?;
        let placed = checkers::Square::all().zip(pieces);
        let empty = checkers::Setup::empty(side);
        Ok(placed.fold(empty, |setup, (square, piece)| setup.with(square, piece)).position()?)
    }

    /// A capture is its origin, its destination, and then the captured squares.
    fn move_to_hub(mv: checkers::Move) -> String {
        let squares = [mv.from(), mv.to()].into_iter().chain(mv.captured());
        let numbers: Vec<String> = squares.map(|square| square.to_string()).collect();
        numbers.join(if mv.is_capture() { "x" } else { "-" })
    }

    fn read_hub_move(&self, text: &str) -> Result<checkers::Move, HubError> {
        let squares: Result<Vec<checkers::Square>, _> = text.split('x').map(str::parse).collect();
        if let Ok([from, to, captured @ ..]) = squares.as_deref() {
            let named = (*from, *to, captured.iter().copied().collect());
            let mut moves = self.legal_moves().into_iter();
            if let Some(mv) = moves.find(|mv| (mv.from(), mv.to(), mv.captured()) == named) {
                return Ok(mv);
            }
        }
        read_plain_move(self, text)
    }
}

impl HubGame for Ugolki {
    const VARIANTS: &'static [&'static str] = &["ugolki", "corners"];

    fn to_hub(&self) -> String {
        write_letters(self, Square::all())
    }

    fn read_hub(&self, letters: &str) -> Result<Ugolki, HubError> {
        let expected = "W or B, then 64 letters of w, b and e";
        let (side, men) = read_letters::<64>(letters, &[Piece::man], expected)?;
        let placed = Square::all().zip(men.map(|man| Some(man?.side)));
        let empty = ugolki::Setup::empty(side);
        Ok(placed
            .fold(empty, |setup, (square, man)| setup.with(square, man))
            .position(self.rules())?)
    }
}
