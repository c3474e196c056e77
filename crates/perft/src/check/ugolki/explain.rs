//! Naming the rule of Ugolki that a generator breaks.

use board_core::{
    Bitboard, Board, Position, Reason, Side, Square, Ugolki,
    ugolki::{Move, Setup},
};

use crate::{
    check::{
        rulebook::{AT_THE_EDGE, Sentence, WrongList, is_on_edge},
        spelling,
    },
    stats::is_step,
};

const MOVE_NUMBER: Sentence =
    "You count the moves wrongly: the number goes up by one after each move of Black's.";

pub(super) fn list(position: &Ugolki, list: &WrongList<Ugolki>) -> Option<Sentence> {
    let routes: Vec<Vec<Square>> =
        list.extra.iter().filter_map(|mv| spelling::squares(mv)).collect();
    let extra: Vec<Move> =
        routes.iter().map(|route| Move::new(route[0], route[route.len() - 1])).collect();
    ending(position, list).or_else(|| Some(illegal(position, *extra.first()?, &extra, list)))
}

/// The mistake of a generator that ends the game too late or too soon.
fn ending(position: &Ugolki, list: &WrongList<Ugolki>) -> Option<Sentence> {
    let rules = position.rules();
    let is_near = |deadline: Option<u16>| {
        deadline
            .zip(position.move_number())
            .is_some_and(|(deadline, number)| number + 1 >= deadline)
    };
    let is_full = |side| (rules.home().goal(side) & !position.occupied()).is_empty();
    let is_copying_judged = position.side_to_move() == Side::White
        && rules.no_copying().is_some_and(|check| position.move_number() == Some(check + 1));
    let is_blockade =
        |side| position.has_filled(side) && position.arrived(side) != position.men(side);
    Some(match position.outcome().map(|outcome| outcome.reason()) {
        Some(Reason::GoalFilled) if Side::BOTH.into_iter().any(is_blockade) => {
            "You play on after a blockade: a goal with no empty square and a man of the arriving \
             side is filled, whoever moved last."
        }
        Some(Reason::GoalFilled) => "You play on after a goal is filled: that ends the game.",
        Some(Reason::Copied) => {
            "You play on after Black has copied: under no-copying=N, the game ends after Black's \
             Nth move if the board, turned half round with the colours swapped, is the same."
        }
        Some(Reason::StayedHome) => {
            "You play on with a man at home: under leave-by=N, that ends the game \
             after each move of Black's from the Nth on."
        }
        Some(Reason::MoveLimit) => {
            "You play on past the limit: under limit=N, the game ends after Black's Nth move."
        }
        Some(_) => return None,
        None if !list.listed.is_empty() || !list.extra.is_empty() => return None,
        None if position.has_filled(Side::White) => {
            "You end the game when White fills the goal: under equalize, Black has one more move."
        }
        None if is_near(rules.limit()) || is_near(rules.leave_by()) => {
            "You end the game too soon: leave-by=N and limit=N are judged after Black's Nth move."
        }
        None if is_near(rules.no_copying()) && position.is_symmetric() => {
            "You end the game at the wrong move: no-copying=N is judged after Black's Nth alone."
        }
        None if is_copying_judged => {
            "You end the game although Black has not copied: no-copying compares Black's men \
             with White's turned half round, so that a2 is opposite h7."
        }
        None if rules.blockade() && Side::BOTH.into_iter().any(is_full) => {
            "You end the game too soon: a blockade needs a man of the arriving side in the goal."
        }
        None if Side::BOTH.into_iter().any(is_full) => {
            "You end the game too soon: a goal is filled by one's own men alone."
        }
        None => "You list no moves, but the game is not over.",
    })
}

/// A way in which a generator may let a man go too far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lapse {
    Wraps,
    Diagonal,
    OverEmpty,
    OverTwo,
    StepAfterJump,
    JumpAfterStep,
}

