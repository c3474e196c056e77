//! Moves that a sentence names, with no braces round it.

use board_core::{Checkers, Game, Position, Rng};
use board_pdn::{GoodGame, Warning};

use super::{bad, case, moves, only, read, written};

const OPENING: &str = "11-15 23-19 8-11 22-17 4-8 17-13";
const NUMBERED: &str = "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13";

/// Each takes one move or several.
const SENTENCES: [&str; 9] = [
    "I was expecting @ here, but no.",
    "Better was @.",
    "Not @ because of the shot.",
    "The book gives @! and a draw.",
    "Я ждал @ и ошибся.",
    "He thought long about\n@ in this position.",
    "Either @ or @ will do.",
    "If @, then Black is lost.",
    "The usual move is @\n",
];

fn is_doubted(game: &GoodGame) -> bool {
    game.warnings().iter().any(Warning::is_doubt)
}

#[test]
fn a_sentence_is_one_comment_with_the_move_that_it_names() {
    let last = case("prose-move.pdn");
    let comment = "{I was expecting 9-14 here, but his flag fell.}";
    assert_eq!(written(&last).1, format!("{NUMBERED} {comment} *"));
    assert!(is_doubted(&last));

    let within = case("prose-move-refused.pdn");
    assert_eq!(moves(&within), format!("{OPENING} 15-18 24-20"));
    assert!(written(&within).1.contains("4-8 {I chose 4-8 because I wanted a quiet game.} 17-13"));
    assert!(!is_doubted(&within));
}

#[test]
fn any_sentence_anywhere_leaves_the_main_line_as_it_is() {
    let mut rng = Rng::new(25);
    for round in 0..900 {
        let mut game = Game::new(Checkers::START);
        while game.moves().len() < 2 + round % 23 && game.position().count_moves() > 0 {
            game.play(game.position().random_move(&mut rng).unwrap()).unwrap();
        }
        let place = rng.below(game.moves().len() + 1);
        // The move that was played, the one to come, or another that could have been either.
        let mut at = game.positions()[place.saturating_sub(rng.below(2))];
        let mut named = Vec::new();
        for _ in 0..=rng.below(3) {
            let Some(mv) = at.random_move(&mut rng) else { break };
            named.push(mv.to_string());
            at = at.play_unchecked(mv);
        }
        let sentence = SENTENCES[round % SENTENCES.len()].replace('@', &named.join(" "));
        let mut words: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
        let expected = words.join(" ");
        for (ply, word) in words.iter_mut().enumerate().filter(|(ply, _)| ply % 2 == 0) {
            *word = format!("{}. {word}", ply / 2 + 1);
        }
        words.insert(place, format!("\n\n{sentence}\n\n"));
        let text = format!("[Event \"a\"]\n{} 0-1", words.join(" "));
        assert_eq!(moves(&only(&text)), expected, "{text}");
    }
}

#[test]
fn the_rest_of_the_game_outweighs_the_wording() {
    for text in [
        "11-15 23-19 8-11 and then came 22-17 with a bang 4-8 17-13",
        "11-15 good 23-19 bad 8-11 22-17 4-8 17-13",
        "1. 11-15 23-19 2. 8-11 22-17 Old Fourteenth 3. 4-8 17-13",
        "1. 11-15 23-19 2. 8-11 better was 9-14 22-17 3. 4-8 17-13",
        "1. 11-15 23-19 2. 8-11 22-17 Better was 3. 9-14 25-22 here. 3. 4-8 17-13",
        "1. 11-15 23-19 2. 8-11 22-17 as in 1. 9-14 22-18 2. 5-9 last year. 3. 4-8 17-13",
        "1. 11-15 23-19 2. 8-11. 9-14 was better. 22-17 3. 4-8 17-13",
        "1. 11-15 23-19 2. 8-11 took 10-15 minutes 22-17 3. 4-8 17-13",
        "Black 11-15 White 23-19 Black 8-11 White 22-17 Black 4-8 White 17-13",
    ] {
        assert_eq!(moves(&only(text)), OPENING, "{text}");
    }
    assert_eq!(bad("1. 11-15 23-19 Old Fourteenth 2. 8-11 22-17 3. 4-9 17-13 *").plies, 4);
}

#[test]
fn a_main_line_that_may_be_wrong_is_never_silent() {
    for ending in
        ["9-14 was expected", "better was 4. 9-14 25-22 5. 5-9", "then 9-14", "not 9-14 here"]
    {
        assert!(is_doubted(&only(format!("{NUMBERED} {ending} 0-1"))), "{ending}");
    }
    for ending in ["4. 9-14 and wins", "4. 9-14 resigns", "{not 9-14}", "(not 9-14)"] {
        assert!(!is_doubted(&only(format!("{NUMBERED} {ending} 0-1"))), "{ending}");
    }
}

#[test]
fn a_sentence_after_the_result_is_no_game() {
    let sentence = "I should have tried 9-14 22-18 5-9 instead.";
    for gap in [" ", "\n\n"] {
        let game = only(format!("{NUMBERED} 0-1{gap}{sentence}"));
        assert_eq!(written(&game).1, format!("{NUMBERED} {{{sentence}}} *"));
        assert_eq!(read(format!("{NUMBERED} 0-1{gap}{sentence}\n\n[Event \"b\"] 9-14")).len(), 2);
    }
    assert_eq!(read(format!("{NUMBERED} 0-1\nSecond game 9-14 22-18 1-0")).len(), 2);
}

#[test]
fn any_jumble_of_moves_and_words_reads_back_as_it_was_read() {
    let pieces: Vec<&str> = concat!(
        "11-15|23-19|9-14|22-18|8-11|11 15|1115|c3-c4|f6–f5|1.|2.|2...|3|not|Not|I was|ждал|А|and|",
        "!|?|$7|*|1-0|.|,|;|:|--|(|)|{a}|\n|\n\n|[Red \"a\"]|[note]|…"
    )
    .split('|')
    .collect();
    let mut rng = Rng::new(26);
    for _ in 0..20_000 {
        let mut piece =
            |_| [pieces[rng.below(pieces.len())], [" ", " ", ""][rng.below(3)]].concat();
        let text: String = (0..14).map(&mut piece).collect();
        for game in read(&text).into_iter().flatten() {
            let again = only(game.record().to_string());
            assert_eq!(written(&again), written(&game), "{text:?}");
        }
    }
}
