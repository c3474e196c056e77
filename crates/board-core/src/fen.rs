//! The fields of a FEN, which both games share.

use alloc::string::{String, ToString};

use crate::{BitIndex, Bitboard, FenError, NamedSquare, SetupError, Side, text};

/// A FEN split into its fields, in lower case and without spaces.
pub(crate) struct Fields {
    pub side_to_move: Side,
    lists: [String; 2],
    pub quiet_plies: Option<u16>,
    pub move_number: Option<u16>,
}

impl Fields {
    pub fn parse(fen: &str) -> Result<Fields, FenError> {
        let is_wrapping = |c: char| c.is_whitespace() || "\"'“”‘’\u{feff}".contains(c);
        let fen = fen.trim_start_matches(is_wrapping);
        let fen = fen.trim_end_matches(|c| is_wrapping(c) || c == '.');
        let mut fields = fen.split(':');
        let first = fields.next().unwrap_or_default();
        let side_to_move =
            side(&tidy(first)).ok_or_else(|| FenError::NoSideToMove(text::excerpt(first)))?;

        let (mut lists, mut quiet_plies, mut move_number) = ([None, None], None, None);
        for written in fields {
            let field = tidy(written);
            let (kind, rest) = field.split_at_checked(1).unwrap_or_default();
            let repeated = match (side(kind), kind) {
                (Some(side), _) => {
                    lists[side as usize].replace(rest.to_string()).map(|_| side.letter())
                }
                (_, "h") => quiet_plies.replace(counter('H', rest, 0)?).map(|_| 'H'),
                (_, "f") => move_number.replace(counter('F', rest, 1)?).map(|_| 'F'),
                _ if field.is_empty() => None,
                _ => return Err(FenError::UnknownField(text::excerpt(written))),
            };
            if let Some(letter) = repeated {
                return Err(FenError::RepeatedField(letter));
            }
        }
        let [white, black] = lists;
        let white = white.ok_or(FenError::MissingList(Side::White))?;
        let black = black.ok_or(FenError::MissingList(Side::Black))?;
        Ok(Fields { side_to_move, lists: [white, black], quiet_plies, move_number })
    }

    /// The entries of both lists, each with its side.
    pub fn entries(&self) -> impl Iterator<Item = (Side, &str)> {
        let lists = Side::BOTH.into_iter().zip(&self.lists);
        let entries = lists.flat_map(|(side, list)| list.split(',').map(move |item| (side, item)));
        entries.filter(|(_, entry)| !entry.is_empty())
    }
}

/// Adds `square` to the squares that the FEN has named, each of which it may name once.
pub(crate) fn claim<S: BitIndex + Into<NamedSquare>>(
    named: &mut Bitboard<S>,
    square: S,
) -> Result<(), SetupError> {
    if named.contains(square) {
        return Err(SetupError::SquareUsedTwice(square.into()));
    }
    *named |= Bitboard::from(square);
    Ok(())
}

/// A space between digits stays, to be refused: `1 2` is not square 12.
fn tidy(field: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut tidied = String::new();
    for word in field.split_whitespace() {
        if tidied.ends_with(is_digit) && word.starts_with(is_digit) {
            tidied.push(' ');
        }
        tidied.extend(word.chars().map(text::fold));
    }
    tidied
}

fn side(letter: &str) -> Option<Side> {
    match letter {
        "w" => Some(Side::White),
        "b" | "r" => Some(Side::Black),
        _ => None,
    }
}

fn counter(field: char, digits: &str, least: u16) -> Result<u16, FenError> {
    let count = text::number(digits).filter(|&count| count >= least);
    count.ok_or_else(|| FenError::BadCounter { field, least, text: text::excerpt(digits) })
}
