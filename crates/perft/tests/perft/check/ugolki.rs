//! Ugolki generators, sound and with planted bugs.

use perft::{
    Agreement, Check, Fault,
    board_core::{
        Side, Ugolki,
        ugolki::{Home, Rules},
    },
};

use super::{Generator, assert_none, positions};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    Sound,
    WritesRoutes,
    // Wrong lists of moves.
    NoChains,
    FourJumpsAtMost,
    ChainsGoStraight,
    ChainsMustGoOn,
    JumpsOwnOnly,
    JumpsEnemyOnly,
    JumpsEmpty,
    JumpsTwo,
    ForwardOnly,
    Diagonal,
    Wraps,
    StepAfterJump,
    JumpIsCompulsory,
    ListsEachRoute,
    BackToOrigin,
    StaysInGoal,
    PlaysOn,
    AnyMenFillGoal,
    // Wrong options.
    NoDiagonalJumps,
    NoMustLeave,
    AlwaysMustLeave,
    NoEqualize,
    NoLeaveBy,
    LeaveByLate,
    LimitEarly,
    NoLimit,
    AllowsCopying,
    CopyingFromThenOn,
    CopyIsAMirrorImage,
    NoBlockade,
    BlockadeByOwnMoveOnly,
    BlockadeWithNoArrival,
    // Wrong positions after a move.
    Captures,
    StopsAtFirstLanding,
    LeavesACopy,
    CountsPlies,
}
use Quirk::*;

struct Plain(Quirk, Rules);

/// The men are White's and Black's, with square `8 * rank + file` in that bit.
#[derive(Clone, Copy)]
struct State {
    men: [u64; 2],
    mover: usize,
    number: u16,
}

type Route = Vec<i32>;

fn has(men: u64, square: i32) -> bool {
    men >> square & 1 == 1
}

impl Plain {
    fn home(&self, side: usize) -> u64 {
        self.1.home().squares(Side::BOTH[side]).bits()
    }

    /// The squares in each direction from `from`, nearest first.
    fn lines(
        &self,
        state: &State,
        from: i32,
        is_jump: bool,
    ) -> impl Iterator<Item = [Option<i32>; 3]> {
        let quirk = self.0;
        let is_diagonal =
            quirk == Diagonal || self.1.diagonal() && !(quirk == NoDiagonalJumps && is_jump);
        let ways = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let is_white = state.mover == 0;
        let ways = ways.into_iter().take(if is_diagonal { 8 } else { 4 });
        let ways =
            ways.filter(move |(right, up)| quirk != ForwardOnly || (right + up > 0) == is_white);
        ways.map(move |(right, up)| {
            [1, 2, 3].map(|times| {
                let to = from + times * (8 * up + right);
                let is_on_board = quirk == Wraps || (0..8).contains(&(from % 8 + times * right));
                (is_on_board && (0..64).contains(&to)).then_some(to)
            })
        })
    }

    fn landings(&self, state: &State, route: &Route) -> Vec<i32> {
        let at = route[route.len() - 1];
        let all = state.men[0] | state.men[1];
        let hurdles = match self.0 {
            JumpsOwnOnly => state.men[state.mover],
            JumpsEnemyOnly => state.men[1 - state.mover],
            JumpsEmpty => u64::MAX,
            _ => all,
        };
        let landing = |[over, behind, further]: [Option<i32>; 3]| {
            let to = if self.0 == JumpsTwo && has(all, behind?) { further? } else { behind? };
            let is_free = !has(all, to) || self.0 == BackToOrigin && to == route[0];
            let is_barred = match self.0 {
                NoChains => route.len() > 1,
                FourJumpsAtMost => route.len() > 4,
                ChainsGoStraight => route.len() > 1 && to - at != route[1] - route[0],
                _ => false,
            };
            (has(hurdles, over?) && is_free && !is_barred).then_some(to)
        };
        self.lines(state, at, true).filter_map(landing).collect()
    }

    fn steps(&self, state: &State, route: &Route) -> Vec<Route> {
        let ends = self.lines(state, route[route.len() - 1], false).filter_map(|line| line[0]);
        let ends = ends.filter(|&to| !has(state.men[0] | state.men[1], to));
        ends.map(|to| [route, &[to][..]].concat()).collect()
    }

    fn routes(&self, state: &State, from: i32) -> Vec<Route> {
        let mut routes = vec![vec![from]];
        let mut next = 0;
        while let Some(route) = routes.get(next).cloned() {
            for to in self.landings(state, &route) {
                let is_new = match self.0 {
                    ListsEachRoute => !route.contains(&to),
                    _ => routes[1..].iter().all(|other| other.last() != Some(&to)),
                };
                routes.extend(is_new.then(|| [&route, &[to][..]].concat()));
            }
            next += 1;
        }
        let mut steps = self.steps(state, &routes.remove(0));
        if self.0 == ChainsMustGoOn {
            let all = routes.clone();
            routes.retain(|route| all.iter().all(|it| it == route || !it.starts_with(route)));
        }
        for step in
            routes.iter().filter(|_| self.0 == StepAfterJump).flat_map(|it| self.steps(state, it))
        {
            if steps.iter().all(|other| other.last() != step.last()) {
                steps.push(step);
            }
        }
        routes.extend(steps);
        routes
    }

