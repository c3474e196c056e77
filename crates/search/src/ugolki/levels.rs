//! The levels in Ugolki, as tuned by `lab ugolki levels`.

use board_core::{
    Board, Position, Ugolki,
    ugolki::{Home, Move, Rules, geometry},
};

use crate::{
    Level,
    handicap::{FirstSight, Handicap},
    value::Value,
};

/// Men at home are in danger of being walled in once so many enemy men have joined them...
const BESIEGERS: usize = 2;
/// ...or one more, in a home of at least so many squares.
const LARGE_HOME: usize = 12;

/// Takes the longest gain, and hardly ever sees a chain.
const CHILD: Handicap = one_ply(90).with_lapses(100, 98);
const NORMAL: Handicap = Handicap::sight(2, 10_000, 50);
const HARD: Handicap = Handicap::sight(6, 50_000, 20);

/// Misjudges by up to `noise`.
const fn one_ply(noise: Value) -> Handicap {
    Handicap::sight(1, 2_000, noise)
}

pub fn handicap(level: Level, root: &Ugolki) -> Option<Handicap> {
    let [beginner, easy, normal, hard] = handicaps(root.rules());
    match level {
        Level::Beginner => Some(beginner),
        Level::Easy => Some(easy),
        Level::Normal => Some(normal),
        Level::Hard => Some(hard),
        Level::Max => None,
    }
}

/// The more crowded the board, the better a player does who just takes the longest gain, and the
/// more thought it takes to keep up with one.
fn handicaps(rules: Rules) -> [Handicap; 4] {
    use Home::{FourByFour, FourByThree, ThreeByFour, ThreeByThree, Triangle, TwoByTwo};

    let (beginner, easy) = match (rules.home(), rules.diagonal()) {
        (TwoByTwo, false) => (CHILD, one_ply(90).with_lapses(78, 5)),
        (TwoByTwo, true) => (CHILD, one_ply(90).with_lapses(70, 15)),
        (ThreeByThree, false) => (CHILD, one_ply(90).with_lapses(90, 26)),
        (ThreeByThree, true) => (CHILD, one_ply(90).with_lapses(68, 19)),
        (Triangle, false) => (CHILD, one_ply(90).with_lapses(90, 24)),
        (Triangle, true) => (CHILD, one_ply(50).with_lapses(50, 5)),
        (ThreeByFour | FourByThree, true) => {
            (one_ply(90).with_lapses(100, 85), one_ply(50).with_lapses(50, 5))
        }
        (FourByFour, false) => (one_ply(90).with_lapses(90, 94), one_ply(62).with_lapses(40, 10)),
        (FourByFour, true) => {
            let (normal, hard) = (Handicap::sight(3, 10_000, 35), Handicap::sight(8, 50_000, 15));
            return [one_ply(65).with_lapses(70, 35), NORMAL.with_lapses(5, 10), normal, hard];
        }
        _ => (CHILD, one_ply(90).with_lapses(88, 18)),
    };
    [beginner, easy, NORMAL, HARD]
}

pub fn first_sight(position: &Ugolki, mv: Move) -> FirstSight {
    FirstSight {
        gain: position.headway_to_holes(mv).into(),
        jumps: position.route(mv).map_or(0, |squares| squares.len() - 1),
        urgency: urgency(position, mv),
    }
}

/// Once the enemy begins to fill a home, the men who are left there go first, from the back.
fn urgency(position: &Ugolki, mv: Move) -> i32 {
    let side = position.side_to_move();
    let home = position.rules().home().squares(side);
    let besiegers = BESIEGERS + usize::from(home.len() >= LARGE_HOME);
    let is_besieged = position.arrived(!side).len() >= besiegers;
    if is_besieged && position.is_leaving(side, mv) {
        geometry::distance_to_go(side, mv.from()).into()
    } else {
        0
    }
}
