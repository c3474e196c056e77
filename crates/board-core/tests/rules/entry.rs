//! Hop-by-hop entry, routes and checked moves reach exactly the legal moves.

use std::collections::HashSet;

use board_core::{Board, Checkers, MoveError, Square, Ugolki};
use proptest::prelude::*;

use crate::strategies::{any_move, checkers, seeded, ugolki};

/// Follows what is offered, shortest entries first, and returns each move with its first entry.
/// With `ends_only`, it goes on from just one of the entries between the same two squares.
fn explore<P: Board>(position: &P, ends_only: bool) -> Vec<(P::Move, Vec<Square>)> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting = std::collections::VecDeque::from([Vec::new()]);
    while let Some(squares) = waiting.pop_front() {
        let entry = position.enter(&squares).expect("an offered square is accepted");
        assert!(entry.finished().is_some() || !entry.next().is_empty(), "a dead end: {squares:?}");
        if ends_only && !seen.insert((squares.first().copied(), squares.last().copied())) {
            continue;
        }
        for next in Square::all() {
            let longer = [&squares[..], &[next]].concat();
            if entry.next().contains(next) {
                waiting.push_back(longer);
            } else if !ends_only || !squares.contains(&next) {
                assert!(position.enter(&longer).is_err(), "{longer:?} was not offered");
            }
        }
        found.extend(entry.finished().map(|mv| (mv, squares)));
    }
    found
}

fn assert_entry_is_exact<P: Board>(position: &P, ends_only: bool) {
    if let Some(outcome) = position.outcome() {
        return assert_eq!(position.enter(&[]), Err(MoveError::GameOver(outcome)));
    }
    let found = explore(position, ends_only);
    assert_eq!(found.len(), position.count_moves());
    for mv in position.legal_moves() {
        let (_, shortest) = found.iter().find(|entry| entry.0 == mv).expect("every move is found");
        let route = position.route(mv).unwrap();
        assert_eq!(
            (route.len(), position.enter(&route).unwrap().finished()),
            (shortest.len(), Some(mv))
        );
        let names: Vec<_> = route.iter().map(Square::to_string).collect();
        assert_eq!(position.parse_move(&names.join("-")), Ok(mv));
    }
}

fn assert_checks_agree<P: Board>(position: &P, moves: Vec<P::Move>) {
    let legal = position.legal_moves();
    for &mv in moves.iter().chain(&legal) {
        let is_legal = legal.contains(&mv);
        assert_eq!(position.is_legal(mv), is_legal);
        assert_eq!(position.route(mv).is_ok(), is_legal);
        assert_eq!(position.play(mv).ok(), is_legal.then(|| position.play_unchecked(mv)));
        assert!(!matches!(position.play(mv), Err(MoveError::Illegal(_))), "no rule is named");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn checkers_entry(position in checkers(), moves in prop::collection::vec(any_move::<Checkers>(), 50)) {
        assert_entry_is_exact(&position, false);
        assert_checks_agree(&position, moves);
    }

    #[test]
    fn ugolki_entry(position in ugolki(), moves in prop::collection::vec(any_move::<Ugolki>(), 50)) {
        assert_entry_is_exact(&position, true);
        assert_checks_agree(&position, moves);
    }
}

#[test]
fn a_chain_entered_by_its_ends_asks_for_the_landings() {
    let fen = "W:Wa1,b1,c1,a2,b2,c2,b3,c3,e3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8";
    let position: board_core::Ugolki = fen.parse().unwrap();
    let [b3, f3] = ["b3", "f3"].map(|name| name.parse().unwrap());
    let refusal = position.enter(&[b3, f3]).unwrap_err().to_string();
    assert!(refusal.ends_with("choose each landing square"), "{refusal}");
    assert!(position.completions(&[b3]).iter().any(|&(_, end)| end == f3));
}
