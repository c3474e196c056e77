//! Races, against a plain breadth-first search with moves of its own.

use std::collections::HashSet;

use board_core::{
    Bitboard, Side, Square,
    ugolki::{Home, Move, Rules, Setup},
};
use board_endgame::{Bytes, RaceError, Racer};

/// A shortest race from the start.
const FROM_THE_START: &str = "b3-d3 c3-e3 e3-e4 c1-e5 e5-f5 a1-g5 g5-g6 a3-g7 b2-h6 a2-b2 b1-c1 \
    g7-g8 h6-h7 b2-f8 c1-g7 c2-d2 d2-h8 d3-d4 d4-h6 e4-f4 f4-f6 f5-f7";

fn after(men: Bitboard, mv: Move) -> Bitboard {
    men ^ mv.from().into() ^ mv.to().into()
}

fn white(squares: &str) -> Bitboard {
    format!("W:W{squares}:B").parse::<Setup>().unwrap().men(Side::White)
}

/// White's men when so many moves of the race from the start are left.
fn before_the_end(moves: usize) -> Bitboard {
    let played = FROM_THE_START.split(' ').take(22 - moves).map(|mv| mv.parse().unwrap());
    played.fold(Home::ThreeByThree.squares(Side::White), after)
}

/// White's moves, square by square.
fn moves(rules: Rules, men: Bitboard) -> Vec<Move> {
    let all = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let directions = &all[..if rules.diagonal() { 8 } else { 4 }];
    let free = |square: Option<Square>| square.filter(|&square| !men.contains(square));
    let mut moves = Vec::new();
    for from in men {
        let steps = directions.iter().filter_map(|&(x, y)| free(from.offset(x, y)));
        moves.extend(steps.map(|to| Move::new(from, to)));
        let mut landings = vec![from];
        while let Some(at) = landings.pop() {
            for &(x, y) in directions {
                let Some(to) = free(at.offset(2 * x, 2 * y)) else { continue };
                if free(at.offset(x, y)).is_none() && !moves.contains(&Move::new(from, to)) {
                    moves.push(Move::new(from, to));
                    landings.push(to);
                }
            }
        }
    }
    let (home, goal) = (rules.home().squares(Side::White), rules.home().goal(Side::White));
    if rules.must_leave()
        && moves.iter().any(|mv| home.contains(mv.from()) && !home.contains(mv.to()))
    {
        let stalls = |men: Bitboard| (men & home).len() == 1 && (men & !goal).len() == 1;
        moves.retain(|&mv| !stalls(after(men, mv)));
    }
    moves
}

/// The armies at each distance from `start`, up to `depth`.
fn layers(rules: Rules, start: Bitboard, depth: usize) -> Vec<Vec<Bitboard>> {
    let (mut layers, mut seen) = (vec![vec![start]], HashSet::from([start]));
    for depth in 0..depth {
        let next = layers[depth]
            .iter()
            .flat_map(|&men| moves(rules, men).into_iter().map(move |mv| after(men, mv)));
        layers.push(next.filter(|&men| seen.insert(men)).collect());
    }
    layers
}

/// Checks that `race` is legal for White and fills the goal, and gives its length.
#[track_caller]
fn length(rules: Rules, mut men: Bitboard, race: &[Move]) -> usize {
    for &mv in race {
        assert!(moves(rules, men).contains(&mv), "{mv} is illegal for {men:?}");
        men = after(men, mv);
    }
    assert_eq!(men, rules.home().goal(Side::White));
    race.len()
}

fn solve(racer: &mut Racer, men: Bitboard) -> usize {
    length(racer.rules(), men, &racer.shortest(Side::White, men, |_| {}).unwrap())
}

