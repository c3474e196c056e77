//! Speed as a ratio to a release. `run`, beside this file, builds it.

#[path = "../positions.rs"]
mod positions;
#[path = "../timing.rs"]
mod timing;

use std::env;

use perft::board_core::{Checkers, Notation, Position, Rng, Ugolki};

/// A program that knows only the released API, compiled against one version.
macro_rules! unchanged_program {
    ($module:ident, $library:ident) => {
        mod $module {
            use std::{fmt::Debug, hint::black_box, str::FromStr};

            pub use $library::board_core::{Checkers, Ugolki};
            use $library::{Perft, board_core::Position};

            pub fn parse<P: FromStr<Err: Debug>>(fens: &[String]) -> Vec<P> {
                fens.iter().map(|fen| fen.parse().unwrap()).collect()
            }

            #[inline(never)]
            pub fn list<P: Position>(positions: &[P]) -> u128 {
                positions.iter().map(|it| black_box(&it.legal_moves()).len()).sum::<usize>() as u128
            }

            /// Plays so many plies of random games.
            #[inline(never)]
            pub fn play<P: Position>(start: P, plies: usize) -> u128 {
                let mut rng = crate::Rng::new(1);
                let (mut played, mut games) = (0, 0);
                while played < plies {
                    let mut position = start;
                    for _ in 0..crate::LONGEST_GAME {
                        let moves = position.legal_moves();
                        if moves.is_empty() {
                            break;
                        }
                        position = position.play_unchecked(moves[rng.below(moves.len())]);
                        played += 1;
                    }
                    black_box(position);
                    games += 1;
                }
                games
            }

            pub fn perft<P: Position>(positions: &[P], depth: u32) -> u128 {
                positions.iter().map(|it| Perft::new().count(it, depth).unwrap().leaves()).sum()
            }

            pub fn deep() -> u128 {
                let perft = Perft::new().with_threads(2).with_table_mib(4096);
                perft.count(&Checkers::START, 19).unwrap().leaves()
            }
        }
    };
}
unchanged_program!(old, released);
unchanged_program!(new, perft);

/// Random Ugolki under the basic rules would go on for ever.
const LONGEST_GAME: usize = 200;
const PLIES: usize = 300_000;
const ROUNDS: usize = 15;

/// Times both in turn. They must have the same result.
fn compare(name: &str, rounds: usize, old: &dyn Fn() -> u128, new: &dyn Fn() -> u128) {
    let result = std::cell::OnceCell::new();
    let check = |found: u128| assert_eq!(found, *result.get_or_init(|| found), "{name}");
    report(name, rounds, &|| check(old()), &|| check(new()));
}

fn report(name: &str, rounds: usize, old: &dyn Fn(), new: &dyn Fn()) {
    let times = timing::best_of(rounds, &[old, new]);
    let [old, new] = [times[0], times[1]].map(|time| time.as_secs_f64() * 1e3);
    println!("{name:44}{old:10.1} ms{new:10.1} ms{:7.2}x", old / new);
}

#[inline(never)]
fn play_by_new_calls<P: Position>(start: P, plies: usize) {
    let mut rng = Rng::new(1);
    let mut played = 0;
    while played < plies {
        let end = start.playout(&mut rng).take(LONGEST_GAME).inspect(|_| played += 1).last();
        std::hint::black_box(end);
    }
}

fn whole_games<P: Notation>(start: P) -> Vec<String> {
    let mut rng = Rng::new(2);
    let mut fens = Vec::new();
    while fens.len() < PLIES {
        fens.extend(start.playout(&mut rng).take(LONGEST_GAME).map(|(_, it)| format!("{it:#}")));
    }
    fens
}

macro_rules! calls {
    ($game:ident) => {{
        let name = |what: &str| format!("{}: {what}", $game::NAME);
        let fens = whole_games($game::START);
        let (before, now) = (old::parse::<old::$game>(&fens), new::parse::<new::$game>(&fens));
        compare(&name("legal_moves"), ROUNDS, &|| old::list(&before), &|| new::list(&now));
        let old_way = || old::play(old::$game::START, PLIES);
        compare(&name("playouts, unchanged"), ROUNDS, &old_way, &|| new::play($game::START, PLIES));
        let new_way = || play_by_new_calls(std::hint::black_box($game::START), PLIES);
        report(&name("playouts, new calls"), ROUNDS, &|| _ = old_way(), &new_way);
    }};
}

fn mixed_armies() {
    let homes = ["", "home=3x4", "home=4x4", "home=triangle"];
    let options = ["diagonal", "must-leave", "equalize", "leave-by=40", "limit=80", "tournament"];
    for list in homes.into_iter().chain(options) {
        let start = Ugolki::new(list.parse().unwrap());
        let fens: Vec<String> =
            positions::mixed(start).iter().map(|it| format!("{it:#}")).collect();
        let (before, now) = (old::parse::<old::Ugolki>(&fens), new::parse::<new::Ugolki>(&fens));
        let depth = if start.rules().diagonal() { 4 } else { 5 };
        let name = format!(
            "ugolki: perft {depth}, mixed, {}",
            if list.is_empty() { "basic" } else { list }
        );
        compare(&name, 3, &|| old::perft(&before, depth), &|| new::perft(&now, depth));
    }
}

fn main() {
    let parts: Vec<String> = env::args().skip(1).collect();
    let is_asked = |part: &str| parts.iter().any(|it| it == part);
    println!("{:44}{:>13}{:>13}", "", "release", "this tree");
    if parts.is_empty() || is_asked("calls") {
        calls!(Checkers);
        calls!(Ugolki);
    }
    if parts.is_empty() || is_asked("perft") {
        let start = (old::Checkers::START, new::Checkers::START);
        compare("checkers: perft 12", 5, &|| old::perft(&[start.0], 12), &|| {
            new::perft(&[start.1], 12)
        });
        let start = (old::Ugolki::START, new::Ugolki::START);
        compare("ugolki: perft 8", 5, &|| old::perft(&[start.0], 8), &|| new::perft(&[start.1], 8));
        mixed_armies();
    }
    if is_asked("deep") {
        compare("checkers: perft 19, two threads, 4 GiB", 1, &old::deep, &new::deep);
    }
}
