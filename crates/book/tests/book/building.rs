use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use board_book::{
    Book, BookGame, Builder, Shard, Stop,
    board_core::{Checkers, Game, Key, Outcome, Position, Reason, Side, Ugolki},
    search::{CheckersEvaluator, Evaluator, Score},
};

use crate::{grown, quick};

#[test]
fn threads_and_interruptions_change_nothing() {
    let whole = grown(Ugolki::START, 60).to_bytes();
    let mut book = Book::new();
    let mut runs = 0;
    loop {
        let (stop, mut rounds) = (Stop::new(), 0);
        let after_a_round = |_: &Book<Ugolki>| {
            rounds += 1;
            if rounds == 3 {
                stop.stop();
            }
        };
        quick()
            .with_threads(3)
            .grow(&mut book, &[Ugolki::START], 60, &stop, after_a_round)
            .unwrap();
        book = Book::from_bytes(&book.to_bytes()).unwrap();
        runs += 1;
        if !stop.is_stopped() {
            break;
        }
    }
    assert!(runs > 3);
    assert_eq!(book.to_bytes(), whole);
}

/// Stops the build in the middle of a search, once it has judged a number of positions.
#[derive(Clone)]
struct Fuse(Arc<AtomicI64>, Stop);

impl Evaluator<Checkers> for Fuse {
    fn evaluate(&mut self, position: &Checkers) -> i32 {
        if self.0.fetch_sub(1, Relaxed) == 0 {
            self.1.stop();
        }
        CheckersEvaluator::hand_written().evaluate(position)
    }
}

#[test]
fn a_stop_within_a_round_keeps_the_finished_searches_and_changes_nothing() {
    let grow = |book: &mut Book<Checkers>, judgements| {
        let fuse = Fuse(Arc::new(AtomicI64::new(judgements)), Stop::new());
        let builder = Builder::new(fuse.clone()).with_nodes(300.try_into().unwrap());
        builder.with_threads(1).grow(book, &[Checkers::START], 50, &fuse.1, |_| {}).unwrap();
        fuse.1.is_stopped()
    };
    let (mut whole, mut book) = (Book::new(), Book::new());
    grow(&mut whole, i64::MAX);
    // No run is long enough for a round, so the build ends only if each keeps its searches.
    let mut unsearched = Vec::new();
    while grow(&mut book, 500) {
        book = Book::from_bytes(&book.to_bytes()).unwrap();
        unsearched.push(book.unsearched());
        assert!(unsearched.len() < 100, "{unsearched:?}");
    }
    assert!(unsearched.iter().any(|&count| count > 0), "{unsearched:?}");
    assert_eq!((book.to_bytes(), book.unsearched()), (whole.to_bytes(), 0));
}

#[test]
fn a_position_that_waits_for_its_search_has_no_value() {
    let (mut book, stop) = (grown(Checkers::START, 1), Stop::new());
    let before = book.score(&Checkers::START);
    let next = Checkers::START.play_unchecked("9-13".parse().unwrap());
    stop.stop();
    quick().grow(&mut book, &[next], 2, &stop, |_| {}).unwrap();
    assert_eq!((book.len(), book.unsearched(), book.score(&next)), (2, 1, None));
    assert_eq!((book.score(&Checkers::START), book.moves(&Checkers::START)), (before, vec![]));

    book.merge(&grown(next, 1));
    assert_eq!((book.unsearched(), book.moves(&Checkers::START).len()), (0, 1));
}

#[test]
fn too_many_threads_are_refused() {
    let builder = quick::<Checkers>().with_threads(100_000);
    let refusal = builder.grow(&mut Book::new(), &[], 1, &Stop::new(), |_| {}).unwrap_err();
    assert_eq!(refusal.to_string(), "a build takes at most 1024 threads, not 100000");
}

