//! Real games, from the folder that `BOARD_CORPUS` names.

use std::{env, fs::File, path::Path};

use board_study::{
    Collection, Judgement, QUICK_REVIEW, Review,
    board_core::{Checkers, Game},
    board_pdn::Reader,
    search::Engine,
};
use rayon::prelude::*;

fn open(name: &str) -> Reader<File> {
    Reader::open(Path::new(&env::var_os("BOARD_CORPUS").expect("BOARD_CORPUS")).join(name)).unwrap()
}

fn review_of_tinsleys(number: usize) -> Review<Checkers> {
    let game: Game<Checkers> = open("tinsley.pdn").games().nth(number - 1).unwrap().unwrap();
    Review::of(&game, &mut Engine::default(), &QUICK_REVIEW)
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_games_that_slide_to_a_loss_have_a_turning_point() {
    // The plies between which the loser goes from even to lost.
    let slides = [(3, 16..=20), (211, 11..=15), (387, 17..=25)];
    slides.into_par_iter().for_each(|(number, slide)| {
        let review = review_of_tinsleys(number);
        let index = review.turning_point().unwrap();
        assert!(slide.contains(&(index + 1)) && (index + 1) % 2 == slide.start() % 2, "{number}");
        assert_ne!(review.moves()[index].judgement(), Judgement::Good);
        let earlier = &review.moves()[..index];
        assert!(earlier.iter().all(|it| it.judgement() != Judgement::Mistake), "{number}");
    });
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_draws_that_are_sound_stay_unmarked() {
    for number in [9, 12, 15] {
        assert_eq!(review_of_tinsleys(number).faults().count(), 0, "{number}");
    }
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_games_come_back_whole_from_a_collection() {
    let mut collection = Collection::default();
    for (index, game) in open("tinsley.pdn").flatten().enumerate() {
        collection.push(&game);
        assert_eq!(collection.record(index).unwrap().to_string(), game.record().to_string());
    }
    let explorer = collection.explore(Checkers::START);
    let by_move: usize = explorer.moves().iter().map(|(_, results)| results.games()).sum();
    assert_eq!((collection.games().len(), explorer.total().games(), by_move), (723, 723, 723));
}