    fn is_over(&self, state: &State) -> bool {
        let Plain(quirk, rules) = *self;
        let is_filled = |side: usize| {
            let goal = self.home(1 - side);
            let is_blockade = match quirk {
                AnyMenFillGoal => true,
                NoBlockade => false,
                BlockadeByOwnMoveOnly => side != state.mover,
                _ => rules.blockade(),
            };
            let others = if is_blockade { state.men[1 - side] } else { 0 };
            (state.men[side] & goal != 0 || quirk == BlockadeWithNoArrival)
                && (state.men[side] | others) & goal == goal
                && quirk != PlaysOn
        };
        let is_reprieve = rules.equalize() && quirk != NoEqualize && state.mover == 1;
        let leave_by = rules.leave_by().filter(|_| quirk != NoLeaveBy);
        let leave_by = leave_by.map(|number| number + u16::from(quirk == LeaveByLate));
        let limit = rules.limit().filter(|_| quirk != NoLimit);
        let limit = limit.map(|number| number - u16::from(quirk == LimitEarly));
        let is_past = |deadline: Option<u16>| deadline.is_some_and(|number| state.number > number);
        let is_at_home = (0..2).any(|side| state.men[side] & self.home(side) != 0);
        is_filled(1)
            || is_filled(0) && !is_reprieve
            || state.mover == 0 && is_past(leave_by) && is_at_home
            || is_past(limit)
            || state.mover == 0 && self.has_copied(state)
    }

    fn has_copied(&self, state: &State) -> bool {
        let is_judged = |check: u16| match self.0 {
            AllowsCopying => false,
            CopyingFromThenOn => state.number > check,
            _ => state.number == check + 1,
        };
        let opposite = |square: i32| match self.0 {
            CopyIsAMirrorImage => 63 - (square % 8 * 8 + square / 8),
            _ => 63 - square,
        };
        self.1.no_copying().is_some_and(is_judged)
            && (0..64).all(|at| has(state.men[0], at) == has(state.men[1], opposite(at)))
    }
}

impl Generator for Plain {
    type State = State;
    type Move = Route;

    fn read(&self, fen: &str) -> State {
        let fields: Vec<&str> = fen.split(':').collect();
        let bit = |name: &str| 1 << (8 * (name.as_bytes()[1] - b'1') + name.as_bytes()[0] - b'a');
        State {
            men: [1, 2].map(|field| fields[field][1..].split(',').map(bit).sum()),
            mover: usize::from(fields[0] == "B"),
            number: fields.get(3).map_or(1, |field| field[1..].parse().unwrap()),
        }
    }

    fn moves(&self, state: &State) -> Vec<Route> {
        if self.is_over(state) {
            return Vec::new();
        }
        let (home, goal) = (self.home(state.mover), self.home(1 - state.mover));
        let free_men =
            state.men[state.mover] & if self.0 == StaysInGoal { !goal } else { u64::MAX };
        let origins = (0..64).filter(|&square| has(free_men, square));
        let mut moves: Vec<Route> = origins.flat_map(|from| self.routes(state, from)).collect();

        let is_jump = |route: &Route| matches!(route[0].abs_diff(route[1]), 2 | 16);
        if self.0 == JumpIsCompulsory && moves.iter().any(is_jump) {
            moves.retain(is_jump);
        }
        let leaves = |route: &Route| has(home, route[0]) && !has(home, route[route.len() - 1]);
        let must_leave = self.1.must_leave() && self.0 != NoMustLeave;
        if must_leave && (self.0 == AlwaysMustLeave || moves.iter().any(leaves)) {
            moves.retain(|route| {
                let outside = self.play(state, route).men[state.mover] & !goal;
                outside.count_ones() != 1 || outside & home == 0
            });
        }
        moves
    }

    fn play(&self, state: &State, route: &Route) -> State {
        let mut men = state.men;
        if self.0 != LeavesACopy {
            men[state.mover] &= !(1 << route[0]);
        }
        men[state.mover] |=
            1 << route[if self.0 == StopsAtFirstLanding { 1 } else { route.len() - 1 }];
        if self.0 == Captures && matches!(route[0].abs_diff(route[1]), 2 | 16) {
            men[1 - state.mover] &= !(1 << ((route[0] + route[1]) / 2));
        }
        let number = state.number + u16::from(state.mover == 1 || self.0 == CountsPlies);
        State { men, mover: 1 - state.mover, number }
    }

    fn write(&self, _: &State, route: &Route) -> String {
        let name =
            |&square: &i32| format!("{}{}", char::from(b'a' + square as u8 % 8), square / 8 + 1);
        match self.0 {
            WritesRoutes | ListsEachRoute => route.iter().map(name).collect::<Vec<_>>().join(":"),
            _ => name(&route[0]) + &name(&route[route.len() - 1]),
        }
    }
}

