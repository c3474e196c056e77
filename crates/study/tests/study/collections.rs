use board_study::{
    Collection, Explorer, Query, Results,
    board_core::{Checkers, GameKind, Ugolki},
    board_pdn::Reader,
};

use crate::game;

const FILE: &str = r#"
[Event "Spring"] [Black "Ann Lee"] [White "Пётр"] 9-13 22-18 12-16 {sharp} 24-20 (18-14) 1-0
[Event "Spring"] [Black "Пётр"] [White "Ann Lee"] 12-16 22-18 9-13 24-20 1-0
[Event "Faulty"] 9-13 9-14 *
[Event "Autumn"] [Black "Bob"] [White "?"] 12-16 22-18 9-13 18-14 1/2-1/2
[Event "Autumn"] [Black "Bob"] [White "Ann Lee"] 9-13 22-18 12-16 *
[Variant "Ugolki"] [Rules "tournament"] [White "Ann Lee"] c3-c4 f6-f5 c4-c5 1-0
[Variant "Ugolki"] [Rules "diagonal"] c3-c4 f6-f5 c4-d5 0-1
"#;

fn collection() -> Collection {
    let mut collection = Collection::default();
    Reader::new(FILE.as_bytes()).flatten().for_each(|game| collection.push(&game));
    collection
}

fn counts(results: Results) -> [usize; 4] {
    [results.games(), results.wins(), results.draws(), results.losses()]
}

/// The indices that a collection gives, which a stream of records must give too.
fn found(query: Query<Checkers>) -> Vec<usize> {
    let records = Reader::new(FILE.as_bytes()).records().flatten().enumerate();
    let streamed = records.filter_map(|(index, record)| Some((index, query.matches(&record)?)));
    let found = collection().find(&query);
    assert_eq!(found, streamed.collect::<Vec<_>>());
    found.into_iter().map(|(index, _)| index).collect()
}

#[test]
fn a_position_is_found_through_transpositions() {
    let reaching = |moves| Query::default().reaching(*game(None, moves).position());
    assert_eq!(found(reaching("9-13 22-18 12-16")), [0, 1, 2, 3]);
    assert_eq!(found(reaching("9-13 22-18")), [0, 3]);
    assert_eq!(collection().find(&reaching("9-13 22-18 12-16 18-14")), [(2, 4)]);
}

#[test]
fn a_result_is_that_of_the_game_or_of_the_player() {
    let by = |name, result: &str| {
        found(Query::default().with_player(name).with_result(result.parse().unwrap()))
    };
    assert_eq!(by("lee, ANN", "win"), [0]);
    assert_eq!(by("ann", "loss"), [1]);
    assert_eq!(by("петр", "1-0"), [0, 1]);
    assert_eq!(by("", "black"), [0, 1]);
    assert_eq!(by("", "0-1"), [0; 0]);
    assert_eq!(by("bob", "draw"), [2]);
    assert_eq!(by("bob", "*"), [3]);
    assert_eq!(by("ann bob", "*"), [0; 0]);
}

#[test]
fn moves_are_counted_for_the_side_to_move() {
    let position = *game::<Checkers>(None, "9-13 22-18 12-16").position();
    let explorer = collection().explore(position);
    let moves: Vec<_> =
        explorer.moves().iter().map(|&(mv, it)| (mv.to_string(), counts(it))).collect();
    assert_eq!(moves, [("24-20".into(), [2, 0, 0, 2]), ("18-14".into(), [1, 0, 1, 0])]);
    assert_eq!(counts(explorer.total()), [4, 0, 1, 2]);
    assert_eq!(explorer.total().score(), Some(0.5 / 3.0));
}

#[test]
fn a_game_that_returns_to_a_position_counts_once() {
    let text = r#"[FEN "B:WK32:BK1"] 1-5 32-28 5-1 28-32 1-6 *"#;
    let record = Reader::new(text.as_bytes()).records::<Checkers>().next().unwrap().unwrap();
    let mut explorer = Explorer::new(*record.start());
    explorer.add(&record);
    assert_eq!((explorer.total().games(), explorer.moves().len()), (1, 1));
}

