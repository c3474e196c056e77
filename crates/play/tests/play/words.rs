//! Every message is there in every language, and says what the libraries' own errors say.

use std::{collections::BTreeSet, fmt::Display, fs, path::Path};

use board_play::{
    Catalogue, GameKind, Language, Level, Phrase, Refusal, SquareNames, Tally, Words,
    board_core::{Board, Checkers, Notation, Outcome, Reason, Side, Square, Ugolki},
    board_pdn::Remark,
};

static LIBRARY: Catalogue = Catalogue::new(&[]);

/// Checks the English against `Display`, and that the Russian has no word left in English.
#[track_caller]
fn assert_translated(subject: &(impl Phrase + Display)) {
    let english = Words::new(Language::English).phrase(subject);
    assert!(english.eq_ignore_ascii_case(&format!("{subject}.")), "{english}\n{subject}");

    let russian = Words::new(Language::Russian).phrase(subject);
    // An option has one name in every language.
    let russian = russian.replace("no-copying", "");
    let words = |text: &str| -> Vec<String> {
        text.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase).collect()
    };
    let common =
        ["the", "is", "to", "has", "no", "not", "refusal", "wins", "draw", "white", "black"];
    let is_english = |word: &String| common.contains(&word.as_str());
    assert!(!russian.contains('{') && !words(&russian).iter().any(is_english), "{russian}");
}

#[test]
fn no_language_lacks_a_message() {
    assert_eq!(LIBRARY.faults(), [""; 0]);

    static FAULTY: Catalogue = Catalogue::new(&[
        (Language::English, "one = One\ntwo = Two\nthree = { nothing }"),
        (Language::Russian, "two = { $count }\nthree = Три\n= bad"),
    ]);
    let faults = FAULTY.faults().join("; ");
    for fault in
        ["ru: one is missing", "ru: two wants $count", "three refers to nothing", "ru: bad"]
    {
        assert!(faults.contains(fault), "{faults}");
    }
}

#[test]
fn every_message_that_the_code_asks_for_exists() {
    let mut ids = Vec::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/words")).unwrap() {
        let source = fs::read_to_string(file.unwrap().path()).unwrap();
        let code: String = source.lines().filter(|line| !line.contains("///")).collect();
        let calls = code.split("say!(").skip(1).filter_map(|call| call.split_once(','));
        let literals = calls.filter_map(|(_, rest)| rest.trim_start().strip_prefix('"'));
        ids.extend(literals.filter_map(|rest| rest.split('"').next()).map(String::from));
    }
    assert!(ids.len() > 50);
    ids.extend(Level::ALL.iter().map(|level| format!("level-{level}")));
    ids.extend(
        GameKind::ALL.iter().flat_map(|it| [format!("title-{it}"), format!("how-to-play-{it}")]),
    );
    ids.retain(|id| !LIBRARY.has(Language::English, id));
    assert_eq!(ids, [""; 0]);
}

/// Tries every route of up to three squares from each piece, and returns the refusals' codes.
fn refuse_everything<P: Board>(fen: &str, rules: &str) -> BTreeSet<&'static str> {
    let position = *P::new_game(Some(fen), rules).unwrap().position();
    let mut seen = BTreeSet::new();
    let mut codes = BTreeSet::new();
    for (from, via) in Square::all().flat_map(|from| Square::all().map(move |via| (from, via))) {
        let mut errors = vec![position.enter(&[from]).err(), position.enter(&[from, via]).err()];
        errors.push(position.parse_move(&format!("{from}-{via}")).err());
        if position.enter(&[from]).is_ok() {
            let route = |to| position.parse_move(&format!("{from}-{via}-{to}")).err();
            errors.extend(Square::all().map(route));
        }
        for error in errors.into_iter().flatten() {
            let shape = error.to_string().replace(|letter: char| letter.is_ascii_digit(), "");
            if seen.insert(shape) {
                assert_translated(&error);
                codes.insert(error.code());
            }
        }
    }
    codes
}

#[test]
fn every_refused_move_is_explained_in_both_languages() {
    let mut codes = BTreeSet::new();
    for fen in ["B:W21-32:B1-12", "B:W6,7,14,15:BK2,1", "B:W26,27:B22", "B:W32:B15", "B:W32:B28"] {
        codes.append(&mut refuse_everything::<Checkers>(fen, ""));
    }
    codes.append(&mut refuse_everything::<Checkers>("B:W6,7,14,15:B2", ""));
    codes.append(&mut refuse_everything::<Ugolki>("W:Wa1,b1,d1,d2:Bg7,h7,g8,h8", "home=2x2"));
    codes.append(&mut refuse_everything::<Ugolki>(
        "W:Wb2,f7,h7,h8:Bd4,d5,e4,e5",
        "home=2x2,must-leave",
    ));
    assert_eq!(codes.len(), 16, "{codes:?}");
    for text in ["?", "11-33", "a9-b3"] {
        assert_translated(&Checkers::START.parse_move(text).unwrap_err());
    }
}

