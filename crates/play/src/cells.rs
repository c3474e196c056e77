//! CheckerBoard's board: an integer for each square. A match writes it for a library, and our own
//! library reads it.

use std::ffi::c_int;

use board_core::{
    Checkers, Piece, Role, Side,
    checkers::{Setup, Square},
};

/// Indexed by column and then by row, with Black's back row at 0.
pub type Cells = [[c_int; 8]; 8];

const EMPTY: c_int = 0;
const WHITE: c_int = 1;
const BLACK: c_int = 2;
const MAN: c_int = 4;
const KING: c_int = 8;

fn place(square: Square) -> (usize, usize) {
    let count = usize::from(square.number() - 1);
    let row = count / 4;
    (2 * (3 - count % 4) + row % 2, row)
}

fn side(code: c_int) -> Option<Side> {
    match code {
        WHITE => Some(Side::White),
        BLACK => Some(Side::Black),
        _ => None,
    }
}

fn piece(code: c_int) -> Option<Piece> {
    let role = match code & !(WHITE | BLACK) {
        MAN => Role::Man,
        KING => Role::King,
        _ => return None,
    };
    Some(Piece { side: side(code & (WHITE | BLACK))?, role })
}

/// The code for a side.
pub fn colour(side: Side) -> c_int {
    if side == Side::White { WHITE } else { BLACK }
}

fn code(piece: Piece) -> c_int {
    colour(piece.side) | if piece.role == Role::Man { MAN } else { KING }
}

/// The position with `colour` to move.
///
/// # Errors
/// Why the cells and the colour are no position.
pub fn read(cells: &Cells, colour: c_int) -> Result<Checkers, String> {
    let mut setup = Setup::empty(side(colour).ok_or(format!("{colour} is no colour"))?);
    for square in Square::all() {
        let (column, row) = place(square);
        let cell = cells[column][row];
        if cell != EMPTY {
            let piece =
                piece(cell).ok_or(format!("square {square} holds {cell}, which is no piece"))?;
            setup = setup.with(square, Some(piece));
        }
    }
    setup.position().map_err(|error| error.to_string())
}

/// The light squares are left as they are, since CheckerBoard compares them too.
pub fn write(position: &Checkers, cells: &mut Cells) {
    let setup = Setup::from(*position);
    for square in Square::all() {
        let (column, row) = place(square);
        cells[column][row] = setup.piece_at(square).map_or(EMPTY, code);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corners_are_where_checkerboard_has_them() {
        let position: Checkers = "W:W29:B1,K4".parse().unwrap();
        let mut cells = Cells::default();
        write(&position, &mut cells);
        assert_eq!([cells[6][0], cells[0][0], cells[7][7]], [6, 10, 5]);
        assert_eq!(read(&cells, WHITE), Ok(position));

        assert_eq!(read(&cells, 3).unwrap_err(), "3 is no colour");
        cells[6][0] = 7;
        assert_eq!(read(&cells, WHITE).unwrap_err(), "square 1 holds 7, which is no piece");
    }
}
