//! The `lab` command.

use std::{ffi::OsString, fs, path::Path, process::Command};

use board_arena::{Ending, Entrant, Match, TimeControl};
use board_core::Checkers;

const LAB: &str = env!("CARGO_BIN_EXE_lab");

/// Whether it succeeded, and all that it printed.
fn lab(dir: &Path, args: &[&str]) -> (bool, String) {
    let output = Command::new(LAB).args(args).current_dir(dir).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn run(dir: &Path, args: &[&str]) -> String {
    let (succeeded, text) = lab(dir, args);
    assert!(succeeded, "{text}");
    text
}

#[test]
fn a_seed_decides_the_samples_and_the_weights_and_they_play() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path();
    let read = |name| fs::read(dir.join(name)).unwrap();
    for (out, seed) in [("a", "1"), ("again", "1"), ("b", "2")] {
        run(dir, &["checkers", "self-play", out, "--seed", seed, "--games", "12", "--nodes", "50"]);
    }
    assert!(read("a") == read("again") && read("a") != read("b"));
    for out in ["first.weights", "second.weights"] {
        run(dir, &["checkers", "train", out, "a", "b", "--epochs", "2"]);
    }
    assert!(read("first.weights") == read("second.weights"));

    let (engine, weights) =
        ([LAB, "checkers", "engine"].map(OsString::from), dir.join("first.weights"));
    let barely_trained = [&engine[..], &["--weights".into(), weights.into()]].concat();
    let standing =
        Match::<Checkers>::new(Entrant::program(barely_trained), Entrant::program(engine))
            .with_time_control(TimeControl::Nodes(500))
            .with_pairs(3)
            .play(|game, _| assert!(matches!(game.ending(), Ending::Played(_))))
            .unwrap();
    assert_eq!(standing.losses(), 6, "{standing}");
}

/// The first player's percentage, and the whole report.
fn levels(game: &str, players: [&str; 2], rules: &str, games: &str) -> (f64, String) {
    let args = [game, "levels", players[0], players[1], "--rules", rules, "--games", games];
    let report = run(Path::new("."), &args);
    let percent = report.split_once('%').and_then(|(before, _)| before.rsplit(' ').next());
    (percent.unwrap().parse().unwrap(), report)
}

#[test]
fn the_lowest_levels_are_a_match_for_the_simple_players() {
    let matches = [
        ("checkers", ["beginner", "takes-most"], ""),
        ("ugolki", ["beginner", "single-jumps"], ""),
        ("ugolki", ["easy", "longest-gain"], "home=4x4,diagonal"),
    ];
    for (game, players, rules) in matches {
        let (percent, report) = levels(game, players, rules, "100");
        assert!((35.0..=65.0).contains(&percent), "{rules}: {report}");
        assert!(report.ends_with(" 0 unfinished, 0 walled in\n"), "{rules}: {report}");
    }
}

#[test]
fn copying_draws_only_where_the_rules_allow_it() {
    let against_copier = |rules| {
        let args = "ugolki levels max copier --no-swap --nodes 2000 --games 6 --rules";
        run(Path::new("."), &args.split(' ').chain([rules]).collect::<Vec<_>>())
    };
    let (allowed, barred) =
        (against_copier("equalize,leave-by=40,limit=80"), against_copier("tournament"));
    assert!(allowed.contains("+0 =6 -0") && barred.contains("+6 =0 -0"), "{allowed}{barred}");
}

#[test]
fn under_blockade_a_man_at_home_loses_every_game() {
    for rules in ["blockade", "blockade,equalize,home=3x4", "blockade,diagonal,home=2x2"] {
        let (_, report) = levels("ugolki", ["normal", "stayer"], rules, "20");
        assert!(report.contains("+20 =0 -0") && report.contains(" 0 unfinished"), "{report}");
    }
}

#[test]
fn ugolki_learns_its_values_and_its_policy_from_seeded_games() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run(folder.path(), &args.split(' ').collect::<Vec<_>>());
    for out in ["a", "again"] {
        run(&format!("ugolki self-play {out} --seed 1 --games 40 --nodes 20"));
    }
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("a") == read("again"));

    let report = run("ugolki train a.weights a --epochs 12 --rate 0.05");
    for part in ["value ", "policy "] {
        let figures = report.lines().skip(1).map(|line| line.split_once(part).unwrap().1);
        let errors: Vec<f64> =
            figures.map(|rest| rest.split([',', ';']).next().unwrap().parse().unwrap()).collect();
        assert!(errors[11] < 0.9 * errors[0], "{report}");
    }
    run("ugolki self-play b --seed 2 --games 2 --nodes 20 --weights a.weights");
}

#[test]
fn an_unknown_player_is_refused_with_the_names() {
    let (succeeded, complaint) = lab(Path::new("."), &["ugolki", "levels", "easy", "takes-most"]);
    assert!(!succeeded && complaint.contains("max, single-jumps, longest-gain"), "{complaint}");
}

#[test]
fn a_duel_takes_each_sides_weights_and_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run(folder.path(), &args.split(' ').collect::<Vec<_>>());
    run("checkers self-play a --seed 1 --games 12 --nodes 50");
    run("checkers train poor.weights a --epochs 1");
    let extended = "iir_depth=4,singular_depth=4,singular_margin=200,forced_extension_depth=9";
    let report = run(&format!(
        "checkers duel --first {extended} --second-weights poor.weights --nodes=900 --pairs=5"
    ));
    let percent: f64 = report.split([' ', '%']).nth(2).unwrap().parse().unwrap();
    assert!(percent >= 80.0, "{report}");

    let (succeeded, complaint) = lab(folder.path(), &["checkers", "duel", "--first", "luck=1"]);
    assert!(!succeeded && complaint.contains("lmr_scale"), "{complaint}");
}

#[test]
fn a_longer_search_throws_fewer_results_away() {
    let folder = tempfile::tempdir().unwrap();
    board_endgame::Builder::new(3).plan(folder.path()).unwrap().run(|_| {}).unwrap();
    let slips = |pieces: &str, nodes: &str| {
        let args = ["checkers", "slips", "--endgames=.", "--positions=60", "--pieces", pieces];
        lab(folder.path(), &[&args[..], &["--nodes", nodes]].concat())
    };
    let percent = |nodes| slips("3", nodes).1.split([' ', '%']).nth(2).unwrap().parse().unwrap();
    let (hasty, careful): (f64, f64) = (percent("1"), percent("2000"));
    assert!(hasty > 20.0 && careful < 4.0, "{hasty} {careful}");

    let (succeeded, complaint) = slips("6", "1");
    assert!(!succeeded && complaint.contains("in . do not cover 6 pieces"), "{complaint}");
}

#[test]
fn wins_without_distances_are_converted_against_the_longest_defence() {
    let folder = tempfile::tempdir().unwrap();
    for (name, distances) in [("verdicts", 0), ("distances", 3)] {
        let builder = board_endgame::Builder::new(3).with_distances(distances);
        builder.plan(folder.path().join(name)).unwrap().run(|_| {}).unwrap();
    }
    let args = "checkers convert --endgames verdicts --defence distances --pieces 3 --positions 3 --move-time 5";
    let report = run(folder.path(), &args.split(' ').collect::<Vec<_>>());
    assert!(
        report.contains("3 won with the draw rules off") && report.contains(" 0 slips"),
        "{report}"
    );
}
