//! The levels in Ugolki, as tuned by `lab ugolki levels`.

use board_core::{
    Board, Position, Ugolki,
    ugolki::{Home, Move, Rules, geometry},
};

use crate::{
    Level,
    handicap::{FirstSight, Handicap},
};

/// Men at home are in danger of being walled in once so many enemy men have joined them...
const BESIEGERS: usize = 2;
/// ...or one more, in a home of at least so many squares.
const LARGE_HOME: usize = 12;

const DEPTH_1: Handicap = Handicap::sight(1, 2_000, 90);
const DEPTH_2: Handicap = Handicap::sight(2, 10_000, 50);
const DEPTH_3: Handicap = Handicap::sight(3, 10_000, 50);
const DEPTH_4: Handicap = Handicap::sight(4, 10_000, 65);
const DEPTH_6: Handicap = Handicap::sight(6, 50_000, 20);
const DEPTH_8: Handicap = Handicap::sight(8, 50_000, 15);
const DEPTH_14: Handicap = Handicap::sight(14, 50_000, 5);
/// Takes the longest gain, and hardly ever sees a chain.
const CHILD: Handicap = DEPTH_1.with_lapses(100, 98);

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

    match (rules.home(), rules.diagonal()) {
        (TwoByTwo, false) => [CHILD, DEPTH_2.with_lapses(92, 0), DEPTH_2, DEPTH_6],
        (TwoByTwo, true) => [CHILD, DEPTH_1.with_lapses(55, 5), DEPTH_3, DEPTH_6],
        (ThreeByThree, false) => [CHILD, DEPTH_1.with_lapses(90, 26), DEPTH_2, DEPTH_6],
        (ThreeByThree, true) => [CHILD, DEPTH_1.with_lapses(50, 10), DEPTH_3, DEPTH_6],
        (Triangle, true) => [CHILD, DEPTH_2.with_lapses(50, 10), DEPTH_3, DEPTH_8],
        (ThreeByFour | FourByThree, true) => {
            [DEPTH_1.with_lapses(100, 85), DEPTH_2.with_lapses(50, 10), DEPTH_3, DEPTH_8]
        }
        (FourByFour, false) => {
            [DEPTH_1.with_lapses(90, 94), DEPTH_1.with_lapses(40, 10), DEPTH_3, DEPTH_8]
        }
        (FourByFour, true) => {
            [DEPTH_1.with_lapses(80, 50), DEPTH_2.with_lapses(5, 10), DEPTH_4, DEPTH_14]
        }
        _ => [CHILD, DEPTH_1.with_lapses(90, 17), DEPTH_3, DEPTH_6],
    }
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
