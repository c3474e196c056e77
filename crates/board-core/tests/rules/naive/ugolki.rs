//! Ugolki on a plain array, as the rules read, against the bitboards.

use std::cmp::Ordering;

use board_core::{
    Board, Outcome, Position, Reason,
    Side::{self, Black, White},
    Square, Ugolki,
    ugolki::Rules,
};

/// A file and a rank.
type Place = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Naive {
    men: [[Option<Side>; 8]; 8],
    mover: Side,
    rules: Rules,
    /// The moves that Black has made, where a rule asks.
    black_moves: Option<u16>,
}

fn places() -> impl Iterator<Item = Place> {
    (0..64).map(|index| (index % 8, index / 8))
}

fn name((file, rank): Place) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

impl Naive {
    fn of(position: &Ugolki) -> Naive {
        let mut men = [[None; 8]; 8];
        for square in Square::all() {
            let man = position.piece_at(square).map(|man| man.side);
            men[usize::from(square.file())][usize::from(square.rank())] = man;
        }
        let black_moves = position.move_number().map(|number| number - 1);
        Naive { men, mover: position.side_to_move(), rules: position.rules(), black_moves }
    }

    /// `None` off the board.
    fn at(&self, (file, rank): Place) -> Option<Option<Side>> {
        self.men.get(file as usize)?.get(rank as usize).copied()
    }

    fn with(mut self, (file, rank): Place, man: Option<Side>) -> Naive {
        self.men[file as usize][rank as usize] = man;
        self
    }

    fn army(&self, side: Side) -> impl Iterator<Item = Place> {
        places().filter(move |&place| self.at(place) == Some(Some(side)))
    }

    fn is_home(&self, side: Side, (file, rank): Place) -> bool {
        let (file, rank) = if side == White { (file, rank) } else { (7 - file, 7 - rank) };
        match self.rules.home().to_string().as_str() {
            "3x3" => file < 3 && rank < 3,
            "2x2" => file < 2 && rank < 2,
            "4x3" => file < 3 && rank < 4,
            "3x4" => file < 4 && rank < 3,
            "4x4" => file < 4 && rank < 4,
            _ => file + rank < 4,
        }
    }

    fn men_in_home_of(&self, side: Side, owner: Side) -> usize {
        self.army(side).filter(|&place| self.is_home(owner, place)).count()
    }

    fn destinations(&self, from: Place) -> Vec<Place> {
        let all = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let directions = &all[..if self.rules.diagonal() { 8 } else { 4 }];
        let (lifted, mut reached, mut next) = (self.with(from, None), vec![from], 0);
        while let Some(&at) = reached.get(next) {
            for (files, ranks) in directions {
                let [over, to] = [1, 2].map(|far| (at.0 + far * files, at.1 + far * ranks));
                let is_open = lifted.at(over).flatten().is_some() && lifted.at(to) == Some(None);
                if is_open && !reached.contains(&to) {
                    reached.push(to);
                }
            }
            next += 1;
        }
        let steps = directions.iter().map(|(files, ranks)| (from.0 + files, from.1 + ranks));
        steps.filter(|&to| self.at(to) == Some(None)).chain(reached.split_off(1)).collect()
    }

    fn after(&self, (from, to): (Place, Place)) -> Naive {
        let black_moves = self.black_moves.map(|moves| moves + u16::from(self.mover == Black));
        Naive {
            mover: !self.mover,
            black_moves,
            ..self.with(from, None).with(to, Some(self.mover))
        }
    }

    fn unrestricted_moves(&self) -> Vec<(Place, Place)> {
        let moves_from = |from| self.destinations(from).into_iter().map(move |to| (from, to));
        self.army(self.mover).flat_map(moves_from).collect()
    }

