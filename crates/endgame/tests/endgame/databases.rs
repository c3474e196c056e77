//! The databases' values, against a naive solver and published figures.

use std::{collections::HashMap, sync::LazyLock};

use board_core::{
    Board, Checkers, Exact, Game, Notation, Oracle, Piece, Position, Side, Verdict,
    checkers::{Setup, Square},
};
use board_endgame::{Builder, DatabaseError, Databases};

fn build(builder: Builder) -> Databases {
    let folder = tempfile::tempdir().unwrap();
    builder.plan(folder.path()).unwrap().run(|_| {}).unwrap();
    Databases::open(folder.path()).unwrap()
}

pub static DISTANCES: LazyLock<Databases> = LazyLock::new(|| build(Builder::new(4)));
/// Verdicts alone for three and four pieces, as there are for six.
pub static VERDICTS: LazyLock<Databases> =
    LazyLock::new(|| build(Builder::new(4).with_distances(2)));

fn position(fen: &str) -> Checkers {
    fen.parse().unwrap()
}

/// Every position with exactly so many pieces, and Black to move.
pub fn positions(pieces: usize) -> Vec<Checkers> {
    let mut setups = vec![(Setup::empty(Side::Black), 0)];
    for _ in 0..pieces {
        let grown = setups.iter().flat_map(|&(setup, last)| {
            Square::all().skip(last).flat_map(move |square| {
                let kinds = Side::BOTH.into_iter().flat_map(|s| [Piece::man(s), Piece::king(s)]);
                kinds.map(move |piece| (setup.with(square, Some(piece)), square.number().into()))
            })
        });
        setups = grown.collect();
    }
    setups.into_iter().filter_map(|(setup, _)| setup.position().ok()).collect()
}

/// The plies to the end of each position of up to three pieces, by one forward sweep for each ply.
fn naive_solution() -> Vec<(Checkers, Option<u16>)> {
    let all: Vec<_> = (0..=3).flat_map(positions).collect();
    let numbers: HashMap<_, _> = all.iter().copied().zip(0..).collect();
    let successors = all.iter().map(|position| {
        let moves = position.legal_moves();
        moves.iter().map(|&mv| numbers[&position.play_unchecked(mv).turned()]).collect()
    });
    let mut open: Vec<(usize, Vec<usize>)> = successors.enumerate().collect();
    let mut plies: Vec<Option<u16>> = vec![None; all.len()];
    for ply in 0.. {
        let before = open.len();
        open.retain(|(number, successors)| {
            let is_decided = |&next: &usize| plies[next].is_some_and(|p| (p + ply) % 2 == 1);
            let mut successors = successors.iter();
            let ends =
                if ply % 2 == 1 { successors.any(is_decided) } else { successors.all(is_decided) };
            plies[*number] = ends.then_some(ply);
            !ends
        });
        if open.len() == before {
            break;
        }
    }
    all.into_iter().zip(plies).collect()
}

#[test]
fn three_pieces_agree_with_a_naive_solver() {
    let solution = naive_solution();
    assert_eq!(solution.len(), 1 + 120 + 6_972 + 261_224);
    for (position, plies) in solution {
        let verdict =
            plies.map_or(Verdict::Draw, |p| [Verdict::Loss, Verdict::Win][p as usize % 2]);
        for position in [position, position.turned()] {
            assert_eq!(DISTANCES.probe(&position), Some(Exact::new(verdict, plies)), "{position}");
            let exact = VERDICTS.probe(&position).unwrap();
            assert_eq!((exact.verdict(), exact.plies().or(plies)), (verdict, plies), "{position}");
        }
    }
}

#[test]
fn every_value_follows_from_its_successors_and_none_is_missing() {
    for (pieces, placements) in [(2, 6_972), (3, 261_224), (4, 7_092_774)] {
        let choose = |n: u64, k: u64| (0..k).fold(1, |count, i| count * (n - i) / (i + 1));
        let of_one_colour = |men| choose(28, men) * choose(32 - men, pieces - men);
        let one_sided = 2 * (0..=pieces).map(of_one_colour).sum::<u64>();

        let census = DISTANCES.verify(pieces as usize, |_| {}).unwrap();
        assert_eq!(census.positions() + one_sided, placements);
        let other = VERDICTS.verify(pieces as usize, |_| {}).unwrap();
        for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
            let stated = [&DISTANCES, &VERDICTS].map(|it| it.census(pieces as usize).unwrap());
            assert_eq!(census.count(verdict), other.count(verdict));
            assert_eq!(stated.map(|it| it.count(verdict)), [census.count(verdict); 2]);
        }
    }
    assert!(matches!(DISTANCES.verify(5, |_| {}), Err(DatabaseError::NotCovered { .. })));
}

