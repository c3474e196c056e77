//! Seeded random positions and games.

use board_core::{
    Bitboard, Board, Checkers, Game, Piece, Position, Side, Square, Ugolki, checkers,
    ugolki::{Home, Rules},
};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Up to `plies` random moves from one of `starts`.
pub fn game<P: Position>(
    starts: impl Strategy<Value = P>,
    plies: usize,
) -> impl Strategy<Value = Game<P>> {
    (starts, prop::collection::vec(any::<Index>(), 0..=plies)).prop_map(|(start, choices)| {
        let mut game = Game::new(start);
        for choice in choices {
            if let moves @ [_, ..] = &*game.position().legal_moves() {
                game.play(*choice.get(moves)).unwrap();
            }
        }
        game
    })
}

/// Played and set-up positions.
pub fn checkers() -> impl Strategy<Value = Checkers> {
    let played = game(Just(Checkers::START), 120).prop_map(|game| *game.position());
    let shuffled = || Just(checkers::Square::all().collect::<Vec<_>>()).prop_shuffle();
    // Long and forking captures need the armies on alternate rows, with the prey off the edge.
    let interleaved = shuffled().prop_map(|mut squares| {
        squares.sort_by_key(|&square| match Square::from(square) {
            it if it.rank() % 2 == 1 => 2,
            it => u8::from(it.rank() == 0 || it.file() == 0),
        });
        squares
    });
    prop_oneof![played, set_up_checkers(shuffled(), 12), set_up_checkers(interleaved, 3)]
}

/// White takes `squares` from the front, and Black from the back.
fn set_up_checkers(
    squares: impl Strategy<Value = Vec<checkers::Square>>,
    most_black: usize,
) -> impl Strategy<Value = Checkers> {
    let crowns = prop_oneof![Just(0), any::<u32>(), Just(u32::MAX)];
    (squares, 0..=12_usize, 0..=most_black, crowns, select(&Side::BOTH)).prop_map(
        |(squares, white, black, crowns, side)| {
            let mut setup = checkers::Setup::empty(side);
            for index in (0..white).chain(32 - black..32) {
                let side = if index < white { Side::White } else { Side::Black };
                let man = setup.with(squares[index], Some(Piece::man(side)));
                let king = setup.with(squares[index], Some(Piece::king(side)));
                setup =
                    if crowns >> index & 1 == 1 || man.position().is_err() { king } else { man };
            }
            setup.position().unwrap()
        },
    )
}

/// Any options, with deadlines that fall within the games of [`ugolki`].
pub fn rules() -> impl Strategy<Value = Rules> {
    let deadline = || prop::option::weighted(0.3, 1..8_u16);
    (select(Home::ALL), any::<[bool; 4]>(), deadline(), deadline(), deadline()).prop_map(
        |(home, [diagonal, must_leave, equalize, blockade], leave_by, limit, no_copying)| {
            let rules = Rules::BASIC.with_home(home).with_diagonal(diagonal);
            let rules = rules.with_must_leave(must_leave).with_equalize(equalize);
            let rules = rules.with_blockade(blockade).with_no_copying(no_copying).unwrap();
            rules.with_leave_by(leave_by).unwrap().with_limit(limit).unwrap()
        },
    )
}

/// Played positions, scattered ones, and ones at or near each kind of ending.
pub fn ugolki() -> impl Strategy<Value = Ugolki> {
    let played = game(rules().prop_map(Ugolki::new), 60).prop_map(|game| *game.position());
    prop_oneof![1 => played, 1 => set_up_ugolki(80), 3 => set_up_ugolki(4), 1 => copied()]
}

/// Black has copied where it could, and the move that `no-copying` names is near.
fn copied() -> impl Strategy<Value = Ugolki> {
    let choices = prop::collection::vec(any::<Index>(), 0..16);
    (rules(), 1..8_u16, choices, 0..3_u16).prop_map(|(rules, check, choices, later)| {
        let mut position = Ugolki::new(rules.with_no_copying(Some(check)).unwrap());
        let mut copy = None;
        for choice in choices {
            let moves @ [_, ..] = &*position.legal_moves() else { break };
            let mv = copy.filter(|mv| moves.contains(mv)).unwrap_or(*choice.get(moves));
            copy = (position.side_to_move() == Side::White).then(|| Ugolki::turned_move(mv));
            position = position.play_unchecked(mv).at_move(1);
        }
        position.at_move(check + later)
    })
}

/// Each army starts in its goal, and up to `strays` men are then put back, often into their home.
fn set_up_ugolki(strays: usize) -> impl Strategy<Value = Ugolki> {
    let moves = prop::collection::vec(any::<(bool, bool, Index, Index)>(), 0..=strays);
    (rules(), moves, select(&Side::BOTH), 1..8_u16).prop_map(|(rules, moves, side, number)| {
        let mut men = Side::BOTH.map(|side| rules.home().goal(side));
        let pick = |set: Bitboard, index: Index| set.iter().nth(index.index(set.len())).unwrap();
        for (is_black, goes_home, from, to) in moves {
            let (army, empty) = (usize::from(is_black), !(men[0] | men[1]));
            let home = empty & rules.home().squares(Side::BOTH[army]);
            let to = pick(if goes_home && !home.is_empty() { home } else { empty }, to);
            men[army] = men[army] ^ pick(men[army], from).into() | to.into();
        }
        Ugolki::from_bitboards(men[0], men[1], side, rules).unwrap().at_move(number)
    })
}

/// Any move that a checkers piece could ever make, or any two different squares in Ugolki.
pub fn any_move<P: board_core::Board>() -> impl Strategy<Value = P::Move> {
    (0..P::ACTIONS)
        .prop_filter_map("no move", |index| P::action_move(board_core::Action::new(index)))
}
