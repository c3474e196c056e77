//! The Ugolki positions of a check, made to fit any home and any deadlines.

use board_core::{
    Bitboard, Board, Position, Rng, Side, Square, Ugolki,
    ugolki::{Rules, Setup},
};

use crate::check::rulebook::{pick, wander};

/// Some of White's men, some of Black's, and squares to keep empty. The other men stay near home.
const SCENES: &[[&str; 3]] = &[
    // Steps in every direction; jumps over each colour; two men in a row.
    ["e4", "d5", "d4 e3 e5 f4 c5 d6 d3 f3 f5"],
    ["e4 e3 f4", "d4 e5", "c4 e2 g4 e6"],
    ["e2 f2", "g2 e3 e4", "h2 e5 d2"],
    // Diagonal jumps, alone and in a chain with straight ones.
    ["e4 f3", "d5 f5 c7", "c6 g2 g6 c8 d3"],
    // The edges and corners, where a shift would wrap.
    ["h1 h3 g4 a8", "h4 a6 b7 a7", "a2 a4 a5 h5 h6 h7"],
    ["h2 a5 e1 d8", "a3 h4 f1 c8", "b3 g4 g1 b8"],
    // A ring: two routes to one square, and a way back to the origin.
    ["e2 f2 g3", "f4 e3", "g2 g4 e4"],
    // A chain that turns, forks and runs backward, and one of eight jumps.
    ["f1 f2 e3 c5", "d4 g3 b6 d6", "f3 d3 h3 d5 b5 b7 d7"],
    ["h1 h2 g3 e3 c5 c7", "d4 b6 e7 f6", "h3 f3 d3 d5 b5 b7 d7 f7 f5"],
];

pub(super) fn suite(rules: Rules) -> Vec<Ugolki> {
    let mut setups: Vec<Setup> = SCENES.iter().map(|scene| staged(rules, scene)).collect();
    setups.push(walled_in(rules));
    setups.extend(endings(rules));
    if rules.blockade() {
        setups.extend(first_arrivals(rules));
    }
    let positions = |setups: Vec<Setup>| setups.into_iter().flat_map(move |it| it.position(rules));
    let mut suite: Vec<Ugolki> = positions(setups).collect();
    for deadline in [rules.leave_by(), rules.limit()].into_iter().flatten() {
        for number in [deadline - 1, deadline, deadline + 1] {
            suite.extend(positions(stragglers(rules)).map(|position| position.at_move(number)));
        }
    }
    if let Some(check) = rules.no_copying() {
        for number in [check, check + 1, check + 2] {
            suite.extend(positions(copies(rules)).map(|position| position.at_move(number)));
        }
    }
    suite
}

/// All squares: those of `side`'s corner first, and those of the opposite one last.
pub(super) fn from_corner(side: Side) -> impl Iterator<Item = Square> {
    let mut squares: Vec<Square> = Square::all().collect();
    squares.sort_by_key(|square| square.file() + square.rank());
    squares
        .into_iter()
        .map(move |square| if side == Side::White { square } else { square.turned() })
}

/// `setup` with `side`'s army made up on the first free ones of `squares`.
fn completed(
    mut setup: Setup,
    rules: Rules,
    side: Side,
    squares: impl IntoIterator<Item = Square>,
) -> Setup {
    let occupied = setup.men(side) | setup.men(!side);
    let mut free = squares.into_iter().filter(|&square| !occupied.contains(square));
    while setup.men(side).len() < rules.home().squares(side).len()
        && let Some(square) = free.next()
    {
        setup = setup.with(square, Some(side));
    }
    setup
}

fn with_men(setup: Setup, side: Side, men: impl IntoIterator<Item = Square>) -> Setup {
    men.into_iter().fold(setup, |setup, square| setup.with(square, Some(side)))
}