#[test]
fn king_against_king_has_the_published_results() {
    let is_duel = |p: &Checkers| Side::BOTH.iter().all(|&side| p.kings(side).len() == 1);
    let duels = positions(2).into_iter().filter(is_duel);
    let results: Vec<Exact> = duels.map(|duel| DISTANCES.probe(&duel).unwrap()).collect();
    let count = |verdict| results.iter().filter(|exact| exact.verdict() == verdict).count();
    assert_eq!([Verdict::Win, Verdict::Draw, Verdict::Loss].map(count), [230, 654, 108]);
    assert_eq!(results.iter().filter_map(|exact| exact.plies()).max(), Some(11));
}

#[test]
fn best_moves_win_two_kings_against_one_in_31_plies() {
    let mut position = position("B:WK32:BK1,K5");
    for plies in (1..=31).rev() {
        assert_eq!(DISTANCES.probe(&position).unwrap().plies(), Some(plies));
        position = position.play(DISTANCES.best_move(&Game::new(position)).unwrap()).unwrap();
    }
    assert_eq!(position.outcome().unwrap().winner(), Some(Side::Black));
    assert_eq!(DISTANCES.best_move(&Game::new(position)), None);
}

#[test]
fn best_moves_keep_the_verdict_without_distances() {
    for position in positions(3).into_iter().step_by(7).filter(|p| p.outcome().is_none()) {
        let after = position.play(VERDICTS.best_move(&Game::new(position)).unwrap()).unwrap();
        let verdict = |position| DISTANCES.probe(position).unwrap().verdict();
        assert_eq!(verdict(&position), -verdict(&after), "{position}");
    }
}

#[test]
fn a_sample_is_about_as_large_as_asked_and_follows_its_seed() {
    let sample = |seed| VERDICTS.verify_sample(4, 100_000, seed, |_| {}).unwrap();
    assert!((90_000..110_000).contains(&sample(1).positions()));
    assert!(sample(1) == sample(1) && sample(1) != sample(2));
}

#[test]
fn a_limit_on_each_side_leaves_the_lopsided_splits_out() {
    let databases = build(Builder::new(4).with_distances(0).with_per_side(2));
    assert_eq!((databases.pieces(), databases.most_pieces()), (3, 4));
    let even = position("B:WK32,21:BK1,9");
    assert_eq!(databases.probe(&even), VERDICTS.probe(&even));
    assert_eq!(databases.probe(&position("B:WK32:BK1,9,10")), None);
}

#[test]
fn more_pieces_are_a_miss() {
    assert_eq!(DISTANCES.pieces(), 4);
    // A capture is due, and leads to a position that is covered.
    for position in [Checkers::START, position("W:W22,30:B18,2,3")] {
        assert_eq!(
            (DISTANCES.probe(&position), DISTANCES.best_move(&Game::new(position))),
            (None, None)
        );
    }
}

#[test]
fn a_win_that_a_draw_rule_may_take_away_is_not_proven() {
    let is_proven = |databases: &Databases, fen, rules, moves| {
        let mut game = Checkers::new_game(Some(fen), rules).unwrap();
        game.play_all(moves).unwrap();
        databases.is_proven(&game)
    };
    assert!(is_proven(&DISTANCES, "B:WK32:BK1,K5:H49", "", ""));
    assert!(!is_proven(&DISTANCES, "B:WK32:BK1,K5:H50", "", ""));
    assert!(is_proven(&DISTANCES, "B:WK32:BK1,K5:H50", "quiet-plies=off", ""));
    assert!(is_proven(&DISTANCES, "B:WK32:BK1:H79", "", ""), "a draw stays a draw");

    assert!(!is_proven(&VERDICTS, "B:WK32:BK1,K5", "", ""));
    assert!(is_proven(&VERDICTS, "B:WK32:BK1,K5", "quiet-plies=off", ""));

    let there_and_back = "1-6 32-27 6-1 27-32";
    assert!(is_proven(&DISTANCES, "B:WK32:BK1,K5", "", there_and_back));
    assert!(!is_proven(&DISTANCES, "B:WK32:BK1,K5", "", "1-6 32-27 6-1 27-32 1-6"));
    assert!(!is_proven(&DISTANCES, "B:WK32:BK1,K5", "repetitions=2", there_and_back));
}

/// The files in `golden/` are of format version 1, and are never changed.
#[test]
fn files_of_the_first_release_open_with_every_value() {
    let golden = Databases::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap();
    assert_eq!(golden.pieces(), 3);
    for position in positions(2) {
        assert_eq!(golden.probe(&position), DISTANCES.probe(&position), "{position}");
    }
    let verdict = |databases: &Databases, position| databases.probe(&position).unwrap().verdict();
    for position in positions(3) {
        assert_eq!(verdict(&golden, position), verdict(&DISTANCES, position), "{position}");
    }
}

/// Those in `golden/version-2` are never changed either.
#[test]
fn files_of_version_2_open_with_every_value() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/version-2");
    let golden = Databases::open(folder).unwrap();
    assert_eq!(golden.verify(2, |_| {}).unwrap(), DISTANCES.verify(2, |_| {}).unwrap());
    assert_eq!(golden.verify(3, |_| {}).ok(), VERDICTS.census(3));
    assert_eq!(golden.most_pieces(), 4);
    golden.verify_sample(4, 300_000, 1, |_| {}).unwrap();
}