#[test]
fn ugolki_positions_match_under_other_endings_but_not_under_other_moves() {
    let explorer = collection().explore(*game::<Ugolki>(None, "c3-c4 f6-f5").position());
    assert_eq!(counts(explorer.total()), [1, 1, 0, 0]);
    assert_eq!(explorer.moves()[0].0.to_string(), "c4-c5");
}

#[test]
fn a_collection_lists_searches_and_gives_back_its_games_whole() {
    let collection = collection();
    let listing = &collection.games()[2];
    assert_eq!((listing.number(), listing.players()), (4, ["Bob", ""]));
    assert_eq!((listing.event(), listing.result(), listing.plies()), ("Autumn", "1/2-1/2", 4));
    assert_eq!(collection.games()[4].kind(), GameKind::Ugolki);
    assert_eq!(collection.search("autumn lee"), [3]);

    for (index, game) in Reader::new(FILE.as_bytes()).flatten().enumerate() {
        assert_eq!(collection.record(index).unwrap().to_string(), game.record().to_string());
    }
    assert_eq!(collection.record(6), None);
}

/// Whether `sought` finds `player`, as a query and in a list, which must agree.
fn finds(sought: &str, player: &str) -> bool {
    let file = format!("[Red \"{player}\"] [White \"Zz\"] 11-15 *");
    let mut collection = Collection::default();
    collection.push(&Reader::new(file.as_bytes()).next().unwrap().unwrap());
    let is_found = collection.find(&Query::<Checkers>::default().with_player(sought)).len() == 1;
    assert_eq!(collection.search(sought).len() == 1, is_found, "{sought} / {player}");
    is_found
}

#[test]
fn a_name_is_found_however_it_is_spelled() {
    let tinsley = [
        "MF Tinsley",
        "M. Tinsley",
        "Tinsley M.",
        "Tinsley, Marion",
        "M.F.Tinsley",
        "TINSLEY M",
        "Marion F. Tinsley",
    ];
    for sought in tinsley {
        for player in tinsley {
            assert!(finds(sought, player), "{sought} / {player}");
        }
    }
    for (sought, player) in [
        ("tins", "MF Tinsley"),
        ("Muller", "Müller, José"),
        ("jose mu\u{308}ller", "Muller, J"),
        ("A. Berg", "A Berg"),
        ("obrien", "P. O’Brien"),
        ("Jean Luc Sorensen", "Sørensen, Jean-Luc"),
        ("Ковалев П.", "Пётр Ковалёв"),
        ("пётр ковалёв", "Ковалев П.И."),
    ] {
        assert!(finds(sought, player), "{sought} / {player}");
    }
    for (sought, player) in [
        ("D. Tinsley", "MF Tinsley"),
        ("Frank Tinsley", "MF Tinsley"),
        ("M.A. Tinsley", "MF Tinsley"),
        ("Martin Tinsley", "Marion Tinsley"),
        ("Marion", "MF Tinsley"),
        ("A. Anderson", "B Anderson"),
        ("M. Tinsley", "M Long"),
    ] {
        assert!(!finds(sought, player), "{sought} / {player}");
    }
}

#[test]
fn a_list_tells_an_opponent_from_a_given_name() {
    let file = r#"[Black "MF Tinsley"][White "A Martin"][Date "1955.03.01"] 9-13 *
        [Black "MF Tinsley"][White "W Hellman"] 9-14 * [Black "D Tinsley"][White "M Long"] 9-14 *"#;
    let mut collection = Collection::default();
    Reader::new(file.as_bytes()).for_each(|game| collection.push(&game.unwrap()));
    for (text, found) in [
        ("tinsley martin", &[0][..]),
        ("marion tinsley", &[0, 1]),
        ("M. Tinsley", &[0, 1]),
        ("M. Tinsley 1955.03", &[0]),
        ("tinsley h", &[1]),
    ] {
        assert_eq!(collection.search(text), found, "{text}");
    }
}
