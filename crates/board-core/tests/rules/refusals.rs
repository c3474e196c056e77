//! Bad moves, FENs and rule lists get their cause, in a player's words.

use board_core::{Checkers, Notation, Square, Ugolki};

fn assert_moves_refused<P: Notation>(rules: &str, cases: &[(&str, &str, &str)]) {
    for &(fen, text, expected) in cases {
        let mut game = P::new_game(Some(fen).filter(|fen| !fen.is_empty()), rules).unwrap();
        let before = game.clone();
        assert_eq!(game.play_text(text).unwrap_err().to_string(), expected);
        assert_eq!(game, before);
    }
}

fn assert_start_refused<P: Notation>(fen: Option<&str>, rules: &str, cause: &str) {
    let message = P::new_game(fen, rules).unwrap_err().to_string();
    assert!(message.contains(cause), "{cause:?} is not in {message:?}");
}

#[test]
fn checkers_moves() {
    let fork = "B:W6,7,14,15:B2";
    #[rustfmt::skip]
    assert_moves_refused::<Checkers>("", &[
        ("B:W18:B11,14", "11-15", "a capture is compulsory: 14x23"),
        (fork, "2x18", "that could be 2x9x18 or 2x11x18: name every landing square"),
        (fork, "2x9", "the capture must go on: 2x9x18"),
        ("B:W26,27:B22", "22x31x24", "the man is crowned on 31, and its move ends there"),
        ("B:W10,32:B15", "15x6", "a man moves and captures forward only"),
        ("B:W32:B15", "15-11", "a man moves and captures forward only"),
        ("B:W6,7,14,15:BK2", "2x9x2", "a piece cannot go from 9 to 2: no piece is jumped twice"),
        ("B:W32:B28", "28-32", "the game is over. White wins: Black has no legal move"),
        ("", "22-18", "it is Black's turn, and the piece on 22 is White's"),
        ("", "15-19", "there is no piece on 15"),
        ("", "1-5", "5 is not free"),
        ("", "11x18", "there is no enemy piece on 15 to jump over"),
        ("", "11-15-19", "a move is one step or a chain of jumps, and the two do not mix"),
        ("", "11-23", "a piece cannot go from 11 to 23: it steps one square diagonally, or jumps one piece"),
        ("", "11-33", "there is no square \"33\": squares run from 1 to 32"),
        ("", "a2-b3", "a2 is a light square, and checkers is played on the dark ones"),
        ("", "\x1b[2J", "\"\\u{1b}[2J\" is not a move: write one like 11-15 or 22x15x8"),
    ]);
}

#[test]
fn ugolki_moves() {
    let chain = "W:Wa1,b1,c1,a2,b2,a3,c3,d3,e4:Bf6,g6,h6,f7,g7,h7,f8,g8,h8";
    #[rustfmt::skip]
    assert_moves_refused::<Ugolki>("", &[
        (chain, "c3-e3-f3", "a move is one step or a chain of jumps, and the two do not mix"),
        (chain, "c3-e3-c3", "a man must end on another square than it started from"),
        (chain, "c3-c5-e5", "there is no man on c4 to jump over"),
        ("", "c3-d4", "a piece cannot go from c3 to d4: men move up, down, left and right, never diagonally"),
        ("", "c3-h5", "a piece cannot go from c3 to h5: no step or chain of jumps leads there"),
        ("", "a3-c3", "c3 is not free"),
        ("", "f6-f5", "it is White's turn, and the piece on f6 is Black's"),
        ("", "d4-d5", "there is no piece on d4"),
        ("", "c3-c9", "there is no square \"c9\": squares run from a1 to h8"),
        ("", "c3", "\"c3\" is not a move: write one like c3-e5"),
    ]);
    let stalling = "W:Wc3,e7,f6,g6,h6,g7,h7,f8,g8:Ba1,b1,c1,a2,b2,a3,b3,e3,e4";
    let rule = "must-leave: the last man may not stay at home while all the others are in the goal";
    assert_moves_refused::<Ugolki>("must-leave", &[(stalling, "e7-f7", rule)]);
}

#[test]
fn checkers_fens() {
    for (fen, cause) in [
        ("", "starts with the side to move"),
        ("X:W21:B1", "starts with the side to move"),
        ("B:W21", "no list of Black's pieces"),
        ("B:W21:B1:W22", "two W fields"),
        ("B:W21:B1:Q", "\"Q\" is not a field"),
        ("B:W0:B1", "there is no square \"0\""),
        ("B:W21:B1-99999999999", "there is no square \"99999999999\""),
        ("B:W21:B1 2", "there is no square \"1 2\""),
        ("B:W21,21:B1", "square 21 is used twice"),
        ("B:W20-32:B1", "White has 13 pieces, and twelve is the most"),
        ("B:W21:B30", "Black's man on 30 is on its crowning row: write K30 for a king"),
        ("B:W24-21:B1", "the range 24-21 runs backwards"),
        ("B:W21:B1:H-1", "H field needs a number from 0 to 65535"),
        ("B:W21:B1:F0", "F field needs a number from 1 to 65535"),
        ("B:W21:B1:F1 2", "F field needs a number from 1 to 65535, not \"1 2\""),
    ] {
        assert_start_refused::<Checkers>(Some(fen), "", cause);
    }
}

