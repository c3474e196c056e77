//! Checkers on a plain array, as the rules read, against the bitboards. The two meet only in text.

use board_core::{Checkers, Outcome, Position, Reason, Side};

type Place = (i32, i32);

/// Squares by number, each with `w` or `b` for a man, a capital for a king, or a dot.
#[derive(Clone, Copy)]
struct Naive {
    squares: [char; 33],
    mover: char,
}

/// The number of the dark square on a row, counted from Black's side, and a column.
fn number((row, column): Place) -> Option<usize> {
    let is_dark = (0..8).contains(&row) && (0..8).contains(&column) && (row + column) % 2 == 1;
    is_dark.then(|| (row * 4 + column / 2 + 1) as usize)
}

impl Naive {
    fn from_fen(fen: &str) -> Naive {
        let mut naive =
            Naive { squares: ['.'; 33], mover: if fen.starts_with('W') { 'w' } else { 'b' } };
        for (list, man) in fen.split(':').skip(1).zip(['w', 'b']) {
            for entry in list[1..].split_terminator(',') {
                let piece = if entry.starts_with('K') { man.to_ascii_uppercase() } else { man };
                naive.squares[entry.trim_start_matches('K').parse::<usize>().unwrap()] = piece;
            }
        }
        naive
    }

    fn fen(&self) -> String {
        let list = |man: char| {
            let own = (1..=32).filter(|&n| self.squares[n].eq_ignore_ascii_case(&man));
            let entry = |n: usize| format!("{}{n}", if self.squares[n] == man { "" } else { "K" });
            own.map(entry).collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", self.mover.to_ascii_uppercase(), list('w'), list('b'))
    }

    fn enemy(&self) -> char {
        if self.mover == 'w' { 'b' } else { 'w' }
    }

    fn at(&self, place: Place) -> Option<char> {
        number(place).map(|n| self.squares[n])
    }

    fn with(mut self, place: Place, piece: char) -> Naive {
        self.squares[number(place).unwrap()] = piece;
        self
    }

    fn directions(piece: char) -> &'static [Place] {
        match piece {
            'b' => &[(1, -1), (1, 1)],
            'w' => &[(-1, -1), (-1, 1)],
            _ => &[(1, -1), (1, 1), (-1, -1), (-1, 1)],
        }
    }

    fn crowns(piece: char, (row, _): Place) -> bool {
        (piece, row) == ('b', 7) || (piece, row) == ('w', 0)
    }

    /// Puts down the piece in hand, and passes the turn.
    fn finished(self, piece: char, place: Place) -> String {
        let piece = if Naive::crowns(piece, place) { piece.to_ascii_uppercase() } else { piece };
        Naive { mover: self.enemy(), ..self.with(place, piece) }.fen()
    }

    /// The ways in which `piece`, which is in hand over `place`, can finish the capture `path`.
    fn captures(self, piece: char, place: Place, path: &str) -> Vec<(String, String)> {
        let mut captures = Vec::new();
        for (rows, columns) in Naive::directions(piece) {
            let [over, to] = [1, 2].map(|far| (place.0 + far * rows, place.1 + far * columns));
            let is_prey = self.at(over).is_some_and(|it| it.eq_ignore_ascii_case(&self.enemy()));
            if is_prey && self.at(to) == Some('.') && !Naive::crowns(piece, place) {
                let path = format!("{path}x{}", number(to).unwrap());
                captures.extend(self.with(over, '.').captures(piece, to, &path));
            }
        }
        if captures.is_empty() && path.contains('x') {
            captures.push((path.to_owned(), self.finished(piece, place)));
        }
        captures
    }

    /// Each move, with the FEN after it.
    fn moves(self) -> Vec<(String, String)> {
        let (mut steps, mut captures) = (Vec::new(), Vec::new());
        for from in (0..64).map(|index| (index / 8, index % 8)) {
            let Some(piece) = self.at(from).filter(|it| it.eq_ignore_ascii_case(&self.mover))
            else {
                continue;
            };
            let (lifted, origin) = (self.with(from, '.'), number(from).unwrap());
            captures.extend(lifted.captures(piece, from, &origin.to_string()));
            for to in Naive::directions(piece).iter().map(|it| (from.0 + it.0, from.1 + it.1)) {
                if self.at(to) == Some('.') {
                    steps.push((
                        format!("{origin}-{}", number(to).unwrap()),
                        lifted.finished(piece, to),
                    ));
                }
            }
        }
        if captures.is_empty() { steps } else { captures }
    }

    fn outcome(self) -> Option<Outcome> {
        let has_pieces = self.squares.iter().any(|it| it.eq_ignore_ascii_case(&self.mover));
        let winner = if self.mover == 'w' { Side::Black } else { Side::White };
        let reason = if has_pieces { Reason::NoMoves } else { Reason::NoPieces };
        self.moves().is_empty().then_some(Outcome::win(winner, reason))
    }
}

pub fn assert_agree(position: &Checkers) {
    let naive = Naive::from_fen(&position.to_string());
    let written = |mv| (format!("{mv}"), position.play(mv).unwrap().to_string());
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(written).collect();
    let mut expected = naive.moves();
    moves.sort();
    expected.sort();
    assert_eq!(moves, expected, "{position}");
    assert_eq!(position.count_moves(), expected.len(), "{position}");
    assert_eq!(position.outcome(), naive.outcome(), "{position}");
}
