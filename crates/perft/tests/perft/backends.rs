//! Every back end, with and without threads, table and shards, against a plain recursion.

use std::collections::HashSet;

use perft::{
    Backend, Perft, Shard,
    board_core::{
        Bitboard, Board, Checkers, Piece, Position, Side, Square, Ugolki, checkers,
        ugolki::{Home, Rules},
    },
};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

/// It makes every leaf, so it does not even share `count_moves` with the back ends.
fn plain<P: Position>(position: &P, depth: u32) -> u128 {
    let below = |mv| plain(&position.play_unchecked(mv), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().iter().copied().map(below).sum() }
}

fn scalar<P: Position>(position: &P, depth: u32) -> perft::Count<P> {
    Perft::new().with_backend(Backend::Scalar).count(position, depth).unwrap()
}

/// Checks each depth up to `deepest`, the first few against `plain`.
fn assert_all_agree<P: Position>(position: &P, plain_depth: u32, deepest: u32) {
    for depth in 0..=deepest {
        let expected = scalar(position, depth);
        if depth <= plain_depth {
            assert_eq!(expected.leaves(), plain(position, depth), "{position:?} {depth}");
        }
        for backend in Backend::available().skip(1) {
            let count = Perft::new().with_backend(backend).count(position, depth).unwrap();
            assert_eq!(count.divide(), expected.divide(), "{backend} {position:?} {depth}");
        }
    }
}

fn played<P: Position>(start: P, plies: usize) -> impl Strategy<Value = P> {
    prop::collection::vec(any::<Index>(), 0..plies).prop_map(move |choices| {
        choices.iter().fold(start, |position, choice| match &*position.legal_moves() {
            [] => position,
            moves => position.play_unchecked(*choice.get(moves)),
        })
    })
}