#[test]
fn every_other_refusal_and_every_end_is_explained_in_both_languages() {
    use Refusal::*;
    let moves = ["a3-a4".into(), "f3-f4".into()];
    for refusal in [AmbiguousLetters(moves), OutOfTurn { to_move: Side::White }, NothingToUndo]
        .into_iter()
        .chain([
            NothingToRedo,
            NoSuchMove,
            NoDrawOffer,
            DrawAlreadyOffered,
            NobodyStalls,
            RuleDoesNotFit,
        ])
    {
        assert_translated(&refusal);
    }
    for fen in ["X", "B:W21", "B:W21:B1:W22", "B:W21:B1:Q", "B:W21:B1:F0", "B:W24-21:B1", "B:W0:B1"]
        .into_iter()
        .chain(["B:W21,21:B1", "B:W20-32:B1", "B:W21:B30"])
    {
        assert_translated(&Checkers::new_game(Some(fen), "").unwrap_err());
    }
    assert_translated(&Ugolki::new_game(Some("W:Wa1:Bh8"), "").unwrap_err());
    for rules in ["fly", "home=1", "limit=0", "leave-by", "diagonal=1", "limit=1,limit=2"] {
        assert_translated(&Ugolki::new_game(None, rules).unwrap_err());
    }
    for rules in ["fly", "repetitions=1", "quiet-plies=0"] {
        assert_translated(&Checkers::new_game(None, rules).unwrap_err());
    }
    assert_translated(&Checkers::new_game(None, "").unwrap().play_all("1-5").unwrap_err());

    use Reason::*;
    for reason in
        [NoPieces, NoMoves, GoalFilled, StayedHome, Copied, MoveLimit, Resignation, Timeout, Other]
    {
        Side::BOTH.iter().for_each(|&side| assert_translated(&Outcome::win(side, reason)));
    }
    for reason in [Repetition, NoProgress, GoalFilled, StayedHome, MoveLimit, Agreement, Other] {
        assert_translated(&Outcome::draw(reason));
    }
}

#[test]
fn each_remark_of_the_reader_gives_its_cause() {
    let text = || String::from("9-14");
    let cause = Checkers::START.parse_move("1-5").unwrap_err().into();
    let played = Outcome::win(Side::Black, Reason::NoMoves);
    for remark in [
        Remark::Title(text()),
        Remark::TagBeginsGame(text()),
        Remark::RepeatedTag(text()),
        Remark::StarEndsGame,
        Remark::MoveAfterResult(text()),
        Remark::KeptAsComment(text()),
        Remark::FenInComment,
        Remark::VariationFromPosition,
        Remark::RefusedVariation { text: text(), cause },
        Remark::AmbiguousMove { text: text(), read: text() },
        Remark::NamedMove(text()),
        Remark::DoubtfulMove { text: text(), is_played: true },
        Remark::DoubtfulMove { text: text(), is_played: false },
        Remark::TwoResults { ended: "1-0".into(), tagged: "0-1".into() },
        Remark::WrongResult { tagged: "0-1".into(), played },
        Remark::GuessedRules("diagonal".into()),
        Remark::Mirrored,
        Remark::ResultReversed,
        Remark::ColoursSwapped,
    ] {
        assert_translated(&remark);
    }
    assert_eq!(
        Words::new(Language::Russian).phrase(&Remark::BraceInComment),
        "внутри комментария стоит {: возможно, пропущена его скобка }."
    );
}

#[test]
fn russian_counts_have_their_plural_forms() {
    let tally = |men, kings| Words::new(Language::Russian).phrase(&Tally::Pieces { men, kings });
    assert_eq!(
        [tally(1, 0), tally(3, 0), tally(11, 0), tally(12, 0), tally(21, 0)],
        ["1 шашка", "3 шашки", "11 шашек", "12 шашек", "21 шашка"]
    );
    assert_eq!([tally(0, 1), tally(2, 5)], ["0 простых, 1 дамка", "2 простые, 5 дамок"]);
}

#[test]
fn algebraic_names_rename_squares_and_nothing_else() {
    let words = Words::new(Language::English).with_square_names(SquareNames::Algebraic);
    assert_eq!(words.notation("1-5 22x15x8??"), "b8-a7 c3xe5xg7??");
    assert_eq!(words.notation("b3-d3-d5"), "b3-d3-d5");
    let refusal = Checkers::START.parse_move("11-33").unwrap_err();
    assert_eq!(words.phrase(&refusal), "There is no square \"33\": squares run from 1 to 32.");
}