fn staged(rules: Rules, scene: &[&str; 3]) -> Setup {
    let square = |name: &str| name.parse::<Square>().expect("the tests read the suite");
    let [white, black, empty] =
        scene.map(|names| names.split(' ').map(square).collect::<Bitboard>());
    // The smallest home has too few men for the largest scenes.
    let army = rules.home().squares(Side::White).len();
    let mut setup = Setup::empty(Side::White);
    setup = with_men(setup, Side::White, white.iter().take(army));
    setup = with_men(setup, Side::Black, black.iter().take(army));
    for side in Side::BOTH {
        setup = completed(setup, rules, side, from_corner(side).filter(|&to| !empty.contains(to)));
    }
    setup
}

/// White at home, with Black on as many of the squares that it could reach as Black has men.
fn walled_in(rules: Rules) -> Setup {
    let home = rules.home().squares(Side::White);
    let setup = with_men(Setup::empty(Side::Black), Side::White, home);
    let gap = |square: &Square| {
        let to =
            |man: Square| man.file().abs_diff(square.file()) + man.rank().abs_diff(square.rank());
        home.iter().map(to).min()
    };
    let mut wall: Vec<Square> = from_corner(Side::White).collect();
    wall.sort_by_key(gap);
    completed(setup, rules, Side::Black, wall)
}

/// The squares about White's home and goal that endings are made of.
struct Landmarks {
    home: Bitboard,
    /// The square of the home on the first rank that is furthest from the corner.
    home_door: Square,
    /// Next to it, outside the home.
    home_porch: Square,
    goal: Bitboard,
    goal_door: Square,
    goal_porch: Square,
}

impl Landmarks {
    fn new(rules: Rules) -> Option<Landmarks> {
        let home = rules.home().squares(Side::White);
        let home_door = home.iter().filter(|square| square.rank() == 0).last()?;
        let home_porch = home_door.offset(1, 0)?;
        Some(Landmarks {
            home,
            home_door,
            home_porch,
            goal: rules.home().goal(Side::White),
            goal_door: home_door.turned(),
            goal_porch: home_porch.turned(),
        })
    }

    /// White's army at home but for the man of the door, who is on `outside`.
    fn at_home_but(&self, outside: Square) -> Bitboard {
        self.home ^ Bitboard::from_iter([self.home_door, outside])
    }

    /// White's army in its goal but for the men on `outside`. The goal's door is left free first.
    fn arrived_but(&self, outside: &[Square]) -> Bitboard {
        let inside = from_corner(Side::Black).filter(|&to| self.goal.contains(to));
        let inside = inside.filter(|&to| to != self.goal_door);
        outside.iter().copied().chain(inside).take(self.goal.len()).collect()
    }
}

/// Both armies as White would have them; Black's is turned round.
fn facing(white: Bitboard, black: Bitboard, side_to_move: Side) -> Setup {
    let setup = with_men(Setup::empty(side_to_move), Side::White, white);
    with_men(setup, Side::Black, black.turned())
}

/// The last moves of a race, where filling the goal, `equalize` and `must-leave` decide.
fn endings(rules: Rules) -> Vec<Setup> {
    let Some(marks) = Landmarks::new(rules) else { return Vec::new() };
    let Landmarks { home_door, goal_porch, .. } = marks;
    let Some(far) = Square::new(7, 0) else { return Vec::new() };
    let one_step_left = marks.arrived_but(&[goal_porch]);
    let far_behind = marks.arrived_but(&[far]);
    let one_at_home = marks.arrived_but(&[home_door]);
    let pairs = [
        (one_step_left, one_step_left),
        (one_step_left, far_behind),
        // The goal is full, but one man in it is the opponent's.
        (one_step_left, one_at_home),
        // The last man may not stay at home, nor the last but one arrive before it has left.
        (one_at_home, far_behind),
        (marks.arrived_but(&[home_door, goal_porch]), far_behind),
        // The last man stands in the way of the opponent's.
        (one_at_home, one_step_left),
        // The last man has just left its home.
        (marks.arrived_but(&[marks.home_porch]), far_behind),
    ];
    let mut setups = pairs.map(|(white, black)| facing(white, black, Side::White)).to_vec();
    // A man at home with room to move there.
    let white = with_men(Setup::empty(Side::White), Side::White, one_at_home);
    setups.push(completed(white, rules, Side::Black, midfield(rules)));
    setups
}