#[test]
fn ugolki_fens() {
    let start = Ugolki::START.to_string();
    for (fen, rules, cause) in [
        (&start, "home=4x4", "White has 9 men, and needs 16"),
        (&start.replace(",h8", ""), "", "Black has 8 men, and needs 9"),
        (&start.replace("h8", "a1"), "", "square a1 is used twice"),
        (&start.replace("h8", "i8"), "", "there is no square \"i8\""),
        (&start.replace("h8", "Kh8"), "", "there is no square \"kh8\""),
        (&format!("{start}:X3"), "", "\"X3\" is not a field"),
    ] {
        assert_start_refused::<Ugolki>(Some(fen), rules, cause);
    }
}

#[test]
fn rule_lists() {
    for (rules, cause) in [
        ("flying", "there is no rule option \"flying\""),
        ("home=5x5", "2x2, 3x3, 3x4, 4x3, 4x4 or triangle, not \"5x5\""),
        ("home=3x4,home=4x4", "home is given twice"),
        ("limit", "a move number from 1 to 10000, or off"),
        ("limit=0", "a move number from 1 to 10000"),
        ("leave-by=10001", "a move number from 1 to 10000"),
        ("no-copying", "a move number from 1 to 10000"),
        ("no-copying=0", "a move number from 1 to 10000"),
        ("no-copying=9,no-copying=10", "no-copying is given twice"),
        ("diagonal=no", "takes on or off"),
        ("blockade=1", "takes on or off"),
    ] {
        assert_start_refused::<Ugolki>(None, rules, cause);
    }
    assert_start_refused::<Checkers>(None, "diagonal", "there is no rule option \"diagonal\"");
    assert_start_refused::<Checkers>(None, "repetitions=1", "from 2 to 65535, or off");
}

#[test]
fn a_list_takes_every_value_that_an_option_offers() {
    for option in Ugolki::RULE_OPTIONS {
        for value in option.usual_values() {
            let game = Ugolki::new_game(None, &format!("tournament,{}={value}", option.name));
            assert_eq!(option.value_in(&game.unwrap().rules()), value);
        }
    }
    assert_eq!(Ugolki::new_game(None, "tournament=off").unwrap().rules(), "");
}

#[test]
fn cyrillic_capitals_read_as_the_files_that_they_look_like() {
    for (typed, meant) in [("А1", "a1"), ("В2", "b2"), ("С3", "c3"), ("Е5", "e5"), ("Н8", "h8")]
    {
        assert_eq!(typed.parse::<Square>().unwrap().to_string(), meant);
    }
    assert!("в2".parse::<Square>().is_err() && "н8".parse::<Square>().is_err());
}

/// Programs compare against these, so a code is never changed.
#[test]
fn each_refusal_keeps_its_code() {
    let fork = "B:W6,7,14,15:B2";
    let start = &Checkers::START.to_string();
    for (fen, text, code) in [
        (start.as_str(), "hello", "unreadable"),
        (start, "11-33", "square-not-numbered"),
        (start, "a9-b3", "square-not-algebraic"),
        (start, "a2-b3", "square-light"),
        ("B:W32:B28", "28-32", "game-over"),
        (start, "15-19", "no-piece"),
        (start, "22-18", "wrong-side"),
        (start, "1-5", "occupied"),
        (start, "11-23", "out-of-reach"),
        (start, "11x18", "nothing-to-jump"),
        ("B:W32:B15", "15-11", "backward"),
        ("B:W18:B11,14", "11-15", "must-capture"),
        (fork, "2x9", "must-continue"),
        ("B:W26,27:B22", "22x31x24", "ends-on-crowning"),
        (fork, "2x18", "ambiguous"),
        (start, "11-15-19", "step-in-chain"),
    ] {
        assert_eq!(fen.parse::<Checkers>().unwrap().parse_move(text).unwrap_err().code(), code);
    }
    for (fen, rules, code) in [
        ("X", "", "fen-no-side-to-move"),
        ("B:W21", "", "fen-missing-list"),
        ("B:W21:B1:W22", "", "fen-repeated-field"),
        ("B:W21:B1:Q", "", "fen-unknown-field"),
        ("B:W21:B1:F0", "", "fen-bad-counter"),
        ("B:W24-21:B1", "", "fen-backward-range"),
        ("B:W21,21:B1", "", "square-used-twice"),
        ("B:W20-32:B1", "", "too-many-pieces"),
        ("B:W21:B30", "", "uncrowned"),
        (start, "diagonal", "rule-unknown"),
        (start, "repetitions=1", "rule-bad-value"),
        (start, "repetitions=2,repetitions=3", "rule-conflict"),
    ] {
        assert_eq!(Checkers::new_game(Some(fen), rules).unwrap_err().code(), code);
    }
}
