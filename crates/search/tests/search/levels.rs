//! The playing levels.

use std::collections::HashSet;

use crate::common::{depth, engine, play_out};
use search::{
    Level, Limits, Playable, Score,
    board_core::{Checkers, Game, Notation, Side, Ugolki},
};

#[test]
fn a_level_plays_the_same_whatever_the_engine_has_seen() {
    let (game, limits) = (Game::new(Checkers::START), Limits::level(Level::Hard, 7));
    let mut used = engine();
    used.search(&game, &depth(10));
    used.set_threads(if cfg!(feature = "rayon") { 2 } else { 1 }).unwrap();
    assert_eq!(used.search(&game, &limits), engine().search(&game, &limits));
}

fn openings<P: Playable>(start: P, level: Level) -> usize {
    let opening = |seed| {
        let mut game = Game::new(start);
        play_out(&mut game, [Limits::level(level, seed); 2], 6);
        *game.position()
    };
    (0..8).map(opening).collect::<HashSet<_>>().len()
}

#[test]
fn other_seeds_give_other_games() {
    for level in [Level::Beginner, Level::Easy, Level::Normal, Level::Hard] {
        assert!(openings(Checkers::START, level) >= 5, "{level}");
        assert!(openings(Ugolki::START, level) >= 5, "{level}");
    }
}

#[test]
fn easy_finishes_a_won_ending() {
    for seed in 0..3 {
        let mut game = Checkers::new_game(Some("B:WK32:BK1,K5,K3"), "").unwrap();
        play_out(&mut game, [Limits::nodes(5_000), Limits::level(Level::Easy, seed)], usize::MAX);
        assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black));
    }
}

#[test]
fn hard_wins_first_position() {
    let mut game = Checkers::new_game(Some("W:WK18,K23:B12,K28"), "").unwrap();
    play_out(&mut game, [Limits::level(Level::Hard, 1), Limits::nodes(30_000)], usize::MAX);
    assert_eq!(game.outcome().unwrap().winner(), Some(Side::White));
}

#[test]
fn a_beginner_overlooks_a_chain_but_not_the_winning_move() {
    let choices = |fen, level| {
        let game = Ugolki::new_game(Some(fen), "").unwrap();
        let choice = |seed| engine().search(&game, &Limits::level(level, seed)).best().unwrap();
        (0..20).map(|seed| choice(seed).to_string()).collect::<Vec<_>>()
    };
    let chain = "W:Wd1,g6,h6,f7,g7,h7,f8,g8,h8:Bd2,d4,h1,h2,h3,g1,g2,g3,a8";
    let times_seen = |level| choices(chain, level).iter().filter(|&mv| mv == "d1-d5").count();
    assert!(times_seen(Level::Beginner) <= 2 && times_seen(Level::Easy) >= 10);

    let winning_chain = "W:Wf2,g6,h6,f7,g7,h7,f8,g8,h8:Bf3,f5,h1,h2,h3,a5,a6,a7,a8";
    assert_eq!(choices(winning_chain, Level::Beginner), ["f2-f6"; 20]);
}

#[test]
fn a_lead_in_ugolki_does_not_lift_a_level() {
    let mut game = Game::new(Ugolki::START);
    play_out(&mut game, [Limits::nodes(2_000), Limits::level(Level::Easy, 1)], 40);
    assert!(engine().search(&game, &depth(4)).score() > Score::Estimate(100));
    assert_eq!(engine().search(&game, &Limits::level(Level::Easy, 1)).depth(), 1);
}

#[test]
fn levels_parse_from_their_names() {
    for &level in Level::ALL {
        assert_eq!(level.to_string().to_uppercase().parse(), Ok(level));
    }
    assert!("expert".parse::<Level>().is_err());
}

#[test]
fn the_levels_are_listed_from_the_weakest() {
    assert!(Level::ALL.is_sorted() && Level::ALL[0] == Level::Beginner);
}