#[test]
fn shards_divide_the_work_and_merge() {
    let base = grown(Checkers::START, 60);
    let mut merged = base.clone();
    for part in 1..=3 {
        let mut book = base.clone();
        let builder = quick().with_shard(Shard::new(part, 3).unwrap(), base.clone());
        builder.grow(&mut book, &[], 150, &Stop::new(), |_| {}).unwrap();
        assert_eq!(book.len(), 90);
        merged.merge(&book);
    }
    // Two shards may transpose into one position.
    assert!((135..=150).contains(&merged.len()), "{}", merged.len());
    assert_eq!(Book::<Checkers>::from_bytes(&merged.to_bytes()).unwrap().len(), merged.len());

    quick().grow(&mut merged, &[], 150, &Stop::new(), |_| {}).unwrap();
    assert_eq!(merged.len(), 150);
}

#[test]
fn a_smaller_drop_out_makes_the_book_narrower() {
    let first_moves = |hundredths| {
        let mut book = Book::new();
        let builder = quick().with_drop_out(hundredths);
        builder.grow(&mut book, &[Ugolki::START], 80, &Stop::new(), |_| {}).unwrap();
        book.moves(&Ugolki::START).len()
    };
    assert_eq!(first_moves(1_000), Ugolki::START.count_moves());
    assert!(first_moves(1) < Ugolki::START.count_moves());
}

#[test]
fn a_shard_outside_its_parts_is_refused() {
    for text in ["0/2", "3/2", "2", "1/0", "1/70000", "a/b", ""] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

/// A token walks from 0 to `END` by one or two, and whoever cannot move has lost. The evaluation
/// is wrong everywhere but far down the track, so only backing up can give the start its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Track(u8, Side);

const END: u8 = 250;

impl Position for Track {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        self.1
    }
    fn for_each_move(&self, visit: impl FnMut(u8)) {
        (1..=(END - self.0).min(2)).for_each(visit);
    }
    fn play_unchecked(&self, steps: u8) -> Self {
        Track(self.0 + steps, !self.1)
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == END).then_some(Outcome::win(!self.1, Reason::NoMoves))
    }
    fn key(&self) -> Key {
        Key::of([self.0.into(), self.1 as u64])
    }
}

impl BookGame for Track {}

#[derive(Clone)]
struct FarSighted;

impl Evaluator<Track> for FarSighted {
    fn evaluate(&mut self, track: &Track) -> i32 {
        match (track.0 >= 60, (END - track.0) % 3) {
            (false, _) => 0,
            (true, 0) => -100,
            (true, _) => 100,
        }
    }
}

#[test]
fn values_are_backed_up_through_transpositions_in_any_game() {
    let start = Track(0, Side::White);
    let builder = Builder::new(FarSighted).with_nodes(30.try_into().unwrap());
    let mut book = Book::new();
    builder.grow(&mut book, &[start], 10, &Stop::new(), |_| {}).unwrap();
    assert_eq!(book.score(&start), Some(Score::Estimate(0)));

    // As a tree, and not a graph, the first 60 squares alone would be millions of positions.
    builder.with_drop_out(1_000).grow(&mut book, &[start], 200, &Stop::new(), |_| {}).unwrap();
    let moves: Vec<_> = book.moves(&start).iter().map(|it| (it.mv(), it.score())).collect();
    assert_eq!(moves, [(1, Score::Estimate(100)), (2, Score::Estimate(-100))]);
    assert!((0..20).all(|seed| book.choose(&Game::new(start), seed) == Some(1)));
}

#[test]
fn a_finished_or_decided_start_does_not_grow() {
    assert!(grown("B:W32:B".parse::<Checkers>().unwrap(), 50).is_empty());
    assert_eq!(grown("B:W32:BK1,K2,K3,K4,K5,K6,K7".parse::<Checkers>().unwrap(), 50).len(), 1);
}

#[test]
fn lines_that_go_round_in_circles_come_to_an_end() {
    let kings: Checkers = "B:WK32:BK1".parse().unwrap();
    let book = grown(kings, 300);
    assert_eq!(book.score(&kings), Some(Score::Estimate(0)));
    assert_eq!(Book::<Checkers>::from_bytes(&book.to_bytes()).unwrap().len(), book.len());
}
