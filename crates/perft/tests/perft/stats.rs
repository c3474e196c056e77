//! The kinds of move at each ply, against a count made from what each move does to the board.

use perft::{
    MoveKinds, Perft, PerftError, PlyStats, Stop,
    board_core::{Board, Checkers, Position, Ugolki},
};

fn row(stats: &PlyStats) -> Vec<u64> {
    let kinds = stats.kinds().map(|(_, count)| count);
    [stats.leaves(), stats.ended()].into_iter().chain(kinds).collect()
}

/// Requires the tree to have some of everything, too.
fn assert_stats<P: MoveKinds, const N: usize>(
    root: P,
    depth: u32,
    kinds: impl Fn(&P, P::Move, &P) -> [bool; N],
) {
    let mut ply = vec![root];
    let mut rows = Vec::new();
    for _ in 0..depth {
        let mut counts = vec![0; 2 + N];
        for before in std::mem::take(&mut ply) {
            for mv in before.legal_moves() {
                let after = before.play(mv).unwrap();
                let facts = [true, after.legal_moves().is_empty()];
                let facts = facts.into_iter().chain(kinds(&before, mv, &after));
                counts.iter_mut().zip(facts).for_each(|(count, fact)| *count += u64::from(fact));
                ply.push(after);
            }
        }
        rows.push(counts);
    }
    for threads in [1, 3] {
        let stats = Perft::new().with_threads(threads).stats(&root, depth, |_| ()).unwrap();
        assert_eq!(stats.iter().map(row).collect::<Vec<_>>(), rows);
    }
    assert!((0..2 + N).all(|column| rows.iter().any(|row| row[column] > 0)), "{rows:?}");
}

#[test]
fn checkers_has_captures_multiple_captures_and_crownings() {
    let root: Checkers = "W:WK2,9:B6,7,14,15,22,23".parse().unwrap();
    assert_stats(root, 8, |before, _, after| {
        let side = before.side_to_move();
        let taken = before.pieces(!side).len() - after.pieces(!side).len();
        [taken > 0, taken > 1, after.kings(side).len() > before.kings(side).len()]
    });
}

#[test]
fn ugolki_has_steps_and_jumps() {
    let fen = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3";
    assert_stats(fen.parse::<Ugolki>().unwrap(), 4, |before, mv, _| {
        let route = before.route(mv).unwrap();
        let is_step = matches!(route[0].index().abs_diff(route[1].index()), 1 | 8);
        [is_step, !is_step]
    });
}

#[test]
fn merging_and_stopping_apply() {
    let ring: Checkers = "W:WK14:B10,11,18,19".parse().unwrap();
    let first = |perft: Perft| perft.stats(&ring, 1, |_| ()).map(|plies| row(&plies[0]));
    assert_eq!(first(Perft::new()), Ok(vec![2, 2, 2, 2, 0]));
    assert_eq!(first(Perft::new().with_merge(true)), Ok(vec![1, 1, 1, 1, 0]));
    assert_eq!(Perft::new().stats(&ring, 0, |_| ()), Ok(Vec::new()));

    let stop = Stop::new();
    let stopped = Perft::new().with_stop(stop.clone()).stats(&Checkers::START, 9, |_| stop.stop());
    assert_eq!(stopped, Err(PerftError::Stopped));
}
