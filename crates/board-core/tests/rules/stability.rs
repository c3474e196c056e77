//! Keys and action indices, which users store, and which must never change.

use std::collections::{HashMap, HashSet};

use board_core::{Action, Board, Checkers, Key, Position, Ugolki, ugolki::Rules};

#[test]
fn keys_are_pinned() {
    let kings: Checkers = "W:WK1,18,K32:B12,K29".parse().unwrap();
    let options = "home=3x4,diagonal,must-leave,equalize,leave-by=40,limit=80";
    let options: Rules = options.parse().unwrap();
    let late = Ugolki::new(options).turned().at_move(12);
    let keys = [Checkers::START.key(), kings.key(), Ugolki::START.key(), late.key()];
    assert_eq!(
        keys.map(|key| key.to_string()),
        ["87d7a9706b4b7042", "24f5259e9ef4ef9d", "fc128b78ca1544ee", "ff28e77dc376f3c6"]
    );
}

#[test]
fn keys_under_no_copying_and_blockade_are_pinned() {
    let keys = [Rules::TOURNAMENT, Rules::BASIC.with_blockade(true)]
        .map(|rules| Ugolki::new(rules).at_move(12).key().to_string());
    assert_eq!(keys, ["af452db8ca99ab25", "6fea900b78971d83"]);
}

/// The rules' word has `no-copying` where a key has the move number.
#[test]
fn no_copying_and_the_move_number_never_cancel_in_a_key() {
    let starts =
        (1..=120).map(|check| Ugolki::new(Rules::BASIC.with_no_copying(Some(check)).unwrap()));
    assert_keys_differ(starts.flat_map(|it| (1..=120).map(move |number| it.at_move(number))), 0);
}

fn assert_keys_differ<P: Position>(starts: impl IntoIterator<Item = P>, plies: usize) {
    let mut seen: HashMap<Key, P> = HashMap::new();
    let mut ply: HashSet<P> = starts.into_iter().collect();
    for _ in 0..=plies {
        let mut next = HashSet::new();
        for position in ply {
            assert_eq!(*seen.entry(position.key()).or_insert(position), position);
            position.for_each_move(|mv| _ = next.insert(position.play_unchecked(mv)));
        }
        ply = next;
    }
    assert!(seen.len() > 10_000);
}

#[test]
fn different_positions_have_different_keys() {
    let fens = ["B:W21-32:B1-12", "B:WK29,K32,9:BK1,K4,24", "W:WK29,K32,K9:BK1,K4,K24"];
    assert_keys_differ(fens.map(|fen| fen.parse::<Checkers>().unwrap()), 6);
    let lists = ["", "diagonal", "must-leave", "equalize", "leave-by=9", "limit=9", "home=3x4"];
    let lists = lists.into_iter().chain(["no-copying=9", "blockade"]);
    assert_keys_differ(lists.map(|list| Ugolki::new(list.parse().unwrap())), 3);
}

/// Checks that indices and moves are one to one, and returns a digest of the whole table.
fn digest_of_actions<P: Board>() -> (usize, String) {
    let (mut moves, mut digest) = (0, Key::of([]));
    for action in (0..P::ACTIONS).map(Action::new) {
        let Some(mv) = P::action_move(action) else { continue };
        assert_eq!(P::action(mv), action);
        let bytes = format!("{} {mv}", action.index()).into_bytes();
        digest = bytes.into_iter().fold(digest, |key, byte| Key::of([key.get(), byte.into()]));
        moves += 1;
    }
    assert_eq!([P::ACTIONS, usize::MAX].map(|index| P::action_move(Action::new(index))), [None; 2]);
    (moves, digest.to_string())
}

#[test]
fn action_indices_are_pinned() {
    let digests = [digest_of_actions::<Checkers>(), digest_of_actions::<Ugolki>()];
    assert_eq!(
        digests,
        [(1426, "1337ea1d947e0a9a".to_owned()), (64 * 63, "2c3f006678cbb620".to_owned())]
    );
    assert_eq!(Checkers::action("1-5".parse().unwrap()).index(), 0);
    assert_eq!(Ugolki::action("c3-e5".parse().unwrap()).index(), 18 * 64 + 36);
}

proptest::proptest! {
    #![proptest_config(crate::strategies::seeded(500))]

    #[test]
    fn every_legal_checkers_move_has_its_action(position in crate::strategies::checkers()) {
        for mv in position.legal_moves() {
            assert_eq!(Checkers::action_move(Checkers::action(mv)), Some(mv));
        }
    }
}
