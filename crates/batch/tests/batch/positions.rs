//! Played and set-up positions of both games. Perft's tests use them too.

use board_core::{
    Bitboard, Board, Checkers, Piece, Position, Side, Square, Ugolki, checkers,
    ugolki::{Home, Rules, Setup},
};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

pub fn played<P: Position>(start: P, plies: usize) -> impl Strategy<Value = P> {
    prop::collection::vec(any::<Index>(), 0..plies).prop_map(move |choices| {
        choices.iter().fold(start, |position, choice| match &*position.legal_moves() {
            [] => position,
            moves => position.play_unchecked(*choice.get(moves)),
        })
    })
}

pub fn set_up_checkers() -> impl Strategy<Value = Checkers> {
    let squares = Just(checkers::Square::all().collect::<Vec<_>>()).prop_shuffle();
    let crowns = prop_oneof![Just(0), any::<u32>(), Just(u32::MAX)];
    (squares, 1..=12_usize, 1..=12_usize, crowns, select(&Side::BOTH)).prop_map(
        |(squares, white, black, crowns, side)| {
            let mut setup = checkers::Setup::empty(side);
            for (index, &square) in squares[..white + black].iter().enumerate() {
                let side = if index < white { Side::White } else { Side::Black };
                let man = setup.with(square, Some(Piece::man(side)));
                let is_king = crowns >> index & 1 == 1 || man.position().is_err();
                setup = if is_king { setup.with(square, Some(Piece::king(side))) } else { man };
            }
            setup.position().unwrap()
        },
    )
}

/// Each army starts at home or in its goal, and `strays` men are then put anywhere.
pub fn set_up_ugolki(rules: Rules, strays: usize) -> impl Strategy<Value = Ugolki> {
    let moves = prop::collection::vec((0..2_usize, any::<Index>(), any::<Index>()), 0..=strays);
    (any::<bool>(), moves, select(&Side::BOTH)).prop_map(move |(has_crossed, moves, side)| {
        let mut men = Side::BOTH.map(|it| rules.home().squares(if has_crossed { !it } else { it }));
        let pick = |set: Bitboard, index: Index| set.iter().nth(index.index(set.len())).unwrap();
        for (army, from, to) in moves {
            let squares: [Square; 2] = [pick(men[army], from), pick(!(men[0] | men[1]), to)];
            men[army] ^= squares.into_iter().collect();
        }
        Ugolki::from_bitboards(men[0], men[1], side, rules).unwrap()
    })
}

/// Both sides are a few moves from filling their goals.
pub fn closing_ugolki() -> impl Strategy<Value = Ugolki> {
    let near = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3".parse::<Ugolki>();
    let near = near.unwrap();
    prop_oneof![played(near, 4), played(near.turned(), 4)]
}

/// Any home, with any options, and deadlines that fall inside the tree.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let deadline = || prop::option::weighted(0.3, 1..4_u16);
    (select(Home::ALL), any::<[bool; 4]>(), deadline(), deadline(), deadline()).prop_map(
        |(home, [diagonal, must_leave, equalize, blockade], leave_by, limit, no_copying)| {
            let rules = Rules::BASIC.with_home(home).with_diagonal(diagonal);
            let rules = rules.with_must_leave(must_leave).with_equalize(equalize);
            let rules = rules.with_blockade(blockade).with_no_copying(no_copying).unwrap();
            rules.with_leave_by(leave_by).unwrap().with_limit(limit).unwrap()
        },
    )
}

pub fn ugolki_with_options(strays: usize) -> impl Strategy<Value = Ugolki> {
    (any_rules(), 1..4_u16).prop_flat_map(move |(rules, move_number)| {
        set_up_ugolki(rules, strays).prop_map(move |it| it.at_move(move_number))
    })
}

/// Each army is a few random moves from its goal, or has a man at home that `must-leave` may hold.
pub fn closing_with_options() -> impl Strategy<Value = Ugolki> {
    let moves = prop::collection::vec(any::<(bool, Index, Index)>(), 1..6);
    (any_rules(), moves, select(&Side::BOTH)).prop_map(|(rules, moves, side)| {
        let mut men = Side::BOTH.map(|it| rules.home().goal(it));
        let pick = |set: Bitboard, index: Index| set.iter().nth(index.index(set.len()));
        for (turn, (goes_home, from, to)) in moves.into_iter().enumerate() {
            let army = turn % 2;
            let position = Ugolki::from_bitboards(men[0], men[1], side, rules).unwrap();
            let from = pick(men[army], from).unwrap();
            let home = rules.home().squares(Side::BOTH[army]) & !position.occupied();
            let near = position.reach(from.into());
            let targets = if goes_home && !home.is_empty() { home } else { near };
            let targets = if targets.is_empty() { !position.occupied() } else { targets };
            men[army] ^= [from, pick(targets, to).unwrap()].into_iter().collect();
        }
        Ugolki::from_bitboards(men[0], men[1], side, rules).unwrap()
    })
}

fn one_of(squares: Bitboard, index: Index) -> Option<Square> {
    squares.iter().nth(index.index(squares.len().max(1)))
}

/// `position` with one of the men on `among` a move away, of either side and whatever the rules say.
fn nudged(position: Ugolki, among: Bitboard, [from, to]: [Index; 2]) -> Ugolki {
    let men = (among & position.occupied()).iter();
    let free: Bitboard = men.filter(|&man| !position.reach(man.into()).is_empty()).collect();
    let Some(from) = one_of(free, from) else { return position };
    let to = one_of(position.reach(from.into()), to).unwrap();
    let side = position.piece_at(from).map(|man| man.side);
    Setup::from(position).with(from, None).with(to, side).position(position.rules()).unwrap()
}

/// Each army is the other's copy but for a move or two, near the move that `no-copying` names.
pub fn near_a_copy() -> impl Strategy<Value = Ugolki> {
    let moves = |most| prop::collection::vec(any::<[Index; 2]>(), 0..=most);
    (any_rules(), moves(12), moves(2), select(&Side::BOTH), 1..4_u16).prop_map(
        |(rules, copied, lapses, side, number)| {
            let mut white = rules.home().squares(Side::White);
            for [from, to] in copied {
                let squares = [one_of(white, from), one_of(!(white | white.turned()), to)];
                white ^= squares.into_iter().flatten().collect();
            }
            let rules = rules.with_no_copying(Some(2)).unwrap();
            let copy = Ugolki::from_bitboards(white, white.turned(), side, rules).unwrap();
            let lapsed = |position, lapse| nudged(position, Bitboard::FULL, lapse);
            lapses.into_iter().fold(copy, lapsed).at_move(number)
        },
    )
}

/// Under `blockade`, both corners have men of both sides, and were full a few moves ago.
pub fn near_a_blockade() -> impl Strategy<Value = Ugolki> {
    let pairs = |sizes| prop::collection::vec(any::<[Index; 2]>(), sizes);
    (any_rules(), pairs(0..9), pairs(1..5), select(&Side::BOTH)).prop_map(
        |(rules, swaps, moves, side)| {
            let homes = Side::BOTH.map(|it| rules.home().squares(it));
            let mut men = homes;
            for [white, black] in swaps {
                let squares = [one_of(men[0], white), one_of(men[1], black)];
                men = men.map(|army| army ^ squares.into_iter().flatten().collect());
            }
            let full = Ugolki::from_bitboards(men[0], men[1], side, rules.with_blockade(true));
            let moves = moves.into_iter().zip(homes.into_iter().cycle());
            moves.fold(full.unwrap(), |position, (mv, corner)| nudged(position, corner, mv))
        },
    )
}

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