/// Black's home is full but for its door, and White's first man is beside that, or on it.
fn first_arrivals(rules: Rules) -> Vec<Setup> {
    let Some(marks) = Landmarks::new(rules) else { return Vec::new() };
    let Some(far) = Square::new(7, 0) else { return Vec::new() };
    let arrival = |man| facing(marks.at_home_but(man), marks.at_home_but(far), Side::White);
    [marks.goal_porch, marks.goal_door].map(arrival).to_vec()
}

/// The armies stand opposite, or the mover is one step from that.
fn copies(rules: Rules) -> Vec<Setup> {
    let Some(marks) = Landmarks::new(rules) else { return Vec::new() };
    let one_step_out = marks.at_home_but(marks.home_porch);
    [one_step_out, marks.home].map(|white| facing(white, one_step_out, Side::White)).to_vec()
}

/// The squares outside both homes, from a8 and h1 inwards.
fn midfield(rules: Rules) -> Vec<Square> {
    let homes = rules.home().squares(Side::White) | rules.home().squares(Side::Black);
    let mut squares: Vec<Square> = (!homes).iter().collect();
    squares.sort_by_key(|square| 7 - square.file().abs_diff(square.rank()));
    squares
}

/// Armies in the midfield, with a man of each side just inside or just outside its home.
fn stragglers(rules: Rules) -> Vec<Setup> {
    let Some(Landmarks { home_door, home_porch, .. }) = Landmarks::new(rules) else {
        return Vec::new();
    };
    let pairs = [[home_porch, home_porch], [home_door, home_porch], [home_porch, home_door]];
    let setups = pairs.into_iter().map(|[white, black]| {
        let setup = facing(white.into(), black.into(), Side::White);
        Side::BOTH
            .into_iter()
            .fold(setup, |setup, side| completed(setup, rules, side, midfield(rules)))
    });
    setups.collect()
}

/// A random game in which Black has copied every move so far, and is to move.
fn copied_game(rules: Rules, rng: &mut Rng) -> Option<Ugolki> {
    let mut position = Ugolki::new(rules);
    for _ in 0..rng.below(20) {
        let mv = position.random_move(rng)?;
        // The number is held back, so that no deadline ends the game.
        position = position.play_unchecked(mv).play(Ugolki::turned_move(mv)).ok()?.at_move(1);
    }
    Some(position.play_unchecked(position.random_move(rng)?))
}

/// A position from a random game, of scattered men, or with nearly all of them in their goals.
pub(super) fn random(rules: Rules, rng: &mut Rng) -> Option<Ugolki> {
    if let Some(check) = rules.no_copying()
        && rng.below(5) == 0
    {
        return Some(copied_game(rules, rng)?.at_move(check + rng.below(2) as u16));
    }
    let kind = rng.below(4);
    let position = if kind == 0 {
        wander(rng, Ugolki::new(rules), 200)?
    } else {
        let mut setup = Setup::empty(pick(rng, Side::BOTH)?);
        if kind == 1 {
            for side in Side::BOTH {
                setup = with_men(setup, side, rules.home().goal(side));
                for _ in 0..=rng.below(2) {
                    setup = setup.with(pick(rng, setup.men(side))?, None);
                }
            }
        }
        for side in Side::BOTH {
            while setup.men(side).len() < rules.home().squares(side).len() {
                let free = !(setup.men(side) | setup.men(!side));
                setup = setup.with(pick(rng, free)?, Some(side));
            }
        }
        setup.position(rules).ok()?
    };
    let deadline = pick(rng, [Some(1), rules.leave_by(), rules.limit()].into_iter().flatten())?;
    Some(position.at_move(deadline.saturating_sub(rng.below(3) as u16)))
}
