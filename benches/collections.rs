//! `find` and `explore` against a plain replay of the same archive, as ratios.
//!
//! The archive is made of random games. Where `BOARD_CORPUS` names a folder that holds the Open
//! Checker Archive, that is used in its place.

mod timing;

use std::{env, fs, hint::black_box, path::Path};

use board_core::{Checkers, Game, Position, Rng};
use board_pdn::{Reader, Record};
use board_study::{Explorer, Query, ResultFilter};

const GAMES: usize = 22_621;
const PLIES: usize = 52;
const ROUNDS: usize = 5;

fn random_archive() -> Vec<u8> {
    let mut rng = Rng::new(1);
    let random_game = |_| {
        let mut game = Game::new(Checkers::START);
        Checkers::START.playout(&mut rng).take(PLIES).for_each(|(mv, _)| game.play(mv).unwrap());
        let tags = [("Black", "First"), ("White", "Second"), ("Result", "1/2-1/2")];
        let tag = |record: Record<_>, (name, value)| record.with_tag(name, value).unwrap();
        tags.into_iter().fold(Record::new(&game), tag).to_string()
    };
    (0..GAMES).map(random_game).collect::<Vec<_>>().join("\n").into_bytes()
}

fn main() {
    let archive = match env::var_os("BOARD_CORPUS") {
        Some(folder) => fs::read(Path::new(&folder).join("OCA_2.0.pdn")).unwrap(),
        None => random_archive(),
    };
    let records = || Reader::new(&archive[..]).records::<Checkers>().map(Result::unwrap);
    // Few games reach this position, so nearly all are played to their end.
    let rare = records().next().unwrap().game().positions()[20];

    let find =
        |query: Query<_>| _ = black_box(records().filter_map(|it| query.matches(&it)).count());
    let explore = |position| {
        let mut explorer = Explorer::new(position);
        records().for_each(|record| explorer.add(&record));
        assert!(explorer.total().games() > 0);
    };
    let draws_of_e = || Query::default().with_player("e").with_result(ResultFilter::Draw);
    let contestants: [(&str, &dyn Fn()); 5] = [
        ("replay", &|| _ = black_box(records().map(|it| it.moves().count()).sum::<usize>())),
        ("find a rare position", &|| find(Query::default().reaching(rare))),
        ("find by player and result", &|| find(draws_of_e())),
        ("explore a rare position", &|| explore(rare)),
        ("explore the start", &|| explore(Checkers::START)),
    ];
    let times = timing::best_of(ROUNDS, &contestants.map(|(_, work)| work));
    for ((name, _), time) in contestants.iter().zip(&times) {
        let ratio = time.as_secs_f64() / times[0].as_secs_f64();
        println!("{name:26} {:6.3} s, {ratio:.2} times the replay", time.as_secs_f64());
    }
}
