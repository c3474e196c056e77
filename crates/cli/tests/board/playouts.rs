//! `board playouts`.

use perft::Backend;
use serde_json::{Value, json};

use crate::common::board;

fn totals(args: &str) -> Value {
    let args: Vec<&str> = ["playouts", "--json"].into_iter().chain(args.split(' ')).collect();
    let object = board(&args).json().remove(0);
    assert!(object["seconds"].is_f64() && object["backend"].is_string());
    ["games", "white", "black", "draws", "unfinished", "plies"]
        .map(|key| object[key].clone())
        .into()
}

#[test]
fn counts_each_kind_of_result() {
    assert_eq!(
        totals("checkers --fen W:W22:B11,18 --games 140000"),
        json!([140000, 140000, 0, 0, 0, 140000])
    );
    assert_eq!(
        totals("checkers --fen B:W32:B23 --moves 23-27 --games 5"),
        json!([5, 5, 0, 0, 0, 5])
    );
    assert_eq!(totals("checkers --fen W:W5:B1 --games 5"), json!([5, 0, 5, 0, 0, 0]));
    assert_eq!(totals("ugolki --rules limit=1 --games 9"), json!([9, 0, 0, 9, 0, 18]));
    assert_eq!(totals("ugolki --games 9 --max-plies 4"), json!([9, 0, 0, 0, 9, 36]));
    assert_eq!(totals("ugolki --games 0"), json!([0, 0, 0, 0, 0, 0]));
}

#[test]
fn a_seed_gives_the_same_games_on_any_machine() {
    let expected = totals("checkers --games 600 --seed 5 --threads 1");
    assert_ne!(totals("checkers --games 600 --seed 6"), expected);
    for backend in Backend::available() {
        assert_eq!(
            totals(&format!("checkers --games 600 --seed 5 --threads 3 --backend {backend}")),
            expected
        );
    }
}

#[test]
fn refuses_bad_settings() {
    board(&["playouts", "checkers", "--threads", "0"]).assert_refused("from 1 to 1024");
    board(&["playouts", "checkers", "--backend", "sse"]).assert_refused("auto, scalar");
}