fn checked(quirk: Quirk, rules: Rules, random_positions: usize) -> Result<Agreement, Box<Fault>> {
    let check = Check::new(Ugolki::new(rules)).with_random_positions(random_positions);
    check.with_depth(2).run(|depth, fen, moves| Plain(quirk, rules).divide(depth, fen, moves))
}

/// Each bug, with the rules that it needs and words of its explanation.
const WRONG_LISTS: [(Quirk, &str, &str); 32] = [
    (NoChains, "", "miss a chain"),
    (FourJumpsAtMost, "", "cut a chain short"),
    (ChainsGoStraight, "", "do not let a chain turn"),
    (ChainsMustGoOn, "", "may stop after any jump"),
    (JumpsOwnOnly, "", "do not jump the opponent's men"),
    (JumpsEnemyOnly, "", "do not jump the mover's own men"),
    (JumpsEmpty, "", "jump an empty square"),
    (JumpsTwo, "", "jump two men"),
    (ForwardOnly, "", "go backward"),
    (Diagonal, "", "go diagonally"),
    (Wraps, "", "wrap round the edge"),
    (StepAfterJump, "", "step follow a jump"),
    (JumpIsCompulsory, "", "even if it could jump"),
    (ListsEachRoute, "", "two routes to one square"),
    (BackToOrigin, "", "ends where it began"),
    (StaysInGoal, "", "hold a man in the goal"),
    (PlaysOn, "", "play on after a goal is filled"),
    (AnyMenFillGoal, "", "one's own men alone"),
    (NoDiagonalJumps, "diagonal", "miss a diagonal jump"),
    (NoMustLeave, "must-leave", "last man stay at home"),
    (AlwaysMustLeave, "must-leave", "only while a man can get out"),
    (NoEqualize, "equalize", "Black has one more move"),
    (NoLeaveBy, "tournament", "play on with a man at home"),
    (LeaveByLate, "leave-by=12", "play on with a man at home"),
    (LimitEarly, "tournament", "end the game too soon"),
    (NoLimit, "limit=30", "past the limit"),
    (AllowsCopying, "tournament", "after Black has copied"),
    (CopyingFromThenOn, "tournament", "after Black's Nth alone"),
    (CopyIsAMirrorImage, "no-copying=5", "turned half round"),
    (NoBlockade, "blockade", "play on after a blockade"),
    (BlockadeByOwnMoveOnly, "blockade", "whoever moved last"),
    (BlockadeWithNoArrival, "blockade", "needs a man of the arriving side"),
];

const WRONG_POSITIONS: [(Quirk, &str, &str); 4] = [
    (Captures, "", "the men that are jumped stay"),
    (StopsAtFirstLanding, "", "leave the man on the way"),
    (LeavesACopy, "", "the man leaves its square"),
    (CountsPlies, "tournament", "count the moves wrongly"),
];

/// Requires the suite alone to find each bug with any home, and to name it with the usual one.
fn assert_found(bugs: &[(Quirk, &str, &str)], is_misplay: bool) {
    let cases = bugs.iter().flat_map(|&bug| Home::ALL.iter().map(move |&home| (bug, home)));
    assert_none(cases.filter_map(|((quirk, rules, words), home)| {
        let Err(fault) = checked(quirk, rules.parse::<Rules>().unwrap().with_home(home), 0) else {
            return Some(format!("{quirk:?} is not found with home={home}"));
        };
        let is_named = fault.explanation.contains(words) || home != Home::default();
        let is_right = is_named && fault.misplayed.is_some() == is_misplay;
        (!is_right).then(|| format!("{quirk:?}: {fault}"))
    }));
}

#[test]
fn each_wrong_list_is_found_and_named() {
    assert_found(&WRONG_LISTS, false);
}

#[test]
fn each_wrong_position_is_found_and_named() {
    assert_found(&WRONG_POSITIONS, true);
}

#[test]
fn a_sound_generator_passes_under_every_option() {
    let lists = ["", "diagonal,must-leave", "tournament", "leave-by=1", "limit=1,equalize"];
    let lists = lists.into_iter().chain(["blockade,no-copying=1", "tournament,blockade"]);
    for (rules, &home) in lists.zip(Home::ALL.iter().cycle()) {
        let agreement =
            checked(Sound, rules.parse::<Rules>().unwrap().with_home(home), positions() / 25)
                .unwrap();
        assert!(agreement.is_complete && agreement.positions > 40, "{agreement:?}");
    }
    checked(WritesRoutes, Rules::BASIC, 0).unwrap();
}

#[test]
fn the_men_that_do_not_matter_go_home() {
    let mixed = "W:Wa1,b1,c2,d3,e4,f5,g6,b3,d5:Bc4,e2,e6,f3,f7,g4,h7,b5,d7";
    let check = Check::only(mixed.parse::<Ugolki>().unwrap());
    let plain = Plain(JumpsOwnOnly, Rules::BASIC);
    let fault = check.run(|depth, fen, moves| plain.divide(depth, fen, moves)).unwrap_err();
    let position: Ugolki = fault.fen.parse().unwrap();
    let at_home = position.at_home(Side::White) | position.at_home(Side::Black);
    assert!(at_home.len() >= 16, "{fault}");
}