const LAPSES: [(Lapse, Sentence); 6] = [
    (Lapse::Wraps, "You let a man wrap round the edge of the board: mask the a- and h-files."),
    (Lapse::Diagonal, "You let a man go diagonally: that needs the option diagonal."),
    (Lapse::OverEmpty, "You let a man jump an empty square: a jump passes over a man."),
    (Lapse::OverTwo, "You let a man jump two men at once: a jump passes over one."),
    (Lapse::StepAfterJump, "You let a step follow a jump: steps and jumps do not mix."),
    (Lapse::JumpAfterStep, "You let a jump follow a step: steps and jumps do not mix."),
];

/// What is wrong with `mv`, the first of the `extra` moves.
fn illegal(position: &Ugolki, mv: Move, extra: &[Move], list: &WrongList<Ugolki>) -> Sentence {
    let men = position.men(position.side_to_move());
    if !men.contains(mv.from()) {
        return "You move from a square where the mover has no man: look at how the FEN is read.";
    } else if mv.from() == mv.to() {
        return "You list a chain that ends where it began: that is no move.";
    } else if list.listed.contains(&mv) {
        return "You list a move twice: two routes to one square are one move.";
    } else if position.is_legal(mv) {
        return "You give a route that the man cannot take, although it can reach that square.";
    } else if position.occupied().contains(mv.to()) {
        return "You let a man land on another: the square must be empty.";
    } else if position.reach(mv.from().into()).contains(mv.to()) {
        return "You let the last man stay at home: under must-leave, no move may leave one man \
                there and all the others in the goal, while a man can get out.";
    }
    // The lapse that comes nearest to the generator's whole list.
    let errors = |&(lapse, _): &(Lapse, Sentence)| -> usize {
        let listed = |from| {
            let moves = list.listed.iter().chain(extra).filter(|mv| mv.from() == from);
            moves.map(|mv| mv.to()).collect::<Bitboard>()
        };
        men.iter().map(|from| (reach(position, from, lapse) ^ listed(from)).len()).sum()
    };
    let possible = LAPSES
        .into_iter()
        .filter(|&(lapse, _)| reach(position, mv.from(), lapse).contains(mv.to()));
    let otherwise = "You list a move that no step and no chain of jumps makes.";
    possible.min_by_key(errors).map_or(otherwise, |(_, sentence)| sentence)
}