    /// The moves, were the game not over.
    fn open_moves(&self) -> Vec<(Place, Place)> {
        let (side, mut moves) = (self.mover, self.unrestricted_moves());
        let leaves = |&(from, to): &_| self.is_home(side, from) && !self.is_home(side, to);
        if self.rules.must_leave() && moves.iter().any(leaves) {
            moves.retain(|&mv| {
                let after = self.after(mv);
                let others = after.army(side).count() - 1;
                (after.men_in_home_of(side, side), after.men_in_home_of(side, !side)) != (1, others)
            });
        }
        moves
    }

    fn has_filled(&self, side: Side) -> bool {
        let arrived = self.men_in_home_of(side, !side);
        let stayed = if self.rules.blockade() { self.men_in_home_of(!side, !side) } else { 0 };
        arrived > 0 && arrived + stayed == self.army(side).count()
    }

    fn is_copy(&self) -> bool {
        self.army(Black).all(|(file, rank)| self.at((7 - file, 7 - rank)) == Some(Some(White)))
    }

    fn outcome(&self) -> Option<Outcome> {
        let arrived = |side| self.men_in_home_of(side, !side);
        let filled = |side| self.has_filled(side);
        let reached = |deadline: Option<u16>| deadline.is_some() && self.black_moves >= deadline;
        let win = |side, reason| Some(Outcome::win(side, reason));

        match (filled(White), filled(Black), self.mover, self.rules.equalize()) {
            (true, true, White, true) => return Some(Outcome::draw(Reason::GoalFilled)),
            // In a set-up with both goals full, the side to move must have filled its own first.
            (true, true, mover, _) => return win(mover, Reason::GoalFilled),
            (true, false, Black, true) | (false, false, ..) => {}
            (true, false, ..) => return win(White, Reason::GoalFilled),
            (false, true, ..) => return win(Black, Reason::GoalFilled),
        }
        let is_judged = self.black_moves.is_some() && self.black_moves == self.rules.no_copying();
        if self.mover == White && is_judged && self.is_copy() {
            return win(White, Reason::Copied);
        }
        if self.mover == White && reached(self.rules.leave_by()) {
            match [White, Black].map(|side| self.men_in_home_of(side, side) > 0) {
                [true, true] => return Some(Outcome::draw(Reason::StayedHome)),
                [true, false] => return win(Black, Reason::StayedHome),
                [false, true] => return win(White, Reason::StayedHome),
                [false, false] => {}
            }
        }
        if self.open_moves().is_empty() {
            return win(!self.mover, Reason::NoMoves);
        }
        reached(self.rules.limit()).then(|| match arrived(White).cmp(&arrived(Black)) {
            Ordering::Greater => Outcome::win(White, Reason::MoveLimit),
            Ordering::Less => Outcome::win(Black, Reason::MoveLimit),
            Ordering::Equal => Outcome::draw(Reason::MoveLimit),
        })
    }
}

/// Returns whether `must-leave` barred a move.
pub fn assert_agree(position: &Ugolki) -> bool {
    let naive = Naive::of(position);
    assert_eq!(position.outcome(), naive.outcome(), "{position:?}");
    assert_eq!(position.is_symmetric(), naive.is_copy(), "{position:?}");
    for side in Side::BOTH {
        assert_eq!(position.has_filled(side), naive.has_filled(side), "{position:?}");
    }
    let legal = if position.outcome().is_some() { Vec::new() } else { naive.open_moves() };
    let written =
        |&mv: &(Place, Place)| (format!("{}-{}", name(mv.0), name(mv.1)), naive.after(mv));
    let mut expected: Vec<_> = legal.iter().map(written).collect();
    let written = |mv| (format!("{mv}"), Naive::of(&position.play_unchecked(mv)));
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(written).collect();
    expected.sort_by(|a, b| a.0.cmp(&b.0));
    moves.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(moves, expected, "{position:?}");
    assert_eq!(position.count_moves(), expected.len(), "{position:?}");
    !legal.is_empty() && legal.len() < naive.unrestricted_moves().len()
}