fn set_up_checkers() -> impl Strategy<Value = Checkers> {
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
fn set_up_ugolki(rules: Rules, strays: usize) -> impl Strategy<Value = Ugolki> {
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
fn closing_ugolki() -> impl Strategy<Value = Ugolki> {
    let near = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3".parse::<Ugolki>();
    let near = near.unwrap();
    prop_oneof![played(near, 4), played(near.turned(), 4)]
}

/// Any home, with any options, and deadlines that fall inside the tree.
fn any_rules() -> impl Strategy<Value = Rules> {
    let deadline = || prop::option::weighted(0.3, 1..4_u16);
    (select(Home::ALL), any::<[bool; 3]>(), deadline(), deadline()).prop_map(
        |(home, [diagonal, must_leave, equalize], leave_by, limit)| {
            let rules = Rules::BASIC.with_home(home).with_diagonal(diagonal);
            let rules = rules.with_must_leave(must_leave).with_equalize(equalize);
            rules.with_leave_by(leave_by).unwrap().with_limit(limit).unwrap()
        },
    )
}

fn ugolki_with_options(strays: usize) -> impl Strategy<Value = Ugolki> {
    (any_rules(), 1..4_u16).prop_flat_map(move |(rules, move_number)| {
        set_up_ugolki(rules, strays).prop_map(move |it| it.at_move(move_number))
    })
}

/// Each army is a few random moves from its goal, or has a man at home that `must-leave` may hold.
fn closing_with_options() -> impl Strategy<Value = Ugolki> {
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

fn assert_table_changes_nothing<P: Position>(position: &P, depth: u32) {
    let expected = Perft::new().count(position, depth).unwrap();
    for backend in Backend::available() {
        let perft = Perft::new().with_backend(backend).with_threads(3).with_table_mib(1);
        assert_eq!(perft.count(position, depth).unwrap().divide(), expected.divide(), "{backend}");
    }
}

fn successors<P: Position>(position: &P) -> HashSet<P> {
    position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)).collect()
}

fn plain_merged<P: Position>(position: &P, depth: u32) -> u128 {
    let below = |next: &P| plain_merged(next, depth - 1);
    if depth == 0 { 1 } else { successors(position).iter().map(below).sum() }
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn checkers_kernels(position in prop_oneof![played(Checkers::START, 120), set_up_checkers()]) {
        assert_all_agree(&position, 3, 5);
    }

    #[test]
    fn ugolki_kernels(position in prop_oneof![
        played(Ugolki::START, 60),
        set_up_ugolki(Rules::BASIC, 3),
        set_up_ugolki(Rules::BASIC, 60),
    ]) {
        assert_all_agree(&position, 2, 3);
    }

    #[test]
    fn ugolki_kernels_with_options(position in prop_oneof![
        ugolki_with_options(3),
        ugolki_with_options(60),
        closing_with_options(),
    ]) {
        assert_all_agree(&position, 1, 3);
    }

    #[test]
    fn merging_counts_each_successor_once(position in set_up_checkers()) {
        let count = Perft::new().with_merge(true).count(&position, 3)?;
        prop_assert_eq!(count.leaves(), plain_merged(&position, 3));
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn ugolki_kernels_where_games_end(position in prop_oneof![closing_ugolki(), closing_with_options()]) {
        assert_all_agree(&position, 3, 5);
    }

    #[test]
    fn checkers_table(position in prop_oneof![played(Checkers::START, 120), set_up_checkers()]) {
        assert_table_changes_nothing(&position, 8);
    }

    #[test]
    fn ugolki_table(position in prop_oneof![closing_ugolki(), ugolki_with_options(3)]) {
        assert_table_changes_nothing(&position, 4);
    }

    #[test]
    fn shards_sum_to_the_whole(position in played(Checkers::START, 60), depth in 0..9_u32, parts in 1..12_u32) {
        let mut leaves = 0;
        for part in 1..=parts {
            // Each part may be counted on another machine, with other settings.
            let backends: Vec<_> = Backend::available().collect();
            let perft = Perft::new().with_backend(backends[part as usize % backends.len()]);
            let perft = perft.with_threads(1 + part as usize % 2).with_shard(Shard::new(part, parts)?);
            leaves += perft.count(&position, depth)?.leaves();
        }
        prop_assert_eq!(leaves, scalar(&position, depth).leaves());
    }

    #[test]
    fn distinct_positions_are_those_of_a_plain_search(position in set_up_checkers()) {
        let plies = std::iter::successors(Some(HashSet::from([position])), |ply| {
            Some(ply.iter().flat_map(successors).collect())
        });
        let expected: Vec<u64> = plies.take(5).map(|ply| ply.len() as u64).collect();
        let distinct = Perft::new().with_threads(2).distinct(&position, 4, |_, _| ())?;
        prop_assert_eq!(distinct.by_ply(), expected);
    }
}

#[test]
fn a_mirror_image_shares_an_entry_only_where_the_homes_are_symmetric() {
    for home in Home::ALL {
        let rules = Rules::BASIC.with_home(*home);
        assert_table_changes_nothing(&Ugolki::new(rules), 5);
    }
}

#[test]
fn a_count_names_the_back_end_that_made_it() {
    let diagonal = Ugolki::new(Rules::BASIC.with_diagonal(true));
    for backend in Backend::available() {
        let perft = Perft::new().with_backend(backend);
        assert_eq!(perft.count(&Checkers::START, 3).unwrap().backend(), backend);
        assert_eq!(perft.count(&Ugolki::START, 3).unwrap().backend(), backend);
        assert_eq!(perft.count(&diagonal, 3).unwrap().backend(), backend);
        let merged = perft.with_merge(true).count(&Checkers::START, 3).unwrap();
        assert_eq!(merged.backend(), Backend::Scalar);
    }
    let best = Backend::available().last();
    assert_eq!(best == Some(Backend::Neon), cfg!(target_arch = "aarch64"));
    assert_eq!(Some(Perft::new().count(&Checkers::START, 3).unwrap().backend()), best);
}

/// The smallest table overflows part of the way down, and the count starts again depth first.
#[test]
fn merging_ply_by_ply_gives_the_same_divide_in_any_memory() {
    let fens = ["B:W21-32:B1-12", "W:WK10,18,23,27,30:BK19,1,6,7,12", "B:W22:B11,18"];
    for (fen, depth) in fens.into_iter().zip([13, 14, 20]) {
        let position: Checkers = fen.parse().unwrap();
        let count = |perft: Perft| perft.count(&position, depth).unwrap();
        let small = count(Perft::new().with_table_mib(1));
        assert_eq!(count(Perft::new().with_table_mib(256).with_threads(3)), small, "{fen}");
        if position == Checkers::START {
            assert_eq!(small.leaves(), 1_766_623_630);
        }
    }
}