#[test]
fn every_home_agrees_with_breadth_first_search() {
    for (&home, diagonal) in Home::ALL.iter().flat_map(|home| [(home, false), (home, true)]) {
        let rules = Rules::BASIC.with_home(home).with_diagonal(diagonal);
        let depth = if diagonal { 3 } else { 5 };
        let mut warm = Racer::new(rules);
        for (distance, layer) in layers(rules, home.goal(Side::White), depth).iter().enumerate() {
            for &men in layer.iter().step_by(layer.len().div_ceil(40)) {
                assert_eq!(solve(&mut Racer::new(rules), men), distance, "{rules} {men:?}");
                assert_eq!(solve(&mut warm, men), distance, "{rules} {men:?}");
            }
        }
    }
}

#[test]
fn each_tail_of_a_shortest_race_is_shortest() {
    for moves in [0, 1, 6, 9, 10, 11, 13] {
        assert_eq!(solve(&mut Racer::new(Rules::BASIC), before_the_end(moves)), moves);
    }
}

#[test]
#[ignore = "takes about ten seconds in a release build"]
fn the_race_from_the_start_takes_22_moves() {
    assert_eq!(solve(&mut Racer::new(Rules::BASIC), before_the_end(22)), 22);
}

#[test]
fn black_races_the_other_way() {
    let men = before_the_end(8);
    let race = Racer::new(Rules::BASIC).shortest(Side::Black, men.turned(), |_| {}).unwrap();
    let turned: Vec<_> =
        race.iter().map(|mv| Move::new(mv.from().turned(), mv.to().turned())).collect();
    assert_eq!(length(Rules::BASIC, men, &turned), 8);
}

#[test]
fn must_leave_is_obeyed() {
    let rules: Rules = "home=4x4,must-leave".parse().unwrap();
    let full = rules.home().goal(Side::White);
    let mut racer = Racer::new(rules);
    let mut free_racer = Racer::new(rules.with_must_leave(false));
    let mut differing = 0;
    for gap in full.iter().filter(|&gap| gap != "h5".parse().unwrap()) {
        let men = full ^ gap.into() ^ white("d4,h4,h5");
        let free = free_racer.shortest(Side::White, men, |_| {}).unwrap();
        assert!(solve(&mut racer, men) >= free.len());
        differing += usize::from(!moves(rules, men).contains(&free[0]));
    }
    assert!(differing > 0, "the rule never mattered");
}

#[test]
fn a_bounded_search_gives_up_and_later_goes_on() {
    let (men, mut racer) = (before_the_end(10), Racer::new(Rules::BASIC));
    assert_eq!(racer.shortest_within(Side::White, men, 0, || false), None);
    assert_eq!(racer.shortest_within(Side::White, men, u64::MAX, || true), None);
    assert_eq!(racer.shortest_within(Side::White, men, 200, || false), None);
    let race = (0..200).find_map(|_| racer.shortest_within(Side::White, men, 200, || false));
    assert_eq!(length(Rules::BASIC, men, &race.unwrap()), 10);
}

#[test]
fn a_race_beyond_the_memory_limit_is_refused_with_bounds() {
    let (men, limit) = (before_the_end(22), Bytes::mib(2));
    let mut racer = Racer::new(Rules::BASIC).with_memory_mib(2);
    let mut most = Bytes::default();
    let refusal = racer.shortest(Side::White, men, |progress| most = most.max(progress.memory));
    let Err(RaceError::MemoryLimit { at_least, best: Some(best), .. }) = refusal else {
        panic!("{refusal:?}");
    };
    assert!((15..22).contains(&at_least) && (22..30).contains(&length(Rules::BASIC, men, &best)));
    assert!(most.get() < limit.get() / 10 * 11, "{most}");
    assert_eq!(solve(&mut racer, before_the_end(9)), 9);
}

#[test]
fn an_army_of_the_wrong_size_is_refused() {
    let mut racer = Racer::new(Rules::BASIC);
    for men in [Bitboard::EMPTY, white("a1"), Bitboard::FULL] {
        let expected = RaceError::WrongArmy { side: Side::Black, count: men.len(), needed: 9 };
        assert_eq!(racer.shortest(Side::Black, men, |_| {}), Err(expected));
        assert_eq!(racer.shortest_within(Side::Black, men, 1000, || false), None);
    }
}