/// Where the man on `from` could go, if `lapse` were allowed.
fn reach(position: &Ugolki, from: Square, lapse: Lapse) -> Bitboard {
    const DIRECTIONS: [(i8, i8); 8] =
        [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let is_diagonal = position.rules().diagonal() || lapse == Lapse::Diagonal;
    let directions = &DIRECTIONS[..if is_diagonal { 8 } else { 4 }];
    let occupied = position.occupied();
    let shift = |squares: Bitboard, (files, ranks): (i8, i8)| -> Bitboard {
        let next = |square: Square| match lapse {
            Lapse::Wraps => {
                Square::from_index(square.index().checked_add_signed((8 * ranks + files).into())?)
            }
            _ => square.offset(files, ranks),
        };
        squares.iter().filter_map(next).collect()
    };
    let steps = |squares| {
        directions.iter().flat_map(|&way| shift(squares, way) & !occupied).collect::<Bitboard>()
    };
    let jump = |squares, way| {
        let over =
            shift(squares, way) & if lapse == Lapse::OverEmpty { Bitboard::FULL } else { occupied };
        let behind = shift(over, way);
        let further =
            if lapse == Lapse::OverTwo { shift(behind & occupied, way) } else { Bitboard::EMPTY };
        (behind | further) & !occupied
    };

    let origin = Bitboard::from(from);
    let mut chains = if lapse == Lapse::JumpAfterStep { origin | steps(origin) } else { origin };
    let mut newest = chains;
    while !newest.is_empty() {
        newest = directions.iter().flat_map(|&way| jump(newest, way) & !chains).collect();
        chains |= newest;
    }
    let steppers = if lapse == Lapse::StepAfterJump { chains } else { origin };
    (chains | steps(steppers)) & !origin
}

pub(super) fn omissions(position: &Ugolki, mv: Move, listed: &[Move]) -> Vec<(bool, Sentence)> {
    let side = position.side_to_move();
    let home = position.rules().home().squares(side);
    let goal = position.rules().home().goal(side);
    let after = position.play_unchecked(mv);
    let route_of = |mv| position.route(mv).unwrap_or_default();
    let route = route_of(mv);
    let hops = || route.iter().copied().zip(route.iter().copied().skip(1));
    let strides = || hops().map(|(from, to)| to.index().wrapping_sub(from.index()));
    let jumps_over = |side| {
        let mut jumped =
            hops().flat_map(|(from, to)| Square::from_index((from.index() + to.index()) / 2));
        !is_step(mv) && jumped.any(|square| position.men(side).contains(square))
    };
    let is_diagonal = hops().any(|(from, to)| from.file() != to.file() && from.rank() != to.rank());
    let longer = |&other: &Move| other != mv && route_of(other).starts_with(&route);
    vec![
        (is_diagonal, "You miss a diagonal move: the option diagonal allows steps and jumps so."),
        (is_diagonal && !is_step(mv), "You miss a diagonal jump: the option diagonal allows it."),
        (
            after.at_home(side).len() == 1 && after.arrived(side).len() + 1 == goal.len(),
            "You bar a move that keeps the last man at home: only must-leave does so, \
             and only while a man can get out.",
        ),
        (!is_step(mv), "You miss a jump: a man may pass over a neighbour to the square behind."),
        (
            is_step(mv),
            "You miss a step: a man may go to any empty neighbour, even if it could jump.",
        ),
        (route.len() > 2, "You miss a chain: a man may jump on from where it lands."),
        (jumps_over(!side), "You do not jump the opponent's men: either colour is jumped."),
        (jumps_over(side), "You do not jump the mover's own men: either colour is jumped."),
        (
            hops().any(|(from, to)| (to.index() > from.index()) != (side == Side::White)),
            "You do not let a man go backward: it steps and jumps in every direction.",
        ),
        (
            strides().min() != strides().max(),
            "You do not let a chain turn: each jump may go in any direction.",
        ),
        (listed.iter().any(longer), "You make a chain go on: it may stop after any jump."),
        (
            route.len() > 3 && listed.iter().all(|&other| route_of(other).len() < route.len()),
            "You cut a chain short: it may have any number of jumps.",
        ),
        (goal.contains(mv.from()), "You hold a man in the goal: it may move there, and leave."),
        (
            goal.contains(mv.from()) && !goal.contains(mv.to()),
            "You do not let a man leave the goal: it may.",
        ),
        (
            home.contains(mv.to()) && !home.contains(mv.from()),
            "You do not let a man go back into its home: it may.",
        ),
        (route.iter().copied().any(is_on_edge), AT_THE_EDGE),
        (true, "You miss a move: a man takes one step, or makes any number of jumps."),
    ]
}

pub(super) fn misplays(position: &Ugolki, mv: Move) -> Vec<(Ugolki, Sentence)> {
    let side = position.side_to_move();
    let right = Setup::from(position.play_unchecked(mv));
    let turn =
        (right.with_side_to_move(side), "You do not pass the turn: a whole chain is one move.");
    let route = position.route(mv).unwrap_or_default();
    let short = route.iter().skip(1).map(|&landing| {
        let setup = right.with(mv.to(), None).with(landing, Some(side));
        (setup, "You leave the man on the way: it ends on the last square of its chain.")
    });
    let valid =
        |(setup, sentence): (Setup, _)| Some((setup.position(position.rules()).ok()?, sentence));
    short.chain([turn]).filter_map(valid).collect()
}

/// The likeliest mistake in playing `mv` that leaves no valid position.
pub(super) fn misplay(mv: Move, later: &Ugolki, list: &WrongList<Ugolki>) -> Sentence {
    let is_all_or_nothing = later.outcome().is_some() || list.listed.is_empty();
    if is_all_or_nothing && later.move_number().is_some() {
        MOVE_NUMBER
    } else if let Some(sentence) = ending(later, list) {
        sentence
    } else if is_step(mv) {
        "You get the position wrong after a step: the man leaves its square, and no other moves."
    } else {
        "You get the position wrong after a jump: the men that are jumped stay as they are."
    }
}
